#pragma once

#include "core/base/enum_names.h"
#include "core/report/chart.h"

#include <QBrush>
#include <QColor>

namespace bw {

enum class Appearance { System, Light, Dark };
constexpr auto namesOf(Appearance /*tag*/)
{
    return names("system", "light", "dark");
}

struct Theme {
    QColor window;
    QColor card;
    QColor line;
    QColor border;
    QColor text;
    QColor muted;
    QColor faint;
    QColor accent;
    QColor link;
    QColor tint;
    QColor good;
    QColor warning;
    QColor bad;
    QColor alarm;

    static const Theme& current();
    /// Restyles the whole application.
    static void apply(Appearance appearance);
};

QColor colourOf(Ink ink, double opacity = 1);
/// Hatched and dotted fills, so that no state is told by colour alone.
QBrush brushOf(Ink ink, Stroke stroke, double opacity);

} // namespace bw
