#include "core/protocol/answer.h"

#include <algorithm>

namespace bw {

void Answer::noteCall(std::optional<std::int64_t> index, std::string_view id, std::string_view name,
                      std::string_view arguments)
{
    constexpr std::size_t kMostCalls = 1024;
    constexpr std::size_t kLongestId = 256;
    toolCalls.append(name).append(arguments);
    id = id.substr(0, kLongestId);
    const auto known = std::ranges::find(calls.rbegin(), calls.rend(), index.value_or(-1), &ToolCall::index);
    if (known != calls.rend() && (name.empty() || (index && (id.empty() || id == known->id))))
        known->arguments += arguments;
    else if (!name.empty() && calls.size() < kMostCalls)
        calls.push_back({std::string(id), std::string(name), std::string(arguments), {}, index.value_or(-1)});
}

void Answer::noteFinishReason(std::string_view reason, std::size_t choice)
{
    constexpr std::size_t kLongestReason = 64;
    if (reason.empty())
        return;
    reason = reason.substr(0, kLongestReason);
    const FinishKind kind = finishKindOf(reason);
    if (finishReason.empty() || isWorse(kind, finishKindOf(finishReason)))
        finishReason = reason;
    if (kind != FinishKind::Overloaded && kind != FinishKind::Failed) {
        begunChoices.set(choice);
        finishedChoices.set(choice);
    } else if (!problem) {
        problem = {kind == FinishKind::Overloaded ? ErrorClass::Overloaded : ErrorClass::Server,
                   "finish_reason: " + std::string(reason)};
    }
}

} // namespace bw
