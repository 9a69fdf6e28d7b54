#include "core/report/server_charts.h"

#include "core/base/failure.h"
#include "core/report/display.h"
#include "core/report/run_charts.h"

#include <algorithm>
#include <cmath>

namespace bw {

namespace {

std::vector<int> modelsWithSamples(const Snapshot& snapshot)
{
    std::vector<int> models;
    for (int model = 0; model < std::ssize(snapshot.totals.models); ++model) {
        if (!snapshot.totals.models[model].server.samples().isEmpty())
            models.push_back(model);
    }
    return models;
}

} // namespace

QList<Chart> serverCharts(const Snapshot& snapshot)
{
    const std::vector<int> models = modelsWithSamples(snapshot);
    if (models.empty())
        return {};
    Chart queue{.title = Tr::tr("At the server"),
                .note = Tr::tr("its own count"),
                .x = timeAxisOf(snapshot),
                .y = {.isWhole = true},
                .bands = incidentBands(snapshot),
                .whenEmpty = Tr::tr("No metrics were read")};
    Chart cache{.title = Tr::tr("KV cache in use"), .x = queue.x, .y = {Unit::Share, 0, 1}, .bands = queue.bands};
    for (const int model : models) {
        const auto add = [&](Chart& chart, ServerMetric metric, const QString& name, Ink ink, Stroke stroke) {
            const ServerHistory& server = snapshot.totals.models[model].server;
            Series series{.name = models.size() > 1 ? snapshot.labelOf(model) + ' ' + name : name,
                          .ink = models.size() > 1 ? inkFor(model) : ink,
                          .stroke = stroke,
                          .keepsPeaks = true};
            for (const ServerSample& sample : server.samples())
                series.points.append({toSeconds(sample.at), sample.values[metric].value_or(std::nan(""))});
            if (server.summary(metric))
                chart.series << series;
        };
        add(queue, ServerMetric::Running, Tr::tr("running", "requests at a server"), Ink::Blue, Stroke::Solid);
        add(queue, ServerMetric::Waiting, Tr::tr("waiting", "requests at a server"), Ink::Orange, Stroke::Dashed);
        add(cache, ServerMetric::CacheUse, {}, Ink::Teal, Stroke::Solid);
    }
    return cache.isEmpty() ? QList{queue} : QList{queue, cache};
}

TextTable serversTable(const Snapshot& snapshot)
{
    TextTable table{
        {{Tr::tr("By the server's count"), false},
         {Tr::tr("Most running")},
         {Tr::tr("Most waiting")},
         {Tr::tr("Tokens in"), true, Tr::tr("Of all its callers. llama.cpp leaves out those that it had cached.")},
         {Tr::tr("Tokens out")}}};
    for (const int model : modelsWithSamples(snapshot)) {
        using enum ServerMetric;
        QStringList row{snapshot.labelOf(model)};
        for (const ServerMetric metric : {Running, Waiting, InputTokens, OutputTokens})
            row << display::number(snapshot.totals.models[model].server.summary(metric), 0);
        table.rows.append(row);
    }
    return table;
}

std::vector<Finding> serverFindings(const Snapshot& snapshot)
{
    std::vector<Finding> all;
    for (const int model : modelsWithSamples(snapshot)) {
        const ServerHistory& server = snapshot.totals.models[model].server;
        if (server.failures() > 0)
            all.push_back({Severity::Warning, Tr::tr("Readings of the metrics of %1 that failed: %2. %3")
                                                  .arg(snapshot.labelOf(model), display::count(server.failures()),
                                                       QString::fromStdString(server.problem()))});
    }
    return all;
}

} // namespace bw
