#pragma once

#include "core/report/svg_chart.h"
#include "ui/charts/time_link.h"

#include <QWidget>

namespace bw {

/// Named rows of bands over one axis: breaker states, or a request's waterfall.
class LanesView : public QWidget {
    Q_OBJECT

public:
    explicit LanesView(const QString& name, TimeLink* link = nullptr);

    /// `shading` lies behind all rows. With `inks`, each name has a dot of its colour.
    void setRows(const QList<BandRow>& rows, const Axis& axis, const QList<Band>& shading = {},
                 const QList<Ink>& inks = {});
    [[nodiscard]] const QList<BandRow>& rows() const { return m_rows; }
    static int heightFor(int rows);
    [[nodiscard]] QRectF rectOfBand(int row, const Band& band) const;

signals:
    void bandClicked(int row, const bw::Band& band);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QRectF plot() const;
    [[nodiscard]] Scale scale() const;
    [[nodiscard]] std::optional<std::pair<int, Band>> bandAt(QPointF point) const;

    TimeLink* m_link;
    QList<BandRow> m_rows;
    QList<Band> m_shading;
    QList<Ink> m_inks;
    Axis m_axis;
    int m_nameWidth = 0;
};

} // namespace bw
