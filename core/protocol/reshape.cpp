#include "core/protocol/reshape.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <map>

namespace bw {
namespace {

QJsonObject parsed(std::string_view json)
{
    return QJsonDocument::fromJson(QByteArray(json.data(), std::ssize(json))).object();
}

std::string spelled(const QJsonObject& json)
{
    return QJsonDocument(json).toJson(QJsonDocument::Compact).toStdString();
}

template <class Change>
void changeItems(QJsonObject& owner, const QString& list, Change change)
{
    QJsonArray items = owner.value(list).toArray();
    for (qsizetype index = 0; index < items.size(); ++index) {
        QJsonObject item = items[index].toObject();
        change(item, index);
        items[index] = item;
    }
    if (!items.isEmpty())
        owner[list] = items;
}

/// The sum of a stream's chunks: pieces of text are joined, and the items of a list are matched by their index.
class Merged {
public:
    void add(const QJsonValue& value, const QString& name = {})
    {
        static const QStringList joined{"content",           "refusal",   "reasoning",
                                        "reasoning_content", "arguments", "transcript"};
        if (value.isObject()) {
            m_value = QJsonObject();
            const QJsonObject members = value.toObject();
            for (auto member = members.begin(); member != members.end(); ++member)
                m_members[member.key() == "delta" ? "message" : member.key()].add(*member, member.key());
        } else if (value.isArray()) {
            m_value = QJsonArray();
            for (const auto& item : value.toArray()) {
                const int next = m_items.empty() ? 0 : m_items.rbegin()->first + 1;
                m_items[item.toObject().value("index").toInt(name == "choices" ? 0 : next)].add(item);
            }
        } else if (value.isString() && joined.contains(name)) {
            m_text += value.toString();
            m_value = "";
        } else if (!value.isNull() && (value != "" || m_value.isNull())) {
            m_value = value;
        }
    }

    [[nodiscard]] QJsonValue sum() const
    {
        QJsonObject members;
        for (const auto& [name, member] : m_members)
            members.insert(name, member.sum());
        QJsonArray items;
        for (const auto& [index, item] : m_items)
            items.append(item.sum());
        if (m_value.isObject())
            return members;
        if (m_value.isArray())
            return items;
        return m_text.isEmpty() ? m_value : m_text;
    }

private:
    QJsonValue m_value;
    QString m_text;
    std::map<QString, Merged> m_members;
    std::map<int, Merged> m_items;
};

} // namespace

std::string asStream(std::string_view completion)
{
    QJsonObject chunk = parsed(completion);
    chunk["object"] = "chat.completion.chunk";
    changeItems(chunk, "choices", [](QJsonObject& choice, qsizetype /*index*/) {
        QJsonObject delta = choice.take("message").toObject();
        changeItems(delta, "tool_calls", [](QJsonObject& call, qsizetype index) { call["index"] = index; });
        choice["delta"] = delta;
    });
    return "data: " + spelled(chunk) + "\n\ndata: [DONE]\n\n";
}

std::string asCompletion(std::string_view events)
{
    constexpr std::string_view kOpening = "data: ";
    constexpr std::string_view kClosing = "\n\n";
    Merged merged;
    while (events.starts_with(kOpening)) {
        const std::size_t end = events.find(kClosing);
        merged.add(parsed(events.substr(kOpening.size(), end - kOpening.size())));
        events.remove_prefix(end + kClosing.size());
    }
    QJsonObject completion = merged.sum().toObject();
    completion["object"] = "chat.completion";
    changeItems(completion, "choices", [](QJsonObject& choice, qsizetype /*index*/) {
        QJsonObject message = choice.value("message").toObject();
        message["role"] = "assistant";
        choice["message"] = message;
    });
    return spelled(completion);
}

} // namespace bw
