#pragma once

#include "core/store/uptime.h"
#include "ui/charts/uptime_view.h"
#include "ui/state/workspace.h"
#include "ui/widgets/basics.h"

namespace bw {

/// For each model, its state now, and its uptime, latency, spend and quota over the last hour, day or week.
class StatusBoard : public QFrame {
    Q_OBJECT

public:
    explicit StatusBoard(Workspace& workspace);

    [[nodiscard]] const Uptime& uptime() const { return m_uptime; }

signals:
    void uptimeChanged();

protected:
    void showEvent(QShowEvent* /*event*/) override { read(); }

private:
    struct Row {
        QWidget* widget;
        QLabel* name;
        QLabel* state;
        std::array<QLabel*, 4> figures;
        UptimeView* strip;
    };

    QLayout* makeSpanChoice();
    QLayout* makeLegend();
    void addRow();
    void read();
    /// Those that are monitored now, or else the scenario's, and then any others that were.
    [[nodiscard]] std::vector<ModelUptime> models() const;
    [[nodiscard]] Finding stateNow(const ModelUptime& model) const;
    void refresh();
    void refreshStates();

    Workspace& m_workspace;
    int m_span = 0;
    int m_spanRead = 0;
    Uptime m_uptime;
    std::vector<ModelUptime> m_shown;
    QList<Row> m_rows;
    QVBoxLayout* m_column = makeBox<QVBoxLayout>(14);
    QLabel* m_from = makeLabel({}, "small");
    QLabel* m_problems = makeParagraph({}, "warning");
    QTimer m_nextRead;
    BackgroundJob m_reading{this};
};

} // namespace bw
