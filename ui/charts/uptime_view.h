#pragma once

#include "core/report/uptime_strip.h"

#include <QWidget>

namespace bw {

/// A row of bars, as on a public status page.
class UptimeView : public QWidget {
public:
    explicit UptimeView(const QString& name);

    void setBars(const QList<UptimeBar>& bars);
    [[nodiscard]] const QList<UptimeBar>& bars() const { return m_bars; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QList<UptimeBar> m_bars;
};

} // namespace bw
