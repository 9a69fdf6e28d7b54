#include "core/input/token_fit.h"

#include <algorithm>
#include <cmath>

namespace bw {

namespace {

constexpr int kAnswersToLearnFrom = 32;
/// A relay that under-reports must not be able to multiply the bill.
constexpr double kMostGrowth = 1.5;
constexpr double kMostShrinking = 10;
constexpr double kWorthLosingTheCache = 0.01;
/// With more text of the user's own, its miscount cannot be told from a template's tokens.
constexpr int kLittleText = 32;
/// Sizes must differ by this share for a line through them to mean anything.
constexpr double kLeastSpread = 0.004;

int wordsWithin(double words, int tokens)
{
    return static_cast<int>(std::lround(std::clamp(words, tokens / kMostShrinking, tokens * kMostGrowth)));
}

} // namespace

void TokenFit::learn(Sent sent, std::int64_t reported)
{
    if (isSettled() || sent.words == 0)
        return;
    const auto tokens = static_cast<double>(reported - sent.others);
    const double fromMean = sent.words - m_meanWords;
    ++m_count;
    m_meanWords += fromMean / m_count;
    m_meanTokens += (tokens - m_meanTokens) / m_count;
    m_variance += fromMean * (sent.words - m_meanWords);
    m_covariance += fromMean * (tokens - m_meanTokens);

    const bool hasSpread = std::sqrt(m_variance / m_count) > std::max(kLeastSpread * m_meanWords, 2.0);
    // Until sizes differ, the words take the blame for all; the size that this gives supplies the difference.
    const double slope = hasSpread ? m_covariance / m_variance : m_meanTokens / m_meanWords;
    m_tokensPerWord = std::clamp(slope, 1 / kMostGrowth, kMostShrinking);
    m_overhead = m_meanTokens - m_tokensPerWord * m_meanWords;
    if (sent.others > kLittleText)
        m_overhead = std::clamp<double>(m_overhead, 0, kLittleText);
    if (std::abs(m_tokensPerWord / m_stableTokensPerWord - 1) > kWorthLosingTheCache)
        m_stableTokensPerWord = m_tokensPerWord;
}

bool TokenFit::isSettled() const
{
    return m_count == kAnswersToLearnFrom;
}

int TokenFit::stableWordsFor(int tokens) const
{
    return wordsWithin(tokens / m_stableTokensPerWord, tokens);
}

int TokenFit::wordsFor(int tokens) const
{
    return wordsWithin((tokens - m_overhead) / m_tokensPerWord, tokens);
}

} // namespace bw
