#include "core/report/request_story.h"

#include "core/base/failure.h"
#include "core/report/display.h"
#include "core/report/terms.h"
#include "core/store/run_reader.h"

namespace bw {

QString RequestStory::Step::phases() const
{
    QStringList labels;
    for (const Band& band : bands)
        labels << band.label;
    return labels.join(Tr::tr(", ", "between the items of a list"));
}

QString RequestStory::result(const Scenario& scenario) const
{
    return QStringList{Tr::tr("%1 after %2").arg(outcomeText(request.outcome), display::span(request.latency)),
                       request.attempts == 1 ? Tr::tr("1 attempt") : Tr::tr("%1 attempts").arg(request.attempts),
                       request.cost ? display::money(request.cost, scenario.currency) : Tr::tr("cost unknown")}
        .join(" · ");
}

QString RequestStory::headline(const Scenario& scenario) const
{
    return Tr::tr("Request %1, due at %2: %3")
        .arg(QString::number(request.request), display::clockTime(toSeconds(request.due)), result(scenario));
}

QString RequestStory::mainCause() const
{
    if (attempts.empty())
        return {};
    const auto answer = std::ranges::find(attempts, ErrorClass::None, &AttemptRecord::error);
    const Duration answering = answer == attempts.end() ? 0s : answer->duration;
    const Duration waiting = answer == attempts.end() ? 0s : answer->ttft.value_or(answering);
    const std::array<std::pair<Duration, QString>, 5> parts{{
        {request.backoff, Tr::tr("waiting between retries")},
        {request.queue, Tr::tr("waiting for a limit of the client's own, or for an open breaker")},
        {request.latency - request.backoff - request.queue - answering, Tr::tr("attempts that gave no answer")},
        {waiting, Tr::tr("waiting for the provider's answer")},
        {answering - waiting, Tr::tr("streaming the answer")},
    }};
    const auto& [time, what] = *std::ranges::max_element(parts, {}, &std::pair<Duration, QString>::first);
    return Tr::tr("The largest part of its time, %1, went on %2.").arg(display::span(time), what);
}

bool RequestStory::breakerHeldBack(int model, Instant at) const
{
    bool isClosed = true;
    for (const EventRecord& change : breakerChanges)
        isClosed = change.model == model && change.at <= at ? change.kind == EventKind::BreakerClosed : isClosed;
    return !isClosed;
}

/// A decision is noted as an attempt ends. What kept the request from following it shows only in what came next.
QString RequestStory::reasonOf(std::size_t attempt, const Scenario& scenario) const
{
    const AttemptRecord& own = attempts[attempt];
    const AttemptRecord* next = attempt + 1 < attempts.size() ? &attempts[attempt + 1] : nullptr;
    const auto labelOf = [&](int model) { return scenario.models[model].label; };
    QStringList text;
    if (attempt == 0 && own.kind == AttemptKind::Fallback) {
        if (scenario.policy.fallback.routing != Routing::Priority)
            text << Tr::tr("The preferred model was open, full or held by a 429.");
        else if (breakerHeldBack(own.preferred, own.sent - own.queue) ||
                 breakerHeldBack(own.preferred, request.due))
            text << Tr::tr("%1 was passed over, since its breaker was not closed.").arg(labelOf(own.preferred));
        else
            text << Tr::tr("%1 was passed over, since it was at a limit or held by a 429.")
                        .arg(labelOf(own.preferred));
    }
    if (own.decision != Decision::Retry || (next && next->model == own.model))
        text << decisionText(own.decision);
    else if (breakerHeldBack(own.model, next ? next->sent - next->queue : request.ended()))
        text << Tr::tr("A retry was planned, but this model's breaker opened during the wait.");
    else if (next)
        text << Tr::tr("A retry was planned, but by then this model was at a limit or held by a 429.");
    else
        text << Tr::tr("A retry was planned, but the request ended before it could be sent.");
    return display::sentences(text);
}

QString RequestStory::factsOf(const AttemptRecord& attempt, const Scenario& scenario) const
{
    QStringList facts;
    if (runStart.isValid())
        facts << Tr::tr("sent %1 UTC")
                     .arg(runStart.toUTC()
                              .addMSecs(attempt.sent.time_since_epoch() / 1ms)
                              .toString("yyyy-MM-dd HH:mm:ss.zzz"));
    if (const Tokens& tokens = attempt.tokens; attempt.usage != UsageSource::None) {
        QString counts =
            Tr::tr("%1 tokens in, %2 out").arg(display::count(tokens.input), display::count(tokens.output));
        facts << (attempt.usage == UsageSource::Estimated ? Tr::tr("%1 (estimated)").arg(counts) : counts);
        if (tokens.cached > 0)
            facts << Tr::tr("%1 cached").arg(display::count(tokens.cached));
        if (tokens.reasoning > 0)
            facts << Tr::tr("%1 of reasoning").arg(display::count(tokens.reasoning));
        if (attempt.cost)
            facts << display::money(attempt.cost, scenario.currency);
    }
    for (const auto& [pattern, text] : {std::pair{Tr::tr("finish reason %1"), &attempt.finishReason},
                                        {Tr::tr("request id %1"), &attempt.providerRequestId},
                                        {"%1", &attempt.quotaHeaders}}) {
        if (!text->empty())
            facts << pattern.arg(QString::fromStdString(*text));
    }
    return facts.join(" · ");
}

std::vector<RequestStory::Step> RequestStory::steps(const Scenario& scenario) const
{
    std::vector<Step> all;
    const auto addBand = [&](const QString& name, Ink ink, Stroke stroke, Instant from, Instant to) {
        if (to > from)
            all.back().bands.append({toMillis(from - request.due), toMillis(to - request.due),
                                     name + ' ' + display::span(to - from), ink, stroke});
    };
    Instant lastEnd = request.due;
    for (const AttemptRecord& attempt : attempts) {
        QStringList result{attempt.status > 0 ? QString::number(attempt.status) : "", termOf(attempt.error),
                           QString::fromStdString(attempt.message)};
        result.removeAll("");
        all.push_back({QString("%1 · %2 · %3")
                           .arg(QString::number(attempt.attempt), attemptKindText(attempt.kind),
                                scenario.models[attempt.model].label),
                       result.join(" · "),
                       reasonOf(all.size(), scenario),
                       factsOf(attempt, scenario),
                       {}});
        const Instant queued = attempt.sent - attempt.queue;
        const bool failed = attempt.error != ErrorClass::None;
        addBand(Tr::tr("backoff"), Ink::Amber, Stroke::Dotted, queued - attempt.backoff, queued);
        addBand(Tr::tr("queue"), Ink::Grey, Stroke::Dotted, queued, attempt.sent);
        const Instant firstOutput = attempt.sent + attempt.ttft.value_or(attempt.duration);
        const bool failedWaiting = failed && !attempt.ttft;
        addBand(Tr::tr("waiting"), failedWaiting ? Ink::Red : Ink::Teal,
                failedWaiting ? Stroke::Hatched : Stroke::Solid, attempt.sent, firstOutput);
        addBand(Tr::tr("streaming"), failed ? Ink::Red : Ink::Green, failed ? Stroke::Hatched : Stroke::Solid,
                firstOutput, attempt.ended());
        lastEnd = std::max(lastEnd, attempt.ended());
    }
    if (attempts.empty() || request.ended() - lastEnd > 1ms) {
        const bool wasShared = request.outcome == Outcome::Ok;
        all.push_back(
            {Tr::tr("Nothing sent"),
             termOf(request.error),
             wasShared ? Tr::tr("It shared the answer of an identical request.") : adviceFor(request.error),
             {},
             {}});
        addBand(Tr::tr("waiting"), Ink::Grey, Stroke::Dotted, lastEnd, request.ended());
    }
    return all;
}

QString RequestStory::text(const Scenario& scenario) const
{
    QString all = headline(scenario) + '\n' + mainCause() + '\n';
    for (const Step& step : steps(scenario)) {
        QStringList lines{step.title, step.phases(), step.result, step.facts, step.reason};
        lines.removeAll({});
        all += '\n' + lines.join("\n  ") + '\n';
    }
    return all;
}

RequestStory RequestStory::read(RunReader& run, const RequestRecord& request)
{
    return {request, run.attemptsOf(request.request), run.breakerChangesAround(request),
            run.info().hasWallClock() ? run.info().startedAt : QDateTime()};
}

} // namespace bw
