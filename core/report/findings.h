#pragma once

#include "core/metrics/snapshot.h"

namespace bw {

enum class Severity { Good, Note, Warning, Bad };

struct Finding {
    Severity severity = Severity::Note;
    QString text;
};

Severity severityOfSuccess(double rate);

/// The run in one sentence.
Finding headline(const Snapshot& snapshot);

/// What a reader should know, the gravest first.
std::vector<Finding> findings(const Snapshot& snapshot);

} // namespace bw
