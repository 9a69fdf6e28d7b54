#pragma once

#include <QWidgetList>

namespace bw {

/// All within `root` that Tab can reach now, in reading order. Qt's own chain goes by when widgets were made, and
/// here pages and fields are made when they are first shown.
QWidgetList tabStopsOf(QWidget* root);

} // namespace bw
