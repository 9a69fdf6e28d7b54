#pragma once

#include "core/protocol/endpoint.h"

#include <QJsonObject>

#include <functional>

/// Where a scenario can hold a secret, and how it is written without one.
namespace bw {

/// Whether a header or a field with this name holds a credential.
bool isNameOfSecret(const QString& name);
/// Whether an environment variable looks like a credential, by its name or by its value.
bool isCredentialVariable(const QString& name, const QString& value);

/// With literal header values, proxy logins and credentials in the URL replaced, mostly by `${VARIABLES}`.
Endpoint withoutSecrets(Endpoint endpoint);
/// The same for a request's extra fields.
QJsonObject withoutSecrets(const QJsonObject& extra);

/// The value as a `${VARIABLE}` named after its purpose, unless it is made of references already.
QString masked(const QString& value, const QString& purpose);

/// Extra fields with each secret, at any depth, replaced by what `change(path, text)` returns. A secret is text
/// under the name of one, text that looks like a key, or a reference such as "${NAME}".
QJsonObject withSecretsChanged(const QJsonObject& extra,
                               const std::function<QString(const QString& path, const QString& text)>& change);

} // namespace bw
