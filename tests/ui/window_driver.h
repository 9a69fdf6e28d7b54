#pragma once

#include "tests/support/search_budget.h"
#include "tests/support/support.h"
#include "ui/window/console.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>
#include <QTableView>

namespace bw::test {

/// A console, and the mouse and key events that drive it. Widgets are found by their object names.
class WindowDriver : public QObject {
protected:
    void launch()
    {
        m_console.emplace();
        workspace().searchBudget = kMinimalSearchBudget;
        window().resize(1366, 728);
        QVERIFY(QTest::qWaitForWindowActive(&window()));
    }
    void quit() { m_console.reset(); }

    MainWindow& window() { return m_console->window(); }
    Workspace& workspace() { return m_console->workspace(); }
    RunSession& session() { return m_console->workspace().session; }
    ScenarioEditor& editor() { return m_console->workspace().editor; }

    template <class Widget = QWidget>
    Widget* find(const QString& name)
    {
        Widget* found = nullptr;
        const auto look = [&] {
            for (Widget* widget : window().findChildren<Widget*>(name))
                found = widget->isVisible() ? widget : found;
            return found != nullptr;
        };
        if (!QTest::qWaitFor(look, kTimeoutMs))
            qFatal("No visible widget is named %s", qPrintable(name));
        return found;
    }
    /// Waits until no background job is running and the layout has stopped changing.
    void waitUntilIdle();
    QString text(const QString& label) { return find<QLabel>(label)->text(); }
    void click(const QString& name, Qt::KeyboardModifiers keys = {})
    {
        QWidget* widget = find(name);
        QTest::mouseClick(widget, Qt::LeftButton, keys, {8, widget->height() / 2});
    }
    void type(const QString& name, const QString& words)
    {
        QWidget* widget = find(name);
        widget->setFocus();
        QTest::keySequence(widget, QKeySequence::SelectAll);
        QTest::keyClicks(widget, words);
        if (QWidget* popup = QApplication::activePopupWidget())
            popup->hide();
    }
    /// By keyboard, since some versions of Qt ignore a click in a menu over which the pointer has not moved.
    static void chooseInMenu(QMenu* menu, int index)
    {
        for (int presses = 0; presses <= index && menu->activeAction() != menu->actions()[index]; ++presses)
            QTest::keyClick(menu, Qt::Key_Down);
        QTest::keyClick(menu, Qt::Key_Return);
    }
    void chooseUnder(const QString& button, int index)
    {
        QMenu* menu = find<QPushButton>(button)->menu();
        menu->popup({});
        chooseInMenu(menu, index);
    }
    void choose(const QString& list, const QString& text)
    {
        auto* box = find<QComboBox>(list);
        QVERIFY2(box->findText(text) >= 0, qPrintable(text));
        box->showPopup();
        box->view()->setCurrentIndex(box->model()->index(box->findText(text), 0));
        QTest::keyClick(box->view(), Qt::Key_Return);
        QCoreApplication::processEvents();
    }
    /// Opens that part of the setup.
    void edit(const QString& section)
    {
        if (!find<QPushButton>("setup." + section)->isChecked())
            click("setup." + section);
        QCoreApplication::processEvents(); // it lays itself out
    }
    /// As soon as a provider's dialog opens, fills it in and saves it.
    void fillProviderNext(const QString& name, const QString& url, const QString& key,
                          const std::function<void()>& more = {})
    {
        answerNext([=, this](QWidget* dialog) {
            type("name", name);
            type("endpoint.url", url);
            type("endpoint.key", key);
            type("model.0.name", "gpt-4.1");
            if (more)
                more();
            click("provider.save");
            if (dialog->isVisible()) {
                const QString problem = text("provider.problem");
                dialog->close();
                QFAIL(qPrintable(problem));
            }
        });
    }
    void addProvider(const QString& name, const QString& url, const QString& key,
                     const std::function<void()>& more = {})
    {
        click("page.providers");
        fillProviderNext(name, url, key, more);
        click("providers.add");
        window().activateWindow();
    }
    void relaunch()
    {
        QVERIFY(window().close());
        quit();
        launch();
    }
    /// With no settings and no data.
    void launchAfresh()
    {
        QSettings().clear();
        qputenv("BREAKWATER_DATA",
                scratch(QString(QTest::currentTestFunction()) + QTest::currentDataTag()).toUtf8());
        launch();
    }
    void clickRow(const QString& table, int row, Qt::KeyboardModifiers keys = {})
    {
        auto* view = find<QTableView>(table);
        QTRY_VERIFY(view->model()->rowCount() > row);
        QTest::mouseClick(view->viewport(), Qt::LeftButton, keys,
                          view->visualRect(view->model()->index(row, 0)).center());
    }
    void clickTab(const QString& tabs, int index)
    {
        QTabBar* bar = find<QTabWidget>(tabs)->tabBar();
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(index).center());
    }
    /// For the dialog that the next step opens.
    void answerNext(const std::function<void(QWidget*)>& answer)
    {
        QTimer::singleShot(30ms, this, [this, answer] {
            if (QWidget* dialog = QApplication::activeModalWidget())
                answer(dialog);
            else
                answerNext(answer);
        });
    }
    void pressNext(QMessageBox::StandardButton button, const std::function<void()>& onClicked = [] {})
    {
        answerNext([button, onClicked](QWidget* box) {
            QTest::mouseClick(qobject_cast<QMessageBox*>(box)->button(button), Qt::LeftButton);
            onClicked();
        });
    }
    void chooseNext(const QString& path)
    {
        answerNext([path](QWidget* dialog) {
            auto* line = dialog->findChild<QLineEdit*>("fileNameEdit");
            // Typed letter by letter, the path would meet a completer whose offers depend on the machine's files.
            line->setCompleter(nullptr);
            line->setText(path);
            QTest::keyClick(line, Qt::Key_Enter);
            if (dialog->isVisible()) {
                dialog->close();
                QFAIL("The file dialog refused the path");
            }
        });
    }
    void runToTheEnd()
    {
        click("start");
        QTRY_VERIFY_WITH_TIMEOUT(!session().isRunning() && session().whole(), 120'000);
    }
    void open(const QByteArray& toml) { window().openScenario(fileWith("opened.toml", toml)); }

private:
    static constexpr int kTimeoutMs = 60'000;

    std::optional<Console> m_console;
};

} // namespace bw::test
