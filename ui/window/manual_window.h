#pragma once

class QWidget;

namespace bw {

/// Opens the manual that is built into the program, or raises it if it is open.
void showManual(QWidget* parent);

} // namespace bw
