#pragma once

#include "core/scenario/key.h"
#include "core/scenario/scenario.h"

/// Each codec reads and writes one kind of value, and says in plain words what is wrong with a bad one.
namespace bw::codec {

template <KeyKind Kind>
struct Codec {
    static constexpr KeyKind kKind = Kind;
    static QStringList choices() { return {}; }
};

struct Flag : Codec<KeyKind::Flag> {
    static bool read(const QJsonValue& value);
    static QJsonValue write(bool flag) { return flag; }
};

struct OptionalFlag : Flag {
    static QJsonValue write(std::optional<bool> flag) { return flag ? QJsonValue(*flag) : QJsonValue::Undefined; }
};

struct Whole : Codec<KeyKind::Number> {
    Whole(qint64 least, qint64 most) : min(least), max(most) {}
    [[nodiscard]] qint64 read(const QJsonValue& value) const;
    static QJsonValue write(qint64 number) { return number; }

    qint64 min;
    qint64 max;
};

struct Real : Codec<KeyKind::Number> {
    Real(double least, double most) : min(least), max(most) {}
    [[nodiscard]] double read(const QJsonValue& value) const;
    static QJsonValue write(double number) { return number; }

    double min;
    double max;
};

struct Span : Codec<KeyKind::Span> {
    explicit Span(Duration least = 0s) : min(least) {}
    [[nodiscard]] Duration read(const QJsonValue& value) const;
    static QJsonValue write(Duration span) { return spellDuration(span); }

    Duration min;
};

/// A duration, or `false` for no limit.
struct TimeLimit : Codec<KeyKind::Span> {
    static Duration read(const QJsonValue& value) { return value == false ? kForever : Span(1ms).read(value); }
    static QJsonValue write(Duration span) { return span >= kForever ? QJsonValue(false) : Span::write(span); }
};

/// A time limit, or "auto" for one that is fitted to each request.
struct AutoTimeLimit : Codec<KeyKind::Span> {
    static std::optional<Duration> read(const QJsonValue& value)
    {
        return value == "auto" ? std::nullopt : std::optional(TimeLimit::read(value));
    }
    static QJsonValue write(std::optional<Duration> span) { return span ? TimeLimit::write(*span) : "auto"; }
};

QString readText(const QJsonValue& value);

template <KeyKind Kind>
struct TextOfKind : Codec<Kind> {
    static QString read(const QJsonValue& value)
    {
        return Kind == KeyKind::LongText ? readText(value) : readText(value).trimmed();
    }
    static QJsonValue write(const QString& text)
    {
        return text.isEmpty() ? QJsonValue::Undefined : QJsonValue(text);
    }
};
using Text = TextOfKind<KeyKind::Text>;
using LongText = TextOfKind<KeyKind::LongText>;
using File = TextOfKind<KeyKind::File>;

qsizetype readChoice(const QJsonValue& value, const QStringList& choices);

template <class Enum>
struct Choice : Codec<KeyKind::Choice> {
    static QStringList choices()
    {
        QStringList all;
        for (const Enum each : allOf<Enum>())
            all << textOf(each);
        return all;
    }
    static Enum read(const QJsonValue& value) { return static_cast<Enum>(readChoice(value, choices())); }
    static QJsonValue write(Enum value) { return textOf(value); }
};

/// For an optional setting that `false` turns off. `Shown` says whether "off" is written out.
template <class Inner, bool Shown = false>
struct OrOff : Codec<Inner::kKind> {
    explicit OrOff(Inner codec) : inner(codec) {}

    [[nodiscard]] auto read(const QJsonValue& value) const
    {
        return value == false ? std::nullopt : std::optional(inner.read(value));
    }
    template <class Value>
    [[nodiscard]] QJsonValue write(const std::optional<Value>& value) const
    {
        if (value)
            return inner.write(*value);
        return Shown ? QJsonValue(false) : QJsonValue(QJsonValue::Undefined);
    }

    Inner inner;
};

struct Size : Codec<KeyKind::Size> {
    static TokenSize read(const QJsonValue& value);
    static QJsonValue write(const TokenSize& size);
};

/// A duration in the forms of a size, kept in milliseconds.
struct Pause : Codec<KeyKind::Size> {
    static TokenSize read(const QJsonValue& value);
    static QJsonValue write(const TokenSize& millis);
};

struct Hedge : Codec<KeyKind::Span> {
    static HedgeDelay read(const QJsonValue& value);
    static QJsonValue write(const HedgeDelay& delay);
};

struct FaultName : Codec<KeyKind::Choice> {
    static QStringList choices();
    static Fault read(const QJsonValue& value);
    static QJsonValue write(const Fault& fault) { return fault.name(); }
};

struct Headers : Codec<KeyKind::Pairs> {
    static QMap<QString, QString> read(const QJsonValue& value);
    static QJsonValue write(const QMap<QString, QString>& headers);
};

/// Which of a server's metrics is its queue, and so on.
struct MetricNames : Headers {
    static QMap<QString, QString> read(const QJsonValue& value);
};

/// A list, or its items in one text with commas between, as a form gives it.
QStringList readList(const QJsonValue& value);
/// A lone item is written without brackets.
QJsonValue writeList(const QStringList& items);

struct Routes : Codec<KeyKind::Pairs> {
    static QMap<QString, RouteLabels> read(const QJsonValue& value);
    static QJsonValue write(const QMap<QString, RouteLabels>& routes);
};

/// Names, each with the environment variable that holds a secret.
struct Variables : Headers {
    static QMap<QString, QString> read(const QJsonValue& value);
};

struct ExtraFields : Codec<KeyKind::Pairs> {
    static QJsonObject read(const QJsonValue& value);
    static QJsonValue write(const QJsonObject& table)
    {
        return table.isEmpty() ? QJsonValue::Undefined : QJsonValue(table);
    }
};

struct Thresholds : Codec<KeyKind::Pairs> {
    static bool isShare(const QString& path)
    {
        return path == "success_rate" || path == "goodput" || path.endsWith("share");
    }
    /// A plain number, or a time or a percentage if the figure is one.
    static double limitOf(const QString& path, const QString& text);
    static std::vector<Threshold> read(const QJsonValue& value);
    static QJsonValue write(const std::vector<Threshold>& thresholds);
};

/// A list of tables that share a key table.
template <class Item>
struct Rows : Codec<KeyKind::Rows> {
    Rows(const KeyTable<Item>& itemKeys, QStringList needed) : keys(&itemKeys), required(std::move(needed)) {}

    [[nodiscard]] std::vector<Item> read(const QJsonValue& value) const
    {
        std::vector<Item> items;
        readRows(value, {}, [&](const QJsonValue& row, const KeyPath& at) {
            readKeys(*keys, row, at, items.emplace_back());
            for (const QString& name : required) {
                if (row[name].isUndefined())
                    throw BadInput(at + KeyPath{name}, Tr::tr("This is required."));
            }
        });
        return items;
    }
    [[nodiscard]] QJsonValue write(const std::vector<Item>& items) const
    {
        QJsonArray rows;
        for (const Item& item : items)
            rows.append(writeKeys(*keys, item));
        return rows.isEmpty() ? QJsonValue::Undefined : QJsonValue(rows);
    }

    const KeyTable<Item>* keys;
    QStringList required;
};

/// A table entry for a member. For an inherited one, name the table's own type.
template <class Derived = void, class Base, class Member, class ValueCodec>
auto key(const char* path, Member Base::* member, const ValueCodec& codec, const char* label, const char* help,
         Prominence prominence = Prominence::Basic)
{
    using Owner = std::conditional_t<std::is_void_v<Derived>, Base, Derived>;
    return Key<Owner>{
        {QString(path).split('.'), ValueCodec::kKind, label, help, prominence, codec.choices()},
        [=](Owner& owner, const QJsonValue& value) { owner.*member = static_cast<Member>(codec.read(value)); },
        [=](const Owner& owner) { return codec.write(owner.*member); }};
}

/// Adds the keys of a member that is itself a group of settings, under `prefix` if there is one.
template <class Owner, class Base, class Part>
void include(KeyTable<Owner>& into, const KeyPath& prefix, Part Base::* part, const KeyTable<Part>& keys)
{
    for (const Key<Part>& inner : keys) {
        KeyInfo info = inner;
        info.path = prefix + info.path;
        into.push_back(
            {info, [part, read = inner.read](Owner& owner, const QJsonValue& value) { read(owner.*part, value); },
             [part, write = inner.write](const Owner& owner) { return write(owner.*part); }});
    }
}

} // namespace bw::codec
