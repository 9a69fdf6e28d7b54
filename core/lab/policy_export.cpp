#include "core/lab/policy_export.h"

#include "core/base/failure.h"
#include "core/lab/export_text.h"
#include "core/lab/python_export.h"
#include "core/net/secret_fields.h"
#include "core/policy/backoff.h"
#include "core/protocol/providers.h"
#include "core/report/terms.h"
#include "core/scenario/tree.h"

#include <QUrlQuery>

#include <cmath>

namespace bw {

using namespace export_text;

namespace {

enum class Feature {
    Curve,
    Budget,
    MidStream,
    FirstToken,
    Deadline,
    Breaker,
    BreakerWait,
    Rpm,
    Tpm,
    Concurrency,
    Adaptive,
    Hedge,
    Fallback,
    Routing,
    StandIn,
    Dedup,
    Context,
    PerModel
};

QString formatMilliseconds(Duration span)
{
    return QString::number(std::max<qint64>(std::min<Duration>(span, 24h) / 1ms, 1)) + "ms";
}

class Translation {
public:
    Translation(const Scenario& scenario, int replicas)
        : m_scenario(scenario), m_policy(scenario.policy), m_first(scenario.models.front().policy),
          m_replicas(replicas), m_models(scenario.reachableModels())
    {
    }

    QString openAiSdk()
    {
        m_text = sdkCode(m_scenario);
        noteUnprinted(m_models.front().endpoint);
        if (m_first.retry.rules != RetryRules::OpenAiSdk && m_first.retry.maxRetries > 0)
            m_notes << Tr::tr("the backoff: the SDK always waits 0.5 s, doubling up to 8 s, less up to a quarter");
        m_notes << Tr::tr("separate first-token, idle and attempt timeouts: one read timeout stands for them, and "
                          "keep-alive comments reset it");
        return finish({Feature::Curve, Feature::FirstToken});
    }

    QString tenacity()
    {
        m_text = tenacityCode(m_scenario);
        noteUnprinted(m_models.front().endpoint);
        const RetryPolicy& retry = m_first.retry;
        if (retry.backoff == Backoff::Linear && retry.jitter != Jitter::None)
            m_notes << Tr::tr("jitter on a linear backoff");
        else if (retry.jitter == Jitter::Decorrelated)
            m_notes << Tr::tr("decorrelated jitter: full jitter stands for it");
        if (m_scenario.prompt.stream && !retry.midStream)
            m_notes << Tr::tr("keeping an answer that broke off: it is asked for again from the start");
        return finish({Feature::Curve, Feature::Deadline, Feature::MidStream});
    }

    QString liteLlm()
    {
        line("model_list:");
        QStringList fallbacks;
        for (const Model& model : m_models) {
            liteLlmModel(model);
            fallbacks << quoted(model.label);
        }
        line(QString("router_settings:\n  num_retries: %1")
                 .arg(asRunBy(Library::LiteLlm, m_scenario).policy.eachModel.retry.maxRetries));
        // A fallback with a list of its own would have the later ones tried twice.
        if (fallbacks.size() > 1)
            line(QString("  fallbacks:\n    - %1: [%2]\n  max_fallbacks: %3")
                     .arg(fallbacks.first(), fallbacks.mid(1).join(", "), QString::number(fallbacks.size() - 1)));
        line("  disable_cooldowns: true");
        if (uses(Feature::Breaker))
            m_notes << Tr::tr("the breaker: allowed_fails counts failures that are not in a row, so it would shut "
                              "out a healthy model under load");
        if (m_scenario.prompt.stream)
            m_notes << Tr::tr("noticing a broken stream: LiteLLM can end one as if it were complete");
        if (uses(Feature::Rpm) || uses(Feature::Tpm)) {
            line("  optional_pre_call_checks: [enforce_model_rate_limits]");
            m_notes << Tr::tr("the limiter's queue: over the limit, LiteLLM refuses or falls back at once");
        }
        return finish({Feature::FirstToken, Feature::Breaker, Feature::Rpm, Feature::Tpm, Feature::Concurrency,
                       Feature::Fallback});
    }

    QString resilience4j()
    {
        line("resilience4j:");
        section("retry", [&](const Model& model) { return resilience4jRetry(model.policy.retry); });
        section("circuitbreaker", [&](const Model& model) { return resilience4jBreaker(model.policy.breaker); });
        section("ratelimiter", [&](const Model& model) {
            const LimitPolicy& limit = model.policy.limit;
            // One permit for each short period spaces calls evenly, as a token bucket does.
            return !limit.rpm ? QStringList()
                              : QStringList{
                                    QString("limitForPeriod: %1").arg(limit.burst),
                                    QString("limitRefreshPeriod: %1us")
                                        .arg(std::llround(std::ceil(60e6 * limit.burst * m_replicas / *limit.rpm))),
                                    "timeoutDuration: " + formatMilliseconds(limit.queueTimeout)};
        });
        section("bulkhead", [&](const Model& model) {
            const ModelPolicy& policy = model.policy;
            return !policy.limit.maxConcurrent
                       ? QStringList()
                       : QStringList{"maxConcurrentCalls: " + share(*policy.limit.maxConcurrent),
                                     "maxWaitDuration: " + formatMilliseconds(policy.limit.queueTimeout)};
        });
        section("timelimiter", [&](const Model& model) {
            return QStringList{"timeoutDuration: " + formatMilliseconds(attemptTimeoutOf(model))};
        });
        m_notes << Tr::tr("which errors are retried and counted: list your client's in retryExceptions and "
                          "recordExceptions, and read Retry-After in an intervalBiFunction");
        return finish({Feature::Curve, Feature::Breaker, Feature::Rpm, Feature::Concurrency, Feature::PerModel});
    }

private:
    void line(const QString& text) { m_text += text + '\n'; }

    [[nodiscard]] Duration attemptTimeoutOf(const Model& model) const
    {
        return attemptTimeout(model.policy.timeout, m_scenario.trafficOf(model));
    }
    [[nodiscard]] Duration deadline() const
    {
        return deadlineOf(m_policy, m_first.timeout, m_scenario.trafficOf(m_models.front()));
    }

    /// Rounded down, so that the replicas together stay within the limit.
    QString share(double limit)
    {
        if (limit < m_replicas)
            m_notes << Tr::tr("a limit of %1 among %2 replicas: each gets 1, which together is more")
                           .arg(limit)
                           .arg(m_replicas);
        return number(std::max(std::floor(limit / m_replicas), 1.0));
    }

    void noteUnprinted(const Endpoint& endpoint)
    {
        const QString routes = Tr::tr("routes and weights: the list of models stands for them");
        if (!m_scenario.routes.isEmpty() && !m_notes.contains(routes))
            m_notes << routes;
        if (!endpoint.moreKeyEnvs.isEmpty())
            m_notes << Tr::tr("the pool of keys: only %1 is used").arg(endpoint.keyEnv);

        if (!endpoint.headers.isEmpty())
            m_notes << Tr::tr("the endpoint's own headers, which may be secret: %1")
                           .arg(endpoint.headers.keys().join(", "));
    }

    void liteLlmModel(const Model& model)
    {
        constexpr PerEnum<Api, const char*> kPrefixes{{"openai/", "anthropic/", "openai/", "openai/responses/"}};
        const Endpoint& endpoint = model.endpoint;
        QUrl base = endpoint.isMock() ? QUrl() : sdkBaseOf(endpoint);
        QString name = kPrefixes[endpoint.api] + model.name;
        // Azure's newer URLs, which end in /openai/v1, work as OpenAI's do.
        const QString deployment =
            endpoint.api == Api::Azure ? base.path().section("/openai/deployments/", 1) : QString();
        if (!deployment.isEmpty()) {
            name = "azure/" + deployment;
            base.setPath(base.path().section("/openai/deployments/", 0, 0));
        }
        line("  - model_name: " + quoted(model.label) + "\n    litellm_params:\n      model: " + quoted(name));
        if (!endpoint.isMock())
            line("      api_base: " + quoted(base.toString()));
        if (!deployment.isEmpty())
            line("      api_version: " + quoted(QUrlQuery(baseUrlOf(endpoint.url)).queryItemValue("api-version")));
        if (const QString variable = keyVariableOf(endpoint); !variable.isEmpty())
            line("      api_key: os.environ/" + variable);
        else if (!endpoint.isMock())
            line("      api_key: " + quoted(kNoKey) + "  # " +
                 Tr::tr("put this endpoint's own key here, if it needs one"));
        noteUnprinted(endpoint);
        const auto& [timeout, retry, breaker, limit] = model.policy;
        line("      timeout: " + seconds(std::min<Duration>(attemptTimeoutOf(model), 24h)) +
             "\n      stream_timeout: " + seconds(std::min<Duration>(timeout.firstToken, 24h)));
        for (const auto& [key, value] :
             {std::pair{"rpm", limit.rpm}, {"tpm", limit.tpm}, {"max_parallel_requests", limit.maxConcurrent}}) {
            if (value)
                line(QString("      %1: %2").arg(key, share(*value)));
        }
    }

    void section(const char* name, const std::function<QStringList(const Model&)>& settingsOf)
    {
        QString instances;
        for (const Model& model : m_models) {
            if (const QStringList settings = settingsOf(model); !settings.isEmpty())
                instances +=
                    "\n      " + quoted('[' + model.label + ']') + ":\n        " + settings.join("\n        ");
        }
        if (!instances.isEmpty())
            line(QString("  %1:\n    instances:").arg(name) + instances);
    }

    QStringList resilience4jRetry(const RetryPolicy& retry)
    {
        // Its jitter is ± a share of the wait, so the wait given is the middle of our range.
        constexpr double kLargestSpread = 0.99; // it refuses 1
        const JitterRange range = rangeOf(retry.jitter);
        const double middle = range.least + range.width / 2;
        const double spread = std::min(std::floor(range.width / 2 / middle * 100) / 100, kLargestSpread);
        QStringList settings{QString("maxAttempts: %1").arg(retry.maxRetries + 1),
                             "waitDuration: " + formatMilliseconds(scaled(retry.base, middle))};
        if (retry.backoff == Backoff::Exponential)
            settings << "enableExponentialBackoff: true" << "exponentialBackoffMultiplier: " + number(retry.factor)
                     << "exponentialMaxWaitDuration: " + formatMilliseconds(retry.cap);
        if (spread > 0)
            settings << "enableRandomizedWait: true" << "randomizedWaitFactor: " + number(spread);
        if (retry.backoff == Backoff::Linear || retry.jitter == Jitter::Decorrelated)
            m_notes << Tr::tr("a linear backoff or decorrelated jitter");
        return settings;
    }

    QStringList resilience4jBreaker(const BreakerPolicy& breaker)
    {
        if (!breaker.enabled)
            return {};
        const bool byRate = breaker.failureRate.has_value();
        m_notes << Tr::tr("closing after a number of successes: the probes' failure rate decides");
        return {QString("slidingWindowType: ") + (byRate ? "TIME_BASED" : "COUNT_BASED"),
                "slidingWindowSize: " + number(byRate ? std::ceil(toSeconds(breaker.window)) : breaker.failures),
                "minimumNumberOfCalls: " + number(byRate ? breaker.minCalls : breaker.failures),
                "failureRateThreshold: " + number(std::max(breaker.failureRate.value_or(1) * 100, 1.0)),
                "waitDurationInOpenState: " + formatMilliseconds(breaker.openFor),
                "permittedNumberOfCallsInHalfOpenState: " + number(breaker.probes)};
    }

    [[nodiscard]] QString describe(Feature feature) const
    {
        const auto any = [&](auto has) { return std::ranges::any_of(m_models, has, &Model::policy); };
        const auto when = [](bool isUsed, const QString& text) { return isUsed ? text : QString(); };
        const auto each = [&](const QString& what, auto limit) {
            const auto model = std::ranges::find_if(
                m_models, [&](const Model& one) { return (one.policy.limit.*limit).has_value(); });
            return model == m_models.end()
                       ? QString()
                       : Tr::tr("the limit on %1 (%2 for each replica)")
                             .arg(what, number(*(model->policy.limit.*limit) * 1.0 / m_replicas));
        };
        const bool retries = any([](const ModelPolicy& policy) { return policy.retry.maxRetries > 0; });
        switch (feature) {
        case Feature::Curve:
            return when(retries, Tr::tr("the backoff curve and its jitter"));
        case Feature::Budget:
            return when(retries && m_first.retry.budget, Tr::tr("the retry budget"));
        case Feature::MidStream:
            return when(m_first.retry.midStream, Tr::tr("starting again after output has begun"));
        case Feature::FirstToken:
            return when(m_scenario.prompt.stream, Tr::tr("separate first-token and idle timeouts"));
        case Feature::Deadline:
            return when(deadline() < kForever,
                        Tr::tr("one deadline over all attempts (%1)").arg(spellDuration(deadline())));
        case Feature::Breaker:
            return when(any([](const ModelPolicy& policy) { return policy.breaker.enabled; }),
                        Tr::tr("the breaker"));
        case Feature::BreakerWait:
            return when(
                m_first.breaker.enabled && m_first.breaker.wait > 0s,
                Tr::tr("waiting for an open breaker: without that, a breaker in front of a request's last model "
                       "turns away requests that could have been answered"));
        case Feature::Rpm:
            return each(Tr::tr("requests a minute"), &LimitPolicy::rpm);
        case Feature::Tpm:
            return each(Tr::tr("tokens a minute"), &LimitPolicy::tpm);
        case Feature::Concurrency:
            return each(Tr::tr("requests at once"), &LimitPolicy::maxConcurrent);
        case Feature::Adaptive:
            return when(m_first.limit.adaptive, Tr::tr("the adaptive limiter"));
        case Feature::Hedge:
            return when(m_policy.hedgeAfter.has_value(), Tr::tr("hedging"));
        case Feature::Fallback:
            return when(m_models.size() > 1, Tr::tr("falling back to other models"));
        case Feature::Routing:
            return when(m_models.size() > 1 && m_policy.fallback.routing != Routing::Priority,
                        Tr::tr("routing by %1").arg(termOf(m_policy.fallback.routing)));
        case Feature::StandIn:
            return when(m_policy.fallback.cache || !m_policy.fallback.answer.isEmpty(),
                        Tr::tr("the cached or fixed answer"));
        case Feature::Dedup:
            return when(m_policy.dedup.enabled, Tr::tr("sharing identical requests"));
        case Feature::Context:
            return when(m_policy.context.maxTokens || m_policy.context.keepLast, Tr::tr("context trimming"));
        case Feature::PerModel:
            break;
        }
        return when(any([&](const ModelPolicy& policy) {
                        return policy.retry.maxRetries != m_first.retry.maxRetries ||
                               policy.breaker.failures != m_first.breaker.failures;
                    }),
                    Tr::tr("retry and breaker settings that differ by model: the first model's are used"));
    }

    [[nodiscard]] bool uses(Feature feature) const { return !describe(feature).isEmpty(); }

    QString finish(std::initializer_list<Feature> expressed)
    {
        for (int index = 0; index <= static_cast<int>(Feature::PerModel); ++index) {
            if (const auto feature = static_cast<Feature>(index);
                uses(feature) && std::ranges::count(expressed, feature) == 0)
                m_notes << describe(feature);
        }
        m_notes.removeDuplicates();
        const QString heading =
            m_replicas > 1 ? "# " + Tr::tr("For each of %1 replicas.").arg(m_replicas) + '\n' : QString();
        return heading + m_text + "\n# " + Tr::tr("What this cannot express:") + "\n# - " + m_notes.join("\n# - ") +
               '\n';
    }

    const Scenario& m_scenario;
    const Policy& m_policy;
    const ModelPolicy& m_first;
    int m_replicas;
    std::vector<Model> m_models;
    QString m_text;
    QStringList m_notes;
};

} // namespace

QString policyFor(Library library, const Scenario& scenario, int replicas)
{
    constexpr PerEnum<Library, QString (Translation::*)()> kWriters{
        {&Translation::openAiSdk, &Translation::tenacity, &Translation::liteLlm, &Translation::resilience4j}};
    return (Translation(scenario, replicas).*kWriters[library])();
}

} // namespace bw
