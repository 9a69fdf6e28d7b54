#include "core/store/uptime.h"

#include "core/base/failure.h"
#include "core/store/run_reader.h"

#include <cmath>

namespace bw {

namespace {

constexpr qint64 kMinuteMs = 60'000;

class Gatherer {
public:
    Gatherer(std::chrono::minutes span, const QDateTime& now)
        : m_length(span.count()), m_firstMinute(now.toMSecsSinceEpoch() / kMinuteMs + 1 - m_length),
          m_uptime{QDateTime::fromMSecsSinceEpoch(m_firstMinute * kMinuteMs)}
    {
    }

    [[nodiscard]] const QDateTime& from() const { return m_uptime.from; }

    void add(const QString& file)
    {
        try {
            RunReader run(file);
            addRun(run, file);
        } catch (const Failure& failure) {
            m_uptime.problems << failure.message();
        }
    }

    Uptime finish()
    {
        for (std::size_t model = 0; model < m_counts.size(); ++model) {
            for (const Counts& counts : m_counts[model]) {
                const auto share = ratio(counts.answers, counts.answers + counts.failures);
                m_uptime.models[model].shares.push_back(share ? static_cast<float>(*share) : counts.carried);
                m_uptime.models[model].weights.push_back(std::min(counts.covered, 1.0F));
            }
        }
        std::erase_if(m_uptime.models, [](const ModelUptime& model) { return model.runFiles.isEmpty(); });
        return std::move(m_uptime);
    }

private:
    struct Counts {
        std::int64_t answers = 0;
        std::int64_t failures = 0;
        float covered = 0;             // of the minute
        float carried = std::nanf(""); // from an earlier probe
    };

    std::size_t indexOf(const Model& model)
    {
        const QString provider = model.providerName();
        const auto isIt = [&](const ModelUptime& each) {
            return each.label == model.label && each.provider == provider;
        };
        const std::size_t index = std::ranges::find_if(m_uptime.models, isIt) - m_uptime.models.begin();
        if (index == m_uptime.models.size()) {
            m_uptime.models.push_back({model.label, provider});
            m_counts.emplace_back(m_length);
        }
        return index;
    }

    void addRun(RunReader& run, const QString& file)
    {
        const Scenario& scenario = *run.scenario();
        const qint64 startMs = run.info().startedAt.toMSecsSinceEpoch();
        const std::int64_t offset = startMs / kMinuteMs - m_firstMinute;
        const std::int64_t lastMinute =
            std::min<std::int64_t>((startMs + run.info().elapsed / 1ms) / kMinuteMs - m_firstMinute, m_length - 1);
        const std::int64_t standsFor =
            run.info().kind == RunKind::Watch
                ? std::chrono::ceil<std::chrono::minutes>(scenario.monitoring.probeEvery).count()
                : 0;
        const auto minutesForAnAttempt =
            static_cast<float>(standsFor > 0 ? toSeconds(scenario.monitoring.probeEvery) / 60 : 1);
        std::vector<std::size_t> indexes;
        indexes.reserve(scenario.models.size());
        for (const Model& model : scenario.models)
            indexes.push_back(indexOf(model));
        for (const ModelMinute& row :
             run.minutesFrom(Instant{std::chrono::minutes(std::max<std::int64_t>(-offset - standsFor, 0))})) {
            const std::int64_t minute = row.minute + offset;
            std::vector<Counts>& counts = m_counts[indexes[row.model]];
            const auto share = ratio(row.answers, row.answers + row.failures);
            for (auto later = std::max<std::int64_t>(minute + 1, 0);
                 share && later <= std::min(minute + standsFor, lastMinute); ++later) {
                counts[later].carried = static_cast<float>(*share);
                counts[later].covered += minutesForAnAttempt;
            }
            if (minute < 0 || minute >= m_length)
                continue;
            counts[minute].answers += row.answers;
            counts[minute].failures += row.failures;
            counts[minute].covered += static_cast<float>(row.answers + row.failures) * minutesForAnAttempt;
            ModelUptime& model = m_uptime.models[indexes[row.model]];
            model.answers += row.answers;
            model.failures += row.failures;
            model.wait += row.wait;
            model.costs[scenario.currency].add(row.cost);
            model.quotaLeft = row.quotaLeft ? row.quotaLeft : model.quotaLeft;
            if (model.runFiles.isEmpty() || model.runFiles.constLast() != file)
                model.runFiles << file;
        }
    }

    std::int64_t m_length;
    std::int64_t m_firstMinute; // since 1970
    Uptime m_uptime;
    std::vector<std::vector<Counts>> m_counts; // by model and minute
};

} // namespace

std::optional<double> ModelUptime::uptime() const
{
    double sum = 0;
    double watched = 0;
    for (std::size_t minute = 0; minute < weights.size(); ++minute) {
        if (!std::isnan(shares[minute])) {
            sum += shares[minute] * weights[minute];
            watched += weights[minute];
        }
    }
    return ratio(sum, watched);
}

Uptime Uptime::read(const History& history, std::chrono::minutes span, const QDateTime& now)
{
    Gatherer gatherer(span, now);
    std::vector<StoredRun> runs = history.list(gatherer.from());
    std::ranges::reverse(runs);
    for (const StoredRun& run : runs) {
        if (run.info.isMonitoring() && run.info.startedAt.addSecs(run.info.elapsed / 1s + 1) >= gatherer.from())
            gatherer.add(run.path);
    }
    return gatherer.finish();
}

} // namespace bw
