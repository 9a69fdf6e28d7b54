#include "ui/state/provider_store.h"

#include "core/base/text_file.h"
#include "core/protocol/providers.h"
#include "core/report/export.h"
#include "core/store/history.h"
#include "ui/state/keyring.h"

#include <QDir>
#include <QJsonDocument>

namespace bw {

namespace {

constexpr int kProviderFormatVersion = 1;
constexpr qsizetype kMaxProviderFileSize = 4 << 20;

/// With the origin in it, a file that is changed to another host finds no key.
QString keyringEntryOf(const SavedProvider& provider)
{
    const QString url = provider.file.url();
    return provider.id + ' ' + (url == "mock" ? url : originOf(baseUrlOf(url)));
}

} // namespace

ProviderStore::ProviderStore() : m_folder(History().besideRuns("providers"))
{
    for (const QFileInfo& file : QDir(m_folder).entryInfoList({"*.json"}, QDir::Files, QDir::Name)) {
        try {
            load(file.completeBaseName());
        } catch (const Failure& failure) {
            m_problems << Tr::tr("%1: %2").arg(file.filePath(), failure.message());
        }
    }
}

void ProviderStore::load(const QString& id)
{
    const QJsonDocument json = QJsonDocument::fromJson(TextFile(pathOf(id)).readAll(kMaxProviderFileSize));
    if (json["format"] != kProviderFormatVersion)
        throw Failure(Tr::tr("This file is damaged, or is from a later version of Breakwater."));
    const auto timeOf = [&](const char* key) { return QDateTime::fromString(json[key].toString(), Qt::ISODate); };
    SavedProvider provider{id,
                           {{TomlDocument(json["scenario"].toString())}},
                           enumNamed<KeyPlace>(json["key"].toString().toStdString()).value_or(KeyPlace::None),
                           timeOf("tested_at"),
                           json["test_problem"].toString(),
                           timeOf("measured_at")};
    std::ignore = provider.file.read();
    if (provider.keyPlace == KeyPlace::Keyring && !keyring::isAvailable()) {
        provider.keyringProblem = Tr::tr("No keyring is running.");
    } else if (provider.keyPlace == KeyPlace::Keyring) {
        provider.isWaitingForKeyring = true;
        keyring::read(keyringEntryOf(provider), this, [this, provider](const QString& key, const QString& problem) {
            update(provider, [&](SavedProvider& own) {
                own.key = key;
                own.keyringProblem = problem;
            });
        });
    }
    m_providers.push_back(provider);
}

const SavedProvider* ProviderStore::withId(const QString& id) const
{
    const auto found = std::ranges::find(m_providers, id, &SavedProvider::id);
    return found == m_providers.end() ? nullptr : &*found;
}

const SavedProvider* ProviderStore::find(const QString& name, const QString& url) const
{
    const auto found = std::ranges::find_if(
        m_providers, [&](const SavedProvider& each) { return each.file.name() == name && each.file.isAt(url); });
    return found == m_providers.end() ? nullptr : &*found;
}

void ProviderStore::write(const SavedProvider& provider) const
{
    prepareFolder(m_folder);
    const QJsonObject json{
        {"format", kProviderFormatVersion},     {"scenario", provider.file.document.text()},
        {"key", textOf(provider.keyPlace)},     {"tested_at", provider.testedAt.toUTC().toString(Qt::ISODate)},
        {"test_problem", provider.testProblem}, {"measured_at", provider.measuredAt.toUTC().toString(Qt::ISODate)}};
    saveFile(pathOf(provider.id), QJsonDocument(json).toJson());
}

QString ProviderStore::save(SavedProvider provider)
{
    if (provider.id.isEmpty())
        provider.id = History::newId();
    write(provider);
    auto place = std::ranges::find(m_providers, provider.id, &SavedProvider::id);
    if (place == m_providers.end())
        place = m_providers.insert(place, {provider.id, provider.file});
    const SavedProvider before = std::exchange(*place, provider);
    moveKey(before, *place);
    if (before.file.document.tree() != provider.file.document.tree())
        emit edited(before.file, provider.file);
    emit changed();
    return provider.id;
}

void ProviderStore::moveKey(const SavedProvider& before, SavedProvider& after)
{
    const bool staysInPlace = before.keyPlace == after.keyPlace && keyringEntryOf(before) == keyringEntryOf(after);
    if (!staysInPlace)
        forgetKey(before);
    if (after.keyPlace != KeyPlace::Keyring || after.key.isEmpty() ||
        (staysInPlace && before.key == after.key && before.keyringProblem.isEmpty()))
        return;
    after.isWaitingForKeyring = true;
    keyring::write(keyringEntryOf(after), after.key, this,
                   [this, after](const QString& /*key*/, const QString& problem) {
                       update(after, [&](SavedProvider& own) { own.keyringProblem = problem; });
                   });
}

void ProviderStore::forgetKey(const SavedProvider& provider)
{
    if (provider.keyPlace != KeyPlace::Keyring)
        return;
    const auto tellIfFailed = [this, name = provider.file.name()](const QString& /*key*/, const QString& problem) {
        if (!problem.isEmpty())
            emit failed(Tr::tr("The old key of %1 may still be in the keyring. %2").arg(name, problem));
    };
    if (keyring::isAvailable())
        keyring::remove(keyringEntryOf(provider), this, tellIfFailed);
    else
        tellIfFailed({}, Tr::tr("No keyring is running."));
}

void ProviderStore::update(const SavedProvider& asked, const std::function<void(SavedProvider&)>& change)
{
    const auto found = std::ranges::find(m_providers, asked.id, &SavedProvider::id);
    if (found == m_providers.end())
        return;
    found->isWaitingForKeyring = false;
    if (found->key == asked.key && found->keyPlace == KeyPlace::Keyring &&
        keyringEntryOf(*found) == keyringEntryOf(asked))
        change(*found);
    emit changed();
}

void ProviderStore::remove(const QString& id)
{
    if (QFile file(pathOf(id)); file.exists() && !file.remove())
        throw Failure(Tr::tr("Cannot delete %1: %2.").arg(file.fileName(), file.errorString()));
    if (const SavedProvider* provider = withId(id))
        forgetKey(*provider);
    std::erase_if(m_providers, [&](const SavedProvider& each) { return each.id == id; });
    emit changed();
}

} // namespace bw
