#include "core/scenario/codecs.h"

#include "core/scenario/reader.h"

#include <QJsonArray>
#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace bw::codec {
namespace {

constexpr int kMostTokens = 10'000'000;

QString plain(double number)
{
    return QString::number(number, 'f', QLocale::FloatingPointShortest);
}

void refuseQuotedNumber(const QJsonValue& value)
{
    bool isNumber = false;
    value.toString().toDouble(&isNumber);
    if (isNumber)
        throw BadInput(Tr::tr("Write the number plainly, without quotes."));
}

QJsonObject readTable(const QJsonValue& value)
{
    if (!value.isObject())
        throw BadInput(Tr::tr("Expected a table of settings, written under a [heading] or in { braces }."));
    return value.toObject();
}

} // namespace

bool Flag::read(const QJsonValue& value)
{
    if (!value.isBool())
        throw BadInput(Tr::tr("Expected true or false, without quotes."));
    return value.toBool();
}

qint64 Whole::read(const QJsonValue& value) const
{
    refuseQuotedNumber(value);
    const qint64 number = value.toInteger(min - 1);
    if (number < min || number > max)
        throw BadInput(Tr::tr("Expected a whole number from %1 to %2.").arg(min).arg(max));
    return number;
}

double Real::read(const QJsonValue& value) const
{
    refuseQuotedNumber(value);
    if (!value.isDouble() || value.toDouble() < min || value.toDouble() > max)
        throw BadInput(Tr::tr("Expected a number from %1 to %2.").arg(plain(min), plain(max)));
    return value.toDouble();
}

Duration Span::read(const QJsonValue& value) const
{
    constexpr Duration kLongest = 24h * 365;
    const auto span = parseDuration(value.toString());
    if (!span)
        throw BadInput(Tr::tr("Expected a duration with its unit, such as \"250ms\", \"1.5s\" or \"2m\"."));
    if (*span < min || *span > kLongest)
        throw BadInput(Tr::tr("Expected a duration from %1 to a year.").arg(spellDuration(min)));
    return *span;
}

QString readText(const QJsonValue& value)
{
    if (!value.isString())
        throw BadInput(Tr::tr("Expected text in quotes."));
    return value.toString();
}

qsizetype readChoice(const QJsonValue& value, const QStringList& choices)
{
    const QString given = value.toString().trimmed().toLower();
    const qsizetype index = choices.indexOf(given);
    if (index < 0)
        throw BadInput(Tr::tr("Expected one of: %1.").arg(choices.join(", ")) + suggestion(given, choices));
    return index;
}

TokenSize Size::read(const QJsonValue& value)
{
    static const QRegularExpression range(R"(^\s*(\d{1,9})\s*(?:\.\.|-|–)\s*(\d{1,9})\s*$)");
    static const KeyTable<TokenSize> keys{
        key("min", &TokenSize::min, Whole(1, kMostTokens), "", ""),
        key("max", &TokenSize::max, Whole(1, kMostTokens), "", ""),
        key("mean", &TokenSize::mean, OrOff(Real(1, kMostTokens)), "", ""),
        key("stddev", &TokenSize::deviation, Real(0, kMostTokens), "", ""),
    };
    if (value.isDouble()) {
        const auto fixed = static_cast<int>(Whole(1, kMostTokens).read(value));
        return {fixed, fixed};
    }
    refuseQuotedNumber(value);
    QJsonValue table = value;
    if (const auto match = range.match(value.toString()); match.hasMatch())
        table = QJsonObject{{"min", match.captured(1).toInt()}, {"max", match.captured(2).toInt()}};
    TokenSize size{1, 0};
    if (table.isObject())
        readKeys(keys, table, {}, size);
    if (size.mean && size.max == 0)
        size.max = static_cast<int>(std::min<double>(std::ceil(*size.mean + 10 * size.deviation), kMostTokens));
    if (size.max < size.min || (size.deviation > 0 && !size.mean))
        throw BadInput(Tr::tr("Expected a number, a range such as \"100..500\", or { mean = 200, stddev = 50 }."));
    return size;
}

QJsonValue Size::write(const TokenSize& size)
{
    if (size.mean)
        return QJsonObject{{"mean", *size.mean}, {"stddev", size.deviation}, {"min", size.min}, {"max", size.max}};
    return size.min == size.max ? QJsonValue(size.min) : QJsonValue(QString("%1..%2").arg(size.min).arg(size.max));
}

TokenSize Pause::read(const QJsonValue& value)
{
    const auto millis = [](const QJsonValue& text) {
        const Duration span = Span().read(text);
        if (span > 1h)
            throw BadInput(Tr::tr("Expected a pause of at most an hour."));
        return static_cast<int>(span / 1ms);
    };
    if (value.isObject()) {
        QJsonObject table;
        for (const QString& key : value.toObject().keys())
            readingAt({key}, [&] { table[key] = std::max(millis(value[key]), key == "stddev" ? 0 : 1); });
        return Size::read(table);
    }
    const QStringList ends = value.toString().split("..");
    const TokenSize range{millis(ends.first().trimmed()), millis(ends.last().trimmed())};
    if (ends.size() > 2 || range.max < range.min)
        throw BadInput(
            Tr::tr(R"(Expected a duration, a range such as "1s..5s", or { mean = "2s", stddev = "1s" }.)"));
    return range;
}

QJsonValue Pause::write(const TokenSize& millis)
{
    const auto text = [](double count) { return spellDuration(std::llround(count) * 1ms); };
    if (millis.mean)
        return QJsonObject{{"mean", text(*millis.mean)},
                           {"stddev", text(millis.deviation)},
                           {"min", text(millis.min)},
                           {"max", text(std::min<double>(millis.max, toMillis(1h)))}};
    return millis.min == millis.max ? text(millis.min) : text(millis.min) + ".." + text(millis.max);
}

HedgeDelay Hedge::read(const QJsonValue& value)
{
    const QString text = value.toString();
    if (const double percent = text.mid(1).toDouble(); text.startsWith('p') && percent >= 50 && percent < 100)
        return {.percentile = percent};
    if (const auto span = parseDuration(text))
        return {.fixed = *span, .percentile = {}};
    throw BadInput(Tr::tr("Expected a duration such as \"2s\", or a percentile from \"p50\" to \"p99.9\"."));
}

QJsonValue Hedge::write(const HedgeDelay& delay)
{
    return delay.percentile ? 'p' + plain(*delay.percentile) : spellDuration(delay.fixed);
}

QStringList FaultName::choices()
{
    return QStringList{"503", "500", "429", "401"} + Choice<FaultKind>::choices().mid(1);
}

Fault FaultName::read(const QJsonValue& value)
{
    const int status = value.isString() ? value.toString().toInt() : value.toInt();
    if (status >= 300 && status <= 599)
        return {FaultKind::Status, status};
    const QStringList kinds = Choice<FaultKind>::choices().mid(1);
    if (!kinds.contains(value.toString())) {
        throw BadInput(Tr::tr("Expected a status from 300 to 599, or one of: %1.").arg(kinds.join(", ")) +
                       suggestion(value.toString(), kinds));
    }
    return {Choice<FaultKind>::read(value)};
}

QMap<QString, QString> Headers::read(const QJsonValue& value)
{
    static const QRegularExpression token(QRegularExpression::anchoredPattern(R"([\w!#$%&'*+.^`|~-]+)"));
    static const QStringList ours{"host",   "content-length", "content-type",    "transfer-encoding",
                                  "expect", "upgrade",        "accept-encoding", "idempotency-key"};
    QMap<QString, QString> headers;
    for (const QString& name : readTable(value).keys()) {
        if (!token.match(name).hasMatch() || ours.contains(name.toLower()))
            throw BadInput({name}, Tr::tr("A header cannot have this name, or Breakwater must set it itself."));
        readingAt({name}, [&] { headers.insert(name, Text::read(value[name])); });
    }
    return headers;
}

QJsonValue Headers::write(const QMap<QString, QString>& headers)
{
    QJsonObject table;
    for (auto header = headers.begin(); header != headers.end(); ++header)
        table.insert(header.key(), header.value());
    return ExtraFields::write(table);
}

QMap<QString, QString> MetricNames::read(const QJsonValue& value)
{
    static const QRegularExpression metricName(R"(^[A-Za-z_:][\w:]*$)");
    QMap<QString, QString> names;
    for (const QString& gauge : readTable(value).keys()) {
        readingAt({gauge}, [&] {
            const QString name = Text::read(value[gauge]);
            if (!name.contains(metricName))
                throw BadInput(Tr::tr("Expected the name of a metric, without labels."));
            names.insert(textOf(Choice<ServerMetric>::read(gauge)), name);
        });
    }
    return names;
}

QJsonObject ExtraFields::read(const QJsonValue& value)
{
    // The forecast, the limiter and the spend cap all rest on these.
    for (const char* ours : {"model", "messages", "input", "stream", "stream_options", "max_tokens", "n_predict",
                             "max_completion_tokens", "max_output_tokens", "n"}) {
        if (readTable(value).contains(ours))
            throw BadInput({ours},
                           Tr::tr("Breakwater sets this field itself, from the model and prompt settings."));
    }
    return value.toObject();
}

double Thresholds::limitOf(const QString& path, const QString& text)
{
    const bool isInMillis = path.contains("_ms");
    const bool isTime = isInMillis || (path.endsWith("_s") && !path.endsWith("per_s"));
    const bool isPercent = isShare(path) && text.endsWith('%');
    bool isNumber = false;
    // An exponent keeps 99.9% exactly 0.999.
    const double number = (isPercent ? text.chopped(1).trimmed() + "e-2" : text).toDouble(&isNumber);
    if (isNumber && std::isfinite(number))
        return number;
    if (const auto span = isTime ? parseDuration(text) : std::nullopt)
        return isInMillis ? toMillis(*span) : toSeconds(*span);
    const char* example = isTime ? "< 5s" : isShare(path) ? ">= 99%" : "< 10";
    throw BadInput({path}, Tr::tr("Expected a comparison and a limit, such as \"%1\".").arg(example));
}

std::vector<Threshold> Thresholds::read(const QJsonValue& value)
{
    static const QRegularExpression rule(R"(^\s*(<=|>=|==|!=|<|>)\s*(\S.*?)\s*$)");
    static const QRegularExpression relative(R"(^([+-]\d{1,6}(\.\d+)?)\s*%$)");
    std::vector<Threshold> thresholds;
    const auto rules = flattened(readTable(value));
    for (auto entry = rules.begin(); entry != rules.end(); ++entry) {
        const auto match = rule.match(entry->toString());
        const auto change = relative.match(match.captured(2));
        const double limit =
            change.hasMatch() ? (change.captured(1) + "e-2").toDouble() : limitOf(entry.key(), match.captured(2));
        const Comparison comparison = Choice<Comparison>::read(match.captured(1));
        if (change.hasMatch() && isOneOf(comparison, Comparison::Equal, Comparison::Unequal))
            throw BadInput({entry.key()},
                           Tr::tr("Two runs are never exactly alike. Write a bound, such as \"<= +10%\"."));
        thresholds.push_back({entry.key(), comparison, limit, change.hasMatch()});
    }
    return thresholds;
}

QJsonValue Thresholds::write(const std::vector<Threshold>& thresholds)
{
    QJsonObject table;
    for (const Threshold& threshold : thresholds)
        table.insert(threshold.path, threshold.rule());
    return ExtraFields::write(table);
}

QStringList readList(const QJsonValue& value)
{
    constexpr qsizetype kMostItems = 1000;
    static const QRegularExpression separator(R"([\[\]",\s]+)");
    QStringList items;
    if (!value.isArray())
        items = readText(value).split(separator, Qt::SkipEmptyParts);
    for (const auto& item : value.toArray())
        items << readText(item).trimmed();
    if (items.size() > kMostItems)
        throw BadInput(Tr::tr("The list can have at most %1 items.").arg(kMostItems));
    if (items.contains("") || QStringList(items).removeDuplicates() > 0)
        throw BadInput(Tr::tr("An item of the list is empty, or is given twice."));
    return items;
}

QJsonValue writeList(const QStringList& items)
{
    if (items.size() > 1)
        return QJsonArray::fromStringList(items);
    return Text::write(items.value(0));
}

namespace {

RouteLabels readRoute(const QJsonValue& value)
{
    const auto listOf = [](const QJsonValue& item) { return item.isArray() ? item.toArray() : QJsonArray{item}; };
    RouteLabels ranks;
    for (const auto& entry : listOf(value)) {
        QStringList& rank = ranks.emplace_back();
        for (const auto& label : listOf(entry))
            rank << (label.isString() ? label.toString() : QString());
    }
    const auto isBad = [](const QStringList& rank) { return rank.isEmpty() || rank.contains(""); };
    if (ranks.isEmpty() || std::ranges::any_of(ranks, isBad))
        throw BadInput(Tr::tr("Expected a list of models' labels, such as [[\"a\", \"b\"], \"c\"]. A route's name "
                              "needs quotes if it has a dot."));
    return ranks;
}

} // namespace

QMap<QString, RouteLabels> Routes::read(const QJsonValue& value)
{
    constexpr qsizetype kMostRoutes = 1000;
    if (!value.isObject() || value.toObject().size() > kMostRoutes)
        throw BadInput(Tr::tr("Expected a table of at most %1 routes.").arg(kMostRoutes));
    QMap<QString, RouteLabels> routes;
    for (const QString& name : value.toObject().keys())
        readingAt({name}, [&] { routes[name] = readRoute(value[name]); });
    return routes;
}

QJsonValue Routes::write(const QMap<QString, RouteLabels>& routes)
{
    QJsonObject table;
    for (const auto& [name, ranks] : routes.asKeyValueRange()) {
        QJsonArray entries;
        for (const QStringList& rank : ranks)
            entries.append(writeList(rank));
        table[name] = entries;
    }
    return ExtraFields::write(table);
}

QMap<QString, QString> Variables::read(const QJsonValue& value)
{
    if (!value.isObject())
        throw BadInput(Tr::tr("Expected a table, such as { search = \"SEARCH_TOKEN\" }."));
    QMap<QString, QString> variables;
    for (const QString& name : value.toObject().keys()) {
        variables[name] = value[name].toString().trimmed();
        if (variables[name].isEmpty() || !isVariableName(variables[name]))
            throw BadInput({name}, Tr::tr("Expected the name of an environment variable, not the key itself."));
    }
    return variables;
}

} // namespace bw::codec
