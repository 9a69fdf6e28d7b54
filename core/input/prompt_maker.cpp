#include "core/input/prompt_maker.h"

#include "core/base/failure.h"
#include "core/protocol/chat_reader.h"
#include "core/protocol/json.h"

#include <fmt/format.h>

#include <algorithm>

namespace bw {

namespace {

constexpr int kMarkerTokens = 3; // by our estimate, which is what makes a generated prompt its exact size
constexpr std::uint32_t kPrefixFillerStart = 30'000;
constexpr std::uint32_t kToolFillerStart = 50'000;

const TokenFit kUnfitted;

ChatOptions generatedTools(int tokens)
{
    constexpr int kTokensOfATool = 200;
    constexpr int kMostTools = 64;
    ChatOptions options;
    const int count = std::clamp(tokens / kTokensOfATool, 1, kMostTools);
    for (int index = 0; index < count; ++index) {
        Tool& tool = options.tools.emplace_back(); // a braced temporary gets a false warning from GCC 16
        tool.name = fmt::format("lookup_{}", index + 1);
        tool.description = {"Looks up", 0, kToolFillerStart + index * 211};
        tool.schema = R"({"type":"object","properties":{"query":{"type":"string"}},"required":["query"]})";
    }
    const int words = std::max(tokens - options.tokens(), 0);
    for (int index = 0; index < count; ++index)
        options.tools[index].description.fillerTokens = words / count + (index < words % count ? 1 : 0);
    return options;
}

int wordsIn(const std::vector<Message>& messages, const ChatOptions* options)
{
    int words = 0;
    for (const Message& message : messages) {
        for (const Passage& passage : message.passages)
            words += passage.fillerTokens;
    }
    for (std::size_t index = 0; options && index < options->tools.size(); ++index)
        words += options->tools[index].description.fillerTokens;
    return words;
}

} // namespace

PromptMaker::PromptMaker(const Scenario& scenario, const Workload& workload, std::uint64_t runToken,
                         const TokenFit* fit)
    : m_prompt(scenario.prompt), m_sessions(scenario.sessions),
      m_system(Text::counted(m_prompt.system.toStdString())),
      m_isEmbedding(scenario.models.front().endpoint.api == Api::Embeddings), m_seed(scenario.seed),
      m_workload(workload), m_runToken(m_prompt.unique ? runToken : 0), m_fit(fit ? *fit : kUnfitted)
{
}

int PromptMaker::draw(const TokenSize& size, Purpose purpose, std::int64_t request, const Turn& turn) const
{
    return size.drawn(m_sessions.turns ? Random(m_seed, purpose, turn.session, turn.number)
                                       : Random(m_seed, purpose, request));
}

Passage PromptMaker::marker(std::uint64_t identity, std::uint64_t kind) const
{
    std::string text(kMarkerTokens * 4, ' ');
    std::uint64_t bits = Random(m_runToken, Purpose::Filler, identity, kind)();
    for (char& letter : std::span(text).first(text.size() - 1)) {
        letter = static_cast<char>('a' + bits % 26);
        bits /= 26;
    }
    return {text};
}

std::vector<Passage> PromptMaker::opening(std::optional<std::int64_t> markedAs, int& resizedBy) const
{
    std::vector<Passage> passages;
    passages.reserve(2);
    if (m_prompt.sharedPrefix > 0) {
        passages.push_back({{}, m_fit.stableWordsFor(m_prompt.sharedPrefix), kPrefixFillerStart});
        resizedBy += m_prompt.sharedPrefix - passages.back().fillerTokens;
    }
    if (markedAs && m_prompt.unique)
        passages.emplace_back(marker(*markedAs, 0)).kind = Passage::Kind::Marker;
    if (!m_system.empty())
        passages.push_back({m_system});
    return passages;
}

void PromptMaker::addOpening(Dialogue& dialogue, std::optional<std::int64_t> markedAs) const
{
    std::vector<Message>& messages = dialogue.history;
    if (!m_system.empty() || messages.empty())
        messages.insert(messages.begin(), {Role::System, {}});
    std::vector<Passage> passages = opening(markedAs, dialogue.resizedBy);
    std::ranges::move(messages.front().passages, std::back_inserter(passages));
    messages.front().passages = std::move(passages);
}

void PromptMaker::generate(Dialogue& dialogue, int tokens, std::int64_t markedAs) const
{
    const bool hasRoom = tokens >= kMarkerTokens + (m_system.empty() ? 0 : 1);
    const int asked = std::max(tokens, 1) - (m_prompt.unique && hasRoom ? kMarkerTokens : 0);
    const int words = std::max(m_fit.wordsFor(asked), std::min(asked, 1));
    dialogue.resizedBy += asked - words;
    dialogue.history.push_back({Role::User, {{{}, words}}});
    addOpening(dialogue, hasRoom ? std::optional(markedAs) : std::nullopt);
}

void PromptMaker::addTools(Dialogue& dialogue) const
{
    ChatOptions options;
    if (m_sessions.toolTokens)
        options = generatedTools(m_sessions.toolTokens->drawn(Random(m_seed, Purpose::ToolSize, 0)));
    for (Tool& tool : options.tools) {
        int& words = tool.description.fillerTokens;
        const int asked = std::exchange(words, m_fit.stableWordsFor(words));
        dialogue.resizedBy += asked - words;
    }
    options.marksCache = true;
    dialogue.options = std::make_shared<const ChatOptions>(std::move(options));
}

std::vector<Message> PromptMaker::generatedResults(Dialogue& dialogue) const
{
    const int asked = draw(m_sessions.resultTokens, Purpose::ResultSize, 0, dialogue.turn);
    const int count = std::max(static_cast<int>(dialogue.openCalls().size()), 1);
    const int each = std::max(m_fit.stableWordsFor(asked) / count, 1);
    dialogue.resizedBy += asked - each * count;
    return std::vector<Message>(count,
                                {Role::Tool, {{{}, each, static_cast<std::uint32_t>(dialogue.turn.number) * 997}}});
}

void PromptMaker::takeScript(const Conversation& conversation, Dialogue& dialogue) const
{
    ChatOptions options;
    dialogue.script = conversation.turns;
    if (const auto& body = conversation.body) {
        const JsonDocument document(body->text);
        Chat chat = readChat(body->format, document.root());
        options = std::move(chat.options);
        dialogue.script = {std::move(chat.messages)};
        dialogue.outputLimit = m_prompt.outputIsSet ? 0 : static_cast<int>(body->outputLimit);
        dialogue.stream = m_prompt.streamIsSet ? m_prompt.stream : body->stream;
    }
    if (!m_sessions.turns)
        return;
    if (dialogue.script.size() == 1)
        dialogue.script = turnsIn(std::move(dialogue.script.front()));
    options.marksCache = true;
    dialogue.options = std::make_shared<const ChatOptions>(std::move(options));
}

MadeRequest PromptMaker::requestOf(const Dialogue& dialogue, std::vector<Message> messages, int outputTokens) const
{
    const int words = wordsIn(messages, dialogue.options.get());
    const int limit =
        m_prompt.maxTokens.value_or(dialogue.outputLimit > 0 ? dialogue.outputLimit : std::max(outputTokens, 1));
    ChatRequest request = ChatRequest::ofMessages(std::move(messages), m_isEmbedding ? 1 : limit, dialogue.options);
    request.inputTokens += m_extraTokens;
    request.expectedOutput = std::clamp(outputTokens, 1, request.outputLimit);
    request.stream = dialogue.stream;
    const int tokens = request.inputTokens;
    return {std::move(request), tokens + dialogue.resizedBy, {words, tokens - words}};
}

MadeRequest PromptMaker::requestOfBody(const Conversation& conversation, std::int64_t request) const
{
    int resizedBy = 0;
    const bool streams = m_prompt.streamIsSet && m_prompt.stream;
    ChatRequest chat = WrittenBody::requestOf(
        conversation.body,
        {.addsUsage = streams,
         .opening = opening(m_prompt.uniqueIsSet ? std::optional(request) : std::nullopt, resizedBy),
         .hasSystem = !m_system.empty()});
    const int output = draw(m_prompt.output, Purpose::OutputSize, request, {});
    if (!m_isEmbedding && (m_prompt.maxTokens || m_prompt.outputIsSet))
        chat.outputLimit = m_prompt.maxTokens.value_or(output) * chat.choices;
    chat.expectedOutput = chat.outputLimit > 0 ? std::min(output, chat.outputLimit) : output;
    chat.stream = m_prompt.streamIsSet ? m_prompt.stream : chat.stream;
    chat.inputTokens += m_extraTokens;
    const int tokens = chat.inputTokens;
    return {std::move(chat), tokens};
}

MadeRequest PromptMaker::open(std::int64_t number, std::int64_t request, Dialogue* dialogue) const
{
    const PromptList& prompts = m_workload.prompts;
    const auto conversation = prompts.empty() ? nullptr : prompts.at(number % prompts.size());
    if (dialogue)
        *dialogue = {};
    if (conversation && conversation->body && !m_sessions.turns)
        return requestOfBody(*conversation, request);

    Dialogue begun{.turn = {number + 1, 1, kMostTurns}, .stream = m_prompt.stream};
    if (m_sessions.turns)
        begun.turn.count = draw(*m_sessions.turns, Purpose::Turns, request, begun.turn);
    if (conversation) {
        takeScript(*conversation, begun);
        begun.addTurn(std::move(begun.script.front()));
        addOpening(begun, request);
    } else {
        generate(begun, draw(m_prompt.input, Purpose::InputSize, request, begun.turn), request);
    }
    if (m_sessions.turns && m_prompt.file.isEmpty()) {
        begun.script.clear();
        addTools(begun);
    } else {
        const int turns = std::max(static_cast<int>(begun.script.size()), 1);
        begun.turn.count = m_sessions.turns ? std::min(begun.turn.count, turns) : turns;
    }
    const int output = draw(m_prompt.output, Purpose::OutputSize, request, begun.turn);
    if (!dialogue || (!m_sessions.turns && !begun.goesOn())) {
        std::vector<Message> messages = std::move(begun.history);
        return requestOf(begun, std::move(messages), output);
    }
    *dialogue = std::move(begun);
    return requestOf(*dialogue, dialogue->history, output);
}

MadeRequest PromptMaker::carryOn(Dialogue& dialogue, std::int64_t request) const
{
    const int index = dialogue.turn.number++;
    dialogue.addTurn(dialogue.script.empty() ? generatedResults(dialogue) : std::move(dialogue.script[index]));
    return requestOf(dialogue, dialogue.history,
                     draw(m_prompt.output, Purpose::OutputSize, request, dialogue.turn));
}

MadeRequest PromptMaker::replay(const Trace::Row& row, std::int64_t request) const
{
    Dialogue single{.turn = {}, .stream = m_prompt.stream};
    if (row.runCount == 0) {
        generate(single, row.inputTokens, request);
    } else {
        // The blocks' own ids say what is shared, so each block is marked in place of the request.
        auto& passages = single.history.emplace_back().passages;
        int left = std::max(row.inputTokens, 1);
        const auto addWords = [&](Text text, int tokens, std::uint32_t start) {
            passages.push_back({std::move(text), m_fit.stableWordsFor(tokens), start});
            single.resizedBy += tokens - passages.back().fillerTokens;
        };
        for (std::uint32_t run = row.firstRun; run < row.firstRun + row.runCount; ++run) {
            const auto [first, count] = m_workload.trace.blockRuns[run];
            for (std::uint32_t offset = 0; offset < count && left >= kMarkerTokens; ++offset) {
                const int tokens = std::min(left, std::max(m_workload.trace.blockTokens, kMarkerTokens));
                addWords(marker(first + offset, 1).text, tokens - kMarkerTokens, (first + offset) * 131);
                left -= tokens;
            }
        }
        addWords({}, left, 0);
        addOpening(single, std::nullopt);
    }
    std::vector<Message> messages = std::move(single.history);
    return requestOf(single, std::move(messages), row.outputTokens);
}

void checkGeneratedRequests(const Scenario& scenario)
{
    const bool isEmbedding = scenario.models.front().endpoint.api == Api::Embeddings;
    for (const int index : scenario.reachableIndexes()) {
        const Model& model = scenario.models[index];
        if ((model.endpoint.api == Api::Embeddings) != isEmbedding)
            throw BadInput({"model", QString::number(index), "api"},
                           Tr::tr("An embedding model and a model that writes cannot stand in for each other."));
        if (!scenario.hasSessions())
            continue;
        if (isEmbedding)
            throw BadInput({"session"}, Tr::tr("An embedding model cannot hold a conversation."));
        if (model.endpoint.api == Api::Completions && scenario.sessions.toolTokens &&
            scenario.prompt.file.isEmpty())
            throw BadInput(
                {"session", "tool_tokens"},
                Tr::tr("%1 speaks the completions API, which has no tools. Set this to false.").arg(model.label));
    }
}

} // namespace bw
