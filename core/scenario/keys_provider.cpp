#include "core/scenario/codecs.h"
#include "core/scenario/keys.h"

#include <algorithm>

namespace bw::keys {

using namespace codec;
using enum Prominence;

namespace {

Key<Endpoint> apiKey()
{
    auto entry =
        key("api", &Endpoint::api, Choice<Api>(), Tr::later("API"),
            Tr::later("The wire format. openai is chat completions, which most servers speak. For the "
                      "gateway it can be a list of all that the provider speaks; a load test uses the first."),
            Advanced);
    entry.read = [](Endpoint& endpoint, const QJsonValue& value) {
        const QStringList names = readList(value);
        endpoint.api = Choice<Api>::read(names.value(0));
        endpoint.otherApis.clear();
        for (const QString& name : names.mid(1))
            endpoint.otherApis.push_back(Choice<Api>::read(name));
        if (std::ranges::contains(endpoint.otherApis, Api::Azure))
            throw BadInput(Tr::tr("azure must be the first of the list."));
    };
    entry.write = [](const Endpoint& endpoint) {
        QStringList names{textOf(endpoint.api)};
        for (const Api api : endpoint.otherApis)
            names << textOf(api);
        return writeList(names);
    };
    return entry;
}

Key<Endpoint> keyEnvKey()
{
    auto entry = key(
        "key_env", &Endpoint::keyEnv, Text(), Tr::later("Key variable"),
        Tr::later("The environment variable that holds the key, or a list of them for a pool of keys."), Advanced);
    entry.read = [](Endpoint& endpoint, const QJsonValue& value) {
        const QStringList names = readList(value);
        endpoint.keyEnv = names.value(0);
        endpoint.moreKeyEnvs = names.mid(1);
    };
    entry.write = [](const Endpoint& endpoint) {
        return writeList(QStringList{endpoint.keyEnv} + endpoint.moreKeyEnvs);
    };
    return entry;
}

KeyTable<Rates> rates()
{
    const Real perMillion(0, 1e12);
    return {
        key("input", &Rates::input, perMillion, Tr::later("Input price"),
            Tr::later("For a million fresh input tokens.")),
        key("output", &Rates::output, perMillion, Tr::later("Output price"),
            Tr::later("For a million output tokens.")),
        key("cached_input", &Rates::cachedInput, OrOff(perMillion), Tr::later("Cached input"),
            Tr::later("For a million tokens read from the provider's cache. Otherwise the input price."), Advanced),
        key("cache_write", &Rates::cacheWrite, OrOff(perMillion), Tr::later("Cache write"),
            Tr::later("For a million tokens written to the provider's cache. Otherwise the input price."),
            Advanced),
        key("cache_write_1h", &Rates::cacheWriteHour, OrOff(perMillion), Tr::later("Cache write, 1 h"),
            Tr::later("For a million tokens cached for an hour. Otherwise the cache write price."), Advanced),
        key("reasoning", &Rates::reasoning, OrOff(perMillion), Tr::later("Reasoning price"),
            Tr::later("For a million reasoning tokens. Otherwise the output price."), Advanced),
        key("audio_input", &Rates::audioInput, OrOff(perMillion), Tr::later("Audio input"),
            Tr::later("For a million audio tokens. Otherwise the price of text, and a finding says so."), Advanced),
        key("audio_output", &Rates::audioOutput, OrOff(perMillion), Tr::later("Audio output"),
            Tr::later("For a million audio tokens. Otherwise the price of text, and a finding says so."), Advanced),
    };
}

} // namespace

const KeyTable<Endpoint>& endpoint()
{
    using E = Endpoint;
    static const KeyTable<E> table{
        key("url", &E::url, Text(), Tr::later("URL"),
            Tr::later("The base URL, or mock for the built-in provider. A bare host gains /v1; a full "
                      "…/chat/completions is understood.")),
        apiKey(),
        keyEnvKey(),
        key("headers", &E::headers, Headers(), Tr::later("Headers"),
            Tr::later("Extra request headers. Write ${NAME} to take a value from the environment."), Advanced),
        key("proxy", &E::proxy, Text(), Tr::later("Proxy"),
            Tr::later("http://host:port, socks5://host:port, or none. Otherwise the usual environment variables, "
                      "except for loopback."),
            Advanced),
        key("ca_file", &E::caFile, File(), Tr::later("CA certificate"),
            Tr::later("A PEM file of authorities to trust as well. Certificates are always checked."), Advanced),
        key("cap_field", &E::capField, Choice<CapField>(), Tr::later("Output limit field"),
            Tr::later("auto sends max_completion_tokens to OpenAI, Azure and OpenAI's reasoning models, and "
                      "max_tokens to others."),
            Advanced),
        key("transport", &E::transport, Choice<HttpStack>(), Tr::later("Transport"),
            Tr::later("auto uses Breakwater's own sockets unless there is a proxy or HTTP/2; qt always uses Qt's "
                      "HTTP stack."),
            Advanced),
        key("stream_options", &E::streamOptions, Flag(), Tr::later("Ask for usage in streams"),
            Tr::later("Sends stream_options.include_usage. Turn it off for a server that refuses it."), Advanced),
        key("http2", &E::http2, Flag(), Tr::later("Use HTTP/2"), Tr::later("Offer HTTP/2 to an https server."),
            Advanced),
        key("metrics", &E::metrics, Text(), Tr::later("Metrics URL"),
            Tr::later("The server's own Prometheus page, such as http://127.0.0.1:8080/metrics. A load test reads "
                      "it once a second."),
            Advanced),
        key("metric_names", &E::metricNames, MetricNames(), Tr::later("Metric names"),
            Tr::later("For a server other than vLLM, SGLang and llama.cpp: its names for waiting, running, "
                      "cache_use, input_tokens and output_tokens."),
            Advanced),
    };
    return table;
}

const KeyTable<NamedProvider>& provider()
{
    static const KeyTable<NamedProvider> table{
        key("currency", &NamedProvider::currency, Text(), Tr::later("Currency"),
            Tr::later("Of the prices given for its models. Otherwise the scenario's."))};
    return table;
}

const KeyTable<Model>& model()
{
    static const KeyTable<Model> table{
        key<Model>("name", &UpstreamConfig::name, Text(), Tr::later("Model"),
                   Tr::later("The name sent to the provider.")),
        key<Model>("provider", &Model::provider, Text(), Tr::later("Provider"),
                   Tr::later("The name of a [provider] table. Otherwise the model is at [endpoint]."), FileOnly),
        key<Model>("label", &UpstreamConfig::label, Text(), Tr::later("Label"),
                   Tr::later("The name shown in reports, unique in the list. Otherwise the model's name, after its "
                             "provider's: relay-a/gpt-4.1."),
                   Advanced),
        key<Model>("weight", &UpstreamConfig::weight, Real(0.001, 1e6), Tr::later("Weight"),
                   Tr::later("Its share of the load, among the models of one inner list of a route."), Advanced),
        key<Model>(
            "reasoning", &UpstreamConfig::reasoning, Flag(), Tr::later("Reasoning model"),
            Tr::later(
                "Raises the default timeouts to 240 s and the deadline to 600 s. Otherwise from the price table."),
            Advanced),
        key<Model>(
            "max_input", &UpstreamConfig::maxInput, OrOff(Whole(1, 10'000'000)), Tr::later("Max input"),
            Tr::later("What the spend cap reserves for input of unknown size, such as a file named by its id. "
                      "Otherwise from the price table, or 200,000."),
            Advanced),
        key<Model>(
            "max_output", &UpstreamConfig::maxOutput, OrOff(Whole(1, 10'000'000)), Tr::later("Max output"),
            Tr::later("The highest output limit sent to it as a fallback, and what the gateway reserves for a "
                      "request with none. Otherwise from the price table, or 128,000."),
            Advanced),
    };
    return table;
}

const KeyTable<PriceTier>& priceTier()
{
    static const auto table = [] {
        KeyTable<PriceTier> keys{
            key("above", &PriceTier::above, Whole(0, 100'000'000), Tr::later("Above"),
                Tr::later("A request with more input tokens than this takes these prices throughout."))};
        include(keys, {}, &PriceTier::rates, rates());
        return keys;
    }();
    return table;
}

const KeyTable<ServiceTier>& serviceTier()
{
    static const auto table = [] {
        KeyTable<ServiceTier> keys{
            key("name", &ServiceTier::name, Text(), Tr::later("Service tier"),
                Tr::later("As the provider names it in service_tier, such as priority or flex."))};
        include(keys, {}, &ServiceTier::rates, rates());
        return keys;
    }();
    return table;
}

const KeyTable<Price>& price()
{
    static const auto table = [] {
        KeyTable<Price> keys;
        include(keys, {}, &Price::rates, rates());
        keys.push_back(key("tiers", &Price::tiers, Rows(priceTier(), {"above", "input", "output"}),
                           Tr::later("Long-context prices"),
                           Tr::later("Other prices for requests with long inputs."), Advanced));
        keys.push_back(key("service_tiers", &Price::serviceTiers, Rows(serviceTier(), {"name", "input", "output"}),
                           Tr::later("Service-tier prices"),
                           Tr::later("Other prices for answers that name a service tier, each with its name."),
                           Advanced));
        keys.push_back(
            key("currency", &Price::currency, Text(), Tr::later("Price currency"),
                Tr::later("If it is not the scenario's. One of the two must be USD, and usd_rate converts."),
                Advanced));
        keys.push_back(key("source", &Price::source, Text(), Tr::later("Price source"),
                           Tr::later("Where the price came from, for the reports."), Advanced));
        return keys;
    }();
    return table;
}

} // namespace bw::keys
