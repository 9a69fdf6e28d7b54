#include "core/scenario/notices.h"

#include "core/protocol/providers.h"
#include "core/scenario/catalogue.h"
#include "core/scenario/codecs.h"
#include "core/scenario/keys.h"
#include "core/scenario/reader.h"

namespace bw {
namespace {

class Notices {
public:
    Notices(const Scenario& scenario, Use use, bool hasBaseline)
        : m_scenario(scenario), m_use(use), m_hasBaseline(hasBaseline)
    {
        static const Scenario defaults = readScenario({});
        noteChanges("load.", keys::load(), scenario.load, defaults.load);
        noteChanges("prompt.", keys::prompt(), scenario.prompt, defaults.prompt);
        if (!scenario.prompt.streamIsSet)
            m_changed.removeAll("prompt.stream");
        noteChanges("session.", keys::sessions(), scenario.sessions, defaults.sessions);
        noteChanges("mock.", keys::mock(), scenario.mock, defaults.mock);
        noteChanges("", keys::monitoring(), scenario.monitoring, defaults.monitoring);
        noteChanges("policy.", keys::policy(), scenario.policy,
                    presetPolicy(scenario.policy.preset, {scenario.prompt.stream}));
    }

    QStringList collect()
    {
        aboutUse();
        aboutProviders();
        aboutRoutes();
        aboutRules();
        aboutLoad();
        aboutPolicy();
        aboutMock();
        aboutIncidents();
        for (const Model& model : m_scenario.models)
            aboutModel(model);
        m_all.removeDuplicates();
        return m_all;
    }

private:
    template <class Owner>
    void noteChanges(const QString& prefix, const KeyTable<Owner>& keys, const Owner& given, const Owner& defaults)
    {
        for (const auto& key : keys) {
            if (const QJsonValue value = key.write(given); !value.isUndefined() && value != key.write(defaults))
                m_changed << prefix + key.path.join('.');
        }
    }

    void say(const QString& keys, const QString& reason) { m_all << Tr::tr("Not used: %1. %2").arg(keys, reason); }

    /// If `condition` holds, points out each changed key that begins with one of `prefixes` and is not one of
    /// `but`.
    void unusedIf(bool condition, const QStringList& prefixes, const QString& reason, const QStringList& but = {})
    {
        QStringList unused;
        m_changed.removeIf([&](const QString& key) {
            const bool matches =
                condition && !but.contains(key) &&
                std::ranges::any_of(prefixes, [&](const QString& prefix) { return key.startsWith(prefix); });
            if (matches)
                unused << key;
            return matches;
        });
        if (!unused.isEmpty())
            say(unused.join(", "), reason);
    }

    [[nodiscard]] bool sweepsRate() const { return isOneOf(m_use, Use::Sweep, Use::SimulatedSweep); }
    [[nodiscard]] bool sweepsUsers() const { return isOneOf(m_use, Use::UsersSweep, Use::SimulatedUsersSweep); }
    [[nodiscard]] bool isSweep() const { return sweepsRate() || sweepsUsers(); }
    [[nodiscard]] bool hasUsers() const { return sweepsUsers() || (m_scenario.load.users && !sweepsRate()); }
    [[nodiscard]] bool isSimulated() const
    {
        return isOneOf(m_use, Use::Simulation, Use::SimulatedSweep, Use::SimulatedUsersSweep);
    }
    [[nodiscard]] bool makesLoad() const { return m_use != Use::Gateway && m_use != Use::Watch; }

    void aboutUse()
    {
        unusedIf(m_use == Use::Gateway, {"load.", "prompt.", "session."},
                 Tr::tr("The gateway's callers set the load and the prompts."), {"load.max_spend"});
        unusedIf(
            m_use == Use::Gateway, {"policy.fallback.routing"},
            Tr::tr("The gateway starts each request at the model that it names, and falls back down the list."));
        unusedIf(m_use == Use::Gateway, {"policy.retry.mid_stream"},
                 Tr::tr("What a caller has been sent cannot be taken back."));
        unusedIf(m_use == Use::Watch, {"load.", "prompt.", "session."},
                 Tr::tr("Watching sends a tiny prompt on a schedule."),
                 {"load.max_spend", "prompt.stream", "prompt.extra"});
        unusedIf(m_use == Use::Watch, {"policy.retry.", "policy.hedge.", "policy.dedup.", "policy.fallback."},
                 Tr::tr("Watching shows every failure."));
        unusedIf(sweepsUsers(), {"load.rate", "load.users", "load.stages", "load.requests"},
                 Tr::tr("A sweep sets the users of each step itself."));
        unusedIf(sweepsRate(), {"load.users", "load.think", "load.stages", "load.requests"},
                 Tr::tr("A sweep sets the rate of each step itself."));
        unusedIf(!isSimulated() && !m_scenario.usesMock(), {"mock."},
                 Tr::tr("It is for the mock and simulations."));
        unusedIf(m_scenario.models.size() == 1, {"policy.fallback.routing"}, Tr::tr("There is only one model."));
        unusedIf(m_scenario.monitoring.alerts.empty(), {"notify."}, Tr::tr("No alert is set."));
    }

    void aboutProviders()
    {
        const auto isUsed = [this](const QString& provider) {
            return std::ranges::count(m_scenario.models, provider, &Model::provider) > 0;
        };
        for (const QString& name : m_scenario.providers.keys()) {
            if (!isUsed(name))
                say(spellKey({"provider", name}), Tr::tr("No model names it."));
        }
        if (!isUsed({}) &&
            writeKeys(keys::endpoint(), m_scenario.endpoint) != writeKeys(keys::endpoint(), Endpoint()))
            say("endpoint", Tr::tr("Every model names a provider, and takes nothing from it."));
    }

    void aboutRoutes()
    {
        const auto taken = m_scenario.loadRoute();
        const QStringList reached = m_scenario.labelsInOrder();
        unusedIf(taken.has_value(), {"policy.fallback.routing"}, Tr::tr("The route sets the order."));
        for (const QString& name : m_scenario.routes.keys()) {
            if (makesLoad() && name != taken)
                say(spellKey({"routes", name}),
                    Tr::tr("A load test takes one route: the first that begins with the first model."));
        }
        for (const Model& model : m_scenario.models) {
            const auto sharesLoad = [&](const RouteLabels& ranks) {
                return std::ranges::any_of(
                    ranks, [&](const QStringList& rank) { return rank.size() > 1 && rank.contains(model.label); });
            };
            if (model.weight != 1 && std::ranges::none_of(m_scenario.routes, sharesLoad))
                say("weight", Tr::tr("%1 shares the load with no other model in any route.").arg(model.label));
            if (makesLoad() && taken && !reached.contains(model.label))
                say(model.label, Tr::tr("The route %1 does not lead to it.").arg(*taken));
        }
    }

    void aboutRules()
    {
        for (const AlertRule& rule : m_scenario.monitoring.alerts) {
            if (const Duration window = windowForProbes(rule, m_scenario.monitoring.probeEvery);
                m_use == Use::Watch && window > rule.window)
                m_all << Tr::tr("An alert's window is widened to %1, to hold the %2 probes that it needs.")
                             .arg(spellDuration(window), QString::number(rule.minRequests));
        }
        for (const Threshold& threshold : m_scenario.thresholds) {
            if (threshold.isRelative && !m_hasBaseline)
                say(spellKey({"thresholds", threshold.path}), Tr::tr("It is for a run with --baseline."));
            if (codec::Thresholds::isShare(threshold.path) && threshold.limit > 1 && !threshold.isRelative)
                m_all << Tr::tr("%1 is a share, and so is never over 1. For a percentage, write %2%.")
                             .arg(threshold.path)
                             .arg(threshold.limit);
        }
    }

    void aboutLoad()
    {
        const Load& load = m_scenario.load;
        const Prompt& prompt = m_scenario.prompt;
        const bool hasTrace = !load.trace.path.isEmpty();
        unusedIf(!hasUsers() && (!m_scenario.hasSessions() || m_scenario.sessions.thinkMillis), {"load.think"},
                 Tr::tr("It is for a load of users."));
        unusedIf(!m_scenario.hasSessions(), {"session."}, Tr::tr("Sessions are off."));
        unusedIf(!prompt.file.isEmpty(), {"session.tool_tokens", "session.result_tokens"},
                 Tr::tr("It is for generated prompts."));
        unusedIf(m_scenario.models.front().endpoint.api == Api::Embeddings,
                 {"prompt.output_tokens", "prompt.max_tokens"}, Tr::tr("An embedding has no output tokens."));
        unusedIf(hasUsers() || hasTrace, {"load.arrivals", "load.burstiness"},
                 Tr::tr("It is for a rate or ramps."));
        unusedIf(load.arrivals != Arrivals::Gamma, {"load.burstiness"}, Tr::tr("It is for gamma arrivals."));
        unusedIf(!hasTrace,
                 {"load.speed", "load.from", "load.to", "load.encoding", "load.time_unit", "load.date_order",
                  "load.columns.", "load.latency_unit", "load.input_scale", "load.output_scale",
                  "load.max_input_tokens", "load.max_output_tokens"},
                 Tr::tr("It is for a trace."));
        unusedIf(hasTrace, {"prompt.input_tokens", "prompt.output_tokens"}, Tr::tr("The trace sets the sizes."));
        unusedIf(!(prompt.text + prompt.file).isEmpty(), {"prompt.input_tokens"},
                 Tr::tr("It is for generated prompts."));
        unusedIf(prompt.file.isEmpty(), {"prompt.encoding"}, Tr::tr("It is for a prompt file."));
    }

    void aboutPolicy()
    {
        const Policy& policy = m_scenario.policy;
        const auto noModel = [&](auto has) { return std::ranges::none_of(m_scenario.models, has, &Model::policy); };
        unusedIf(makesLoad() && !m_scenario.prompt.stream, {"policy.timeout.first_token", "policy.timeout.idle"},
                 Tr::tr("It is for streams."));
        unusedIf(noModel([](const ModelPolicy& each) { return each.retry.maxRetries > 0; }) && !policy.hedgeAfter,
                 {"policy.retry."}, Tr::tr("Retries are off."),
                 {"policy.retry.max_retries", "policy.retry.mid_stream"});
        unusedIf(noModel([](const ModelPolicy& each) { return each.breaker.enabled; }), {"policy.breaker."},
                 Tr::tr("Breakers are off."), {"policy.breaker.enabled"});
        unusedIf(noModel([](const ModelPolicy& each) { return each.breaker.failureRate.has_value(); }),
                 {"policy.breaker.window", "policy.breaker.min_calls"},
                 Tr::tr("It is for a breaker with a failure rate."));
        unusedIf(noModel([](const ModelPolicy& each) {
                     return each.limit.rpm || each.limit.tpm || each.limit.maxConcurrent || each.limit.adaptive;
                 }),
                 {"policy.limit."}, Tr::tr("No limit is set."));
        unusedIf(!policy.hedgeAfter, {"policy.hedge.budget"}, Tr::tr("Hedging is off."));
        unusedIf(!policy.dedup.enabled, {"policy.dedup.ttl"}, Tr::tr("Identical requests are not shared."));
        unusedIf(!policy.fallback.enabled, {"policy.fallback."}, Tr::tr("Fallback is off."),
                 {"policy.fallback.enabled"});
        if (makesLoad() && !policy.fallback.enabled && m_scenario.models.size() > 1 && !m_scenario.loadRoute())
            say(m_scenario.labels().mid(1).join(", "), Tr::tr("Fallback is off."));
    }

    void aboutMock()
    {
        const auto noModel = [&](auto has) { return std::ranges::none_of(m_scenario.models, has, &Model::mock); };
        using M = const MockModel&;
        unusedIf(noModel([](M each) { return each.burstLength.has_value(); }), {"mock.burst_"},
                 Tr::tr("No burst length is set."));
        unusedIf(noModel([](M each) { return each.burstLength || each.errorRate > 0; }), {"mock.error_"},
                 Tr::tr("There is no error rate and there are no bursts."));
        unusedIf(noModel([](M each) { return each.cacheTtl.has_value(); }), {"mock.cache_"},
                 Tr::tr("No cache lifetime is set."));
        unusedIf(noModel([](M each) { return each.maxActive.has_value(); }), {"mock.queue"},
                 Tr::tr("No slots are set."));
        unusedIf(noModel([](M each) { return each.batches(); }), {"mock.prefill_chunk"},
                 Tr::tr("It is for a server that batches."));
        unusedIf(noModel([](M each) { return each.rpm || each.tpm; }), {"mock.quota", "mock.bucket"},
                 Tr::tr("No quota is set."));
        unusedIf(noModel([](M each) { return each.quota == LimitAlgorithm::TokenBucket; }), {"mock.bucket"},
                 Tr::tr("It is for a token bucket."));
    }

    void aboutIncidents()
    {
        if (isSweep() && !m_scenario.incidents.empty()) {
            say("mock.incident", Tr::tr("A sweep measures a healthy server."));
            return;
        }
        int index = 0;
        for (const Incident& incident : m_scenario.incidents) {
            const QString key = spellKey({"mock", "incident", QString::number(index++)});
            const auto isStruckMock = [&](const Model& model) {
                return model.endpoint.isMock() && (incident.model.isEmpty() || incident.model == model.label);
            };
            if (!isSimulated() && std::ranges::none_of(m_scenario.models, isStruckMock))
                say("mock.incident", Tr::tr("A live run on a real endpoint has no incidents. Simulations, as in "
                                            "the Lab, do use them."));
            else if (makesLoad() && incident.at >= m_scenario.load.duration.value_or(kForever))
                say(key, Tr::tr("It begins after the load has ended."));
            if (incident.fault.kind != FaultKind::Slow && incident.slowdown != Incident().slowdown)
                say(key + ".slowdown", Tr::tr("It is for the slow fault."));
            if (incident.delay > 0s && isOneOf(incident.fault.kind, FaultKind::Slow, FaultKind::Hang,
                                               FaultKind::CutStream, FaultKind::StreamError, FaultKind::EarlyEnd))
                say(key + ".delay", Tr::tr("It is for a status, a reset or garbage."));
            if (incident.retryAfter && incident.fault.kind != FaultKind::Status &&
                incident.fault.kind != FaultKind::Quota)
                say(key + ".retry_after", Tr::tr("It is for a fault that is a status."));
        }
    }

    void aboutModel(const Model& model)
    {
        const Endpoint& endpoint = model.endpoint;
        if (!endpoint.metrics.isEmpty() && (!makesLoad() || isSimulated()))
            say("metrics", Tr::tr("It is for a live load test."));
        if (!endpoint.metricNames.isEmpty() && endpoint.metrics.isEmpty())
            say("metric_names", Tr::tr("No metrics URL is set."));
        if (isSimulated() || endpoint.isMock())
            return;
        if (endpoint.http2 && baseUrlOf(endpoint.url).scheme() != "https")
            say("http2", Tr::tr("It is for an https URL."));
        const Provider* provider = providerAt(endpoint.url);
        const auto listed = provider ? Catalogue::builtIn().find(model.name, provider->vendor) : std::nullopt;
        if (listed && listed->isRetired && listed->vendor == provider->vendor)
            m_all << Tr::tr("%1 is reported to have retired %2. It may refuse the name, or answer with another "
                            "model at another price.")
                         .arg(provider->name, model.name);
    }

    const Scenario& m_scenario;
    Use m_use;
    bool m_hasBaseline;
    QStringList m_changed; // keys that differ from their defaults, and have not been pointed out
    QStringList m_all;
};

} // namespace

Duration windowForProbes(const AlertRule& rule, Duration probeEvery)
{
    const bool countsRequests = !isOneOf(rule.signal, AlertSignal::SpendPerHour, AlertSignal::BreakerOpen);
    return countsRequests ? std::max(rule.window, scaled(probeEvery, rule.minRequests)) : rule.window;
}

QStringList noticesAbout(const Scenario& scenario, Use use, bool hasBaseline)
{
    return Notices(scenario, use, hasBaseline).collect();
}

} // namespace bw
