#include "core/load/forecast.h"

#include "core/base/failure.h"
#include "core/input/arrivals.h"
#include "core/input/prompt_maker.h"
#include "core/report/display.h"

#include <cmath>

namespace bw {
namespace {

constexpr std::int64_t kSamples = 400;

struct Size {
    std::int64_t input;
    std::int64_t expected;
    std::int64_t limit;
    std::int64_t cacheable = 0; // what the turn before has sent
};

struct Sample {
    std::vector<Size> sizes;
    double turnsInASession = 1;
};

/// Requests as the run would make them, spread over all that it will send.
Sample sampleOf(const Plan& plan, std::int64_t traceRows)
{
    constexpr int kLongestUnknownAnswer = 128'000;
    const Scenario& scenario = *plan.scenario;
    const PromptMaker prompts(scenario, *plan.workload, 0);
    const Model& first = scenario.models.front();
    Sample sample;
    std::vector<Size>& sizes = sample.sizes;
    const auto add = [&](MadeRequest made) {
        ChatRequest& request = made.chat;
        trimContext(request, scenario.policy.context);
        const int limit =
            request.outputLimit > 0 ? request.outputLimit : first.maxOutput.value_or(kLongestUnknownAnswer);
        sizes.push_back(first.endpoint.api == Api::Embeddings
                            ? Size{request.inputTokens, 0, 0}
                            : Size{request.inputTokens, request.expectedOutput, limit});
    };
    for (std::int64_t row = 0; row < traceRows; row += traceRows / (50 * kSamples) + 1)
        add(prompts.replay(plan.workload->trace.rows[row], row));
    for (std::int64_t number = 0; traceRows == 0 && std::ssize(sizes) < kSamples; ++number) {
        Dialogue dialogue{};
        add(prompts.open(number, number + 1, scenario.isClosedLoop() ? &dialogue : nullptr));
        while (dialogue.goesOn()) {
            dialogue.addAnswer(nullptr, {}, static_cast<int>(sizes.back().expected), {});
            const std::int64_t sent = sizes.back().input;
            add(prompts.carryOn(dialogue, number + 1));
            sizes.back().cacheable = std::min(sent, sizes.back().input);
        }
        if (scenario.hasSessions())
            sample.turnsInASession = static_cast<double>(sizes.size()) / static_cast<double>(number + 1);
    }
    return sample;
}

/// The mean, over turns within sessions and between them.
Duration pauseOf(const Scenario& scenario, double turnsInASession)
{
    const auto& think = scenario.sessions.thinkMillis;
    if (!think)
        return scenario.load.think;
    const double betweenTurns = think->mean.value_or((think->min + think->max) / 2.0) / 1000;
    return fromSeconds(std::lerp(betweenTurns, toSeconds(scenario.load.think), 1 / turnsInASession));
}

template <class Figure>
double meanOf(const std::vector<Size>& sizes, Figure figure)
{
    double sum = 0;
    for (const Size& size : sizes)
        sum += static_cast<double>(figure(size));
    return sum / static_cast<double>(sizes.size());
}

void forecastStages(const Load& load, double seconds, Forecast& forecast)
{
    for (const Ramp& ramp : rampsOf(load)) {
        const double length = std::min(ramp.seconds, seconds);
        const double peak = std::max(ramp.from, ramp.rateAt(length));
        forecast.requests += ramp.arrivalsBy(length);
        forecast.requestsPerMinute = std::max(forecast.requestsPerMinute, peak * toSeconds(1min));
        seconds -= length;
        if (seconds <= 0)
            break;
    }
}

void forecastTrace(const Plan& plan, std::int64_t rowCount, Forecast& forecast)
{
    const auto& rows = plan.workload->trace.rows;
    const auto tokensOf = [&](const Trace::Row& row) {
        return row.inputTokens + plan.scenario->prompt.maxTokens.value_or(row.outputTokens);
    };
    double tokens = 0;
    for (std::int64_t last = 0, first = 0; last < rowCount; ++last) {
        for (tokens += tokensOf(rows[last]); rows[last].at - rows[first].at >= 1min; ++first)
            tokens -= tokensOf(rows[first]);
        forecast.requestsPerMinute = std::max(forecast.requestsPerMinute, static_cast<double>(last - first + 1));
        forecast.tokensPerMinute = std::max(forecast.tokensPerMinute, tokens);
    }
    forecast.requests = static_cast<double>(rowCount);
}

void warnOfQuotas(const Plan& plan, const Model& model, double share, Forecast& forecast)
{
    const bool isMocked = model.endpoint.isMock() || plan.isSimulated();
    const int mockAccounts = model.mock.isMeasured() ? 1 : model.endpoint.keyCount();
    const auto check = [&](double total, std::optional<double> limit, std::optional<double> mockQuota,
                           const QString& warning) {
        const double demand = total * share;
        const double quota =
            std::min(limit.value_or(HUGE_VAL), isMocked ? mockQuota.value_or(HUGE_VAL) * mockAccounts : HUGE_VAL);
        if (demand > quota)
            forecast.warnings << warning.arg(display::number(demand, 0), display::number(quota, 0), model.label);
    };
    check(forecast.requestsPerMinute, model.policy.limit.rpm, model.mock.rpm,
          Tr::tr("%1 requests a minute is over the quota of %2 for %3."));
    check(forecast.tokensPerMinute, model.policy.limit.tpm, model.mock.tpm,
          Tr::tr("%1 tokens a minute is over the quota of %2 for %3."));
}

/// For each model that takes traffic while all is well.
void warnOfQuotas(const Plan& plan, Forecast& forecast)
{
    const Scenario& scenario = *plan.scenario;
    const auto route = scenario.loadRoute();
    const std::vector<int> sharing = route ? scenario.routeNamed(*route).ranks.front() : std::vector{0};
    double weights = 0;
    for (const int index : sharing)
        weights += scenario.models[index].weight;
    for (const int index : sharing)
        warnOfQuotas(plan, scenario.models[index], scenario.models[index].weight / weights, forecast);
}

} // namespace

Forecast Forecast::of(const Plan& plan)
{
    const Scenario& scenario = *plan.scenario;
    const Load& load = scenario.load;
    const auto& rows = plan.workload->trace.rows;
    const Duration length = plan.length().value_or(kForever);
    const std::int64_t mostRequests = load.requests.value_or(INT64_MAX);
    const std::int64_t traceRows = std::min<std::int64_t>(
        std::ranges::lower_bound(rows, length, {}, &Trace::Row::at) - rows.begin(), mostRequests);
    const Sample sample = sampleOf(plan, traceRows);
    const std::vector<Size>& sizes = sample.sizes;

    Forecast forecast;
    forecast.notices = plan.workloadNotices();
    if (traceRows > 0) {
        forecastTrace(plan, traceRows, forecast);
    } else {
        if (load.users) {
            const MockModel& pace = scenario.models.front().mock;
            forecast.assumedLatency = std::max<Duration>(
                pace.ttft + scaled(pace.tokenGap + pace.gapPerStream, meanOf(sizes, std::mem_fn(&Size::expected))),
                1ms);
        }
        const double rate =
            load.users
                ? *load.users / toSeconds(*forecast.assumedLatency + pauseOf(scenario, sample.turnsInASession))
                : load.rate.value_or(0);
        forecast.requests = rate * toSeconds(length);
        forecast.requestsPerMinute = rate * 60;
        if (!load.stages.empty())
            forecastStages(load, toSeconds(length), forecast);
        // A rate counts sessions, and those of users are played to their end.
        const double turns = sample.turnsInASession;
        forecast.requests =
            load.users ? forecast.requests + *load.users * (turns - 1) / 2 : forecast.requests * turns;
        forecast.requestsPerMinute *= load.users ? 1 : turns;
        forecast.requests = std::min(forecast.requests, static_cast<double>(mostRequests));
        forecast.tokensPerMinute =
            forecast.requestsPerMinute * meanOf(sizes, [](const Size& size) { return size.input + size.limit; });
    }

    bool allPriced = true;
    for (const Model& model : scenario.reachableModels()) {
        allPriced = allPriced && model.price;
        if (!model.price) {
            forecast.warnings << Tr::tr("%1 has no price, so its cost will be blank.").arg(model.label);
            continue;
        }
        const auto costAt = [&](std::int64_t Size::* output) {
            return forecast.requests * meanOf(sizes, [&](const Size& size) {
                       return model.price->costOf({.input = size.input,
                                                   .cached = output == &Size::expected ? size.cacheable : 0,
                                                   .output = size.*output});
                   });
        };
        forecast.leastCost = std::min(costAt(&Size::expected), forecast.leastCost.value_or(HUGE_VAL));
        forecast.mostCost = std::max(costAt(&Size::limit), forecast.mostCost.value_or(0));
    }
    if (!allPriced)
        forecast.leastCost = forecast.mostCost = std::nullopt;
    forecast.cap = plan.spendCap();
    if (forecast.cap && !allPriced)
        forecast.warnings << Tr::tr("The cap assumes a high price if a key is sent, and otherwise none.");
    if (forecast.cap && forecast.mostCost > forecast.cap)
        forecast.warnings << Tr::tr("The spend cap of %1 may stop this run early.")
                                 .arg(display::money(forecast.cap, scenario.currency));
    warnOfQuotas(plan, forecast);
    return forecast;
}

QString Forecast::costText(const QString& currency) const
{
    if (!leastCost)
        return Tr::tr("Cost unknown");
    const QString least = display::money(leastCost, currency);
    const QString most = display::money(mostCost, currency);
    return least == most ? least : least + " – " + most;
}

QString Forecast::loadText() const
{
    const QString text = Tr::tr("About %1 requests, at %2 tokens a minute")
                             .arg(display::number(requests, 0), display::number(tokensPerMinute, 0));
    return assumedLatency ? Tr::tr("%1, if an answer takes %2").arg(text, display::span(assumedLatency)) : text;
}

} // namespace bw
