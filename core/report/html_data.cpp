#include "core/report/html_data.h"

#include "core/base/failure.h"
#include "core/base/text_file.h"

namespace bw::html {

namespace {

const char* classOf(Severity severity)
{
    constexpr std::array kClasses{"good", "note", "warning", "bad"};
    return kClasses[static_cast<int>(severity)];
}

std::string resource(const QString& path)
{
    constexpr qsizetype kLargest = 1 << 20;
    return TextFile(path).readAll(kLargest).toStdString();
}

} // namespace

Data fields(std::initializer_list<std::pair<const char*, QString>> texts)
{
    Data data;
    for (const auto& [name, text] : texts)
        data.set(name, text.toStdString());
    return data;
}

Data dataOf(const Finding& finding)
{
    return fields({{"severity", classOf(finding.severity)}, {"text", finding.text}});
}

Data dataOf(const QString& title, const TextTable& table)
{
    const auto cell = [&](qsizetype column, const QString& text) {
        return fields({{"text", text}, {"align", table.columns[column].isNumber ? "number" : "words"}});
    };
    List headings;
    for (const auto& column : table.columns)
        headings.push_back(cell(std::ssize(headings), column.heading));
    List rows;
    for (const QStringList& row : table.rows) {
        List cells;
        for (const QString& text : row) {
            const qsizetype column = std::ssize(cells);
            cells.push_back(cell(column, text));
            cells.back().set("tone", classOf(table.tones.value({std::ssize(rows), column}, Severity::Note)));
        }
        rows.emplace_back("cells", cells);
    }
    Data data = fields({{"title", title}});
    data.set("headings", headings);
    data.set("rows", rows);
    return data;
}

List dataOf(const std::vector<Tile>& tiles)
{
    List list;
    for (const Tile& tile : tiles)
        list.push_back(fields(
            {{"label", tile.label}, {"value", tile.value}, {"detail", tile.detail}, {"meaning", tile.meaning}}));
    return list;
}

QByteArray rendered(const QString& path, Data page)
{
    page.set("language", Tr::tr("en", "the code of this language").toStdString());
    page.set("head", Data(kainjow::mustache::partial([] { return resource(":/pages/head.html"); })));
    page.set("table", Data(kainjow::mustache::partial([] { return resource(":/pages/table.html"); })));
    return QByteArray::fromStdString(kainjow::mustache::mustache(resource(path)).render(page));
}

} // namespace bw::html
