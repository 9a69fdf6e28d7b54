#pragma once

#include <QString>

#include <cstdint>
#include <optional>
#include <vector>

namespace bw {

struct Tokens {
    std::int64_t input = 0; // includes cached and cache-write tokens
    std::int64_t cached = 0;
    std::int64_t cacheWrite = 0; // includes those kept for an hour
    std::int64_t cacheWriteHour = 0;
    std::int64_t output = 0; // includes reasoning
    std::int64_t reasoning = 0;
    std::int64_t audioInput = 0; // these two are part of the input and the output
    std::int64_t audioOutput = 0;

    Tokens& operator+=(const Tokens& other);
    bool operator==(const Tokens&) const = default;
};

/// For a million tokens. A missing rate is that of the broader kind.
struct Rates {
    double input = 0;
    double output = 0;
    std::optional<double> cachedInput{};
    std::optional<double> cacheWrite{};
    std::optional<double> cacheWriteHour{};
    std::optional<double> reasoning{};
    std::optional<double> audioInput{};
    std::optional<double> audioOutput{};
};

/// A request with more input than `above` takes these rates for all its tokens.
struct PriceTier {
    std::int64_t above = 0;
    Rates rates;
};

/// The rates of requests that are served with more or less haste, such as "priority" or "flex".
struct ServiceTier {
    QString name;
    Rates rates;
};

/// Whether the tier is the one that a model's usual price is for.
bool isStandardTier(std::string_view name);

struct Price {
    Rates rates;
    std::vector<PriceTier> tiers{}; // ascending
    QString source{};
    std::vector<ServiceTier> serviceTiers{};
    QString currency{}; // only as it is read: a scenario's models are priced in the scenario's currency

    /// Audio or a service tier without a price of its own is charged as standard text.
    [[nodiscard]] double costOf(const Tokens& tokens, std::string_view serviceTier = {}) const;
    /// The most that the input, output and audio can cost, however the provider caches or reasons.
    [[nodiscard]] double worstCase(const Tokens& tokens, std::string_view serviceTier = {}) const;

    [[nodiscard]] bool pricesTier(std::string_view serviceTier) const;
    [[nodiscard]] bool pricesAudioOf(const Tokens& tokens) const;
    /// With high guesses for audio and the priority tier where it has no price, for the spend cap.
    [[nodiscard]] Price withGuesses(double usdRate) const;
    [[nodiscard]] Price convertedAt(double exchangeRate) const;
};

/// A sum that remembers whether an unknown amount went into it.
struct CostSum {
    double known = 0;
    bool complete = true;

    void add(std::optional<double> amount)
    {
        known += amount.value_or(0);
        complete = complete && amount.has_value();
    }
    void add(const CostSum& other)
    {
        known += other.known;
        complete = complete && other.complete;
    }
    [[nodiscard]] std::optional<double> total() const { return complete ? std::optional(known) : std::nullopt; }
};

} // namespace bw
