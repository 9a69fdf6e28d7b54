#pragma once

#include "core/base/clock.h"
#include "core/scenario/mock_settings.h"

#include <memory>

namespace bw {

/// The work that one answer needs.
struct GenerationJob {
    Duration ttft{}; // but for any wait for other answers
    int uncachedTokens = 0;
    int tokens = 0;
};

/// One answer being made, or waiting for a slot. Destroying it frees its place. Tokens count from 1.
class Generation {
public:
    Generation() = default;
    virtual ~Generation() = default;
    Q_DISABLE_COPY_MOVE(Generation)

    /// If not, its owner's timer fires when it has.
    [[nodiscard]] virtual bool hasStarted() const = 0;
    [[nodiscard]] virtual int tokensMade() const = 0;
    /// These two need a token to have been made.
    [[nodiscard]] virtual Instant lastTokenAt() const = 0;
    [[nodiscard]] virtual Duration longestGap() const = 0;
    /// Its owner's timer fires when that token has been made. For one between the first and the last, it may be
    /// earlier.
    virtual void wakeAtToken(int token) = 0;
};

/// Makes one model's answers. It must outlive them.
class Engine {
public:
    Engine() = default;
    virtual ~Engine() = default;
    Q_DISABLE_COPY_MOVE(Engine)

    virtual std::unique_ptr<Generation> generate(const GenerationJob& job, Timer& wake) = 0;
    /// Answers that are being made or wait for a slot.
    [[nodiscard]] virtual std::size_t load() const = 0;
};

/// Each answer has a slot from its start, and keeps its own pace.
std::unique_ptr<Engine> makePacedEngine(const MockModel& settings, Clock& clock);
/// Continuous batching: each step gives every running answer a token, and lasts longer the more it has to do.
std::unique_ptr<Engine> makeBatchEngine(const MockModel& settings, Clock& clock);

} // namespace bw
