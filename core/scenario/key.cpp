#include "core/scenario/key.h"

#include "core/scenario/keys.h"

namespace bw {
namespace {

/// For a key that is spelled right but stands under the wrong heading.
QString otherTableWith(const QString& name)
{
    QStringList paths;
    const auto lookIn = [&](const KeyPath& table, const auto& keys) {
        for (const auto& key : keys) {
            if (key.path.last() == name)
                paths << (table + key.path).join('.');
        }
    };
    lookIn({"endpoint"}, keys::endpoint());
    lookIn({"load"}, keys::load());
    lookIn({"prompt"}, keys::prompt());
    lookIn({"policy"}, keys::policy());
    lookIn({}, keys::monitoring());
    return paths.size() == 1 ? suggestion(name, paths) : QString();
}

} // namespace

void refuseUnknownKeys(const QJsonValue& table, const KeyPath& at, const std::vector<KeyPath>& known)
{
    if (!table.isObject())
        throw BadInput(at, Tr::tr("Expected a table of settings, written under a [heading] or in { braces }."));
    for (const QString& name : table.toObject().keys()) {
        QStringList candidates;
        std::vector<KeyPath> below;
        bool isKey = false;
        for (const KeyPath& path : known) {
            candidates << path.first() << path.join('.');
            isKey = isKey || path == KeyPath{name};
            if (path.first() == name)
                below.push_back(path.mid(1));
        }
        if (below.empty()) {
            const QString near = suggestion(name, candidates);
            throw BadInput(at + KeyPath{name},
                           Tr::tr("Unknown key.") + (near.isEmpty() ? otherTableWith(name) : near));
        }
        if (!isKey)
            refuseUnknownKeys(table[name], at + KeyPath{name}, below);
    }
}

void readRows(const QJsonValue& rows, const KeyPath& at,
              const std::function<void(const QJsonValue&, const KeyPath&)>& readItem)
{
    if (!rows.isArray() && !rows.isUndefined())
        throw BadInput(at, Tr::tr("Expected a list of tables, each under a [[heading]] with double brackets."));
    int index = 0;
    for (const auto& item : rows.toArray())
        readItem(item, at + KeyPath{QString::number(index++)});
}

} // namespace bw
