#include "tests/ui/window_driver.h"

namespace bw::test {

void WindowDriver::waitUntilIdle()
{
    QList<QRect> previousLayout;
    const auto isIdle = [&] {
        QCoreApplication::processEvents();
        QList<QRect> layout;
        for (const QWidget* widget : QApplication::allWidgets()) {
            if (widget->isVisible())
                layout << widget->geometry();
        }
        const auto jobs = window().findChildren<BackgroundJob*>() + editor().findChildren<BackgroundJob*>() +
                          session().findChildren<BackgroundJob*>();
        if (std::ranges::any_of(jobs, &BackgroundJob::isRunning))
            layout.clear();
        return std::exchange(previousLayout, layout) == layout && !layout.isEmpty();
    };
    QVERIFY(QTest::qWaitFor(isIdle, kTimeoutMs));
}

} // namespace bw::test
