#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace bw {

/// Takes secrets out of text. It compares letters and digits alone, after undoing URL, JSON and HTML escapes, so it
/// finds a secret that is cut short, re-cased, wrapped or encoded.
class Redactor {
public:
    /// Any run of `shortest` letters and digits of a secret is removed. It must be at least 8.
    explicit Redactor(std::size_t shortest) : m_shortest(shortest) {}

    /// Its Base64 and hexadecimal forms are found too.
    void add(std::string_view secret);
    /// Found only whole and as written.
    void addExact(std::string_view text);

    /// Each find becomes `***`. No find spans a quote or a comma, so JSON stays valid.
    [[nodiscard]] std::string redacted(std::string_view text) const;
    void appendRedacted(std::string& out, std::string_view text) const;

    /// Whether a secret that begins before `at` goes on after it.
    [[nodiscard]] bool spans(std::string_view text, std::size_t at) const;

private:
    /// Eight letters or digits in lower case, a byte each.
    using Gram = std::uint64_t;

    void addGrams(std::string_view text);
    [[nodiscard]] bool has(Gram gram) const;
    template <class Visit>
    void forEachFind(std::string_view text, Visit visit) const;
    void appendWithoutFragments(std::string& out, std::string_view text) const;

    std::size_t m_shortest;
    std::unordered_set<Gram> m_grams;
    std::bitset<1U << 16U> m_hashes; // of the grams: most text is ruled out by one bit
    std::vector<std::string> m_exact;
};

} // namespace bw
