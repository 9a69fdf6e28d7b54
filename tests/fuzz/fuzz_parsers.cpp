// One libFuzzer target for every parser of our own. BREAKWATER_FUZZ names which; scripts/fuzz runs them in turn.

#include "core/base/text_file.h"
#include "core/client/meter.h"
#include "core/input/prompt_file.h"
#include "core/input/trace.h"
#include "core/protocol/answer_reader.h"
#include "core/protocol/incoming.h"
#include "core/protocol/json.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/writer.h"

#include <QTemporaryFile>

#include <cstdlib>

using namespace bw;

namespace {

void require(bool holds)
{
    if (!holds)
        std::abort();
}

/// The first line holds headers. The result must not depend on where the rest is split.
void fuzzAnswer(std::string_view input)
{
    const std::string_view head = input.substr(0, input.find('\n'));
    const std::string_view body = input.substr(head.size());
    const QByteArray value(head.data(), std::ssize(head));
    const Headers headers{{"retry-after", value},
                          {"x-ratelimit-reset", value},
                          {"x-ratelimit-reset-requests", value},
                          {"x-ratelimit-limit-requests", value},
                          {"x-ratelimit-remaining-requests", "0"}};
    Redactor redactor(8);
    redactor.add(head);
    const auto read = [&](std::size_t piece) {
        AnswerReader reader(Dialect::of(allOf<Api>()[head.size() % 4]), {&redactor, true});
        reader.begin(head.size() % 3 == 2 ? 429 : 200, headers, 1);
        for (std::size_t at = 0; at < body.size(); at += piece)
            reader.feed(body.substr(at, piece), {});
        reader.finish({}, {});
        AttemptRecord record;
        Meter({}, {}).bill(ChatRequest::ofMessages({}, 0), reader.answer(), record);
        return std::tuple(reader.answer().problem.error, reader.answer().text, record.tokens);
    };
    require(read(body.size()) == read(1 + body.size() % 7));
}

void fuzzGateway(std::string_view input)
{
    auto read = readIncoming(Api::OpenAi, std::string(input), Conversations::Hashed);
    if (auto* incoming = std::get_if<Incoming>(&read)) {
        trimContext(incoming->chat, {{}, input.size() % 2 == 0 ? std::optional(1) : std::nullopt});
        std::string body;
        chatDialect().writeBody(body, BodyShape({}, {}, {}), incoming->chat, {.outputLimit = 1});
        const JsonDocument written(body);
        require(written.root().isObject());
    }
}

void fuzzFile(std::string_view input, const std::function<void(const QString&)>& read)
{
    static std::array<QTemporaryFile, 2> files{QTemporaryFile("fuzz-XXXXXX.csv"),
                                               QTemporaryFile("fuzz-XXXXXX.txt")};
    QTemporaryFile& file = files[input.size() % 2];
    require((file.isOpen() || file.open()) && file.resize(0) && file.seek(0));
    file.write(input.data(), std::ssize(input));
    file.flush();
    read(file.fileName());
}

void fuzzScenario(std::string_view input)
{
    ScenarioFile file{TomlDocument(QString::fromUtf8(input))};
    if (file.document.tree().contains("price_file"))
        return;
    const QString written = writeScenario(file.read());
    try {
        std::ignore = ScenarioFile{TomlDocument(written)}.read();
        file.assign("policy.retry.cap=1s");
        file.renameModel(0, "renamed");
    } catch (const BadInput&) {
        require(false);
    }
    require(valueAt(file.document.tree(), {"policy", "retry", "cap"}) == "1s");
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const QByteArray parser = qgetenv("BREAKWATER_FUZZ");
    const std::string_view input(reinterpret_cast<const char*>(data), size);
    try {
        if (parser == "answer")
            fuzzAnswer(input);
        else if (parser == "gateway")
            fuzzGateway(input);
        else if (parser == "scenario")
            fuzzScenario(input);
        else if (parser == "prompts")
            fuzzFile(input, [](const QString& path) { readPromptFile(path, {}); });
        else
            fuzzFile(input, [](const QString& path) {
                TraceSource source;
                source.path = path;
                Trace::load(source);
            });
    } catch (const BadInput& error) {
        require(!error.message().isEmpty());
    }
    return 0;
}
