#include "ui/state/keyring.h"

#include <qt6keychain/keychain.h>

#if defined(QT_DBUS_LIB) && !defined(Q_OS_MACOS)
#include <QDBusConnection>
#include <QDBusConnectionInterface>
#define BREAKWATER_KEYRING_IS_ON_DBUS
#endif

namespace bw::keyring {

namespace {

template <class Job>
Job* makeJob(const QString& entry, QObject* context, const Done& done)
{
    auto* job = new Job("Breakwater"); // it deletes itself
    job->setKey(entry);
    job->setInsecureFallback(false);
    QObject::connect(job, &Job::finished, context, [job, done] {
        const QString problem = job->error() == QKeychain::NoError ? QString() : job->errorString() + ' ';
        if constexpr (std::is_same_v<Job, QKeychain::ReadPasswordJob>)
            done(job->textData(), problem);
        else
            done({}, problem);
    });
    return job;
}

} // namespace

bool isAvailable()
{
#ifdef BREAKWATER_KEYRING_IS_ON_DBUS
    const QDBusConnectionInterface* bus = QDBusConnection::sessionBus().interface();
    if (!bus)
        return false;
    const QStringList services = bus->registeredServiceNames().value() + bus->activatableServiceNames().value();
    return services.contains("org.freedesktop.secrets") || !services.filter("org.kde.kwalletd").isEmpty();
#else
    return true;
#endif
}

void read(const QString& entry, QObject* context, const Done& done)
{
    makeJob<QKeychain::ReadPasswordJob>(entry, context, done)->start();
}

void write(const QString& entry, const QString& secret, QObject* context, const Done& done)
{
    auto* job = makeJob<QKeychain::WritePasswordJob>(entry, context, done);
    job->setTextData(secret);
    job->start();
}

void remove(const QString& entry, QObject* context, const Done& done)
{
    makeJob<QKeychain::DeletePasswordJob>(entry, context, done)->start();
}

} // namespace bw::keyring
