#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace bw {

/// Shows a notification of the desktop's own, and marks the window as wanting attention.
void notifyDesktop(QWidget* window, const QString& title, const QString& text);

/// Hides the window behind an icon in the system tray, whose menu brings it back or calls `quit`.
void stayInTray(QWidget* window, const std::function<void()>& quit);

} // namespace bw
