#pragma once

#include "core/input/prompt_list.h"

#include <QStringList>

#include <optional>

namespace bw {

/// What a scenario does with the request bodies of a prompt file.
struct BodyUse {
    std::vector<Api> apis{Api::OpenAi}; // of the models that a request can reach, the first model's first
    bool playsTurns = false;            // each body is a session, and not one request
};

/// Tells request bodies from other records, and checks that every model can be sent them.
class BodyCollector {
public:
    BodyCollector(BodyUse use, PromptList& into) : m_use(std::move(use)), m_into(into) {}

    /// False if the record is not a request body. `text` is its JSON. Throws BadInput.
    bool take(const Json& record, std::string_view text);

    QStringList untranslatedFields;
    std::int64_t bodies = 0;
    std::int64_t withoutLimit = 0;
    std::int64_t streamsWithoutUsage = 0;

private:
    [[nodiscard]] std::optional<Api> apiOfBody(const Json& record) const;
    void add(Api api, const Json& body, std::string_view text);
    void checkTranslations(Api api, const Json& body);

    BodyUse m_use;
    PromptList& m_into;
};

} // namespace bw
