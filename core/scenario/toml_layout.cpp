#include "core/scenario/toml_layout.h"

#include "core/base/failure.h"

#include <QRegularExpression>

#include <toml++/toml.h>

#include <cmath>

namespace bw {
namespace {

constexpr qsizetype kDeepest = 32;

class LayoutBuilder {
public:
    explicit LayoutBuilder(const QString& text) : m_text(text)
    {
        for (qsizetype at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1))
            m_lineStarts.push_back(at + 1);
    }

    TomlLayout build(const toml::table& root)
    {
        m_layout.sections.push_back({{}, 0});
        m_layout.tree = convert(root, {}, false).toObject();
        std::ranges::stable_sort(m_layout.values, {}, &TomlLayout::Value::begin);
        std::ranges::stable_sort(m_layout.sections, {},
                                 [](const auto& section) { return std::pair(section.begin, section.path.size()); });
        // A header also makes the tables above it, which have no text of their own.
        std::vector<TomlLayout::Section> headers;
        for (const auto& section : m_layout.sections) {
            if (headers.size() > 1 && headers.back().begin == section.begin)
                headers.pop_back();
            headers.push_back(section);
        }
        m_layout.sections = std::move(headers);
        return std::move(m_layout);
    }

private:
    /// The parser counts columns in code points.
    qsizetype offsetOf(const toml::source_position& position)
    {
        if (position.line < 1 || position.line > m_lineStarts.size())
            return m_text.size();
        if (position.line != m_last.line || position.column < m_last.column) {
            m_last = {position.line, 1};
            m_lastOffset = m_lineStarts[position.line - 1];
        }
        for (; m_last.column < position.column && m_lastOffset < m_text.size(); ++m_last.column)
            m_lastOffset += m_text[m_lastOffset].isHighSurrogate() ? 2 : 1;
        return m_lastOffset;
    }

    QJsonValue convert(const toml::node& node, const KeyPath& path, bool nested)
    {
        if (path.size() > kDeepest)
            throw BadInput(path.first(1), Tr::tr("Nested more than %1 levels deep.").arg(kDeepest));
        const qsizetype begin = offsetOf(node.source().begin);
        const QChar opening = begin < m_text.size() ? m_text[begin] : QChar();
        const bool isBlockTable = node.is_table() && opening != '{';
        const bool isBlockArray = node.is_array_of_tables() && !node.as_array()->front().as_table()->is_inline();
        const bool isValue = !path.isEmpty() && !isBlockTable && !isBlockArray;
        if (isValue)
            m_layout.values.push_back({path, begin, offsetOf(node.source().end), nested});
        else if (isBlockTable && !path.isEmpty() && opening == '[')
            m_layout.sections.push_back({path, begin});

        if (const auto* table = node.as_table()) {
            QJsonObject object;
            for (const auto& [key, child] : *table) {
                const QString name = QString::fromUtf8(key.str());
                object.insert(name, convert(child, path + KeyPath{name}, nested || isValue));
            }
            return object;
        }
        if (const auto* items = node.as_array()) {
            QJsonArray array;
            for (const auto& item : *items)
                array.append(convert(item, path + KeyPath{QString::number(array.size())}, nested || isValue));
            return array;
        }
        return scalar(node, path);
    }

    static QJsonValue scalar(const toml::node& node, const KeyPath& path)
    {
        if (const auto* text = node.as_string())
            return QString::fromStdString(text->get());
        if (const auto* flag = node.as_boolean())
            return flag->get();
        if (const auto* whole = node.as_integer())
            return static_cast<qint64>(whole->get());
        if (const auto* real = node.as_floating_point(); real && std::isfinite(real->get()))
            return real->get();
        throw BadInput(path, Tr::tr("No setting takes a date, a time of day, inf or nan. Put text in quotes."));
    }

    const QString& m_text;
    std::vector<qsizetype> m_lineStarts{0};
    toml::source_position m_last{};
    qsizetype m_lastOffset = 0;
    TomlLayout m_layout;
};

/// The parser recurses once for each dot of a key, without a limit of its own.
void refuseEndlessKeys(const QString& text, const QString& origin)
{
    static const QRegularExpression endless(
        R"(^[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){200})",
        QRegularExpression::MultilineOption);
    if (endless.match(text).hasMatch())
        throw BadInput(origin + ": " + Tr::tr("Nested more than %1 levels deep.").arg(kDeepest));
}

} // namespace

TomlLayout parseToml(const QString& text, const QString& origin)
{
    refuseEndlessKeys(text, origin);
    try {
        return LayoutBuilder(text).build(toml::parse(text.toStdString()));
    } catch (const BadInput& error) {
        throw BadInput(origin + ": " + error.message());
    } catch (const toml::parse_error& error) {
        const auto line = static_cast<int>(error.source().begin.line);
        QString problem = QString::fromUtf8(error.description()) + '.';
        static const QRegularExpression typographic(QStringLiteral("[“”‘’＝，\u00a0\u3000]"));
        if (text.section('\n', line - 1, line - 1).contains(typographic))
            problem +=
                ' ' +
                Tr::tr(
                    "The line has typographic quotes, full-width signs or no-break spaces; TOML needs plain ones.");
        else if (problem.contains("while parsing value") || problem.contains("while parsing key-value"))
            problem += ' ' + Tr::tr("Text and durations need quotes, as in duration = \"30s\".");
        throw BadInput(Tr::tr("%1, line %2: %3").arg(origin, QString::number(line), problem));
    }
}

std::optional<QJsonValue> parseTomlValue(const QString& text)
{
    try {
        // The bracket on the same line keeps a '#' in plain text from passing as a comment.
        const QJsonArray wrapped = parseToml("value = [" + text + ']', {}).tree.value("value").toArray();
        return wrapped.size() == 1 && !text.trimmed().endsWith(',') ? std::optional(wrapped.first()) : std::nullopt;
    } catch (const BadInput&) {
        return std::nullopt;
    }
}

} // namespace bw
