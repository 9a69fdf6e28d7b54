#include "core/run/plan.h"

#include "core/base/failure.h"
#include "core/input/arrivals.h"
#include "core/input/prompt_maker.h"
#include "core/metrics/thresholds.h"
#include "core/net/secret_fields.h"
#include "core/protocol/providers.h"
#include "core/run/webhook.h"

namespace bw {
namespace {

constexpr double kDefaultCapUsd = 5;
/// What the default cap takes a keyed model of unknown price to cost.
const Price kGuessedPriceUsd{{.input = 5, .output = 25}};

/// Whether the server is told who we are, in any of the ways that it can be.
bool mayBeBilled(const Target& target, const Scenario& scenario)
{
    bool hasSecretField = false;
    withSecretsChanged(scenario.prompt.extra, [&](const QString& /*path*/, const QString& text) {
        hasSecretField = true;
        return text;
    });
    return !target.key.isEmpty() || !target.headers.isEmpty() || hasSecretField ||
           !secretsInQuery(target.base.toString()).isEmpty();
}

/// Nobody means a longer load, and the times of a run are kept in nanoseconds.
void refuseEndlessLoad(const Plan& plan)
{
    constexpr Duration kLongestRun = 24h * 366;
    const Load& load = plan.scenario->load;
    const double requests = static_cast<double>(load.requests.value_or(INT64_MAX));
    Duration length = plan.length().value_or(kForever);
    if (load.rate)
        length = std::min(length, fromSeconds(requests / *load.rate));
    else if (load.users)
        length = std::min(length, scaled(load.think, requests / *load.users));
    if (length > kLongestRun)
        throw BadInput({"load"}, Tr::tr("This load would last more than the limit of a year."));
}

} // namespace

Plan Plan::simulated(const Scenario& scenario, std::shared_ptr<const Workload> workload)
{
    checkThresholdPaths(scenario);
    if (scenario.makesLoad)
        checkGeneratedRequests(scenario);
    if (!workload || (!workload->stamp.isEmpty() && workload->stamp != Workload::stampOf(scenario)))
        workload = Workload::load(scenario);
    Plan plan{std::make_shared<const Scenario>(scenario), std::move(workload), {}};
    refuseEndlessLoad(plan);
    return plan;
}

Plan Plan::live(const Scenario& scenario, const PastedKeys& keys, std::shared_ptr<const Workload> workload)
{
    std::vector<Target> targets;
    targets.reserve(scenario.models.size());
    for (int model = 0; model < std::ssize(scenario.models); ++model)
        targets.push_back(resolveTarget(scenario, model, keys));
    webhookUrl(scenario);
    Plan plan = draft(scenario, std::move(workload));
    plan.targets = std::move(targets);
    return plan;
}

Plan Plan::draft(const Scenario& scenario, std::shared_ptr<const Workload> workload)
{
    if (!scenario.load.maxSpendIsSet && !scenario.usesOnlyMock() && !scenario.rateOfUsd())
        throw BadInput({"usd_rate"},
                       Tr::tr("The default spend cap is 5 USD. Say how many %1 one USD buys, or set a spend cap.")
                           .arg(scenario.currency));
    Plan plan = simulated(scenario, std::move(workload));
    plan.targets.resize(scenario.models.size());
    return plan;
}

Plan Plan::sharded(Shard share) const
{
    if (scenario->load.users && *scenario->load.users < share.count)
        throw BadInput({"load", "users"}, Tr::tr("There must be at least one for each shard."));
    for (const Model& model : scenario->models) {
        if (model.policy.limit.maxConcurrent.value_or(share.count) < share.count)
            throw BadInput({"policy", "limit", "max_concurrent"},
                           Tr::tr("There must be at least one for each shard."));
    }
    Plan plan = *this;
    plan.shard = share;
    return plan;
}

Plan Plan::reseeded(std::int64_t offset) const
{
    auto changed = std::make_shared<Scenario>(*scenario);
    changed->seed += offset;
    Plan plan = *this;
    plan.scenario = std::move(changed);
    return plan;
}

std::optional<double> Plan::spendCap() const
{
    if (scenario->load.maxSpendIsSet)
        return scenario->load.maxSpend;
    if (isSimulated() || scenario->usesOnlyMock())
        return std::nullopt;
    return kDefaultCapUsd * *scenario->rateOfUsd();
}

std::shared_ptr<RunCap> Plan::newRunCap() const
{
    const auto cap = spendCap();
    return std::make_shared<RunCap>(cap ? std::optional(*cap / shard.count) : std::nullopt);
}

Spending Plan::spendingFrom(SpendCap& cap) const
{
    const double usdRate = scenario->rateOfUsd().value_or(1);
    Spending spending{cap};
    for (std::size_t index = 0; spendCap() && index < scenario->models.size(); ++index) {
        const Model& model = scenario->models[index];
        Price price = model.price.value_or(Price());
        if (!scenario->load.maxSpendIsSet && model.endpoint.isMock())
            price = {};
        else if (!model.price && !isSimulated() && mayBeBilled(targets[index], *scenario))
            price = kGuessedPriceUsd.convertedAt(usdRate);
        spending.prices.push_back(price.withGuesses(usdRate));
    }
    return spending;
}

Scenario Plan::shareOfScenario() const
{
    Scenario share = *scenario;
    for (Model& model : share.models) {
        LimitPolicy& limit = model.policy.limit;
        for (auto* perMinute : {&limit.rpm, &limit.tpm, &model.mock.rpm, &model.mock.tpm}) {
            if (*perMinute)
                **perMinute /= shard.count;
        }
        for (auto* atOnce : {&limit.maxConcurrent, &model.mock.maxActive}) {
            if (*atOnce)
                *atOnce = std::max(shard.shareOf(**atOnce), 1);
        }
        model.mock.gapPerStream *= shard.count;
        model.mock.prefillPer1k *= shard.count;
        limit.burst = std::max(shard.shareOf(limit.burst), 1);
        limit.queue = shard.shareOf(limit.queue);
        model.policy.retry.budgetFloor = shard.shareOf(model.policy.retry.budgetFloor);
    }
    return share;
}

QStringList Plan::workloadNotices() const
{
    QStringList notices = workload->notices;
    if (!scenario->isClosedLoop() && workload->prompts.hasLaterTurns())
        notices << Tr::tr(
            "Only the first turn of each conversation is sent. A load of users, or [session], sends them all.");
    return notices;
}

std::optional<Duration> Plan::length() const
{
    const Load& load = scenario->load;
    std::optional<Duration> natural;
    if (!load.stages.empty())
        natural = lengthOf(load.stages);
    else if (!workload->trace.rows.empty())
        natural = workload->trace.rows.back().at + 1ns;
    if (natural && load.duration)
        return std::min(natural, load.duration);
    return natural ? natural : load.duration;
}

} // namespace bw
