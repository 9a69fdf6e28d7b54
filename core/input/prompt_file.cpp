#include "core/input/prompt_file.h"

#include "core/base/failure.h"
#include "core/input/record_files.h"
#include "core/protocol/json.h"

#include <QFileInfo>

namespace bw {
namespace {

constexpr qint64 kLargestFile = qint64{2} << 30;
/// The likeliest first.
constexpr std::array<std::string_view, 10> kPromptHeadings{"prompt", "prompts", "instruction", "question", "text",
                                                           "input",  "content", "提示词",      "问题",     "内容"};
constexpr std::array<std::string_view, 2> kSystemHeadings{"system", "systemprompt"};
/// What an instruction is about, in Alpaca's layout and Dolly's.
constexpr std::array<std::string_view, 2> kMaterialHeadings{"input", "context"};
constexpr std::array<std::string_view, 24> kRequestHeadings{"tools",
                                                            "toolchoice",
                                                            "toolcalls",
                                                            "functions",
                                                            "functioncall",
                                                            "responseformat",
                                                            "maxtokens",
                                                            "maxcompletiontokens",
                                                            "maxoutputtokens",
                                                            "outputtokens",
                                                            "outputlength",
                                                            "temperature",
                                                            "topp",
                                                            "stop",
                                                            "reasoningeffort",
                                                            "extrabody",
                                                            "image",
                                                            "images",
                                                            "imageurl",
                                                            "audio",
                                                            "video",
                                                            "context",
                                                            "instruction",
                                                            "history"};

void noteUnsent(std::string_view heading, QStringList& unsent)
{
    if (std::ranges::count(kRequestHeadings, plainHeading(heading)) > 0 &&
        !unsent.contains(QString::fromUtf8(heading)))
        unsent << QString::fromUtf8(heading);
}

Said said(Role role, std::string_view text)
{
    return {role, std::string(text)};
}

using Script = std::vector<Said>;

bool isBlank(std::string_view text)
{
    return text.find_first_not_of(" \t\r\n") == std::string_view::npos;
}

Json member(const Json& record, std::string_view plainName)
{
    Json found = record[plainName];
    if (!found)
        record.forEachMember([&](std::string_view key, const Json& value) {
            const bool isPlain =
                std::ranges::all_of(key, [](char letter) { return letter >= 'a' && letter <= 'z'; });
            found = !isPlain && plainHeading(key) == plainName ? value : found;
        });
    return found;
}

/// The prompt of a flat record, whose fields `textOf` gives by their plain headings. Empty if it has none.
Script promptOf(const std::function<std::string_view(std::string_view)>& textOf,
                std::vector<std::string_view>& used)
{
    const auto firstOf = [&](std::span<const std::string_view> headings) {
        const auto found =
            std::ranges::find_if(headings, [&](std::string_view heading) { return !isBlank(textOf(heading)); });
        return found == headings.end() ? std::string_view() : textOf(used.emplace_back(*found));
    };
    std::string text(firstOf(kPromptHeadings));
    if (text.empty())
        return {};
    if (const std::string_view material = used.back() == "instruction" ? firstOf(kMaterialHeadings) : "";
        !material.empty())
        text.append("\n\n").append(material);
    Script messages;
    if (const std::string_view system = firstOf(kSystemHeadings); !system.empty())
        messages.push_back(said(Role::System, system));
    messages.push_back(said(Role::User, text));
    return messages;
}

Said messageIn(const Json& item)
{
    static const QMap<QString, Role> roles{
        {"system", Role::System},       {"developer", Role::System}, {"user", Role::User},
        {"human", Role::User},          {"gpt", Role::Assistant},    {"chatgpt", Role::Assistant},
        {"assistant", Role::Assistant}, {"bard", Role::Assistant},   {"bing", Role::Assistant}};
    if (item.isString())
        return said(Role::User, item.text());
    const QString speaker = QString::fromUtf8(member(item, member(item, "from") ? "from" : "role").text());
    const auto role = roles.constFind(speaker.trimmed().toLower());
    if (role == roles.cend())
        throw BadInput(
            Tr::tr("A message's role is \"%1\". Expected system, user or assistant.").arg(speaker.left(40)));
    const Json content = member(item, member(item, "value") ? "value" : "content");
    std::string text(content.text());
    bool isText = content.isString() || content.isArray();
    content.forEachItem([&](const Json& part) {
        isText = isText && part["text"].isString();
        text += part["text"].text();
    });
    if (!isText)
        throw BadInput(Tr::tr("A message's content is not text."));
    return said(*role, text);
}

/// One request with its history. A last assistant message is the sample answer, not part of the prompt.
Script requestOf(Script messages)
{
    while (!messages.empty() && messages.back().role == Role::Assistant)
        messages.pop_back();
    if (messages.empty())
        throw BadInput(Tr::tr("There is no prompt here."));
    return messages;
}

/// The model's real answers take the place of the recorded ones.
Script turnsOf(Script messages)
{
    std::erase_if(messages,
                  [](const Said& message) { return message.role == Role::Assistant || isBlank(message.text); });
    while (!messages.empty() && messages.back().role != Role::User)
        messages.pop_back();
    for (std::size_t index = 1; index < messages.size(); ++index)
        messages[index].beginsTurn = messages[index - 1].role == Role::User;
    return messages;
}

class JsonPrompts {
public:
    JsonPrompts(TextFile& file, const BodyUse& use, PromptFile& into)
        : m_file(file), m_into(into), m_bodies(use, into.prompts)
    {
    }

    void read()
    {
        forEachJsonRecord(m_file, [&](const Json& record, RecordPlace place) {
            const bool isMessage = place.list > 0 && (record["role"].isString() || record["from"].isString());
            if (!isMessage || place.list != m_listPlace.list)
                endList();
            atLine(place.line, [&] {
                if (isMessage) {
                    m_listPlace = m_list.empty() ? place : m_listPlace;
                    m_list.push_back(readMessage(record));
                } else if (!m_bodies.take(record, place.text)) {
                    // Public sets hold conversations in which the user never speaks.
                    if (const Script script = conversationIn(record); !script.empty())
                        m_into.prompts.add(script);
                }
            });
        });
        endList();
        m_into.untranslatedFields = m_bodies.untranslatedFields;
        m_into.bodies = m_bodies.bodies;
        m_into.bodiesWithoutLimit = m_bodies.withoutLimit;
        m_into.streamsWithoutUsage = m_bodies.streamsWithoutUsage;
    }

private:
    void atLine(std::int64_t line, const std::function<void()>& read) const
    {
        try {
            read();
        } catch (const BadInput& error) {
            m_file.refuse(line, error.problem());
        }
    }

    /// A top-level list of messages is one request.
    void endList()
    {
        if (!m_list.empty())
            atLine(m_listPlace.line, [&] { m_into.prompts.add(requestOf(std::exchange(m_list, {}))); });
    }

    void noteUnsentIn(const Json& record, const std::vector<std::string_view>& used)
    {
        record.forEachMember([&](std::string_view key, const Json& value) {
            const bool isEmpty =
                !value || (value.isString() && isBlank(value.text())) || (value.isArray() && !value.first());
            if (!isEmpty && key != "role" && key != "content" && std::ranges::count(used, plainHeading(key)) == 0)
                noteUnsent(key, m_into.unsentFields);
        });
    }

    Said readMessage(const Json& item)
    {
        if (item["tool_calls"] || item["function_call"])
            noteUnsentIn(item, {});
        return messageIn(item);
    }

    Script messagesIn(const Json& record, const Json& list)
    {
        Script messages;
        for (const std::string_view heading : kSystemHeadings) {
            if (const std::string_view system = member(record, heading).text(); !isBlank(system))
                messages.push_back(said(Role::System, system));
        }
        list.forEachItem([&](const Json& item) { messages.push_back(readMessage(item)); });
        noteUnsentIn(record, {});
        return messages;
    }

    Script conversationIn(const Json& record)
    {
        if (record.isString() && !isBlank(record.text()))
            return {said(Role::User, record.text())};
        for (const Json& list : {record, member(record, "messages"), record["prompt"], record["input"]}) {
            if (list.isArray())
                return requestOf(messagesIn(record, list));
        }
        for (const std::string_view heading : {"turns", "conversations"}) {
            if (const Json list = member(record, heading); list.isArray())
                return turnsOf(messagesIn(record, list));
        }
        std::vector<std::string_view> used;
        Script messages = promptOf([&](std::string_view heading) { return member(record, heading).text(); }, used);
        if (messages.empty())
            throw BadInput(Tr::tr(
                "There is no prompt here. Expected a field named prompt, messages, turns or conversations."));
        // Alpaca's history is a list of questions with their answers.
        record["history"].forEachItem([&](const Json& exchange) {
            Role role = Role::User;
            exchange.forEachItem([&](const Json& text) {
                messages.insert(messages.end() - 1, said(std::exchange(role, Role::Assistant), text.text()));
            });
            if (exchange.isObject())
                messages.insert(messages.end() - 1, readMessage(exchange));
            if (!exchange.isString())
                used.emplace_back("history");
        });
        noteUnsentIn(record, used);
        return messages;
    }

    TextFile& m_file;
    PromptFile& m_into;
    BodyCollector m_bodies;
    Script m_list;
    RecordPlace m_listPlace;
};

void readCsv(TextFile& file, const QString& encoding, PromptFile& into)
{
    const auto findColumn = [](const std::vector<std::string>& headings) {
        return std::ranges::find_first_of(kPromptHeadings, headings) != kPromptHeadings.end();
    };
    // A title such as "Prompts" above the table would pass for a header of one column.
    auto layout = findCsvHeader(file.path(), encoding, [&](const auto& headings) {
        return std::ranges::count_if(headings, std::not_fn(&std::string::empty)) > 1 && findColumn(headings) &&
               std::ranges::all_of(headings, [](const std::string& heading) { return heading.size() <= 24; });
    });
    if (!layout)
        layout = findCsvHeader(file.path(), encoding, findColumn);
    if (!layout)
        file.refuse(1, Tr::tr("No column of prompts was found. Head it \"prompt\"."));
    const std::vector<std::string>& headings = layout->headings;
    const std::string_view promptHeading = *std::ranges::find_first_of(kPromptHeadings, headings);
    const std::size_t width = headings.size();
    if (width == 1)
        layout->separator = '\x1f'; // with one column, a comma is part of the prompt
    forEachCsvRow(file, *layout, [&](std::span<const std::string> row, std::int64_t line) {
        if (row.size() > width && !std::ranges::all_of(row.subspan(width), &std::string::empty))
            file.refuse(line, Tr::tr("This row has %1 cells, but the header has %2.").arg(row.size()).arg(width));
        const auto textOf = [&](std::string_view heading) {
            const std::size_t column = std::ranges::find(headings, heading) - headings.begin();
            return column < std::min(width, row.size()) ? std::string_view(row[column]) : std::string_view();
        };
        if (isBlank(textOf(promptHeading)))
            file.refuse(line, Tr::tr("There is no prompt here."));
        std::vector<std::string_view> used;
        into.prompts.add(promptOf(textOf, used));
        for (const std::string_view heading : kRequestHeadings) {
            if (!isBlank(textOf(heading)) && std::ranges::count(used, heading) == 0)
                noteUnsent(heading, into.unsentFields);
        }
    });
}

} // namespace

PromptFile readPromptFile(const QString& path, const QString& encoding, const BodyUse& use)
{
    refusePipe(path);
    TextFile file(path, encoding);
    const QFileInfo info(path);
    if (info.size() > kLargestFile)
        throw BadInput(Tr::tr("%1 is larger than the limit of %2 MB.").arg(path).arg(kLargestFile >> 20));
    PromptFile read;
    PromptList& all = read.prompts;
    all.reserve(info.size());
    if (const QString suffix = info.suffix().toLower(); suffix == "csv" || suffix == "tsv") {
        readCsv(file, encoding, read);
    } else if (looksLikeJson(path, encoding)) {
        JsonPrompts(file, use, read).read();
    } else {
        file.forEachLine([&](std::string_view line, std::int64_t /*number*/) {
            if (!isBlank(line))
                all.add(std::array{
                    Said{Role::User, QByteArray(line.data(), std::ssize(line)).trimmed().toStdString()}});
        });
    }
    if (all.empty())
        throw BadInput(Tr::tr("%1 has no prompts.").arg(path));
    return read;
}

} // namespace bw
