#include "core/policy/price.h"

#include <algorithm>

namespace bw {
namespace {

// The dearest of any listed model.
constexpr double kGuessedAudioInputUsd = 40;
constexpr double kGuessedAudioOutputUsd = 80;
constexpr double kGuessedPriorityFactor = 2.5;

double at(std::int64_t tokens, double perMillion)
{
    return static_cast<double>(std::max<std::int64_t>(tokens, 0)) * perMillion / 1e6;
}

Rates scaleRates(Rates rates, double inputFactor, double outputFactor)
{
    const auto scale = [](std::initializer_list<std::optional<double>*> each, double factor) {
        for (std::optional<double>* rate : each) {
            if (*rate)
                **rate *= factor;
        }
    };
    rates.input *= inputFactor;
    rates.output *= outputFactor;
    scale({&rates.cachedInput, &rates.cacheWrite, &rates.cacheWriteHour, &rates.audioInput}, inputFactor);
    scale({&rates.reasoning, &rates.audioOutput}, outputFactor);
    return rates;
}

bool isFree(const Rates& rates)
{
    return rates.input == 0 && rates.output == 0;
}

const ServiceTier* findTier(const Price& price, std::string_view name)
{
    if (name == "fast") // OpenAI's newer name
        name = "priority";
    const auto found =
        std::ranges::find(price.serviceTiers, QLatin1String(name.data(), std::ssize(name)), &ServiceTier::name);
    return found == price.serviceTiers.end() ? nullptr : &*found;
}

Rates ratesFor(const Price& price, std::int64_t input, std::string_view serviceTier)
{
    const Rates* bySize = &price.rates;
    for (const PriceTier& tier : price.tiers) {
        if (input > tier.above)
            bySize = &tier.rates;
    }
    Rates rates = *bySize;
    rates.audioInput = rates.audioInput ? rates.audioInput : price.rates.audioInput;
    rates.audioOutput = rates.audioOutput ? rates.audioOutput : price.rates.audioOutput;
    const ServiceTier* service = findTier(price, serviceTier);
    if (!service)
        return rates;
    if (price.rates.input == 0 || price.rates.output == 0)
        return service->rates;
    // What a service tier does not list changes in proportion to what it does.
    rates = scaleRates(rates, service->rates.input / price.rates.input, service->rates.output / price.rates.output);
    for (const auto rate : {&Rates::cachedInput, &Rates::cacheWrite, &Rates::cacheWriteHour, &Rates::reasoning,
                            &Rates::audioInput, &Rates::audioOutput}) {
        if (bySize == &price.rates && service->rates.*rate)
            rates.*rate = service->rates.*rate;
    }
    return rates;
}

} // namespace

bool isStandardTier(std::string_view name)
{
    return name.empty() || name == "default" || name == "standard" || name == "standard_only" || name == "auto" ||
           name == "on_demand";
}

Tokens& Tokens::operator+=(const Tokens& other)
{
    input += other.input;
    cached += other.cached;
    cacheWrite += other.cacheWrite;
    cacheWriteHour += other.cacheWriteHour;
    output += other.output;
    reasoning += other.reasoning;
    audioInput += other.audioInput;
    audioOutput += other.audioOutput;
    return *this;
}

double Price::costOf(const Tokens& tokens, std::string_view serviceTier) const
{
    const Rates rate = ratesFor(*this, tokens.input, serviceTier);
    const double writeRate = rate.cacheWrite.value_or(rate.input);
    const std::int64_t fresh = tokens.input - tokens.cached - tokens.cacheWrite;
    const std::int64_t freshAudio = std::min(tokens.audioInput, std::max<std::int64_t>(fresh, 0));
    return at(fresh - freshAudio, rate.input) + at(freshAudio, rate.audioInput.value_or(rate.input)) +
           at(tokens.cached, rate.cachedInput.value_or(rate.input)) +
           at(tokens.cacheWrite - tokens.cacheWriteHour, writeRate) +
           at(tokens.cacheWriteHour, rate.cacheWriteHour.value_or(writeRate)) +
           at(tokens.output - tokens.reasoning - tokens.audioOutput, rate.output) +
           at(tokens.reasoning, rate.reasoning.value_or(rate.output)) +
           at(tokens.audioOutput, rate.audioOutput.value_or(rate.output));
}

double Price::worstCase(const Tokens& tokens, std::string_view serviceTier) const
{
    const auto costAt = [&](const Rates& rate) {
        const double input = std::max({rate.input, rate.cachedInput.value_or(0), rate.cacheWrite.value_or(0),
                                       rate.cacheWriteHour.value_or(0)});
        const double output = std::max(rate.output, rate.reasoning.value_or(0));
        return at(tokens.input - tokens.audioInput, input) +
               at(tokens.audioInput, std::max(input, rate.audioInput.value_or(0))) +
               at(tokens.output - tokens.audioOutput, output) +
               at(tokens.audioOutput, std::max(output, rate.audioOutput.value_or(0)));
    };
    // A request for a cheaper tier may be served at the standard one.
    const double standard = costAt(ratesFor(*this, tokens.input, {}));
    return serviceTier.empty() ? standard : std::max(standard, costAt(ratesFor(*this, tokens.input, serviceTier)));
}

bool Price::pricesTier(std::string_view serviceTier) const
{
    return isStandardTier(serviceTier) || isFree(rates) || findTier(*this, serviceTier);
}

bool Price::pricesAudioOf(const Tokens& tokens) const
{
    return isFree(rates) ||
           ((tokens.audioInput == 0 || rates.audioInput) && (tokens.audioOutput == 0 || rates.audioOutput));
}

Price Price::withGuesses(double usdRate) const
{
    Price guessed = *this;
    if (isFree(rates))
        return guessed;
    guessed.rates.audioInput = rates.audioInput.value_or(kGuessedAudioInputUsd * usdRate);
    guessed.rates.audioOutput = rates.audioOutput.value_or(kGuessedAudioOutputUsd * usdRate);
    if (!pricesTier("priority"))
        guessed.serviceTiers.push_back(
            {"priority", scaleRates(rates, kGuessedPriorityFactor, kGuessedPriorityFactor)});
    return guessed;
}

Price Price::convertedAt(double exchangeRate) const
{
    Price converted = *this;
    converted.rates = scaleRates(rates, exchangeRate, exchangeRate);
    for (PriceTier& tier : converted.tiers)
        tier.rates = scaleRates(tier.rates, exchangeRate, exchangeRate);
    for (ServiceTier& tier : converted.serviceTiers)
        tier.rates = scaleRates(tier.rates, exchangeRate, exchangeRate);
    return converted;
}

} // namespace bw
