#pragma once

#include <cstdint>

namespace bw {

/// Learns how a server counts generated words, so that prompts reach the size asked for by its own count.
class TokenFit {
public:
    /// Of one prompt, by our estimate.
    struct Sent {
        int words = 0; // generated
        int others = 0;
    };

    void learn(Sent sent, std::int64_t reported);
    [[nodiscard]] bool isSettled() const;
    /// The words for so many tokens, in a part that caches depend on: it changes only when clearly wrong.
    [[nodiscard]] int stableWordsFor(int tokens) const;
    /// The same for the part of a prompt that also makes up for what the server adds to each.
    [[nodiscard]] int wordsFor(int tokens) const;

private:
    int m_count = 0;
    double m_meanWords = 0;
    double m_meanTokens = 0;
    double m_variance = 0; // these two are sums
    double m_covariance = 0;
    double m_tokensPerWord = 1;
    double m_stableTokensPerWord = 1;
    double m_overhead = 0;
};

} // namespace bw
