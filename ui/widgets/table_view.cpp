#include "ui/widgets/table_view.h"

#include "ui/look/theme.h"
#include "ui/widgets/basics.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

#include <numeric>

namespace bw {
namespace {

constexpr int kRowHeight = 25;
constexpr int kCellPadding = 23;
constexpr int kWidestColumn = 420;
constexpr int kRowsMeasured = 60;
constexpr int kMostRowsCopied = 10'000;

QColor colourOfTone(Severity tone)
{
    const Theme& theme = Theme::current();
    return std::array{theme.good, theme.text, theme.warning, theme.bad}[static_cast<int>(tone)];
}

} // namespace

class TextTableModel final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Keeps the selection and the scroll position while figures change.
    void set(const TextTable& next)
    {
        const int rows = static_cast<int>(next.rows.size());
        if (next.columns.size() != table.columns.size() || rows < rowCount({})) {
            beginResetModel();
            table = next;
            endResetModel();
            return;
        }
        const bool grows = rows > rowCount({});
        if (grows)
            beginInsertRows({}, rowCount({}), rows - 1);
        table = next;
        if (grows)
            endInsertRows();
        if (rows > 0)
            emit dataChanged(index(0, 0), index(rows - 1, columnCount({}) - 1));
        if (!table.columns.isEmpty())
            emit headerDataChanged(Qt::Horizontal, 0, columnCount({}) - 1);
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(table.rows.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(table.columns.size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override
    {
        if (!cell.isValid())
            return {};
        const QString& text = table.rows[cell.row()][cell.column()];
        if (role == Qt::DisplayRole)
            return text;
        if (role == Qt::ToolTipRole && table.meanings.contains(cell.row()))
            return asToolTip(table.meanings[cell.row()]);
        if (role == Qt::ToolTipRole && text.size() > 24)
            return asToolTip(text);
        if (role == Qt::ForegroundRole)
            return colourOfTone(table.tones.value({cell.row(), cell.column()}, Severity::Note));
        if (role == Qt::DecorationRole && cell.column() == 0 && cell.row() < inks.size())
            return colourOf(inks[cell.row()]);
        return role == Qt::TextAlignmentRole ? alignmentOf(cell.column()) : QVariant();
    }

    [[nodiscard]] QVariant headerData(int column, Qt::Orientation orientation, int role) const override
    {
        if (orientation != Qt::Horizontal || column >= table.columns.size())
            return {};
        if (role == Qt::DisplayRole)
            return table.columns[column].heading;
        if (role == Qt::ToolTipRole)
            return asToolTip(table.columns[column].meaning);
        return role == Qt::TextAlignmentRole ? alignmentOf(column) : QVariant();
    }

    TextTable table;
    QList<Ink> inks;

private:
    [[nodiscard]] QVariant alignmentOf(int column) const
    {
        return static_cast<int>(Qt::AlignVCenter |
                                (table.columns[column].isNumber ? Qt::AlignRight : Qt::AlignLeft));
    }
};

PlainTableView::PlainTableView(const QString& name, const QString& accessibleName)
{
    setObjectName(name);
    setAccessibleName(accessibleName);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setHorizontalScrollMode(ScrollPerPixel);
    setIconSize({9, 9});
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(kRowHeight);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionsClickable(false);
}

void PlainTableView::setEmptyText(const QString& text)
{
    m_emptyText = text;
    viewport()->update();
}

void PlainTableView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (model()->rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(Theme::current().muted);
    painter.drawText(viewport()->rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
}

void PlainTableView::keyPressEvent(QKeyEvent* event)
{
    if (event != QKeySequence::Copy) {
        QTableView::keyPressEvent(event);
        return;
    }
    QStringList lines;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom() && lines.size() < kMostRowsCopied; ++row) {
            QStringList cells;
            for (int column = 0; column < model()->columnCount(); ++column) {
                // It may be pasted into a spreadsheet.
                const QString text = model()->index(row, column).data().toString().simplified();
                cells << (!text.isEmpty() && QString("=+-@").contains(text.front()) ? '\'' + text : text);
            }
            lines << cells.join('\t');
        }
    }
    QGuiApplication::clipboard()->setText(lines.join('\n'));
}

TableView::TableView(const QString& name, const QString& accessibleName, Height height)
    : PlainTableView(name, accessibleName), m_model(new TextTableModel(this)), m_height(height)
{
    setModel(m_model);
    if (height == Height::OfItsRows)
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

const TextTable& TableView::table() const
{
    return m_model->table;
}

void TableView::setTable(const TextTable& table, const QList<Ink>& inks)
{
    m_model->inks = inks;
    m_model->set(table);
    horizontalHeader()->setVisible(!table.rows.isEmpty());
    ensurePolished();
    m_widths.clear();
    for (qsizetype column = 0; column < table.columns.size(); ++column) {
        int width = m_leastWidths.value(column) - kCellPadding;
        for (const QStringList& row : table.rows.mid(0, kRowsMeasured))
            width = std::max(width, fontMetrics().horizontalAdvance(row[column].left(100)) +
                                        (column == 0 && !inks.isEmpty() ? 16 : 0));
        m_widths << std::min(
            std::max(width + kCellPadding, horizontalHeader()->sectionSizeHint(static_cast<int>(column))),
            kWidestColumn);
    }
    fitColumns();
}

void TableView::resizeEvent(QResizeEvent* event)
{
    PlainTableView::resizeEvent(event);
    fitColumns();
}

void TableView::fitColumns()
{
    if (m_widths.isEmpty())
        return;
    // Words at the end take all that is left; otherwise every column gets a share, up to a readable distance.
    const bool endsInWords = !table().columns.last().isNumber && m_widths.size() > 3;
    const int spare = viewport()->width() - std::accumulate(m_widths.begin(), m_widths.end(), 0);
    const int share = endsInWords ? 0 : std::clamp(spare / static_cast<int>(m_widths.size()), 0, 120);
    for (int column = 0; column < m_widths.size(); ++column)
        setColumnWidth(column, m_widths[column] + share);
    if (endsInWords)
        setColumnWidth(static_cast<int>(m_widths.size()) - 1,
                       std::max(m_widths.last() + spare, std::min(m_widths.last(), 180)));
    if (m_height == Height::OfItsRows) {
        const bool scrolls = horizontalHeader()->length() > viewport()->width();
        setFixedHeight(horizontalHeader()->sizeHint().height() +
                       kRowHeight * std::max(static_cast<int>(table().rows.size()), 1) + (scrolls ? 12 : 2));
    }
}

} // namespace bw
