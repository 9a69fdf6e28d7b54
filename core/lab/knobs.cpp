#include "core/lab/knobs.h"

#include "core/metrics/thresholds.h"
#include "core/scenario/reader.h"
#include "core/scenario/writer.h"

namespace bw {

namespace {

const KeyPath kPreset{"policy", "preset"};
const KeyPath kFirstModel{"model"};
const KeyPath kHedge{"policy", "hedge", "after"};
const KeyPath kHedgeBudget{"policy", "hedge", "budget"};

QJsonArray multiplesOf(Duration span, std::initializer_list<double> factors)
{
    QJsonArray values;
    for (const double factor : factors)
        values.append(spellDuration(std::chrono::ceil<std::chrono::duration<std::int64_t, std::deci>>(
            std::max<Duration>(scaled(span, factor), 1ns))));
    return values;
}

void addLimits(const Scenario& scenario, bool sawRateLimits, bool isSlowAtTimes, std::vector<Knob>& knobs)
{
    bool waits = sawRateLimits;
    for (const int index : scenario.reachableIndexes()) {
        const MockModel& mock = scenario.models[index].mock;
        const KeyPath limit = scenario.models.size() == 1
                                  ? KeyPath{"policy", "limit"}
                                  : KeyPath{"model", QString::number(index), "policy", "limit"};
        for (const auto& [key, quota] : {std::pair{"rpm", mock.rpm}, {"tpm", mock.tpm}}) {
            if (quota && sawRateLimits)
                knobs.push_back(
                    {limit + KeyPath{key},
                     {std::max(std::floor(*quota * 0.9), 1.0), std::max(std::floor(*quota * 0.98), 1.0)}});
        }
        if (mock.maxActive && isSlowAtTimes) {
            knobs.push_back({limit + KeyPath{"max_concurrent"}, {*mock.maxActive, *mock.maxActive * 5 / 4 + 1}});
            waits = true;
        }
    }
    if (waits) {
        knobs.push_back({{"policy", "limit", "queue_timeout"}, {"30s", "120s"}});
        knobs.push_back({{"policy", "limit", "queue"}, {10'000}});
    }
    if (sawRateLimits) {
        knobs.push_back({{"policy", "limit", "adaptive"}, {true, false}});
        knobs.push_back({{"policy", "limit", "algorithm"}, {"token_bucket", "sliding_window"}});
        knobs.push_back({{"policy", "retry", "rate_limit_wait"}, {"0s", "2s", "10s"}});
    }
}

/// What a healthy answer of the slowest model takes to begin, 99 times in 100.
Duration usualTimeOf(const Scenario& scenario)
{
    constexpr double kDeviationsToP99 = 2.33;
    Duration usual{};
    for (const Model& model : scenario.models) {
        const MockModel& mock = model.mock;
        const Duration rest =
            scenario.prompt.stream ? 0s : (mock.tokenGap + mock.gapPerStream) * scenario.prompt.output.max;
        const Duration input =
            timeForTokens(mock.ttftPer1k + mock.prefillPer1k, scenario.prompt.input.max * mock.tokenRatio);
        usual = std::max(usual, scaled(mock.ttft, std::exp(kDeviationsToP99 * mock.spread)) + input + rest);
    }
    return usual;
}

/// No value here turns off a protection: the breaker and the budget are only ever turned on, and retries never off.
std::vector<Knob> knobsFor(const Snapshot& run)
{
    const Scenario& scenario = *run.scenario;
    const Totals& totals = run.totals;
    const bool sawTimeouts = std::ranges::any_of(
        allOf<ErrorClass>(), [&](ErrorClass error) { return isTimeout(error) && totals.attemptErrors[error] > 0; });
    const bool missesATime = std::ranges::any_of(checkThresholds(run), [](const ThresholdResult& result) {
        return !result.held && result.threshold.path.contains("_ms");
    });
    const bool hasSlowIncident = std::ranges::any_of(scenario.incidents, [](const Incident& incident) {
        return isOneOf(incident.fault.kind, FaultKind::Slow, FaultKind::Hang) || incident.delay > 0s;
    });
    const bool isSlowAtTimes =
        hasSlowIncident || sawTimeouts || missesATime || scenario.models.front().mock.errorDelay > 0s;
    const Duration usual = usualTimeOf(scenario);

    std::vector<Knob> knobs{
        {{"policy", "retry", "max_retries"}, {1, 2, 3, 4, 5, 6, 8}},
        {{"policy", "retry", "base"}, {"100ms", "250ms", "500ms", "1s", "2s"}},
        {{"policy", "retry", "budget"}, {0.1, 0.2, 0.5, 1}},
        {{"policy", "breaker", "enabled"}, {true}},
        {{"policy", "breaker", "failures"}, {3, 5, 10, 20}},
        {{"policy", "breaker", "open_for"}, {"2s", "5s", "15s"}},
        // A timeout near the usual time cuts off every answer on the day that the provider is slower.
        {{"policy", "timeout", scenario.prompt.stream ? "first_token" : "attempt"},
         multiplesOf(std::max<Duration>(usual, 1s), {5, 10, 20, 60})}};
    const ModelPolicy& present = scenario.policy.eachModel;
    if (present.retry.backoff != Backoff::Exponential)
        knobs.push_back({{"policy", "retry", "backoff"}, {textOf(Backoff::Exponential)}});
    if (present.retry.jitter == Jitter::None)
        knobs.push_back({{"policy", "retry", "jitter"}, {textOf(Jitter::Full), textOf(Jitter::Equal)}});
    const auto valuesOf = [&](const QString& name) -> QJsonArray& {
        return std::ranges::find(knobs, name, [](const Knob& knob) { return knob.key.last(); })->values;
    };
    // What is off now may stay off under another preset.
    if (!present.retry.budget && present.retry.maxRetries > 0)
        valuesOf("budget").append(false);
    if (!present.breaker.enabled && present.retry.maxRetries > 0)
        valuesOf("enabled").append(false);
    if (totals.outcomes[Outcome::Partial] > 0)
        knobs.push_back({{"policy", "retry", "mid_stream"}, {true}});
    QJsonArray hedges = multiplesOf(usual, {1, 1.5, 2.5});
    for (const QJsonValue& value : {QJsonValue(false), {"p90"}, {"p95"}, {"p99"}})
        hedges.append(value);
    if (isSlowAtTimes)
        knobs.push_back({kHedge, hedges});
    addLimits(scenario, totals.attemptErrors[ErrorClass::RateLimit] > 0, isSlowAtTimes, knobs);
    return knobs;
}

/// A resolved scenario lists a model's setting only where it differs from the common one.
QJsonValue settingIn(const QJsonObject& resolved, const KeyPath& key)
{
    const QJsonValue own = valueAt(resolved, key);
    return own.isUndefined() ? valueAt(resolved, key.mid(key.indexOf("policy"))) : own;
}

} // namespace

Knobs::Knobs(ScenarioFile file, const Snapshot& presentRun, std::optional<Library> library)
    : m_file(std::move(file)), m_library(library), m_knobs(knobsFor(presentRun))
{
    const Scenario& scenario = *presentRun.scenario;
    if (library) {
        std::erase_if(m_knobs, [&](const Knob& knob) {
            return !canExpress(*library, knob.key.mid(knob.key.indexOf("policy") + 1).join('.'));
        });
    }
    // With LiteLLM, each retry comes before the fallback.
    if (library == Library::LiteLlm && scenario.reachableIndexes().size() > 1)
        m_knobs.front().values.prepend(0);
    if (!library)
        m_knobs.insert(m_knobs.begin(), {kPreset, {textOf(Preset::Recommended)}});
    if (scenario.reachableIndexes().size() > 1 && scenario.routes.isEmpty() &&
        scenario.policy.fallback.routing == Routing::Priority) {
        m_knobs.push_back({kFirstModel, {}});
        for (int model = 1; model < std::ssize(scenario.models); ++model)
            m_knobs.back().values.append(model);
    }
}

std::optional<Knobs::Setting> Knobs::recommended() const
{
    Setting setting = untouched();
    setting.front() = 0;
    return m_knobs.front().key == kPreset ? std::optional(setting) : std::nullopt;
}

Knobs::Setting Knobs::persistent(Setting setting) const
{
    const QJsonObject wanted{{"max_retries", 6}, {"base", "250ms"}, {"failures", 20}};
    for (std::size_t index = 0; index < m_knobs.size(); ++index) {
        const auto& [key, values] = m_knobs[index];
        if (key.last() == "budget")
            setting[index] = static_cast<int>(values.size()) - 1;
        else if (wanted.contains(key.last()))
            setting[index] = static_cast<int>(values.toVariantList().indexOf(wanted[key.last()].toVariant()));
    }
    return setting;
}

std::vector<std::pair<KeyPath, QJsonValue>> Knobs::editsOf(const Setting& setting) const
{
    const QJsonObject& tree = m_file.document.tree();
    QList<KeyPath> policies{{"policy"}};
    for (qsizetype model = 0; model < tree["model"].toArray().size(); ++model)
        policies.append({"model", QString::number(model), "policy"});
    std::vector<std::pair<KeyPath, QJsonValue>> edits;
    for (std::size_t index = 0; index < m_knobs.size(); ++index) {
        const KeyPath& key = m_knobs[index].key;
        if (setting[index] == kUntouched || key == kFirstModel)
            continue;
        // The preset replaces how failures are handled. Limits, dedup and the like describe the user's setup, and
        // stay.
        for (const KeyPath& policy : key == kPreset ? policies : QList<KeyPath>()) {
            for (const QString& name : flattened(valueAt(tree, policy).toObject()).keys()) {
                if (QStringList{"timeout", "retry", "breaker", "hedge", "deadline", "max_attempts"}.contains(
                        name.section('.', 0, 0)))
                    edits.emplace_back(policy + name.split('.'), QJsonValue::Undefined);
            }
        }
        const QJsonValue value = m_knobs[index].values.at(setting[index]);
        edits.emplace_back(key, value);
        // Hedging every request would double the load on a server that is slow because it is full.
        if (key == kHedge && value != false && valueAt(tree, kHedgeBudget).isUndefined())
            edits.emplace_back(kHedgeBudget, 0.15);
        // A model's own setting would override it.
        for (const KeyPath& policy : key.first() == "policy" ? policies.mid(1) : QList<KeyPath>()) {
            if (!valueAt(tree, policy + key.mid(1)).isUndefined())
                edits.emplace_back(policy + key.mid(1), value);
        }
    }
    return edits;
}

int Knobs::firstModelOf(const Setting& setting) const
{
    const bool isMoved = m_knobs.back().key == kFirstModel && setting.back() != kUntouched;
    return isMoved ? m_knobs.back().values.at(setting.back()).toInt() : 0;
}

Scenario Knobs::scenarioFor(const Setting& setting) const
{
    QJsonObject tree = m_file.document.tree();
    for (const auto& [key, value] : editsOf(setting))
        setValueAt(tree, key, value);
    Scenario scenario = readScenario(tree, m_file.path);
    const auto first = scenario.models.begin() + firstModelOf(setting);
    std::rotate(scenario.models.begin(), first, first + 1);
    return m_library ? asRunBy(*m_library, scenario) : scenario;
}

ScenarioFile Knobs::fileFor(const Setting& setting) const
{
    ScenarioFile file = m_file;
    for (const auto& [key, value] : editsOf(setting))
        file.document.set(key, value);
    for (int model = firstModelOf(setting); model > 0; --model)
        file.document.swapWithNext(kFirstModel, model - 1);
    return file;
}

std::vector<PolicyChange> Knobs::changesOf(const Setting& setting) const
{
    Setting inPlace = setting;
    if (m_knobs.back().key == kFirstModel)
        inPlace.back() = kUntouched;
    const QJsonObject before = resolvedTree(m_file.read());
    const QJsonObject after = resolvedTree(fileFor(inPlace).read());
    std::vector<PolicyChange> changes;
    for (const auto& [key, value] : editsOf(setting)) {
        if (settingIn(before, key) != settingIn(after, key) &&
            std::ranges::count(changes, key, &PolicyChange::key) == 0)
            changes.push_back({key, settingIn(before, key), settingIn(after, key)});
    }
    if (const int first = firstModelOf(setting); first > 0)
        changes.push_back({{"model", "0", "label"}, m_file.labelOf(0), m_file.labelOf(first)});
    return changes;
}

} // namespace bw
