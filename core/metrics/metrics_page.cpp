#include "core/metrics/metrics_page.h"

#include "core/base/text_file.h"
#include "core/scenario/toml_document.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

#include <cmath>
#include <numeric>

namespace bw {

namespace {

QStringList knownNames(ServerMetric metric)
{
    constexpr qsizetype kLargest = 1 << 16;
    static const QJsonObject known = parseToml(TextFile(":/server_metrics.toml").readAll(kLargest), {}).tree;
    return known[textOf(metric)].toVariant().toStringList();
}

/// The value of each replica that the page has the metric for.
QMap<QString, double> seriesOf(const QString& page, const QString& name)
{
    // SGLang repeats a replica's value for each of its GPUs, and gives each priority beside their sum.
    static const QRegularExpression repeats(R"(\b(tp_rank|pp_rank|moe_ep_rank|priority)="[^"]*",?)");
    const QRegularExpression line('^' + QRegularExpression::escape(name) + R"((\{.*\})?[ \t]+(\S+))",
                                  QRegularExpression::MultilineOption);
    QMap<QString, double> series;
    for (const auto& match : line.globalMatch(page)) {
        bool isNumber = false;
        const double value = match.captured(2).toDouble(&isNumber);
        if (!isNumber || !(value >= 0 && value < 1e18))
            continue;
        double& kept = series[match.captured(1).remove(repeats).remove(',')];
        kept = std::max(kept, value);
    }
    return series;
}

} // namespace

ServerSample readMetricsPage(const QByteArray& page, const QMap<QString, QString>& names)
{
    const QString text = QString::fromUtf8(page);
    ServerSample sample;
    for (const ServerMetric metric : allOf<ServerMetric>()) {
        const QString given = names.value(textOf(metric));
        for (const QString& name : given.isEmpty() ? knownNames(metric) : QStringList{given}) {
            const QMap<QString, double> series =
                page.contains(name.toLatin1()) ? seriesOf(text, name) : QMap<QString, double>();
            if (series.isEmpty())
                continue;
            const double sum = std::accumulate(series.begin(), series.end(), 0.0);
            sample.values[metric] =
                metric == ServerMetric::CacheUse ? sum / static_cast<double>(series.size()) : sum;
            break;
        }
        if (!given.isEmpty() && !sample.values[metric])
            sample.problem = "The page has no metric called " + given.toStdString() + '.';
    }
    if (sample.problem.empty() && sample.values == ServerSample().values)
        sample.problem =
            "The page has none of the metrics of vLLM, SGLang or llama.cpp. Name them with metric_names.";
    return sample;
}

} // namespace bw
