#include "core/probe/request_text.h"

#include "core/net/secret_fields.h"
#include "core/net/target.h"
#include "core/protocol/dialect.h"
#include "core/protocol/providers.h"

#include <QRegularExpression>

namespace bw {

namespace {

QString inSingleQuotes(QString text)
{
    return '\'' + text.replace('\'', R"('\'')") + '\'';
}

/// Quoted, but with each ${NAME} left for the shell to fill in.
QString withVariables(const QString& text)
{
    static const QRegularExpression variable(R"((\$\{\w+\}))");
    QString quoted = inSingleQuotes(text).replace(variable, R"('"\1"')");
    return quoted.endsWith("\"''") ? quoted.chopped(2) : quoted;
}

BodyShape shapeOf(const Scenario& scenario, int model)
{
    return {scenario.models[model].name, scenario.models[model].endpoint,
            withoutSecrets(scenario.prompt.extraFields())};
}

} // namespace

std::string bodyText(const Scenario& scenario, int model, const ChatRequest& chat)
{
    std::string body;
    Dialect::of(scenario.models[model].endpoint.api).writeBody(body, shapeOf(scenario, model), chat);
    return body;
}

QString curlCommand(const Scenario& scenario, int model, const ChatRequest& chat)
{
    const Endpoint endpoint = withoutSecrets(scenario.models[model].endpoint);
    const Dialect& dialect = Dialect::of(endpoint.api);
    Target target;
    target.base = baseUrlOf(endpoint.isMock() ? "http://127.0.0.1:8000" : endpoint.url);
    QStringList lines{"curl " + QString(chat.stream ? "-N " : "") +
                          inSingleQuotes(target.urlOf(dialect.path()).toEncoded()),
                      "-H 'Content-Type: application/json'"};
    const QString variable = endpoint.keyEnv.isEmpty() ? "API_KEY" : endpoint.keyEnv;
    for (const auto& [name, value] :
         dialect.headers(endpoint.isMock() ? QByteArray() : "${" + variable.toLatin1() + '}'))
        lines << "-H " + withVariables(name + ": " + value);
    for (auto header = endpoint.headers.begin(); header != endpoint.headers.end(); ++header)
        lines << "-H " + withVariables(header.key() + ": " + *header);
    if (!endpoint.proxy.isEmpty() && endpoint.proxy != "none")
        lines << "--proxy " + withVariables(endpoint.proxy);
    if (!endpoint.caFile.isEmpty())
        lines << "--cacert " + inSingleQuotes(endpoint.caFile);
    const std::string body = bodyText(scenario, model, chat);
    const BodyShape shape = shapeOf(scenario, model);
    // Only the extra fields can name a variable; in the prompt it is text.
    const QString opening = QString::fromStdString(shape.opening);
    const QString rest = QString::fromStdString(body.substr(shape.opening.size()));
    const QString data =
        opening.contains("${") ? withVariables(opening) + inSingleQuotes(rest) : inSingleQuotes(opening + rest);
    return (lines << "-d " + data).join(" \\\n  ");
}

} // namespace bw
