#pragma once

#include "core/scenario/scenario.h"

namespace bw {

enum class Library { OpenAiSdk, Tenacity, LiteLlm, Resilience4j };
constexpr auto namesOf(Library /*tag*/)
{
    return names("openai", "tenacity", "litellm", "resilience4j");
}

QString titleOf(Library library);

/// The scenario with the policy that the library really runs, once it has been given the exported settings.
Scenario asRunBy(Library library, Scenario scenario);

/// Whether the export carries this key under `policy`.
bool canExpress(Library library, const QString& key);

/// The one timeout that HTTP libraries have for the first byte and for each one after it.
Duration readTimeoutOf(const Scenario& scenario, const Model& model);

} // namespace bw
