#include "app/cli/commands.h"
#include "core/protocol/providers.h"

#include <QFileInfo>

namespace bw::cli {
namespace {

ScenarioFile named(const Options& options, const ScenarioFile& ifNone)
{
    const QString subject = QString::fromStdString(options.subject);
    if (!subject.isEmpty())
        return !QFileInfo::exists(subject) && ScenarioFile::exampleNames().contains(subject)
                   ? ScenarioFile::example(subject)
                   : ScenarioFile::open(subject);
    if (!options.url)
        return ifNone;
    ScenarioFile file = ScenarioFile::firstTry(QString::fromStdString(*options.url));
    const auto setsLength = [](const std::string& assignment) {
        return assignment.starts_with("load.duration") || assignment.starts_with("load.trace") ||
               assignment.starts_with("load.stages");
    };
    if (options.duration || std::ranges::any_of(options.assignments, setsLength))
        file.document.set({"load", "requests"}, QJsonValue::Undefined);
    if (options.isEndless)
        file.document.set({"load"}, QJsonValue::Undefined);
    file.overrides.append({{"model", "0", "name"}, "--model"});
    if (options.url == "mock")
        file.document.set({"model", "0", "name"}, "gpt-4.1");
    return file;
}

} // namespace

ScenarioFile scenarioFrom(const Options& options, const ScenarioFile& ifNone)
{
    ScenarioFile file = named(options, ifNone);

    TomlDocument& document = file.document;
    const auto setText = [&](const KeyPath& key, const std::optional<std::string>& text, const char* option) {
        if (!text)
            return;
        document.set(key, QString::fromStdString(*text));
        file.overrides.append({key, option});
    };
    if ((options.url || options.keyEnv) && valueAt(document.tree(), {"model", "0", "provider"}).isString())
        throw BadInput("--url and --key-env set [endpoint], but this scenario's first model names a provider. Use "
                       "--set provider.NAME.url=… instead.");
    setText({"endpoint", "url"}, options.url, "--url");
    setText({"endpoint", "key_env"}, options.keyEnv, "--key-env");
    setText({"load", "duration"}, options.duration, "--duration");
    if (options.model)
        file.renameModel(0, QString::fromStdString(*options.model));
    if (options.rate)
        file.chooseLoad("rate", *options.rate);
    if (options.users) {
        file.chooseLoad("users", *options.users);
        file.overrides.append({{"load", "users"}, "--users"});
    }
    if (options.requests) {
        file.overrides.append({{"load", "requests"}, "--requests"});
        document.set({"load", "requests"}, static_cast<qint64>(*options.requests));
        if (options.subject.empty() && !options.duration)
            document.set({"load", "duration"}, QJsonValue::Undefined);
    }
    for (const std::string& assignment : options.assignments)
        file.assign(QString::fromStdString(assignment));
    return file;
}

} // namespace bw::cli
