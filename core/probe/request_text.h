#pragma once

#include "core/protocol/chat.h"
#include "core/scenario/scenario.h"

namespace bw {

/// A request as one model is sent it. Keys and other secrets are named as variables, never written out.

std::string bodyText(const Scenario& scenario, int model, const ChatRequest& chat);
QString curlCommand(const Scenario& scenario, int model, const ChatRequest& chat);

} // namespace bw
