#pragma once

#include "core/base/time.h"
#include "core/protocol/providers.h"
#include "core/scenario/tree.h"

/// Values as exported settings spell them.
namespace bw::export_text {

inline QString number(double value)
{
    return QString::number(value, 'g', 10);
}

inline QString seconds(Duration span)
{
    return number(toSeconds(span));
}

/// Python and YAML both read a JSON string.
inline QString quoted(const QString& text)
{
    return spellValue(text);
}

/// Left without a key, these libraries would send the user's OpenAI key to whatever host they are given.
inline constexpr const char* kNoKey = "none";

/// The variable that holds the endpoint's key; empty if it has none. A vendor's own host may have its usual one.
inline QString keyVariableOf(const Endpoint& endpoint)
{
    const Provider* provider = endpoint.isMock() ? nullptr : providerAt(endpoint.url);
    if (endpoint.keyEnv.isEmpty() && provider && !provider->isSelfHosted())
        return QString(provider->vendor).toUpper() + "_API_KEY";
    return endpoint.keyEnv;
}

/// Without its query. Anthropic's clients add the version to the path themselves.
inline QUrl sdkBaseOf(const Endpoint& endpoint)
{
    QUrl base = baseUrlOf(endpoint.url).adjusted(QUrl::RemoveQuery);
    if (const QString version = "/v1"; endpoint.api == Api::Anthropic && base.path().endsWith(version))
        base.setPath(base.path().chopped(version.size()));
    return base;
}

} // namespace bw::export_text
