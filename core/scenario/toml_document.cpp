#include "core/scenario/toml_document.h"

#include "core/base/failure.h"

namespace bw {
namespace {

bool isUnder(const KeyPath& path, const KeyPath& prefix)
{
    return path.size() >= prefix.size() && path.first(prefix.size()) == prefix;
}

bool isIndex(const QString& part)
{
    return !part.isEmpty() && std::ranges::all_of(part, [](QChar letter) { return letter.isDigit(); });
}

QString dotted(const KeyPath& path)
{
    QStringList parts;
    for (const QString& part : path)
        parts << spellKeyPart(part);
    return parts.join('.');
}

} // namespace

TomlDocument::TomlDocument(const QString& text, const QString& origin)
    : m_text(text), m_windowsEndings(text.contains("\r\n"))
{
    m_text.replace("\r\n", "\n").replace('\r', '\n');
    if (!m_text.isEmpty() && !m_text.endsWith('\n'))
        m_text += '\n';
    m_layout = parseToml(m_text, origin);
}

QString TomlDocument::text() const
{
    return m_windowsEndings ? QString(m_text).replace('\n', "\r\n") : m_text;
}

std::optional<int> TomlDocument::lineOf(const KeyPath& path) const
{
    const auto lineAt = [this](qsizetype offset) { return static_cast<int>(m_text.first(offset).count('\n')) + 1; };
    for (KeyPath around = path; !around.isEmpty(); around.removeLast()) {
        for (const auto& section : m_layout.sections) {
            if (section.path == around)
                return lineAt(section.begin);
        }
        for (const auto& value : m_layout.values) {
            if (isUnder(value.path, around))
                return lineAt(value.begin);
        }
    }
    return std::nullopt;
}

void TomlDocument::set(const KeyPath& path, const QJsonValue& value)
{
    if (valueAt(tree(), path) == value)
        return;
    // What is removed from an inline table or array goes by rewriting the value around it.
    const TomlLayout::Value* holder = valueHolding(value.isUndefined() ? path.first(path.size() - 1) : path);
    if (holder) {
        QJsonObject edited = tree();
        setValueAt(edited, path, value);
        const QJsonValue rewritten = valueAt(edited, holder->path);
        if (value.isUndefined() && rewritten == QJsonValue(QJsonObject()) && !isIndex(holder->path.last()))
            set(KeyPath(holder->path), QJsonValue::Undefined);
        else
            replace({holder->begin, holder->end}, spellValue(rewritten));
        return;
    }
    remove(path);
    if (!value.isUndefined())
        insert(path, value);
}

void TomlDocument::swapWithNext(const KeyPath& array, int index)
{
    const KeyPath first = array + KeyPath{QString::number(index)};
    const KeyPath second = array + KeyPath{QString::number(index + 1)};
    const auto upper = sectionsUnder(first);
    const auto lower = sectionsUnder(second);
    if (!upper || !lower) {
        const QJsonValue moved = valueAt(tree(), first);
        set(first, valueAt(tree(), second));
        set(second, moved);
        return;
    }
    const auto slice = [this](qsizetype begin, qsizetype end) { return m_text.sliced(begin, end - begin); };
    replace({upper->begin, lower->end},
            slice(lower->begin, lower->end) + slice(upper->end, lower->begin) + slice(upper->begin, upper->end));
}

void TomlDocument::remove(const KeyPath& path)
{
    std::vector<Range> doomed;
    for (std::size_t section = 0; section < m_layout.sections.size(); ++section) {
        if (isUnder(m_layout.sections[section].path, path))
            doomed.push_back(rangeOf(section));
    }
    for (const auto& value : m_layout.values) {
        if (!value.nested && isUnder(value.path, path))
            doomed.push_back(linesOf(value.begin, value.end));
    }
    std::ranges::sort(doomed, {}, &Range::begin);
    QString kept;
    qsizetype from = 0;
    for (const Range& range : doomed) {
        if (range.begin > from)
            kept += m_text.sliced(from, range.begin - from);
        from = std::max(from, range.end);
        if (kept.endsWith("\n\n") && (from == m_text.size() || m_text[from] == '\n'))
            kept.chop(1);
    }
    if (!doomed.empty())
        replace({0, from}, kept);
}

void TomlDocument::insert(const KeyPath& path, const QJsonValue& value)
{
    if (isIndex(path.last()) && value.isObject()) {
        addSection(path);
        for (const QString& key : value.toObject().keys())
            set(path + KeyPath{key}, value[key]);
        return;
    }
    const KeyPath parent = path.first(path.size() - 1);
    for (qsizetype depth = 1; depth < path.size(); ++depth) {
        if (isIndex(path[depth - 1]) && valueAt(tree(), path.first(depth)).isUndefined())
            addSection(path.first(depth));
    }
    std::size_t nearest = 0;
    for (std::size_t section = 0; section < m_layout.sections.size(); ++section) {
        const KeyPath& header = m_layout.sections[section].path;
        if (isUnder(parent, header) && header.size() > m_layout.sections[nearest].path.size())
            nearest = section;
    }
    const qsizetype depth = m_layout.sections[nearest].path.size();
    const Range range = rangeOf(nearest);
    // A table that dotted keys began must go on in dotted keys; so do those of an array's item, to stay with it.
    const bool goesOnDotted = std::ranges::any_of(m_layout.values, [&](const auto& other) {
        return other.begin >= range.begin && other.begin < range.end && isUnder(other.path, path.first(depth + 1));
    });
    const bool hasHeadersBelow = depth < parent.size() && sectionsUnder(path.first(depth + 1));
    if (depth < parent.size() && !goesOnDotted && (hasHeadersBelow || std::ranges::none_of(parent, isIndex))) {
        addSection(parent);
        insert(path, value);
        return;
    }
    replace({range.end, range.end}, dotted(path.mid(depth)) + " = " + spellValue(value) + '\n');
}

void TomlDocument::addSection(const KeyPath& path)
{
    qsizetype at = m_text.size();
    for (KeyPath kin = path.first(path.size() - 1); !kin.isEmpty(); kin.removeLast()) {
        if (const auto range = sectionsUnder(kin)) {
            at = range->end;
            break;
        }
    }
    KeyPath name = path;
    name.removeIf(isIndex);
    const QString header = isIndex(path.last()) ? "[[" + dotted(name) + "]]\n" : '[' + dotted(name) + "]\n";
    replace({at, at}, (at == 0 ? "" : "\n") + header);
}

void TomlDocument::replace(Range range, const QString& text)
{
    QString edited = QString(m_text).replace(range.begin, range.end - range.begin, text);
    m_layout = parseToml(edited, {});
    m_text = std::move(edited);
}

const TomlLayout::Value* TomlDocument::valueHolding(const KeyPath& path) const
{
    const TomlLayout::Value* innermost = nullptr;
    for (const auto& value : m_layout.values) {
        if (isUnder(path, value.path))
            innermost = &value;
    }
    return innermost;
}

TomlDocument::Range TomlDocument::linesOf(qsizetype begin, qsizetype end) const
{
    return {begin == 0 ? 0 : m_text.lastIndexOf('\n', begin - 1) + 1, m_text.indexOf('\n', end) + 1};
}

TomlDocument::Range TomlDocument::rangeOf(std::size_t section) const
{
    const auto& sections = m_layout.sections;
    const qsizetype header = sections[section].begin;
    const qsizetype next = section + 1 < sections.size() ? sections[section + 1].begin : m_text.size();
    Range range = section == 0 ? Range{0, 0} : linesOf(header, header);
    for (const auto& value : m_layout.values) {
        if (value.begin >= header && value.begin < next)
            range.end = std::max(range.end, linesOf(value.begin, value.end).end);
    }
    qsizetype commentsBegin = range.begin;
    while (commentsBegin > 0) {
        const qsizetype above = linesOf(commentsBegin - 1, commentsBegin - 1).begin;
        if (m_text[above] != '#')
            break;
        commentsBegin = above;
    }
    // Comments at the very top are about the file, and those that touch the line above them are about that line.
    if (commentsBegin >= 2 && m_text[commentsBegin - 2] == '\n')
        range.begin = commentsBegin;
    return range;
}

std::optional<TomlDocument::Range> TomlDocument::sectionsUnder(const KeyPath& path) const
{
    std::optional<Range> all;
    for (std::size_t section = 0; section < m_layout.sections.size(); ++section) {
        if (isUnder(m_layout.sections[section].path, path))
            all = Range{all ? all->begin : rangeOf(section).begin, rangeOf(section).end};
    }
    return all;
}

} // namespace bw
