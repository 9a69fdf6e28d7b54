#pragma once

#include "core/protocol/chat.h"
#include "core/protocol/json_slices.h"

#include <memory>
#include <string>
#include <vector>

namespace bw {

class Json;

/// For each choice; 0 if the body names none.
std::int64_t outputLimitIn(Api format, const Json& body);

/// The text of a request that someone else wrote, and what has been read from it. Many requests can share one.
struct WrittenText {
    enum class Kind : std::uint8_t { Other, Model, Messages, OutputLimit, Stream, StreamOptions };
    struct Member : MemberSlice {
        Kind kind;
    };
    /// Where words can be added before all others, and what must go around them.
    struct Slot {
        const char* at = nullptr; // null for a member of their own
        const char* before = "";
        const char* after = "";
    };

    /// `json` is `body` parsed, and is an object.
    WrittenText(Api api, std::string body, const Json& json);
    Q_DISABLE_COPY_MOVE(WrittenText)
    ~WrittenText() = default;

    /// For a text that is sent many times: finds the slots, and a closer bound on its tokens.
    void prepareForReplay();

    Api format;
    std::string text;
    std::vector<Member> members;
    BodyFacts facts;
    int inputTokens;              // an estimate
    std::int64_t outputLimit = 0; // for each choice; 0 if it names none
    int choices;
    bool stream;
    bool asksForUsage;
    Slot firstWords;
    Slot systemWords;
};

/// A request that goes out as it was written to a model of the same API, and is translated for any other.
class WrittenBody final : public RequestBody {
public:
    struct Changes {
        bool isPassedOn = false;
        /// A stream is to report its usage, whether or not it asks for that.
        bool addsUsage = false;
        /// Goes before all the text, and as a system message if `hasSystem`.
        std::vector<Passage> opening{};
        bool hasSystem = false;
    };

    /// Its stream and limit are those of the text. A change to either is written into the body.
    static ChatRequest requestOf(std::shared_ptr<const WrittenText> text, Changes changes);
    WrittenBody(std::shared_ptr<const WrittenText> text, Changes changes)
        : m_text(std::move(text)), m_changes(std::move(changes))
    {
    }

    void write(std::string& out, const Dialect& dialect, const BodyShape& shape, const ChatRequest& request,
               const Fitting& fitting) const override;
    void addTo(QCryptographicHash& fingerprint) const override;
    [[nodiscard]] Trimmed trimmed(const ContextPolicy& policy) const override;
    [[nodiscard]] MessageBound messageBound() const override;
    [[nodiscard]] std::vector<PromptPiece> pieces() const override;
    [[nodiscard]] std::int64_t generousTokens() const override;
    [[nodiscard]] const BodyFacts* facts() const override { return &m_text->facts; }
    [[nodiscard]] std::optional<Api> writtenFormat() const override { return m_text->format; }
    [[nodiscard]] bool isPassedOn() const override { return m_changes.isPassedOn; }
    [[nodiscard]] bool lacksUsageOption() const override;
    [[nodiscard]] std::string maskQuotations(const std::string& message) const override;

private:
    void writeTranslated(std::string& out, const Dialect& dialect, const BodyShape& shape,
                         const ChatRequest& request, const Fitting& fitting) const;
    void writeOpening(std::string& out, const WrittenText::Slot& slot) const;

    std::shared_ptr<const WrittenText> m_text;
    Changes m_changes;
};

} // namespace bw
