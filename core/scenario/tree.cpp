#include "core/scenario/tree.h"

#include "core/base/failure.h"
#include "core/base/json_text.h"

#include <QLocale>

namespace bw {
namespace {

QJsonValue withValue(const QJsonValue& node, const KeyPath& path, const QJsonValue& value)
{
    if (path.isEmpty())
        return value;
    const QJsonValue existing = valueAt(node, {path.first()});
    if (existing.isUndefined() && value.isUndefined())
        return node;
    const QJsonValue child = withValue(existing, path.mid(1), value);
    if (node.isArray() || (node.isUndefined() && path.first() == "0")) {
        QJsonArray array = node.toArray();
        if (existing.isUndefined())
            array.append(child);
        else if (child.isUndefined())
            array.removeAt(path.first().toInt());
        else
            array[path.first().toInt()] = child;
        return array;
    }
    QJsonObject table = node.toObject();
    table.insert(path.first(), child);
    return table;
}

} // namespace

QJsonValue valueAt(const QJsonValue& tree, const KeyPath& path)
{
    QJsonValue node = tree;
    for (const QString& part : path) {
        bool isIndex = false;
        const int index = part.toInt(&isIndex);
        node = node.isArray() && isIndex ? node.toArray().at(index) : node.toObject().value(part);
    }
    return node;
}

void setValueAt(QJsonObject& tree, const KeyPath& path, const QJsonValue& value)
{
    tree = withValue(tree, path, value).toObject();
}

QJsonObject overlaid(QJsonObject base, const QJsonObject& over)
{
    for (auto entry = over.begin(); entry != over.end(); ++entry) {
        const QJsonValue under = base.value(entry.key());
        const bool bothTables = under.isObject() && entry->isObject();
        base.insert(entry.key(), bothTables ? overlaid(under.toObject(), entry->toObject()) : QJsonValue(*entry));
    }
    return base;
}

QMap<QString, QJsonValue> flattened(const QJsonObject& tree)
{
    QMap<QString, QJsonValue> leaves;
    for (auto entry = tree.begin(); entry != tree.end(); ++entry) {
        if (!entry->isObject()) {
            leaves.insert(entry.key(), *entry);
            continue;
        }
        const auto inner = flattened(entry->toObject());
        for (const auto& [path, value] : inner.asKeyValueRange())
            leaves.insert(entry.key() + '.' + path, value);
    }
    return leaves;
}

QString spellValue(const QJsonValue& value)
{
    QStringList parts;
    switch (value.type()) {
    case QJsonValue::Bool:
        return value.toBool() ? "true" : "false";
    case QJsonValue::Double:
        if (const qint64 whole = value.toInteger(); whole != 0 || value.toDouble() == 0)
            return QString::number(whole);
        return QString::number(value.toDouble(), 'g', QLocale::FloatingPointShortest);
    case QJsonValue::Array:
        for (const auto& item : value.toArray())
            parts << spellValue(item);
        return '[' + parts.join(", ") + ']';
    case QJsonValue::Object:
        for (const QString& key : value.toObject().keys())
            parts << spellKeyPart(key) + " = " + spellValue(value[key]);
        return parts.isEmpty() ? "{}" : "{ " + parts.join(", ") + " }";
    default:
        return QString::fromStdString(jsonString(value.toString().toStdString()));
    }
}

} // namespace bw
