#pragma once

#include "core/net/http_server.h"
#include "core/protocol/refusal.h"
#include "core/scenario/scenario.h"

#include <expected>
#include <set>

namespace bw {

/// The gateway holds the user's key, so it refuses web pages, and anyone without a token if there are any.
class Access {
public:
    static constexpr std::size_t kMostNames = 200;
    static constexpr qsizetype kLongestName = 64;

    /// Throws BadInput.
    explicit Access(const Monitoring& settings);

    [[nodiscard]] bool needsToken() const { return !m_tokens.isEmpty(); }
    /// The caller's name, which is empty if it has none.
    std::expected<std::string, Refusal> admit(const HttpRequest& request);

private:
    std::string nameIn(const HttpRequest& request);

    QMap<QByteArray, std::string> m_tokens; // the name for each token's digest
    std::set<std::string> m_names;
};

} // namespace bw
