#pragma once

#include "core/base/redactor.h"
#include "core/protocol/dialect.h"
#include "core/protocol/sse.h"

namespace bw {

/// Turns one HTTP response, split anywhere, into an Answer.
class AnswerReader {
public:
    static constexpr std::size_t kLargestText = 16 << 20;
    static constexpr std::size_t kLargestBody = 64 << 20; // or event; either may hold images
    static constexpr std::size_t kLargestErrorBody = 64 << 10;

    /// What is kept for a caller that passes the answer on.
    struct PassOn {
        const Redactor* redactor = nullptr; // null: nothing is kept
        bool hidesUsage = false;            // the caller did not ask for the event that holds it
    };

    AnswerReader(const Dialect& dialect, PassOn passOn) : m_dialect(dialect), m_passOn(passOn) {}

    void begin(int status, const Headers& headers, int requestTokens);
    void feed(std::string_view bytes, Instant now);
    /// The response has ended. `broken` is what the network said went wrong, if it did.
    void finish(Problem broken, Instant now);

    /// More bytes could change nothing: the end marker came, or an error, or a limit was passed.
    [[nodiscard]] bool isSettled() const { return m_answer.problem || m_answer.hasEndMarker || m_full; }
    Answer& answer() { return m_answer; }

private:
    enum class Form { Undecided, Whole, Stream };

    [[nodiscard]] bool isRefused() const { return m_answer.status >= 300; }
    void feedStream(std::string_view bytes, Instant now);
    void readEvent(Instant now, bool isUnfinished);
    void keepName(std::string_view name);
    void keepEvent(std::string_view data);
    /// Masks the piece of `text` that the event just kept has added, if it continues a secret from earlier events.
    void maskContinuedSecret(std::string_view text, std::size_t pieceBegins, std::size_t eventBegins);
    [[nodiscard]] bool isWholeStream(const Problem& broken) const;
    void finishRefusal();
    void finishWhole(Problem broken);
    void finishStream(Problem broken, Instant now);
    void refuseSize();

    const Dialect& m_dialect;
    PassOn m_passOn;
    Form m_form = Form::Undecided;
    bool m_full = false;
    bool m_sawEvent = false;
    bool m_announcedAsStream = false;
    Headers m_headers;  // of a refusal
    std::string m_body; // a whole body, or a stream's first bytes for a message
    SseParser m_events;
    Answer m_answer;
};

} // namespace bw
