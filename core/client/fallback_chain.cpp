#include "core/client/fallback_chain.h"

#include "core/policy/backoff.h"

#include <climits>

namespace bw {
namespace {

constexpr Duration kLongestSdkWait = 120s;
constexpr Duration kLongestLiteLlmWait = 60s;
constexpr Duration kLiteLlmJitter = 750ms;
/// A quiet client probes seldom, and a probe may hang.
constexpr Duration kLongestWaitForAProbe = 30s;
/// As many as the official SDKs make.
constexpr int kFreeRateLimitRetries = 2;

bool mayRetry(const Answer& answer, RetryRules rules)
{
    const Problem& problem = answer.problem;
    if (rules == RetryRules::Standard)
        return problem.shouldRetry.value_or(isRetryable(problem.error)) && problem.error != ErrorClass::Quota;
    if (rules == RetryRules::OpenAiSdk && problem.headerWait > kLongestSdkWait)
        return false;
    if (answer.status >= 300)
        return problem.shouldRetry.value_or(isRetryable(classOfStatus(answer.status)));
    // Once a 200 has begun, only a whole answer that breaks off is asked for again.
    const bool brokeOff = problem.error == ErrorClass::Disconnected || isTimeout(problem.error);
    return answer.status == 0 || (!answer.streamed && brokeOff);
}

} // namespace

FallbackChain::FallbackChain(ClientState& client, const Request& request)
    : m_client(client), m_request(request), m_preferred(client.preferredFor(request))
{
    const Route& route = client.routes[request.route];
    if (client.policy.fallback.enabled && !request.isPinned)
        appendCandidates(route);
    else
        m_candidates.append({.model = m_preferred});
    for (const Candidate& candidate : m_candidates)
        client.upstreams[candidate.model].noteDemand();
}

void FallbackChain::appendCandidates(const Route& route)
{
    QVarLengthArray<int, 32> order(std::ssize(m_client.upstreams));
    m_client.router.rank({order.data(), m_client.upstreams.size()},
                         Random(m_client.seed, Purpose::Routing, m_request.id).uniform());
    if (route.sharesLoad)
        std::ranges::sort(order, {}, [this](int model) { return m_client.drawFor(m_request, model); });
    for (const std::vector<int>& rank : route.ranks) {
        for (const int model : order) {
            if (std::ranges::find(rank, model) != rank.end())
                m_candidates.append({.model = model});
        }
    }
}

Fitting FallbackChain::fitting()
{
    const ChatRequest& chat = m_request.chat;
    const UpstreamConfig& model = upstream().config();
    Fitting fitting{.workarounds =
                        current().workaroundsTried > 0 ? current().workarounds : upstream().workarounds()};
    // A request's limit was chosen for the model that it asked for, and may not suit another.
    const bool isFallback = current().model != m_preferred;
    const int ceiling = isFallback ? model.maxOutput.value_or(INT_MAX) : INT_MAX;
    const Api sentAs = chat.body->sentAs(formatOf(model.endpoint.api));
    const bool keepsWrittenField = chat.body->writtenFormat() == sentAs && !isFallback &&
                                   model.endpoint.capField == CapField::Auto && !upstream().needsItsOwnLimitField();
    if (chat.outputLimit > 0 && !keepsWrittenField) {
        fitting.outputLimit =
            std::max(std::min(chat.outputLimit / chat.choices, ceiling), Dialect::of(sentAs).leastOutputLimit());
    }
    return fitting;
}

int FallbackChain::outputLimit()
{
    const auto fitted = fitting().outputLimit;
    return fitted ? *fitted * m_request.chat.choices : m_request.chat.outputLimit;
}

/// A server need not name the field that it refuses, so one that we added is suspected until it has been accepted.
RefusedField FallbackChain::suspectedField(const Problem& problem)
{
    const bool isUnexplained = problem.error == ErrorClass::BadRequest && problem.param.empty() &&
                               problem.refusedField == RefusedField::None;
    return isUnexplained && upstream().isUsageOptionUntried() ? RefusedField::StreamOptions : problem.refusedField;
}

bool FallbackChain::workAround(RefusedField field)
{
    const auto& body = m_request.chat.body;
    const Endpoint& endpoint = upstream().config().endpoint;
    Candidate& candidate = current();
    // A load test sends what its scenario says, and the findings say what to change.
    if (!body->isPassedOn() || field == RefusedField::None)
        return false;
    if (candidate.workaroundsTried == 0)
        candidate.workarounds = upstream().workarounds();
    const bool isUsage = field == RefusedField::StreamOptions;
    const bool wasOurChoice = isUsage ? endpoint.streamOptions && body->lacksUsageOption()
                                      : endpoint.capField == CapField::Auto && fitting().outputLimit;
    bool& workaround = isUsage ? candidate.workarounds.omitsStreamOptions : candidate.workarounds.swapsLimitField;
    // Another request may have taught the model's upstream since this attempt was sent.
    if (!wasOurChoice || (workaround && candidate.workaroundsTried > 0))
        return false;
    workaround = true;
    ++candidate.workaroundsTried;
    return true;
}

int FallbackChain::takeKey(Instant now)
{
    const auto& favoured = m_request.favoured;
    if (m_request.isPinned)
        return favoured->key;
    const bool isFavoured = favoured && favoured->model == current().model;
    return upstream().keys().take(now, isFavoured ? std::optional(favoured->key) : std::nullopt);
}

std::optional<Decision> FallbackChain::changeKey(const Problem& problem, Instant now, Instant deadline)
{
    Candidate& candidate = current();
    const KeyPool& keys = upstream().keys();
    if (m_request.isPinned || m_wasRefused || !isKeyTrouble(problem.error) ||
        candidate.keysTried + 1 >= keys.size())
        return std::nullopt;
    const Instant ready = keys.readyAt(now);
    // Once every key is rate-limited, the policy's own rules say how long to wait.
    if (ready >= deadline || (ready > now && problem.error == ErrorClass::RateLimit))
        return std::nullopt;
    ++candidate.keysTried;
    ++m_keyChangeCount;
    candidate.readyAt = ready;
    candidate.isOutsideBudget = true;
    return ready > now && m_candidates.size() > 1 ? Decision::MoveOn : Decision::Retry;
}

Alternative FallbackChain::alternative()
{
    const auto isAlternative = [this](const Candidate& candidate) {
        const Upstream& upstream = m_client.upstreams[candidate.model];
        return &candidate != &current() && !candidate.isSpent && !upstream.isRefusing() &&
               upstream.breaker().state() == BreakerState::Closed;
    };
    return std::ranges::any_of(m_candidates, isAlternative) ? Alternative::Exists : Alternative::None;
}

Duration FallbackChain::deadline()
{
    Duration longest{};
    for (const Candidate& candidate : m_candidates) {
        const Upstream& upstream = m_client.upstreams[candidate.model];
        longest = std::max(
            longest, deadlineOf(m_client.policy, upstream.policy().timeout, upstream.trafficOf(m_request.chat)));
    }
    return longest;
}

std::optional<Instant> FallbackChain::awaitBreakers(Instant since, Instant now)
{
    std::optional<Instant> givesUpAt;
    for (Candidate& candidate : m_candidates) {
        Upstream& upstream = m_client.upstreams[candidate.model];
        const Duration wait = upstream.breakerWait();
        const Instant waitEnds = std::max(since + wait, candidate.readyAt);
        const Instant latest = waitEnds + kLongestWaitForAProbe;
        if (candidate.isSpent || m_wasRefused || wait == 0s || upstream.breaker().wouldAdmit() ||
            upstream.breaker().hasFailedProbeSince(waitEnds) || now >= latest)
            continue;
        candidate.isAwaited = true;
        upstream.setAwaited(true);
        givesUpAt = std::max(latest, givesUpAt.value_or(latest));
    }
    return givesUpAt;
}

void FallbackChain::stopAwaiting()
{
    for (Candidate& candidate : m_candidates) {
        if (std::exchange(candidate.isAwaited, false))
            m_client.upstreams[candidate.model].setAwaited(false);
    }
}

bool FallbackChain::isAwaiting(int model) const
{
    return std::ranges::any_of(
        m_candidates, [&](const Candidate& candidate) { return candidate.isAwaited && candidate.model == model; });
}

bool FallbackChain::moveToAdmitting(Instant now)
{
    const auto found = std::ranges::find_if(m_candidates, [&](const Candidate& candidate) {
        return candidate.isAwaited && obstacleAt(candidate, now) == ErrorClass::None;
    });
    stopAwaiting();
    if (found == m_candidates.end())
        return false;
    m_position = found - m_candidates.begin();
    // The breaker has done what the budget is for.
    found->isOutsideBudget = true;
    return true;
}

ErrorClass FallbackChain::obstacleAt(const Candidate& candidate, Instant now)
{
    Upstream& upstream = m_client.upstreams[candidate.model];
    if (!upstream.breaker().wouldAdmit())
        return ErrorClass::BreakerOpen;
    const bool isFull = candidate.readyAt <= now && upstream.queueIsFull() &&
                        !upstream.canSendNow(upstream.tokensFor(m_request.chat), now);
    return isFull ? ErrorClass::QueueFull : ErrorClass::None;
}

bool FallbackChain::isUsable(const Candidate& candidate, Instant now)
{
    return !candidate.isSpent && obstacleAt(candidate, now) == ErrorClass::None && isWithinBudget(candidate, now);
}

bool FallbackChain::isWithinBudget(const Candidate& candidate, Instant now)
{
    return candidate.tries == 0 || candidate.isOutsideBudget ||
           m_client.upstreams[candidate.model].budget().hasRoom(now);
}

bool FallbackChain::isReluctant(const Candidate& candidate, Instant now)
{
    Upstream& upstream = m_client.upstreams[candidate.model];
    const FallbackPolicy& fallback = m_client.policy.fallback;
    return (fallback.onRateLimit && upstream.isHeldAt(std::max(now, candidate.readyAt))) ||
           upstream.expectedWait(upstream.tokensFor(m_request.chat), now) > fallback.spillAfter;
}

bool FallbackChain::moveToWilling(qsizetype from, Instant now)
{
    for (qsizetype position = from; position < m_candidates.size(); ++position) {
        if (isUsable(m_candidates[position], now) && !isReluctant(m_candidates[position], now)) {
            m_position = position;
            return true;
        }
    }
    return false;
}

bool FallbackChain::moveToAnyOpen(Instant now)
{
    const auto moveToFirst = [&](auto suits) {
        const auto found = std::ranges::find_if(
            m_candidates, [&](const Candidate& candidate) { return isUsable(candidate, now) && suits(candidate); });
        if (found != m_candidates.end())
            m_position = found - m_candidates.begin();
        return found != m_candidates.end();
    };
    return moveToFirst([&](const Candidate& candidate) {
               return !m_client.upstreams[candidate.model].isHeldAt(std::max(now, candidate.readyAt));
           }) ||
           moveToFirst([](const Candidate&) { return true; });
}

bool FallbackChain::needsNoBudget(const Problem& problem, Instant sent, Instant now)
{
    if (problem.error == ErrorClass::RateLimit)
        return problem.wait() && current().tries <= kFreeRateLimitRetries + current().keysTried;
    // An overloaded server answers in order. One that has answered far later attempts has only lost this one.
    return isTimeout(problem.error) && current().tries == 1 &&
           upstream().hasAnsweredOneSentAfter(sent + (now - sent) / 2);
}

Decision FallbackChain::noteFailure(const Answer& answer, Instant sent, Instant now, Instant deadline)
{
    Candidate& candidate = current();
    const RetryPolicy& retry = upstream().policy().retry;
    const ErrorClass error = answer.problem.error;
    if (workAround(suspectedField(answer.problem))) {
        candidate.isOutsideBudget = true;
        return Decision::Retry;
    }
    if (const auto decision = changeKey(answer.problem, now, deadline))
        return *decision;
    candidate.isSpent = true;
    if (m_wasRefused || error == ErrorClass::ContentFilter || answer.problem.exceedsSizeLimit)
        return Decision::Hopeless;
    if (!mayRetry(answer, retry.rules)) {
        // No table of errors is complete: an unknown 4xx may be this provider's own trouble. A fallback's says
        // nothing of the model that the request was written for.
        const bool triesAnother =
            error == ErrorClass::BadRequest && !std::ranges::all_of(m_candidates, &Candidate::isSpent);
        m_wasRefused = triesAnother && isAtFirst();
        return allowsNextModel(error) || triesAnother ? Decision::NotRetryable : Decision::Hopeless;
    }
    if (candidate.tries > retry.maxRetries + candidate.workaroundsTried + candidate.keysTried) {
        // LiteLLM sleeps after its last retry too.
        if (retry.rules == RetryRules::LiteLlm && retry.maxRetries > 0 && hasLaterModel())
            m_candidates[m_position + 1].readyAt = now + waitBeforeRetry(answer.problem);
        return Decision::OutOfRetries;
    }
    candidate.readyAt = now + waitBeforeRetry(answer.problem);
    if (candidate.readyAt >= deadline)
        return Decision::WaitTooLong;
    candidate.isSpent = false;
    candidate.isOutsideBudget = needsNoBudget(answer.problem, sent, now);
    if (!upstream().breaker().wouldAdmit())
        return Decision::BreakerOpen;
    if (!isWithinBudget(candidate, now))
        return Decision::OutOfBudget;
    const bool leavesAtOnce =
        isTimeout(error) || (error == ErrorClass::RateLimit && m_client.policy.fallback.onRateLimit);
    return leavesAtOnce && retry.rules != RetryRules::LiteLlm && m_candidates.size() > 1 ? Decision::MoveOn
                                                                                         : Decision::Retry;
}

Duration FallbackChain::waitBeforeRetry(const Problem& problem)
{
    Candidate& candidate = current();
    const RetryPolicy& retry = upstream().policy().retry;
    Random random(m_client.seed, Purpose::Jitter, m_request.id, candidate.model, candidate.tries);
    candidate.lastWait = backoffWait(retry, candidate.tries, candidate.lastWait, random.uniform());
    if (retry.rules == RetryRules::OpenAiSdk)
        return problem.headerWait > 0s ? *problem.headerWait : candidate.lastWait;
    if (retry.rules == RetryRules::LiteLlm) {
        const Duration named = std::chrono::ceil<std::chrono::seconds>(problem.headerWait.value_or(0s));
        return (named > 0s && named <= kLongestLiteLlmWait ? named : candidate.lastWait) +
               scaled(kLiteLlmJitter, random.uniform());
    }
    const Duration unnamed = problem.error == ErrorClass::RateLimit ? retry.rateLimitWait : 0s;
    return withFloor(retry, candidate.lastWait, problem.wait().value_or(unnamed), random.uniform());
}

} // namespace bw
