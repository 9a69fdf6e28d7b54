#pragma once

#include "core/protocol/chat.h"
#include "core/scenario/scenario.h"

namespace bw {

/// The smallest request that this model can be expected to answer.
ChatRequest tinyRequest(const Model& model, const Prompt& prompt);

} // namespace bw
