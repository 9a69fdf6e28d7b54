#pragma once

#include "core/input/request_bodies.h"

#include <QStringList>

namespace bw {

struct PromptFile {
    PromptList prompts;
    QStringList unsentFields;       // that would have changed a request, such as a column of temperatures
    QStringList untranslatedFields; // of request bodies, which a model of another API is not sent
    std::int64_t bodies = 0;
    std::int64_t bodiesWithoutLimit = 0;
    std::int64_t streamsWithoutUsage = 0;
};

/// Reads text (a prompt a line), CSV, JSONL (`prompt`, `messages` or `turns`), Alpaca, ShareGPT, request bodies
/// and batch files. Throws BadInput.
PromptFile readPromptFile(const QString& path, const QString& encoding, const BodyUse& use = {});

} // namespace bw
