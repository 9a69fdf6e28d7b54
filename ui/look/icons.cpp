#include "ui/look/icons.h"

#include "ui/look/theme.h"

#include <QIconEngine>
#include <QPainter>

namespace bw {
namespace {

/// On a grid of 20 by 20.
void draw(QPainter& painter, Icon which)
{
    const auto line = [&](std::initializer_list<QPointF> points) {
        painter.drawPolyline(points.begin(), static_cast<int>(points.size()));
    };
    switch (which) {
    case Icon::Dashboard:
        line({{2, 11}, {6, 11}, {8.5, 4}, {12, 16}, {14, 11}, {18, 11}});
        break;
    case Icon::Requests:
        line({{3, 5}, {10, 5}});
        line({{6, 10}, {14, 10}});
        line({{10, 15}, {17, 15}});
        break;
    case Icon::Monitor:
        line({{3, 4}, {17, 4}, {17, 14}, {3, 14}, {3, 4}});
        line({{7, 9}, {9.2, 11.2}, {13, 7}});
        line({{7, 17}, {13, 17}});
        break;
    case Icon::Providers:
        painter.drawRoundedRect(QRectF(3, 3.5, 14, 5.2), 1.5, 1.5);
        painter.drawRoundedRect(QRectF(3, 11.3, 14, 5.2), 1.5, 1.5);
        line({{6, 6.1}, {7, 6.1}});
        line({{6, 13.9}, {7, 13.9}});
        break;
    case Icon::Lab:
        line({{6.5, 3}, {13.5, 3}});
        line({{8, 3}, {8, 8}, {3.5, 17}, {16.5, 17}, {12, 8}, {12, 3}});
        line({{6, 13}, {14, 13}});
        break;
    case Icon::Playground:
        line({{3, 4}, {17, 4}, {17, 14}, {9, 14}, {5.5, 17}, {5.5, 14}, {3, 14}, {3, 4}});
        line({{7, 9}, {13, 9}});
        break;
    case Icon::History:
        painter.drawEllipse(QPointF(10, 10), 7.2, 7.2);
        line({{10, 6}, {10, 10}, {13, 12}});
        break;
    case Icon::Start:
        painter.setBrush(painter.pen().color());
        painter.drawPolygon(QPolygonF{{5, 4.5}, {14.5, 10}, {5, 15.5}});
        break;
    case Icon::Stop:
        painter.setBrush(painter.pen().color());
        painter.drawRect(QRectF(4.5, 5.5, 9, 9));
        break;
    case Icon::Up:
        line({{4, 13}, {10, 7}, {16, 13}});
        break;
    case Icon::Down:
        line({{4, 7}, {10, 13}, {16, 7}});
        break;
    case Icon::Right:
        line({{7, 4}, {13, 10}, {7, 16}});
        break;
    case Icon::Close:
        line({{5, 5}, {15, 15}});
        line({{15, 5}, {5, 15}});
        break;
    case Icon::Tick:
        line({{4.5, 10.5}, {8.5, 14.5}, {15.5, 6}});
        break;
    }
}

class Engine final : public QIconEngine {
public:
    explicit Engine(Icon which) : m_which(which) {}

    [[nodiscard]] QIconEngine* clone() const override { return new Engine(m_which); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        const Theme& theme = Theme::current();
        QColor colour = state == QIcon::On && m_which <= Icon::History ? theme.link : theme.muted;
        if (m_which == Icon::Start || m_which == Icon::Tick)
            colour = Qt::white;
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(rect.topLeft());
        painter->scale(rect.width() / 20.0, rect.height() / 20.0);
        painter->setPen(QPen(mode == QIcon::Disabled ? theme.faint : colour, m_which >= Icon::Up ? 2.6 : 1.6,
                             Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        draw(*painter, m_which);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, {{}, size}, mode, state);
        return picture;
    }

private:
    Icon m_which;
};

} // namespace

QIcon iconOf(Icon which)
{
    return QIcon(new Engine(which));
}

} // namespace bw
