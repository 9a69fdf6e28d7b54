#include "core/input/workload.h"

#include "core/base/failure.h"
#include "core/input/prompt_file.h"
#include "core/scenario/keys.h"

#include <QDateTime>
#include <QFileInfo>
#include <QJsonDocument>

namespace bw {

namespace {

BodyUse bodyUseOf(const Scenario& scenario)
{
    BodyUse use{{}, scenario.hasSessions()};
    for (const Model& model : scenario.reachableModels()) {
        if (std::ranges::count(use.apis, model.endpoint.api) == 0)
            use.apis.push_back(model.endpoint.api);
    }
    return use;
}

bool setsLimit(const Prompt& prompt)
{
    return prompt.maxTokens || prompt.outputIsSet;
}

QStringList noticesOf(const PromptFile& file, const Scenario& scenario)
{
    QStringList notices;
    if (!file.unsentFields.isEmpty())
        notices << Tr::tr("Not sent from the prompt file: %1. Only its messages are; prompt.extra adds "
                          "fields to every request.")
                       .arg(file.unsentFields.join(", "));
    if (!file.untranslatedFields.isEmpty())
        notices << Tr::tr("Not sent to a model that speaks another API than the prompt file: %1.")
                       .arg(file.untranslatedFields.join(", "));
    if (file.bodiesWithoutLimit > 0 && !setsLimit(scenario.prompt) && !scenario.hasSessions())
        notices << Tr::tr("Requests in the prompt file that name no output limit: %1. The spend cap reserves the "
                          "model's longest answer for each; prompt.max_tokens sets a limit.")
                       .arg(file.bodiesWithoutLimit);
    if (file.streamsWithoutUsage > 0 && !scenario.prompt.streamIsSet && !scenario.hasSessions())
        notices << Tr::tr("Streams in the prompt file that do not ask for usage: %1. Their tokens may be "
                          "estimates; prompt.stream = true asks for it.")
                       .arg(file.streamsWithoutUsage);
    return notices;
}

} // namespace

QString Workload::stampOf(const Scenario& scenario)
{
    const Prompt& prompt = scenario.prompt;
    Load trace;
    trace.trace = scenario.load.trace;
    QStringList parts{prompt.file, prompt.text};
    if (!trace.trace.path.isEmpty())
        parts << QJsonDocument(writeKeys(keys::load(), trace)).toJson();
    if (!prompt.file.isEmpty()) {
        parts << prompt.encoding;
        for (const Api api : bodyUseOf(scenario).apis)
            parts << textOf(api);
        for (const bool flag : {scenario.hasSessions(), setsLimit(prompt), prompt.streamIsSet})
            parts << (flag ? "yes" : "no");
    }
    for (const QString& path : {trace.trace.path, prompt.file})
        parts << (path.isEmpty() ? "" : QFileInfo(path).lastModified().toString(Qt::ISODateWithMs));
    return parts.join('\n');
}

std::shared_ptr<const Workload> Workload::load(const Scenario& scenario)
{
    auto workload = std::make_shared<Workload>();
    const Prompt& prompt = scenario.prompt;
    workload->stamp = stampOf(scenario);
    if (!scenario.load.trace.path.isEmpty())
        readingAt({"load", "trace"}, [&] { workload->trace = Trace::load(scenario.load.trace); });
    workload->notices = workload->trace.notices;
    if (workload->trace.unsizedRows > 0)
        workload->notices
            << Tr::tr("Rows of the trace without tokens: %1. Each is sent at the size of the one before.")
                   .arg(workload->trace.unsizedRows);
    if (!prompt.text.isEmpty())
        workload->prompts.add(std::array{Said{Role::User, prompt.text.toStdString()}});
    if (prompt.file.isEmpty())
        return workload;
    PromptFile file;
    readingAt({"prompt", "file"},
              [&] { file = readPromptFile(prompt.file, prompt.encoding, bodyUseOf(scenario)); });
    workload->prompts = std::move(file.prompts);
    workload->notices = noticesOf(file, scenario);
    return workload;
}

} // namespace bw
