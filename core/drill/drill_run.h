#pragma once

#include "core/base/live_clock.h"
#include "core/drill/drill.h"
#include "core/mock/mock_server.h"

#include <QProcess>
#include <QUuid>

#include <deque>

namespace bw {

struct DrillOptions {
    /// The program and its arguments. Without one, a program that is already running is drilled.
    QStringList command{};
    QString folder{};
    std::vector<Drill> only{};
    /// How long the program may take over a drill, beyond what it takes when all is well.
    Duration patience = 60s;
    quint16 port = 0;
    /// Environment variables that the program gets unchanged, although they look like credentials.
    QStringList keptVariables{};

    /// The variables that the program gets a dummy value in, so that a fallback cannot spend real money.
    [[nodiscard]] QStringList findReplacedVariables() const;
};

/// Takes a program through the drills, one after another, on the event loop of the thread that makes it.
class DrillRun {
public:
    /// None may destroy the run.
    struct Callbacks {
        std::function<void(const DrillResult&)> onResult;
        /// With why it could not go on, if it could not.
        std::function<void(const QString&)> onEnd;
    };

    /// Throws Failure.
    DrillRun(DrillOptions options, Callbacks callbacks);
    ~DrillRun();
    Q_DISABLE_COPY_MOVE(DrillRun)

    [[nodiscard]] QString address() const { return QString("http://127.0.0.1:%1").arg(m_port); }
    /// The drill under way, so far. Nothing once all have ended.
    [[nodiscard]] std::optional<DrillObservation> current() const;
    /// Ends the drill under way. For a program that is already running, its user says how.
    void conclude(Ending ending);

private:
    void begin();
    void startProgram();
    void endProgram();
    void watch();
    [[nodiscard]] QProcessEnvironment environment() const;

    DrillOptions m_options;
    Callbacks m_callbacks;
    LiveClock m_clock;
    MockServer m_mock;
    MockControl& m_control;
    quint16 m_port;
    std::deque<Drill> m_left;
    std::vector<MockCall> m_usualCalls;
    Duration m_usualTime{};
    std::optional<Instant> m_began;
    std::unique_ptr<QProcess> m_program;
    qint64 m_processGroup = 0;
    QString m_id = QUuid::createUuid().toString(QUuid::Id128); // marks the program's descendants
    QByteArray m_output;
    Timer m_next;
    Timer m_watch;
};

} // namespace bw
