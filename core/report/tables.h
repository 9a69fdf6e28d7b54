#pragma once

#include "core/metrics/figures.h"
#include "core/report/findings.h"

/// Figures laid out for people, once, for the window, the terminal and the HTML report.
namespace bw {

struct Tile {
    QString key; // stable, for tests and accessibility
    QString label;
    QString value;
    QString detail;
    QString meaning;
};

struct TextTable {
    struct Column {
        QString heading;
        bool isNumber = true;
        QString meaning{};
    };

    QList<Column> columns;
    QList<QStringList> rows{};
    QMap<std::pair<qsizetype, qsizetype>, Severity> tones{}; // by row and column, for cells that are in colour
    QMap<qsizetype, QString> meanings{};                     // by row

    /// A row that is one figure, with its definition.
    void add(const QStringList& row, const QString& meaning);

    bool operator==(const TextTable& other) const
    {
        return rows == other.rows && columns.size() == other.columns.size();
    }
};

QString figureText(FigureUnit unit, std::optional<double> value, const QString& currency);

std::vector<Tile> tilesOf(const Snapshot& snapshot);

TextTable timesTable(const Snapshot& snapshot);
TextTable figuresTable(const Snapshot& snapshot);
TextTable modelsTable(const Snapshot& snapshot);
TextTable pricesTable(const Scenario& scenario);
/// In the order of errorGroupsByCount().
TextTable errorsTable(const Snapshot& snapshot);
/// The newest `most`, newest first.
TextTable eventsTable(const Snapshot& snapshot, qsizetype most);

std::vector<ErrorGroup> errorGroupsByCount(const Totals& totals);

QString outcomeText(Outcome outcome);
QString eventText(EventKind kind);
QString attemptKindText(AttemptKind kind);
QString decisionText(Decision decision);

} // namespace bw
