#pragma once

#include "core/base/enum_names.h"
#include "core/base/failure.h"
#include "core/scenario/provider_file.h"

#include <QDateTime>
#include <QObject>

namespace bw {

enum class KeyPlace { None, Memory, Keyring };
constexpr auto namesOf(KeyPlace /*tag*/)
{
    return names("none", "memory", "keyring");
}

struct SavedProvider {
    QString id{}; // empty until it is saved
    ProviderFile file{{TomlDocument()}};
    KeyPlace keyPlace = KeyPlace::None;
    QDateTime testedAt{};
    QString testProblem{}; // empty if the test passed
    QDateTime measuredAt{};

    // These are never written to its file.
    QString key{};
    bool isWaitingForKeyring = false;
    QString keyringProblem{};

    /// It was given a key, which is not at hand now.
    [[nodiscard]] bool hasLostKey() const { return keyPlace != KeyPlace::None && key.isEmpty(); }
};

/// The user's providers. Each is a file in the data folder, and its key is in the system keyring or in memory.
class ProviderStore : public QObject {
    Q_OBJECT

public:
    /// Reads them all, and asks the keyring for their keys.
    ProviderStore();

    [[nodiscard]] const std::vector<SavedProvider>& all() const { return m_providers; }
    /// These give null if there is none.
    [[nodiscard]] const SavedProvider* withId(const QString& id) const;
    /// A scenario's provider is the user's only if it is at the same origin too, so that no file can ask for a key
    /// by its name.
    [[nodiscard]] const SavedProvider* find(const QString& name, const QString& url) const;
    /// Of files that could not be read.
    [[nodiscard]] const QStringList& problems() const { return m_problems; }

    /// Adds or replaces it, and returns its id. Throws Failure.
    QString save(SavedProvider provider);
    /// With its key. Throws Failure.
    void remove(const QString& id);

signals:
    void changed();
    /// Its name, URL, models, prices or fits are new.
    void edited(const bw::ProviderFile& before, const bw::ProviderFile& after);
    void failed(const QString& message);

private:
    void load(const QString& id);
    void write(const SavedProvider& provider) const;
    void moveKey(const SavedProvider& before, SavedProvider& after);
    void forgetKey(const SavedProvider& provider);
    /// For an answer from the keyring, by which time the provider may be gone or be another.
    void update(const SavedProvider& asked, const std::function<void(SavedProvider&)>& change);
    [[nodiscard]] QString pathOf(const QString& id) const { return m_folder + '/' + id + ".json"; }

    QString m_folder;
    std::vector<SavedProvider> m_providers;
    QStringList m_problems;
};

} // namespace bw
