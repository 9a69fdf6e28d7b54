#pragma once

#include "core/input/prompt_list.h"
#include "core/input/trace.h"
#include "core/scenario/scenario.h"

#include <QStringList>

#include <memory>

namespace bw {

/// The files that a scenario names, read and checked.
struct Workload {
    Trace trace;
    PromptList prompts;  // empty when they are generated
    QStringList notices; // of what in the files is not sent
    QString stamp;       // empty in a blank one, which stands in where the files do not matter

    /// Throws BadInput.
    static std::shared_ptr<const Workload> load(const Scenario& scenario);
    /// Equal for scenarios that can share one.
    static QString stampOf(const Scenario& scenario);
};

} // namespace bw
