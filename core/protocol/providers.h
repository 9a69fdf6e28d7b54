#pragma once

#include "core/protocol/endpoint.h"

#include <QStringList>
#include <QUrl>

#include <span>

namespace bw {

struct Provider {
    const char* name;
    const char* url;
    Api api;
    const char* vendor; // as price lists name it; empty for a self-hosted server, which costs nothing
    const char* exampleModel;

    [[nodiscard]] bool isSelfHosted() const { return *vendor == '\0'; }
};

std::span<const Provider> knownProviders();

/// The provider that runs at this URL, or null.
const Provider* providerAt(const QString& url);

/// A URL as typed, made into the base that an API's path is added to. Throws BadInput.
QUrl baseUrlOf(const QString& typed);

/// The values in its query that look like credentials, as Azure Functions' `code` is.
QStringList secretsInQuery(const QString& url);

/// The API that a pasted URL gives away by its path or host.
std::optional<Api> apiOf(const QString& typed);

/// Scheme, host and port: what a key may be sent to.
QString originOf(const QUrl& url);
bool sameOrigin(const QString& oneUrl, const QString& otherUrl);

bool isLoopback(const QString& host);
/// Loopback, a private address, or a name without a dot.
bool isLocal(const QString& host);

} // namespace bw
