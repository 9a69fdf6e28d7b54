#include "ui/pages/results_view.h"

#include "core/report/display.h"
#include "ui/charts/chart_view.h"
#include "ui/state/lab_archive.h"
#include "ui/widgets/table_view.h"

#include <QGridLayout>

namespace bw {

ResultsView::ResultsView(const QString& name)
{
    setObjectName(name);
    setLayout(makeColumn(makeScrollArea(makeColumn(m_parts, Stretch()))));
}

void ResultsView::clear()
{
    clearLayout(m_parts);
    m_content = {};
}

void ResultsView::restore(const QJsonArray& content)
{
    clear();
    for (const QJsonValue part : content) {
        QList<TextTable> tables;
        for (const QJsonValue table : part["tables"].toArray())
            tables << tableIn(table);
        if (!tables.isEmpty())
            addTables(tables);
        else if (part["title"].isString())
            addOffer(part["text"].toString(), nullptr, part["title"].toString());
        else
            addText(part["text"].toString(), part["role"].toString().toLatin1());
    }
}

void ResultsView::setHint(const QString& hint)
{
    clear();
    QLabel* label = makeParagraph(hint, "muted");
    label->setAlignment(Qt::AlignCenter);
    label->setContentsMargins(120, 110, 120, 0);
    m_parts->addWidget(label);
}

void ResultsView::addText(const QString& text, const char* role)
{
    m_content.append(QJsonObject{{"text", text}, {"role", role}});
    QLabel* label = makeParagraph(text, role);
    label->setObjectName(objectName() + ".text");
    label->setContentsMargins(4, 2, 4, 2);
    m_parts->addWidget(label);
}

void ResultsView::addVerdict(const QStringList& caveats, const QString& verdict)
{
    if (!caveats.isEmpty()) {
        addText(display::sentences(caveats), "warning");
        m_parts->itemAt(m_parts->count() - 1)->widget()->setObjectName(objectName() + ".caveats");
    }
    addText(verdict, "strong");
}

void ResultsView::addOffer(const QString& text, QPushButton* button, const QString& title)
{
    m_content.append(QJsonObject{{"text", text}, {"title", title}});
    QHBoxLayout* row = makeRow();
    auto* words = makeBox<QVBoxLayout>(2, makeParagraph(text));
    if (!title.isEmpty())
        words->insertWidget(0, makeLabel(title, "strong"));
    row->addLayout(words, 1);
    if (button)
        row->addWidget(button, 0, Qt::AlignTop);
    m_parts->addWidget(makeFrame("card", padded(row, 10, 8)));
}

void ResultsView::addTables(const QList<TextTable>& tables)
{
    auto* row = makeRow();
    QJsonArray kept;
    for (const TextTable& table : tables) {
        kept.append(toJson(table));
        if (table.rows.isEmpty())
            continue;
        auto* view =
            new TableView(objectName() + ".table", table.columns.first().heading, TableView::Height::OfItsRows);
        row->addWidget(makeFrame("card", padded(makeBox<QVBoxLayout>(0, view, Stretch()), 4, 4)), 1);
        view->setTable(table);
    }
    m_parts->addLayout(row);
    m_content.append(QJsonObject{{"tables", kept}});
}

void ResultsView::addCharts(const QList<Chart>& charts, int height)
{
    auto* grid = padded(new QGridLayout, 0, 0);
    grid->setSpacing(8);
    QFrame* holder = makeFrame("", grid);
    auto* link = new TimeLink(holder, false);
    int cell = 0;
    for (const Chart& chart : charts) {
        auto* view = new ChartView(objectName() + ".chart", chart.x.unit == Unit::Clock ? link : nullptr);
        view->setFixedHeight(height);
        view->setChart(chart);
        grid->addWidget(view, cell / 2, cell % 2);
        grid->setColumnStretch(cell++ % 2, 1);
    }
    m_parts->addWidget(holder);
}

} // namespace bw
