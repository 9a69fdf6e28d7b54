#include "core/protocol/error_table.h"

#include <QFile>

#include <toml++/toml.h>

#include <algorithm>
#include <map>

namespace bw {
namespace {

struct Row {
    KnownError meaning;
    std::vector<int> statuses; // empty for any
    std::vector<std::string> codes;
    std::vector<std::string> phrases;
};

struct Table {
    std::vector<Row> rows;
    std::map<std::string, FinishKind> finishKinds;
};

template <class Value>
std::vector<Value> listOf(toml::node_view<const toml::node> node)
{
    std::vector<Value> values;
    if (const toml::array* items = node.as_array()) {
        for (const toml::node& item : *items)
            values.push_back(item.value<Value>().value());
    }
    return values;
}

Table readTable()
{
    QFile file(":/provider_errors.toml");
    const toml::table root = toml::parse(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "");
    Table table;
    for (const toml::node& node : *root.at("error").as_array()) {
        const toml::table& row = *node.as_table();
        table.rows.push_back({{enumNamed<ErrorClass>(row["class"].value_or("?")).value(),
                               enumNamed<RefusedField>(row["field"].value_or("")).value()},
                              listOf<int>(row["status"]),
                              listOf<std::string>(row["codes"]),
                              listOf<std::string>(row["says"])});
    }
    for (const FinishKind kind : allOf<FinishKind>()) {
        for (const std::string& reason : listOf<std::string>(root["finish_reasons"][nameOf(kind)]))
            table.finishKinds.emplace(reason, kind);
    }
    return table;
}

const Table& table()
{
    static const Table read = readTable();
    return read;
}

std::string lowerCase(std::string_view text)
{
    return QByteArray(text.data(), std::ssize(text)).toLower().toStdString();
}

} // namespace

std::optional<KnownError> lookUpError(const ErrorReport& report)
{
    const std::string message = lowerCase(report.message);
    std::vector<std::string> codes;
    std::ranges::transform(report.codes, std::back_inserter(codes), lowerCase);
    const auto isSaid = [&](const std::string& phrase) { return message.find(phrase) != std::string::npos; };
    for (const Row& row : table().rows) {
        if (!row.statuses.empty() && std::ranges::count(row.statuses, report.status) == 0)
            continue;
        if (std::ranges::find_first_of(row.codes, codes) != row.codes.end() ||
            std::ranges::any_of(row.phrases, isSaid))
            return row.meaning;
    }
    return std::nullopt;
}

FinishKind finishKindOf(std::string_view reason)
{
    // Nearly every answer ends with one of these.
    if (reason == "stop" || reason.empty())
        return FinishKind::Complete;
    if (reason == "length")
        return FinishKind::Truncated;
    const auto found = table().finishKinds.find(lowerCase(reason.substr(0, reason.find(':'))));
    return found == table().finishKinds.end() ? FinishKind::Complete : found->second;
}

} // namespace bw
