#include "core/report/simulation_caveats.h"

#include "core/base/failure.h"
#include "core/report/display.h"
#include "core/report/terms.h"

namespace bw {

namespace {

/// So far past the measured range, a fit still holds.
constexpr double kLeeway = 1.25;

QStringList defaultsOf(const Scenario& scenario, const Model& model)
{
    QStringList keys;
    if (model.mock.isMeasured())
        return keys;
    const auto check = [&](const char* key, auto member) {
        if (model.mock.*member == MockModel().*member)
            keys << termOf(key);
    };
    check("ttft", &MockModel::ttft);
    check("token_gap", &MockModel::tokenGap);
    check("spread", &MockModel::spread);
    if (scenario.incidents.empty() && !model.mock.burstLength)
        check("error_rate", &MockModel::errorRate);
    return keys;
}

/// In what the traffic that a model got differs from what it was measured on.
QStringList excessesOf(const Snapshot& snapshot, const Measured& measured, const ModelTotals& totals)
{
    QStringList text;
    const Duration length =
        snapshot.info.arrivalsEnded.value_or(snapshot.info.elapsed) - snapshot.scenario->load.warmup;
    // Retries are the policy's doing, and mostly of attempts that cost the provider nothing.
    const auto rate = ratio(totals.attempts - totals.retries, std::max(toSeconds(length), 1.0));
    if (measured.rate && rate > *measured.rate * kLeeway)
        text << Tr::tr("more than %1 requests/s").arg(*measured.rate);
    if (measured.users && measured.users != snapshot.scenario->load.users)
        text << Tr::tr("any load but %1 users").arg(*measured.users);
    const auto check = [&](const std::optional<TokenSize>& range, std::int64_t tokens, const QString& longer,
                           const QString& shorter) {
        const auto mean = ratio(tokens, totals.answers);
        if (range && mean > range->max * kLeeway)
            text << longer.arg(display::count(range->max));
        else if (range && mean && *mean < range->min / kLeeway / kLeeway)
            text << shorter.arg(display::count(range->min));
    };
    check(measured.input, totals.answerTokens.input, Tr::tr("prompts of more than %1 tokens"),
          Tr::tr("prompts of fewer than %1 tokens"));
    check(measured.output, totals.answerTokens.output, Tr::tr("answers of more than %1 tokens"),
          Tr::tr("answers of fewer than %1 tokens"));
    const Prompt& prompt = snapshot.scenario->prompt;
    if (measured.stream == !prompt.stream)
        text << (prompt.stream ? Tr::tr("streamed answers") : Tr::tr("answers that are not streamed"));
    if (measured.sharedPrefix == false && prompt.sharedPrefix > 0)
        text << Tr::tr("a shared prefix");
    return text;
}

} // namespace

bool restsOnDefaults(const Model& model)
{
    return !model.mock.isMeasured() &&
           (model.mock.ttft == MockModel().ttft && model.mock.tokenGap == MockModel().tokenGap);
}

Caveats caveatsOf(const Snapshot& snapshot, Considered models)
{
    Caveats caveats;
    const Scenario& scenario = *snapshot.scenario;
    QStringList defaults;
    for (std::size_t index = 0; snapshot.info.simulated && index < scenario.models.size(); ++index) {
        const Model& model = scenario.models[index];
        const ModelTotals& totals = snapshot.totals.models[index];
        if (totals.attempts == 0 && (models == Considered::Asked ||
                                     !std::ranges::contains(scenario.reachableIndexes(), static_cast<int>(index))))
            continue;
        defaults << defaultsOf(scenario, model);
        if (restsOnDefaults(model) && std::ranges::any_of(scenario.models, &MockModel::isMeasured, &Model::mock))
            caveats.details << Tr::tr("%1 has not been measured.").arg(model.label);
        if (const QStringList excesses = excessesOf(snapshot, model.mock.measured, totals); !excesses.isEmpty()) {
            caveats.brief << Tr::tr("It goes beyond what was measured.");
            caveats.details << Tr::tr("This goes beyond what was measured: %1 was never seen with %2.")
                                   .arg(model.label, excesses.join("; "));
        }
        if (model.mock.measured.fitIsPoor == true) {
            caveats.brief << Tr::tr("It rests on a poor fit.");
            caveats.details
                << Tr::tr("The fit of %1 was poor, so check these figures with a live run before you rely on them.")
                       .arg(model.label);
        }
    }
    defaults.removeDuplicates();
    if (!defaults.isEmpty()) {
        caveats.brief << Tr::tr("It rests on default values.");
        caveats.details
            << Tr::tr("These values of the mock are defaults, not measurements: %1.").arg(defaults.join(", "));
    }
    caveats.brief.removeDuplicates();
    return caveats;
}

QStringList caveatsOf(const QList<SnapshotPtr>& runs)
{
    QStringList all;
    for (const SnapshotPtr& run : runs)
        all << caveatsOf(*run).details;
    all.removeDuplicates();
    return all;
}

} // namespace bw
