#pragma once

#include "core/report/chart.h"
#include "core/report/tables.h"
#include "ui/widgets/basics.h"

#include <QJsonArray>
#include <QPushButton>

namespace bw {

/// A scrolling page of a verdict, tables and charts, as the lab and the comparison of two runs give.
class ResultsView : public QWidget {
public:
    explicit ResultsView(const QString& name);

    /// Clears it, and shows only this.
    void setHint(const QString& hint);
    void clear();
    /// Its words and tables, to be shown again by restore().
    [[nodiscard]] const QJsonArray& content() const { return m_content; }
    void restore(const QJsonArray& content);
    void addText(const QString& text, const char* role = "");
    /// The caveats go above it.
    void addVerdict(const QStringList& caveats, const QString& verdict);
    /// A card with its text, and a button if there is one.
    void addOffer(const QString& text, QPushButton* button, const QString& title = {});
    /// Side by side. An empty table is left out.
    void addTables(const QList<TextTable>& tables);
    /// Two to a row. Those over time share a cursor.
    void addCharts(const QList<Chart>& charts, int height = 170);

private:
    QVBoxLayout* m_parts = makeColumn();
    QJsonArray m_content;
};

} // namespace bw
