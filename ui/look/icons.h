#pragma once

#include <QIcon>

namespace bw {

enum class Icon {
    Dashboard,
    Requests,
    Monitor,
    Lab,
    Playground,
    Providers,
    History,
    Start,
    Stop,
    Up,
    Down,
    Right,
    Close,
    Tick
};

/// Drawn on demand, so it is sharp at any scale and follows the theme.
QIcon iconOf(Icon which);

} // namespace bw
