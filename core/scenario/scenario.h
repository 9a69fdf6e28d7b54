#pragma once

#include "core/client/client_config.h"
#include "core/scenario/mock_settings.h"

#include <QJsonObject>
#include <QMap>

namespace bw {

/// Where a model's URL was written. `Model` includes the provider that it names.
enum class UrlSource { Model, Endpoint, Default };

/// One `[[model]]` of a scenario. Its price is in the scenario's currency.
struct Model : UpstreamConfig {
    QString provider; // the name of a `[provider]` table; empty for a model of `[endpoint]`, or with its own URL
    MockModel mock;
    UrlSource urlSource = UrlSource::Model;

    /// For reports: that name, or else its host.
    [[nodiscard]] QString providerName() const;
};

/// One `[provider.NAME]` of a scenario.
struct NamedProvider : Endpoint {
    QString currency; // of its models' prices; empty for the scenario's
};

enum class Arrivals { Poisson, Constant, Gamma };
constexpr auto namesOf(Arrivals /*tag*/)
{
    return names("poisson", "constant", "gamma");
}

struct Stage {
    Duration duration{};
    double rate = 0;
};

/// The headings of a request log's columns, where they are not the usual ones.
struct TraceColumns {
    QString time;
    QString input;
    QString output;
    QString id;
    QString status;
    QString latency;
    QString end;
    QString ttft;
    QString cached;
    QString model;
};

enum class TimeUnit { Auto, Seconds, Milliseconds, Microseconds, Nanoseconds };
constexpr auto namesOf(TimeUnit /*tag*/)
{
    return names("auto", "s", "ms", "us", "ns");
}

enum class DateOrder { Auto, DayFirst, MonthFirst };
constexpr auto namesOf(DateOrder /*tag*/)
{
    return names("auto", "dmy", "mdy");
}

struct TraceSource {
    QString path;
    QString encoding;
    TraceColumns columns;
    TimeUnit timeUnit = TimeUnit::Auto;
    TimeUnit latencyUnit = TimeUnit::Auto;
    DateOrder dateOrder = DateOrder::Auto;
    double speed = 1;
    Duration from{};
    std::optional<Duration> to;
    double inputScale = 1;
    double outputScale = 1;
    std::optional<int> mostInput;
    std::optional<int> mostOutput;
};

inline constexpr int kMostUsers = 100'000;

struct Load {
    std::optional<double> rate;
    std::optional<int> users;
    std::vector<Stage> stages;
    TraceSource trace;
    Arrivals arrivals = Arrivals::Poisson;
    double burstiness = 0.5;
    Duration think{};
    std::optional<Duration> duration;
    std::optional<std::int64_t> requests;
    Duration warmup{};
    std::optional<double> maxSpend;
    bool maxSpendIsSet = false; // false: the default cap applies
};

struct Prompt {
    TokenSize input{200, 200};
    TokenSize output{128, 128};
    std::optional<int> maxTokens;
    QString text;
    QString file;
    QString encoding;
    QString system;
    int sharedPrefix = 0;
    bool stream = true;
    bool unique = true;
    bool resize = true;
    bool fixedOutput = false;
    QJsonObject extra;
    /// A request body from a file is changed only by what the scenario itself sets.
    bool streamIsSet = false;
    bool uniqueIsSet = false;
    bool outputIsSet = false;

    [[nodiscard]] bool isGenerated() const { return text.isEmpty() && file.isEmpty(); }
    /// All that is added to each request's body.
    [[nodiscard]] QJsonObject extraFields() const;
};

inline constexpr int kUsualTurns = 8;
inline constexpr int kMostTurns = 1000;

/// Agent sessions: each turn sends the whole history again, with the model's last answer and a tool's result.
struct Sessions {
    std::optional<TokenSize> turns; // none: requests stand alone
    std::optional<TokenSize> toolTokens = TokenSize{3000, 3000};
    TokenSize resultTokens{1500, 1500};
    std::optional<TokenSize> thinkMillis;
};

/// The limits within which an answer counts toward goodput.
struct GoodputLimits {
    std::optional<Duration> latency;
    std::optional<Duration> ttft;
    std::optional<Duration> tpot;

    [[nodiscard]] bool any() const { return latency || ttft || tpot; }
};

enum class Comparison { AtMost, AtLeast, Equal, Unequal, Below, Above };
constexpr auto namesOf(Comparison /*tag*/)
{
    return names("<=", ">=", "==", "!=", "<", ">");
}

struct Threshold {
    QString path;
    Comparison comparison = Comparison::AtMost;
    double limit = 0;
    bool isRelative = false; // the limit is a change from a baseline: 0.1 for +10%

    [[nodiscard]] QString rule() const;
    [[nodiscard]] bool holdsFor(double value) const;
};

enum class AlertSignal { SuccessRate, P99, RetryRate, SpendPerHour, BreakerOpen };
constexpr auto namesOf(AlertSignal /*tag*/)
{
    return names("success_rate", "p99_ms", "retry_rate", "spend_per_hour", "breaker_open");
}

struct AlertRule {
    AlertSignal signal = AlertSignal::SuccessRate;
    std::optional<double> limit{};
    Duration window = 5min;
    int minRequests = 3;
    Duration resolveAfter = 1min;

    bool operator==(const AlertRule&) const = default;
};

enum class WebhookFormat { Json, Slack, Feishu, DingTalk };
constexpr auto namesOf(WebhookFormat /*tag*/)
{
    return names("json", "slack", "feishu", "dingtalk");
}

struct Monitoring {
    std::vector<AlertRule> alerts;
    QString webhook;
    WebhookFormat webhookFormat = WebhookFormat::Json;
    Duration probeEvery = 1min;
    int port = 8484;
    QString listen = "127.0.0.1";
    QString tokenEnv;
    QMap<QString, QString> tokens; // for each caller, the variable that holds its token
};

/// The labels of each rank.
using RouteLabels = QList<QStringList>;

/// Everything that defines a load test, with defaults, presets and prices resolved. It holds no key.
struct Scenario {
    QString name;
    std::int64_t seed = 1;
    QString currency = "USD";
    std::optional<double> usdRate;
    QString priceFile;
    Endpoint endpoint;
    QMap<QString, NamedProvider> providers;
    std::vector<Model> models;
    QMap<QString, RouteLabels> routes;
    Load load;
    Prompt prompt;
    Sessions sessions;
    Policy policy;
    QJsonObject variants;
    GoodputLimits goodput;
    std::vector<Threshold> thresholds;
    MockModel mock;
    std::vector<Incident> incidents;
    Monitoring monitoring;
    bool makesLoad = true; // false once its workload has been dropped

    // Out of line: these are large, and nearly every translation unit would compile them.
    Scenario();
    Scenario(const Scenario& other);
    Scenario(Scenario&& other) noexcept;
    Scenario& operator=(const Scenario& other);
    Scenario& operator=(Scenario&& other) noexcept;
    ~Scenario();

    /// Turns off all that could hide a provider's failure: retries, hedges, shared and stand-in answers.
    void showEveryFailure();
    /// For a run that makes no load of its own, and so needs no trace or prompt file.
    void dropWorkload();

    /// How much of the scenario's currency one USD buys, if that is known.
    [[nodiscard]] std::optional<double> rateOfUsd() const { return currency == "USD" ? 1 : usdRate; }
    /// The longest requests that the load test sends this model.
    [[nodiscard]] Traffic trafficOf(const Model& model) const
    {
        return {prompt.stream, model.reasoning, prompt.maxTokens.value_or(prompt.output.max)};
    }
    /// Each model is an upstream. Its only route, if any, is a load test's.
    [[nodiscard]] ClientConfig clientConfig() const;
    [[nodiscard]] QStringList labels() const;
    [[nodiscard]] bool hasSessions() const { return sessions.turns.has_value(); }
    /// Some requests are sent only once others have been answered.
    [[nodiscard]] bool isClosedLoop() const { return load.users || hasSessions(); }
    [[nodiscard]] bool usesMock() const;
    [[nodiscard]] bool usesOnlyMock() const;
    /// Those that a load test can reach, by its route if it has one. The scenario's first model comes first.
    [[nodiscard]] std::vector<int> reachableIndexes() const;
    [[nodiscard]] std::vector<Model> reachableModels() const;
    [[nodiscard]] Route routeNamed(const QString& routeName) const;
    /// The name of the route that a load test takes: the first that begins with the first model, if any does.
    [[nodiscard]] std::optional<QString> loadRoute() const;
    /// The labels that a load test can reach, in the order in which it tries them.
    [[nodiscard]] QStringList labelsInOrder() const;
    /// Drops the other models, and the routes with them.
    void keepOnly(int model);
};

} // namespace bw
