#pragma once

#include <QObject>
#include <QRectF>

#include <optional>

class QMouseEvent;
class QPainter;
class QWidget;

namespace bw {

struct Scale;

/// Joins views that share a time axis: one hover cursor, and one selection by dragging.
class TimeLink : public QObject {
    Q_OBJECT

public:
    explicit TimeLink(QObject* parent, bool canSelect = true) : QObject(parent), m_canSelect(canSelect) {}

    [[nodiscard]] std::optional<double> cursor() const { return m_cursor; }

    /// For a view's mouse events, given its plot and scale. Returns true for a plain click.
    bool handle(const QMouseEvent& event, const QRectF& plot, const Scale& scale);
    void leave();
    void paint(QPainter& painter, const QRectF& plot, const Scale& scale) const;

signals:
    void moved();
    void selected(double fromSeconds, double toSeconds);

private:
    bool m_canSelect;
    std::optional<double> m_cursor;
    std::optional<double> m_anchor;
};

} // namespace bw
