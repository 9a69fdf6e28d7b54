#include "core/report/prometheus.h"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include <deque>

namespace bw {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricFamily;
using prometheus::MetricType;
using Labels = std::vector<ClientMetric::Label>;

constexpr std::array kBucketSeconds{0.025, 0.05, 0.1,  0.25,  0.5,   0.75,
                                    1.0,   1.5,  2.5,  5.0,   7.5,   10.0,
                                    20.0,  30.0, 60.0, 120.0, 300.0, std::numeric_limits<double>::infinity()};

class Families {
public:
    template <class Number>
    void add(const std::string& name, const char* help, Labels labels, Number value)
    {
        ClientMetric& metric = addTo(name, help, name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge,
                                     std::move(labels));
        metric.counter.value = metric.gauge.value = static_cast<double>(value);
    }

    void addTimes(const std::string& name, const char* help, Labels labels, const Histogram& times)
    {
        auto& histogram = addTo(name, help, MetricType::Histogram, std::move(labels)).histogram;
        histogram.sample_count = times.count();
        histogram.sample_sum = toSeconds(times.mean().value_or(0s)) * static_cast<double>(times.count());
        const auto bins = times.bins();
        auto bin = bins.begin();
        std::uint64_t below = 0;
        for (const double bound : kBucketSeconds) {
            for (; bin != bins.end() && toSeconds(bin->middle) <= bound; ++bin)
                below += bin->count;
            histogram.bucket.push_back({below, bound});
        }
    }

    [[nodiscard]] std::string text() const
    {
        return static_cast<const prometheus::Serializer&>(m_serializer).Serialize(m_families);
    }

private:
    ClientMetric& addTo(const std::string& name, const char* help, MetricType type, Labels labels)
    {
        auto family = std::ranges::find(m_families, "breakwater_" + name, &MetricFamily::name);
        if (family == m_families.end())
            family = m_families.insert(family, {"breakwater_" + name, help, type, {}});
        family->metric.emplace_back().label = std::move(labels);
        return family->metric.back();
    }

    std::vector<MetricFamily> m_families;
    prometheus::TextSerializer m_serializer;
};

void addModel(Families& families, const Snapshot& snapshot, int index)
{
    const ModelTotals& model = snapshot.totals.models[index];
    const ClientMetric::Label name{"model", snapshot.labelOf(index).toStdString()};
    for (const ErrorClass error : allOf<ErrorClass>()) {
        if (!endsOnlyRequests(error)) {
            families.add("attempts_total", "Attempts that have ended, by result: ok, or the error.",
                         {name, {"result", error == ErrorClass::None ? "ok" : std::string(nameOf(error))}},
                         model.errors[error]);
        }
    }
    families.add("retries_total", "Attempts that were retries on the same model.", {name}, model.retries);
    families.add("breaker_opens_total", "Times that the breaker opened.", {name}, model.breakerOpens);
    families.add("breaker_state", "0 closed, 1 open, 2 half-open.", {name}, static_cast<int>(model.breaker));
    const Tokens& tokens = model.bill.tokens;
    for (const auto& [kind, count] : {std::pair{"input", tokens.input},
                                      {"cached", tokens.cached},
                                      {"output", tokens.output},
                                      {"reasoning", tokens.reasoning}})
        families.add("tokens_total", "Tokens billed. Input includes cached, and output includes reasoning.",
                     {name, {"kind", kind}}, count);
    for (const auto& [use, cost] : {std::pair{"useful", model.bill.useful}, {"wasted", model.bill.wasted}}) {
        if (snapshot.scenario->models[index].price) {
            families.add("cost_total", "Cost of attempts. Absent for a model with no price.",
                         {name, {"use", use}, {"currency", snapshot.scenario->currency.toStdString()}}, cost.known);
        }
    }
    families.addTimes("request_duration_seconds", "Latency of ok requests, from when they were scheduled.", {name},
                      model.latency);
    families.addTimes("time_to_first_token_seconds",
                      "Time to first output of ok requests, from when they were scheduled.", {name}, model.ttft);
}

} // namespace

std::string prometheusText(const Snapshot& snapshot)
{
    const Totals& totals = snapshot.totals;
    Families families;
    for (const Outcome outcome : allOf<Outcome>()) {
        const auto add = [&](const std::string& model, std::int64_t count) {
            families.add("requests_total",
                         "Requests that have ended, by the last model tried; none if nothing was sent.",
                         {{"model", model}, {"outcome", std::string(nameOf(outcome))}}, count);
        };
        std::int64_t unsent = totals.outcomes[outcome];
        for (int index = 0; index < std::ssize(totals.models); ++index) {
            add(snapshot.labelOf(index).toStdString(), totals.models[index].outcomes[outcome]);
            unsent -= totals.models[index].outcomes[outcome];
        }
        add("", unsent);
    }
    families.add("requests_in_flight", "Requests that have arrived and not ended.", {},
                 totals.arrivals - totals.ended);
    for (int index = 0; index < std::ssize(totals.models); ++index)
        addModel(families, snapshot, index);
    return families.text();
}

HttpServer::Handler metricsHandler(std::function<SnapshotPtr()> newest)
{
    return [newest = std::move(newest)](const HttpRequest& request, HttpConnection& connection) {
        if (const SnapshotPtr snapshot = request.path == "/metrics" ? newest() : nullptr)
            connection.respond(200, kPrometheusContentType, prometheusText(*snapshot));
        else
            connection.respond(404, "text/plain", "Only /metrics is here.\n");
    };
}

} // namespace bw
