#include "core/base/platform.h"
#include "ui/window/console.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>

#include <cstdio>

int main(int argc, char** argv)
{
    bw::platform::prepareProcess();
    if (!bw::platform::hasDisplay()) {
        std::fputs("There is no display to open the console on. breakwater-cli does the same work in a terminal.\n",
                   stderr);
        return 1;
    }
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("breakwater");
    QApplication::setApplicationName("breakwater");
    QApplication::setApplicationVersion(BREAKWATER_VERSION);
    QApplication::setDesktopFileName("breakwater");

    QCommandLineParser parser;
    parser.setApplicationDescription("Load tests, resilience and cost for products that depend on LLM APIs.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("SCENARIO", "A TOML file to open. Opening it does not start a run.", "[SCENARIO]");
    parser.addOption({"start", "Start the run at once."});
    parser.addOption({"metrics-port", "Serve Prometheus /metrics on this loopback port during runs.", "port"});
    parser.process(application);
    bool isPort = true;
    const quint16 port = parser.isSet("metrics-port") ? parser.value("metrics-port").toUShort(&isPort) : 0;
    if (!isPort || parser.positionalArguments().size() > 1)
        parser.showHelp(2);

    bw::Console console;
    if (port != 0)
        console.workspace().metricsPort = port;
    const QString path = parser.positionalArguments().value(0);
    if (!path.isEmpty())
        console.window().openScenario(path);
    // Money is spent only on the scenario that was named, never on the last one in its place.
    const bw::ScenarioEditor& editor = console.workspace().editor;
    const bool mayStart = path.isEmpty() ? editor.scenario().usesOnlyMock()
                                         : editor.file().path == QFileInfo(path).absoluteFilePath();
    if (parser.isSet("start") && mayStart)
        console.window().start();
    bw::platform::onInterrupt(&console, [] { QApplication::exit(0); });
    return QApplication::exec();
}
