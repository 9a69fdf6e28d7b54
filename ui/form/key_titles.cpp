#include "ui/form/key_titles.h"

#include "core/scenario/keys.h"
#include "core/scenario/scenario_file.h"

namespace bw {
namespace {

struct Place {
    KeyPath table; // "*" is any item of a list
    QStringList titles;
    std::vector<KeyInfo> keys;
};

std::vector<Place> places()
{
    const QString model = Tr::tr("Model %1");
    const QString load = Tr::tr("Load");
    const QString mock = Tr::tr("Mock provider");
    const QString price = Tr::tr("Price");
    return {
        {{"model", "*", "price", "tiers", "*"}, {model, Tr::tr("Long-context prices")}, infosOf(keys::priceTier())},
        {{"model", "*", "price", "service_tiers", "*"},
         {model, Tr::tr("Service-tier prices")},
         infosOf(keys::serviceTier())},
        {{"model", "*", "price"}, {model, price}, infosOf(keys::price())},
        {{"model", "*", "policy"}, {model}, infosOf(keys::modelPolicy())},
        {{"model", "*"}, {model}, infosOf(keys::model())},
        {{"model", "*"}, {model}, infosOf(keys::endpoint())},
        {{"provider", "*"}, {"%1"}, infosOf(keys::endpoint())},
        {{"endpoint"}, {Tr::tr("Endpoint")}, infosOf(keys::endpoint())},
        {{"load", "stages", "*"}, {load, Tr::tr("Ramp %1")}, infosOf(keys::stage())},
        {{"load"}, {load}, infosOf(keys::load())},
        {{"prompt"}, {Tr::tr("Prompt")}, infosOf(keys::prompt())},
        {{"session"}, {Tr::tr("Agent sessions")}, infosOf(keys::sessions())},
        {{"policy"}, {Tr::tr("Policy")}, infosOf(keys::policy())},
        {{"mock", "incident", "*"}, {mock, Tr::tr("Incident %1")}, infosOf(keys::incident())},
        {{"mock", "models", "*"}, {mock, "%1"}, infosOf(keys::mock())},
        {{"mock"}, {mock}, infosOf(keys::mock())},
        {{"alert", "*"}, {Tr::tr("Alert %1")}, infosOf(keys::alert())},
        {{}, {}, infosOf(keys::top())},
        {{}, {}, infosOf(keys::monitoring())},
    };
}

bool isWithin(const KeyPath& key, const KeyPath& table)
{
    return key.size() >= table.size() &&
           std::equal(table.begin(), table.end(), key.begin(),
                      [](const QString& wanted, const QString& part) { return wanted == "*" || wanted == part; });
}

/// The titles of the place itself, with items counted from 1.
QStringList titlesOf(const Place& place, const KeyPath& key)
{
    QStringList titles = place.titles;
    const QString item = key.value(place.table.indexOf("*"));
    bool isIndex = false;
    const int index = item.toInt(&isIndex);
    return titles.replaceInStrings("%1", isIndex ? QString::number(index + 1) : item);
}

} // namespace

QList<std::pair<const char*, QString>> policyParts()
{
    return {{"retry", Tr::tr("Retries")},    {"breaker", Tr::tr("Breakers")},        {"limit", Tr::tr("Limits")},
            {"timeout", Tr::tr("Timeouts")}, {"fallback", Tr::tr("Fallback")},       {"hedge", Tr::tr("Hedging")},
            {"dedup", Tr::tr("Dedup")},      {"context", Tr::tr("Context trimming")}};
}

QString titleOf(const KeyPath& key)
{
    for (const Place& place : places()) {
        if (!isWithin(key, place.table))
            continue;
        const KeyPath rest = key.mid(place.table.size());
        const auto info = std::ranges::find_if(place.keys, [&](const KeyInfo& each) {
            return each.kind == KeyKind::Pairs ? isWithin(rest, each.path) : rest == each.path;
        });
        if (info == place.keys.end() && !rest.isEmpty())
            continue;
        QStringList titles = titlesOf(place, key);
        for (const auto& [part, title] : policyParts()) {
            if (rest.size() > 1 && rest.first() == part)
                titles << title;
        }
        if (info != place.keys.end())
            titles << Tr::tr(info->label) << rest.mid(info->path.size()).join('.');
        titles.removeAll({});
        titles.removeDuplicates();
        return titles.join(" › ");
    }
    return {};
}

TextTable withKeyTitles(TextTable table)
{
    table.columns.insert(1, {Tr::tr("In the file"), false});
    for (QStringList& row : table.rows)
        row.prepend(titleOf(parseKey(row.first())));
    return table;
}

} // namespace bw
