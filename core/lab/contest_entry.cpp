#include "core/lab/contest_entry.h"

#include "core/lab/statistics.h"
#include "core/metrics/sample_size.h"
#include "core/store/run_reader.h"

namespace bw {

namespace {

constexpr std::int64_t kMostParts = 10;
constexpr std::int64_t kFewestParts = 4;
constexpr std::int64_t kFewestInAPart = 5;

/// Splits a replayed run into parts with the same number of requests.
class Parts final : public RecordSink {
public:
    Parts(const Snapshot& whole, std::int64_t count)
        : m_whole(whole), m_parts(count, {whole.scenario, {}, Totals(whole.totals.models.size()), {}, {}})
    {
    }

    void add(const AttemptRecord& attempt) override { current().add(attempt, *m_whole.scenario, {}); }
    /// It follows its attempts.
    void add(const RequestRecord& request) override
    {
        current().add(request, m_whole.scenario->goodput);
        m_seen += request.warmup ? 0 : 1;
    }

    [[nodiscard]] const std::vector<Snapshot>& all() const { return m_parts; }

private:
    Totals& current()
    {
        const std::int64_t count = std::ssize(m_parts);
        return m_parts[std::min(m_seen * count / m_whole.totals.requests(), count - 1)].totals;
    }

    const Snapshot& m_whole;
    std::vector<Snapshot> m_parts;
    std::int64_t m_seen = 0;
};

bool isPercentile(Measure which)
{
    return isOneOf(which, Measure::P99, Measure::TtftP95, Measure::TtftP50);
}

/// From the ranks between which the true percentile lies. Unknown if the run is too small to bound it.
std::optional<double> marginOfPercentile(const Totals& totals, Measure which, double confidence)
{
    const Histogram& times = which == Measure::P99 ? totals.latency : totals.ttft;
    const double share = figureOf(which).path.right(2).toDouble() / 100;
    if (times.count() < samplesToShow(share))
        return std::nullopt;
    const double ranks =
        marginOfShare(std::llround(share * static_cast<double>(times.count())), times.count(), confidence);
    const auto at = [&](double place) { return toMillis(*times.percentile(100 * std::clamp(place, 1e-6, 1.0))); };
    return std::max(at(share + ranks) - at(share), at(share) - at(share - ranks));
}

/// Widened where one part is like the next, as with a queue that takes a while to clear.
std::optional<double> marginOfParts(Samples parts, double confidence)
{
    constexpr double kMostAlike = 0.7;
    std::erase(parts, std::nullopt);
    const auto margin = Estimate::of(parts, confidence).margin;
    if (!margin)
        return std::nullopt;
    std::vector<double> values;
    std::ranges::transform(parts, std::back_inserter(values), [](std::optional<double> part) { return *part; });
    // A correlation from so few parts comes out too low by about this much.
    const double bias = 2 / static_cast<double>(values.size());
    const double alike =
        std::clamp(correlation({values.begin(), values.end() - 1}, {values.begin() + 1, values.end()}) + bias, 0.0,
                   kMostAlike);
    return *margin * std::sqrt((1 + alike) / (1 - alike));
}

/// The least difference that anyone would act on.
double resolutionOf(Measure which, double value)
{
    constexpr double kOfSuccess = 0.0005;
    constexpr double kOfOthers = 0.01;
    return which == Measure::Success ? kOfSuccess : kOfOthers * std::abs(value);
}

} // namespace

ContestEntry ContestEntry::ofOneRun(const QString& name, const SnapshotPtr& snapshot, const QString& runFile)
{
    ContestEntry entry{name, snapshot, runFile, {}, {allHeld(checkThresholds(*snapshot)) ? 1 : 0}};
    const std::int64_t count = std::min(snapshot->totals.requests() / kFewestInAPart, kMostParts);
    if (count < kFewestParts || runFile.isEmpty() || !snapshot->info.recordProblem.isEmpty())
        return entry;
    Parts parts(*snapshot, count);
    RunReader(runFile).replay({.sink = &parts});
    for (const Measure which : allOf<Measure>()) {
        const double scale = figureOf(which).unit == FigureUnit::Money ? static_cast<double>(count) : 1;
        for (const Snapshot& part : parts.all()) {
            const auto value = figureOf(which).value(part);
            entry.samples[which].push_back(value ? std::optional(*value * scale) : std::nullopt);
        }
    }
    return entry;
}

Estimate ContestEntry::estimate(Measure which, double confidence) const
{
    if (!snapshot)
        return {};
    if (!isOneRun())
        return Estimate::of(samples[which], confidence);
    const Totals& totals = snapshot->totals;
    Estimate estimate{figureOf(which).value(*snapshot), marginOfParts(samples[which], confidence)};
    if (which == Measure::Success && estimate.mean)
        estimate.margin =
            std::max(estimate.margin.value_or(0),
                     marginOfShare(totals.outcomes[Outcome::Ok], totals.outcomes.judged(), confidence));
    if (which == Measure::SessionsOk && estimate.mean)
        estimate.margin =
            marginOfShare(totals.sessions.ok, totals.sessions.ok + totals.sessions.failed, confidence);
    if (isPercentile(which)) {
        const auto ofRanks = marginOfPercentile(totals, which, confidence);
        estimate.margin = ofRanks ? std::max(ofRanks, estimate.margin) : std::nullopt;
    }
    return estimate;
}

bool ContestEntry::isClearlyWorseThan(const ContestEntry& other, Measure which, double confidence) const
{
    const Estimate ours = estimate(which, confidence);
    const Estimate theirs = other.estimate(which, confidence);
    if (!ours.mean || !theirs.mean || !ours.margin || !theirs.margin)
        return false;
    const double margin = isOneRun()
                              ? std::hypot(*ours.margin, *theirs.margin)
                              : *Estimate::ofDifference(samples[which], other.samples[which], confidence).margin;
    return signOf(which) * (*ours.mean - *theirs.mean) > std::max(margin, resolutionOf(which, *theirs.mean));
}

} // namespace bw
