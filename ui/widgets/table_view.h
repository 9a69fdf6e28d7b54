#pragma once

#include "core/report/chart.h"
#include "core/report/tables.h"

#include <QTableView>

namespace bw {

/// The look that all tables share, a line for when there are no rows, and Ctrl+C.
class PlainTableView : public QTableView {
public:
    PlainTableView(const QString& name, const QString& accessibleName);

    void setEmptyText(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString m_emptyText;
};

class TextTableModel;

class TableView : public PlainTableView {
    Q_OBJECT
public:
    enum class Height { Flexible, OfItsRows };

    TableView(const QString& name, const QString& accessibleName, Height height = Height::Flexible);

    /// With `inks`, each row begins with a dot of its colour.
    void setTable(const TextTable& table, const QList<Ink>& inks = {});
    /// For the first columns, so that tables below each other line up.
    void setLeastWidths(const QList<int>& widths) { m_leastWidths = widths; }
    [[nodiscard]] const TextTable& table() const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();

    TextTableModel* m_model;
    Height m_height;
    QList<int> m_leastWidths;
    QList<int> m_widths;
};

} // namespace bw
