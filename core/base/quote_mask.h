#pragma once

#include <QString>

#include <string>
#include <string_view>
#include <vector>

namespace bw {

/// Removes from a message what it quotes of known texts, in any script. Case, ASCII punctuation and backslash
/// escapes are ignored. The time is linear in the size of the texts.
class QuoteMask {
public:
    /// `text` is UTF-8.
    void add(std::string_view text);
    /// Each quotation becomes `***`.
    [[nodiscard]] std::string masked(std::string_view message) const;

    /// For when the texts are not known: the message up to where a quotation could begin.
    static QString beforeAnyQuotation(const QString& message);

private:
    std::vector<std::string> m_texts; // normalized
};

} // namespace bw
