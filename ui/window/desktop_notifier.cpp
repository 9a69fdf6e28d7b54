#include "ui/window/desktop_notifier.h"

#include <QApplication>
#include <QSystemTrayIcon>
#include <QWidget>

#ifdef QT_DBUS_LIB
#include "core/base/failure.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QMenu>
#endif

namespace bw {
namespace {

/// False if there is no session bus.
bool notifyByDBus([[maybe_unused]] const QString& title, [[maybe_unused]] const QString& text)
{
#ifdef QT_DBUS_LIB
    const QString service = "org.freedesktop.Notifications";
    QDBusMessage call =
        QDBusMessage::createMethodCall(service, "/org/freedesktop/Notifications", service, "Notify");
    call << "Breakwater" << 0U << "breakwater" << title << text.toHtmlEscaped() << QStringList() << QVariantMap()
         << -1;
    return QDBusConnection::sessionBus().isConnected() && QDBusConnection::sessionBus().send(call);
#else
    return false;
#endif
}

void bringBack(QWidget* window)
{
    window->show();
    window->raise();
    window->activateWindow();
}

QSystemTrayIcon* trayIconOf(QWidget* window)
{
    if (auto* tray = window->findChild<QSystemTrayIcon*>())
        return tray;
    auto* tray = new QSystemTrayIcon(window->windowIcon(), window);
    tray->setToolTip("Breakwater");
    QObject::connect(tray, &QSystemTrayIcon::activated, window, [window](QSystemTrayIcon::ActivationReason reason) {
        if (reason != QSystemTrayIcon::Context)
            bringBack(window);
    });
    return tray;
}

} // namespace

void stayInTray(QWidget* window, const std::function<void()>& quit)
{
    QSystemTrayIcon* tray = trayIconOf(window);
    if (!tray->contextMenu()) {
        auto* menu = new QMenu(window);
        menu->addAction(Tr::tr("Show Breakwater"), window, [window] { bringBack(window); });
        menu->addAction(Tr::tr("&Quit"), window, quit);
        tray->setContextMenu(menu);
    }
    tray->show();
    window->hide();
}

void notifyDesktop(QWidget* window, const QString& title, const QString& text)
{
    QApplication::alert(window);
    // GNOME has no tray, so the notification service comes first.
    if (notifyByDBus(title, text) || !QSystemTrayIcon::isSystemTrayAvailable())
        return;
    QSystemTrayIcon* tray = trayIconOf(window);
    tray->show();
    tray->showMessage(title, text);
}

} // namespace bw
