#include "core/scenario/codecs.h"
#include "core/scenario/keys.h"

namespace bw::keys {

using namespace codec;
using enum Prominence;

namespace {

constexpr double kHighestRate = 1e6;

KeyTable<TraceSource> trace()
{
    using T = TraceSource;
    using C = TraceColumns;
    KeyTable<T> keys{
        key("trace", &T::path, File(), Tr::later("Trace file"),
            Tr::later("A CSV or JSONL request log, whose times and token sizes are replayed.")),
        key("speed", &T::speed, Real(1e-6, 1e9), Tr::later("Speed"),
            Tr::later("10 replays the trace ten times as fast.")),
        key("from", &T::from, Span(), Tr::later("From"),
            Tr::later("Skip the trace before this time, counted from its first row."), Advanced),
        key("to", &T::to, OrOff(Span(1ms)), Tr::later("To"),
            Tr::later("Skip the trace from this time on, counted from its first row."), Advanced),
        key("input_scale", &T::inputScale, Real(1e-3, 1e3), Tr::later("Scale the input"),
            Tr::later("0.1 makes each of the trace's prompts a tenth as long."), Advanced),
        key("output_scale", &T::outputScale, Real(1e-3, 1e3), Tr::later("Scale the output"),
            Tr::later("0.1 makes each of the trace's answers a tenth as long."), Advanced),
        key("max_input_tokens", &T::mostInput, OrOff(Whole(1, 10'000'000)), Tr::later("Clip the input"),
            Tr::later("Longer prompts of the trace are cut to this, after scaling, to fit a context."), Advanced),
        key("max_output_tokens", &T::mostOutput, OrOff(Whole(1, 10'000'000)), Tr::later("Clip the output"),
            Tr::later("Longer answers of the trace are cut to this, after scaling."), Advanced),
        key("encoding", &T::encoding, Text(), Tr::later("Encoding"),
            Tr::later("For a file that is not UTF-8, such as gbk."), Advanced),
        key("time_unit", &T::timeUnit, Choice<TimeUnit>(), Tr::later("Time unit"),
            Tr::later("Of times that are plain numbers. auto goes by the layout, the heading, or the size of an "
                      "epoch time."),
            Advanced),
        key("latency_unit", &T::latencyUnit, Choice<TimeUnit>(), Tr::later("Latency unit"),
            Tr::later("Of a log's latency and TTFT, where neither the heading nor the cells say."), Advanced),
        key("date_order", &T::dateOrder, Choice<DateOrder>(), Tr::later("Date order"),
            Tr::later("For dates such as 01/02/2025: day first, or month first."), Advanced),
    };
    const auto column = [](const char* name, QString C::* member, const char* label) {
        return key(name, member, Text(), label, Tr::later("The heading or JSON field, if it is not a usual one."),
                   Advanced);
    };
    include(keys, {"columns"}, &T::columns,
            {column("time", &C::time, Tr::later("Time column")),
             column("input_tokens", &C::input, Tr::later("Input column")),
             column("output_tokens", &C::output, Tr::later("Output column")),
             column("request_id", &C::id, Tr::later("Request id column")),
             column("status", &C::status, Tr::later("Status column")),
             column("latency", &C::latency, Tr::later("Latency column")),
             column("end", &C::end, Tr::later("End time column")),
             column("ttft", &C::ttft, Tr::later("TTFT column")),
             column("cached_tokens", &C::cached, Tr::later("Cached tokens column")),
             column("model", &C::model, Tr::later("Model column"))});
    return keys;
}

} // namespace

const KeyTable<Scenario>& top()
{
    using S = Scenario;
    using G = GoodputLimits;
    static const auto table = [] {
        KeyTable<S> keys{
            key("name", &S::name, Text(), Tr::later("Name"),
                Tr::later("Shown in reports and history. Otherwise the file's name.")),
            key("seed", &S::seed, Whole(0, (qint64{1} << 53) - 1), Tr::later("Seed"),
                Tr::later("The same seed gives the same arrivals, jitter and faults.")),
            key("currency", &S::currency, Text(), Tr::later("Currency"),
                Tr::later("Of the prices in this scenario and of the reports, such as USD or CNY.")),
            key("usd_rate", &S::usdRate, OrOff(Real(1e-9, 1e9)), Tr::later("One USD buys"),
                Tr::later("Converts list prices and the default spend cap into another currency.")),
            key("price_file", &S::priceFile, File(), Tr::later("Price file"),
                Tr::later("LiteLLM's price JSON, consulted before the built-in table.")),
            key("routes", &S::routes, Routes(), Tr::later("Routes"),
                Tr::later(
                    "For each name that the gateway's callers may ask for, the labels that may answer, in order. "
                    "An inner list shares the load. A load test takes the route that begins with the first model."),
                Prominence::Advanced),
            key("thresholds", &S::thresholds, Thresholds(), Tr::later("Thresholds"),
                Tr::later("A rule for any number in summary.json, by its path: success_rate >= 99%, "
                          "latency_ms.p99 < 2s. A plain number is in the unit of the path. With a sign, as in <= "
                          "+10%, it is a change from --baseline.")),
        };
        const auto limit = [](const char* name, std::optional<Duration> G::* member, const char* label) {
            return key(name, member, OrOff(Span(1us)), label,
                       Tr::later("Only answers within this limit count toward goodput."));
        };
        include(keys, {"goodput"}, &S::goodput,
                {limit("latency", &G::latency, Tr::later("Good latency")),
                 limit("ttft", &G::ttft, Tr::later("Good TTFT")), limit("tpot", &G::tpot, Tr::later("Good TPOT"))});
        return keys;
    }();
    return table;
}

const KeyTable<Stage>& stage()
{
    static const KeyTable<Stage> table{
        key("duration", &Stage::duration, Span(), Tr::later("For"),
            Tr::later("How long the ramp takes; 0s is a step.")),
        key("rate", &Stage::rate, Real(0, kHighestRate), Tr::later("To rate"),
            Tr::later("Requests a second at the end of the ramp.")),
    };
    return table;
}

const KeyTable<Load>& load()
{
    using L = Load;
    static const auto table = [] {
        KeyTable<L> keys{
            key("rate", &L::rate, OrOff(Real(1e-6, kHighestRate)), Tr::later("Requests/s"),
                Tr::later("Sent whatever the answers do (an open loop). With sessions, it counts those.")),
            key("users", &L::users, OrOff(Whole(1, kMostUsers)), Tr::later("Users"),
                Tr::later("Each sends again once it has its answer (a closed loop).")),
            key("think", &L::think, Span(), Tr::later("Think time"),
                Tr::later("A user's pause between requests; at least 1 s after a request that sent nothing.")),
            key("stages", &L::stages, Rows(stage(), {"duration", "rate"}), Tr::later("Ramps"),
                Tr::later("Straight ramps of the rate, starting from 0.")),
        };
        include(keys, {}, &L::trace, trace());
        keys.insert(
            keys.end(),
            {
                key("duration", &L::duration, OrOff(Span(1ms)), Tr::later("Duration"),
                    Tr::later("When arrivals end. No default where requests, ramps or a trace set the end.")),
                key("requests", &L::requests, OrOff(Whole(1, 1'000'000'000'000)), Tr::later("Requests"),
                    Tr::later("End after this many requests.")),
                key("max_spend", &L::maxSpend, OrOff(Real(0, 1e15)), Tr::later("Spend cap"),
                    Tr::later("Nothing is sent that could take the cost past this; false for no cap. By default 5 "
                              "USD, except on the mock and in the gateway.")),
                key("arrivals", &L::arrivals, Choice<Arrivals>(), Tr::later("Arrivals"),
                    Tr::later("Random, evenly spaced, or random in bursts."), Advanced),
                key("burstiness", &L::burstiness, Real(0.01, 1000), Tr::later("Gamma shape"),
                    Tr::later("For gamma arrivals: below 1 is burstier than Poisson, above 1 more even."),
                    Advanced),
                key("warmup", &L::warmup, Span(), Tr::later("Warm-up"),
                    Tr::later("Requests due this early count in tokens and cost only."), Advanced),
            });
        return keys;
    }();
    return table;
}

const KeyTable<Prompt>& prompt()
{
    using P = Prompt;
    static const KeyTable<P> table{
        key("input_tokens", &P::input, Size(), Tr::later("Input tokens"),
            Tr::later("The size of generated prompts: a number, a range such as 100..500, or { mean = 200, stddev "
                      "= 50 }.")),
        key("output_tokens", &P::output, Size(), Tr::later("Output tokens"),
            Tr::later("The expected answer, in the same forms. It is also the limit sent, unless that is set.")),
        key("text", &P::text, LongText(), Tr::later("Own text"), Tr::later("Sent in place of generated text.")),
        key("stream", &P::stream, Flag(), Tr::later("Stream the answers"),
            Tr::later("Without streaming there is no time to first token.")),
        key("file", &P::file, File(), Tr::later("Prompt file"),
            Tr::later("Text, CSV, JSONL, ShareGPT JSON or request bodies; sent in order, then again."), Advanced),
        key("encoding", &P::encoding, Text(), Tr::later("Encoding"),
            Tr::later("For a file that is not UTF-8, such as gbk."), Advanced),
        key("system", &P::system, LongText(), Tr::later("System message"), Tr::later("Sent before every prompt."),
            Advanced),
        key("max_tokens", &P::maxTokens, OrOff(Whole(1, 10'000'000)), Tr::later("Output limit"),
            Tr::later("The most tokens that an answer may have."), Advanced),
        key("shared_prefix", &P::sharedPrefix, Whole(0, 10'000'000), Tr::later("Shared prefix"),
            Tr::later("Generated tokens that begin every prompt alike, on top of its size, for providers' caches "
                      "to hit."),
            Advanced),
        key("unique", &P::unique, Flag(), Tr::later("Make each prompt unique"),
            Tr::later(
                "A short marker, new for each conversation and run, defeats providers' caches. Dedup ignores it."),
            Advanced),
        key("resize", &P::resize, Flag(), Tr::later("Fit the size to the server"),
            Tr::later(
                "Generated prompts are lengthened or shortened until the first model counts the size asked for."),
            Advanced),
        key("fixed_output", &P::fixedOutput, Flag(), Tr::later("Fixed output length"),
            Tr::later("Sends ignore_eos, so that vLLM, SGLang and llama.cpp write up to the limit."), Advanced),
        key("extra", &P::extra, ExtraFields(), Tr::later("Extra fields"),
            Tr::later("More fields for the request body, such as temperature."), Advanced),
    };
    return table;
}

const KeyTable<Sessions>& sessions()
{
    using S = Sessions;
    static const KeyTable<S> table{
        key("turns", &S::turns, OrOff(Size()), Tr::later("Turns"),
            Tr::later("The requests in a session: a number, a range, or { mean, stddev }. For sessions from a "
                      "prompt file, the most that are played.")),
        key("tool_tokens", &S::toolTokens, OrOff<Size, true>(Size()), Tr::later("Tool definitions"),
            Tr::later("Their tokens, the same in every session; false for no tools.")),
        key("result_tokens", &S::resultTokens, Size(), Tr::later("Tool results"),
            Tr::later("The tokens that are added at each turn, after the model's answer.")),
        key("think", &S::thinkMillis, OrOff(Pause()), Tr::later("Between turns"),
            Tr::later("A duration, a range such as 1s..5s, or { mean, stddev }. Otherwise the load's think time.")),
    };
    return table;
}

const KeyTable<AlertRule>& alert()
{
    using A = AlertRule;
    static const KeyTable<A> table{
        key("on", &A::signal, Choice<AlertSignal>(), Tr::later("On"),
            Tr::later("The figure to watch. breaker_open needs no limit.")),
        key("limit", &A::limit, OrOff(Real(0, 1e15)), Tr::later("Limit"),
            Tr::later("It fires when the success rate is below this, or another figure above it.")),
        key("window", &A::window, Span(1s), Tr::later("Window"),
            Tr::later("The moving time over which the figure is taken.")),
        key("min_requests", &A::minRequests, Whole(1, 1'000'000'000), Tr::later("Minimum requests"),
            Tr::later("Rates and percentiles count only with this many requests in the window.")),
        key("resolve_after", &A::resolveAfter, Span(), Tr::later("Resolve after"),
            Tr::later("How long all must be well before it resolves.")),
    };
    return table;
}

const KeyTable<Monitoring>& monitoring()
{
    using M = Monitoring;
    static const KeyTable<M> table{
        key("alert", &M::alerts, Rows(alert(), {"on"}), Tr::later("Alerts"),
            Tr::later("Rules over a moving window. Each fires once and resolves once.")),
        key("notify.webhook", &M::webhook, Text(), Tr::later("Webhook"),
            Tr::later("Alerts are posted to this URL. Write ${NAME} to take it from the environment.")),
        key("notify.format", &M::webhookFormat, Choice<WebhookFormat>(), Tr::later("Webhook format"),
            Tr::later("The shape of the message that is posted.")),
        key("watch.every", &M::probeEvery, Span(1s), Tr::later("Probe every"),
            Tr::later("The time between probes of each model, when watching.")),
        key("gateway.port", &M::port, Whole(0, 65535), Tr::later("Gateway port"),
            Tr::later("Where the gateway listens; 0 takes any free port.")),
        key("gateway.listen", &M::listen, Text(), Tr::later("Gateway address"),
            Tr::later("Any address but loopback needs an access token."), Advanced),
        key("gateway.token_env", &M::tokenEnv, Text(), Tr::later("Access token variable"),
            Tr::later("The environment variable that holds the token which callers must send as their key."),
            Advanced),
        key("gateway.tokens", &M::tokens, Variables(), Tr::later("Callers' tokens"),
            Tr::later("For each caller, the environment variable that holds its own access token."),
            Prominence::FileOnly),
    };
    return table;
}

} // namespace bw::keys
