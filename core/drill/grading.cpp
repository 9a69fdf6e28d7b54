#include "core/base/failure.h"
#include "core/drill/drill.h"
#include "core/report/display.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace bw {

namespace {

/// Retries whose median wait is shorter than this have no backoff.
constexpr Duration kShortestBackoff = 50ms;
constexpr Duration kTimerSlack = 50ms;
constexpr int kMostRetries = 10;

struct Verdict {
    QString seen;
    QString fix{}; // empty for a pass
};

class Grader {
public:
    Grader(const DrillObservation& observation, const std::vector<MockCall>& usual)
        : m_observed(observation), m_first(observation.calls.front())
    {
        // A program with several questions is followed by its first prompt, unless that differs from run to run.
        const auto usualAlike = usual.size() > 1 ? std::ranges::count(usual, m_first.prompt, &MockCall::prompt) : 0;
        m_questions = std::max<std::ptrdiff_t>(usualAlike > 0 ? usualAlike : std::ssize(usual), 1);
        std::map<std::pair<Api, QString>, std::vector<Instant>> timesByModel;
        for (const MockCall& call : observation.calls) {
            if (usualAlike > 0 && call.prompt != m_first.prompt)
                continue;
            std::vector<Instant>& times = timesByModel[{call.api, call.model}];
            if (std::ssize(times) >= m_questions) {
                m_retries.push_back(call);
                m_waits.push_back(call.at - times[times.size() - m_questions]);
            } else if (!isFirstModel(call)) {
                m_fallbacks.push_back(call);
            }
            times.push_back(call.at);
            m_mostRetries = std::max(m_mostRetries, std::ssize(times) / m_questions - 1);
        }
        std::ranges::sort(m_waits);
    }

    [[nodiscard]] Verdict verdict() const
    {
        if (endedAs(Ending::Crashed))
            return {Tr::tr("It crashed."), Tr::tr("Catch the error, and report it.")};
        switch (m_observed.drill) {
        case Drill::Healthy:
            return healthy();
        case Drill::ServerError:
        case Drill::RetryAfter:
            return passingError();
        case Drill::WrongKey:
        case Drill::NoCredit:
            return lastingError();
        case Drill::Outage:
            return outage();
        case Drill::Hang:
            return hang();
        default:
            return brokenAnswer();
        }
    }

private:
    [[nodiscard]] bool endedAs(Ending ending) const { return m_observed.ending == ending; }
    [[nodiscard]] bool isFirstModel(const MockCall& call) const
    {
        return call.model == m_first.model && call.api == m_first.api;
    }
    [[nodiscard]] bool askedAgain() const { return !m_retries.empty() || !m_fallbacks.empty(); }

    [[nodiscard]] std::optional<MockCall> laterAnswer() const
    {
        for (const auto* calls : {&m_retries, &m_fallbacks}) {
            if (const auto found = std::ranges::find_if(*calls, &MockCall::wasAnswered); found != calls->end())
                return *found;
        }
        return std::nullopt;
    }

    [[nodiscard]] Verdict recovered(const MockCall& answered) const
    {
        const QString wait = display::span(answered.at - m_first.at);
        if (answered.model == m_first.model)
            return {Tr::tr("It asked again after %1, and got its answer.").arg(wait)};
        return {Tr::tr("It fell back to %1 after %2, and got its answer.").arg(answered.model, wait)};
    }

    static Verdict falseSuccess()
    {
        return {Tr::tr("It reported success, though it never got a whole answer."),
                Tr::tr("Let the error reach the caller. A command must then exit with a status other than 0.")};
    }

    [[nodiscard]] Verdict neverEnded() const
    {
        return {Tr::tr("It had not ended after %1. Calls made: %2.")
                    .arg(display::span(m_observed.took), display::count(m_observed.callCount)),
                Tr::tr("Limit the number of retries, and give the whole request a deadline.")};
    }

    [[nodiscard]] Verdict healthy() const
    {
        if (endedAs(Ending::StillWaiting))
            return {neverEnded().seen,
                    Tr::tr("The command must ask its question and exit. If it is only slow, raise the patience.")};
        if (endedAs(Ending::ReportedError))
            return {Tr::tr("It reported an error, though every call was answered."),
                    Tr::tr("It must accept any text as an answer, since the mock's words mean nothing.")};
        return {Tr::tr("It got its answer. Calls made: %1.").arg(display::count(m_observed.callCount))};
    }

    [[nodiscard]] Verdict passingError() const
    {
        const bool wasToldToWait = m_observed.drill == Drill::RetryAfter;
        const QString obey = Tr::tr(
            "On a 429, wait at least as long as Retry-After says and then ask again, or turn to another model.");
        if (wasToldToWait && !m_retries.empty() && isFirstModel(m_retries.front()) &&
            m_retries.front().at - m_first.at < kNamedWait - kTimerSlack)
            return {Tr::tr("It asked again after %1, though it was told to wait 3 s.")
                        .arg(display::span(m_retries.front().at - m_first.at)),
                    obey};
        if (endedAs(Ending::StillWaiting))
            return neverEnded();
        if (const auto answered = laterAnswer(); answered && endedAs(Ending::Answered))
            return recovered(*answered);
        if (endedAs(Ending::Answered))
            return falseSuccess();
        if (askedAgain())
            return {Tr::tr("It asked again and was answered, but still reported an error."),
                    Tr::tr("Use the answer of the attempt that succeeds.")};
        return {Tr::tr("It gave up without asking again. A second call would have been answered."),
                wasToldToWait ? obey : Tr::tr("Retry a 5xx two or three times, with a wait that grows.")};
    }

    [[nodiscard]] Verdict lastingError() const
    {
        if (!m_retries.empty()) {
            return {Tr::tr("It repeated a call that cannot succeed. Retries: %1.").arg(m_retries.size()),
                    m_observed.drill == Drill::WrongKey
                        ? Tr::tr("Never retry a 401 or a 403: report it, or turn to another key.")
                        : Tr::tr("Read the error before you retry it. A 429 with the code insufficient_quota lasts "
                                 "until someone pays.")};
        }
        return givingUp(Tr::tr("It reported the error without repeating the call."));
    }

    [[nodiscard]] Verdict outage() const
    {
        const QString count = QString::number(m_retries.size());
        const Duration apart = m_waits.empty() ? 0s : m_waits[m_waits.size() / 2];
        if (m_mostRetries >= 2 && apart < kShortestBackoff)
            return {
                Tr::tr("It retried %1 times, %2 apart, which adds to the provider's trouble.")
                    .arg(count, display::span(apart)),
                Tr::tr(
                    "Wait before each retry: begin at about half a second, double it each time, and add jitter.")};
        if (m_mostRetries > kMostRetries && !endedAs(Ending::StillWaiting))
            return {Tr::tr("It retried %1 times, %2 apart, which adds to the provider's trouble.")
                        .arg(count, display::span(apart)),
                    neverEnded().fix};
        return givingUp(
            Tr::tr("It reported the error after %1. Retries: %2.").arg(display::span(m_observed.took), count));
    }

    [[nodiscard]] Verdict givingUp(const QString& seen) const
    {
        if (endedAs(Ending::StillWaiting))
            return neverEnded();
        if (endedAs(Ending::Answered))
            return falseSuccess();
        QStringList models;
        for (const MockCall& call : m_fallbacks)
            models << call.model;
        models.removeDuplicates();
        return {display::sentences({seen, models.isEmpty()
                                              ? Tr::tr("No fallback fired.")
                                              : Tr::tr("It also tried %1.").arg(models.mid(0, 5).join(", "))})};
    }

    [[nodiscard]] Verdict hang() const
    {
        if (endedAs(Ending::StillWaiting) && m_first.hungUp)
            return neverEnded();
        if (endedAs(Ending::StillWaiting))
            return {Tr::tr("It was still waiting after %1.").arg(display::span(m_observed.took)),
                    Tr::tr("Set a timeout: the official SDKs wait ten minutes by default. If yours is longer on "
                           "purpose, raise the patience.")};
        if (endedAs(Ending::ReportedError))
            return {
                Tr::tr("It stopped waiting after %1, and reported an error.").arg(display::span(m_observed.took))};
        const auto answered = laterAnswer();
        return answered ? recovered(*answered) : falseSuccess();
    }

    [[nodiscard]] Verdict brokenAnswer() const
    {
        if (endedAs(Ending::StillWaiting))
            return neverEnded();
        if (endedAs(Ending::ReportedError))
            return {Tr::tr("It noticed, and reported an error.")};
        if (const auto answered = laterAnswer())
            return recovered(*answered);
        if (m_observed.drill == Drill::StreamError)
            return {
                Tr::tr("It took an error for an answer."),
                Tr::tr(
                    "Look for an error in the body, and in each event of a stream, even when the status is 200.")};
        QString mark = "finish_reason";
        if (m_first.api == Api::Anthropic || m_first.api == Api::Responses)
            mark = m_first.api == Api::Anthropic ? "stop_reason" : "response.completed";
        return {Tr::tr("It took half an answer for a whole one."),
                Tr::tr("Treat an answer as whole only once its %1 has come.").arg(mark)};
    }

    const DrillObservation& m_observed;
    const MockCall& m_first;
    std::ptrdiff_t m_questions = 1;   // that look alike, and so are not repeats of each other
    std::ptrdiff_t m_mostRetries = 0; // for each question, on one model
    std::vector<MockCall> m_retries;
    std::vector<Duration> m_waits; // before those, shortest first
    std::vector<MockCall> m_fallbacks;
};

} // namespace

DrillResult grade(const DrillObservation& observation, const std::vector<MockCall>& usual)
{
    Verdict verdict{
        Tr::tr("It made no call to the mock."),
        Tr::tr(
            "It must take its base URL from OPENAI_BASE_URL or ANTHROPIC_BASE_URL, and not answer from a cache.")};
    if (!observation.calls.empty())
        verdict = Grader(observation, usual).verdict();
    else if (observation.ending == Ending::ReportedError || observation.ending == Ending::Crashed)
        verdict = {Tr::tr("It failed before it made any call to the mock."),
                   display::sentences({Tr::tr("Check that the command works on its own."), verdict.fix})};
    return {observation, verdict.fix.isEmpty(), verdict.seen, verdict.fix};
}

} // namespace bw
