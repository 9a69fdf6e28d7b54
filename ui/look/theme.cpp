#include "ui/look/theme.h"

#include "core/base/text_file.h"
#include "ui/look/icons.h"

#include <QApplication>
#include <QPainter>
#include <QPalette>
#include <QStyleHints>
#include <QTemporaryDir>

namespace bw {
namespace {

const Theme kLight{0xf3f5f8, 0xffffff, 0xe4e8ee, 0xcfd6e0, 0x1f2733, 0x606b7b, 0x98a1b0,
                   0x2f6fe4, 0x2563d4, 0xe8f0fd, 0x1d8655, 0x9a6700, 0xcc3338, 0xfdeee6};
const Theme kDark{0x12161d, 0x1b212b, 0x2a323f, 0x3b4555, 0xe4e9f0, 0x9ca7b7, 0x6b7687,
                  0x3672e0, 0x7fadff, 0x24334e, 0x4cc48a, 0xe9b44c, 0xf47b7d, 0x3d2826};
const Theme* currentTheme = &kLight;

bool systemIsDark()
{
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    return QGuiApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark;
#else
    static const bool isDark =
        QApplication::palette().window().color().lightness() < 128; // before ours replaces it
    return isDark;
#endif
}

QPalette paletteOf(const Theme& theme)
{
    QPalette palette(theme.card, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.faint);
    }
    palette.setColor(QPalette::Base, theme.card);
    palette.setColor(QPalette::AlternateBase, theme.window);
    palette.setColor(QPalette::PlaceholderText, theme.faint);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, theme.link);
    return palette;
}

/// A style sheet takes pictures only from files.
QString fileOf(Icon which, const char* name)
{
    static const QTemporaryDir folder;
    const QString path = folder.filePath(QString(name) + (currentTheme == &kDark ? "-dark.png" : ".png"));
    iconOf(which).pixmap(40, 40).save(path);
    return path;
}

} // namespace

const Theme& Theme::current()
{
    return *currentTheme;
}

void Theme::apply(Appearance appearance)
{
    const bool followsDarkSystem = systemIsDark() && appearance == Appearance::System;
    const Theme& theme = *(currentTheme = appearance == Appearance::Dark || followsDarkSystem ? &kDark : &kLight);
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QFont font = QApplication::font();
        font.setFamilies({"Inter", font.family(), "Noto Sans CJK SC", "WenQuanYi Micro Hei"});
        font.setPixelSize(13);
        QApplication::setFont(font);
    }
    QApplication::setPalette(paletteOf(theme));
    QString sheet = QString::fromUtf8(TextFile(":/style.qss").readAll(1 << 20));
    for (const auto& [name, colour] : {std::pair{"@window", theme.window},
                                       {"@card", theme.card},
                                       {"@line", theme.line},
                                       {"@border", theme.border},
                                       {"@text", theme.text},
                                       {"@muted", theme.muted},
                                       {"@faint", theme.faint},
                                       {"@accent", theme.accent},
                                       {"@link", theme.link},
                                       {"@tint", theme.tint},
                                       {"@good", theme.good},
                                       {"@warning", theme.warning},
                                       {"@bad", theme.bad},
                                       {"@alarm", theme.alarm}})
        sheet.replace(name, colour.name());
    sheet.replace("@down", fileOf(Icon::Down, "down"))
        .replace("@up", fileOf(Icon::Up, "up"))
        .replace("@tick", fileOf(Icon::Tick, "tick"));
    qApp->setStyleSheet(sheet);
}

QColor colourOf(Ink ink, double opacity)
{
    QColor colour(static_cast<QRgb>(ink));
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

QBrush brushOf(Ink ink, Stroke stroke, double opacity)
{
    if (stroke != Stroke::Hatched && stroke != Stroke::Dotted)
        return colourOf(ink, opacity);
    constexpr int kSide = 6;
    QImage tile(kSide, kSide, QImage::Format_ARGB32);
    tile.fill(colourOf(ink, opacity * 0.55));
    for (int step = 0; step < (stroke == Stroke::Hatched ? kSide : 2); ++step) {
        for (const int offset : {0, 1})
            tile.setPixelColor(((stroke == Stroke::Hatched ? kSide - step : 0) + offset) % kSide, step,
                               colourOf(ink, std::min(opacity * 1.2, 1.0)));
    }
    return tile;
}

} // namespace bw
