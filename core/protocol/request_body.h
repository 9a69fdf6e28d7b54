#pragma once

#include "core/policy/settings.h"
#include "core/protocol/endpoint.h"
#include "core/protocol/tokens.h"

#include <QCryptographicHash>

#include <memory>

namespace bw {

class Dialect;
struct BodyShape;
struct ChatRequest;
struct Fitting;

/// A stretch of a prompt. Of two with the same hash, the shorter is the start of the longer.
struct PromptPiece {
    std::size_t hash = 0;
    int tokens = 0;
};

/// What a request says. Only protocol/ knows how it is written; the client asks it these questions.
class RequestBody {
public:
    /// The most tokens that its messages can be, beyond those that BodyFacts counts.
    struct MessageBound {
        std::int64_t text = 0;
        std::int64_t filler = 0;
    };
    struct Trimmed {
        std::shared_ptr<const RequestBody> body;
        int droppedTokens = 0;
    };

    RequestBody() = default;
    RequestBody(const RequestBody&) = default;
    RequestBody& operator=(const RequestBody&) = default;
    virtual ~RequestBody() = default;

    /// Appends the members that follow the model, each with a comma after it.
    virtual void write(std::string& out, const Dialect& dialect, const BodyShape& shape, const ChatRequest& request,
                       const Fitting& fitting) const = 0;
    virtual void addTo(QCryptographicHash& fingerprint) const = 0;
    /// Without the messages that the policy drops.
    [[nodiscard]] virtual Trimmed trimmed(const ContextPolicy& policy) const = 0;

    [[nodiscard]] virtual MessageBound messageBound() const { return {}; }
    /// In order, for a simulated provider's cache.
    [[nodiscard]] virtual std::vector<PromptPiece> pieces() const { return {}; }
    /// A count of its text that errs high.
    [[nodiscard]] virtual std::int64_t generousTokens() const = 0;
    /// Null if it holds nothing but messages and tools.
    [[nodiscard]] virtual const BodyFacts* facts() const { return nullptr; }
    /// The format in which someone else wrote it, if they did.
    [[nodiscard]] virtual std::optional<Api> writtenFormat() const { return std::nullopt; }
    /// Its author gets the answer as the provider wrote it.
    [[nodiscard]] virtual bool isPassedOn() const { return false; }
    /// A server's message as it may be stored: without what it quotes of a body that is passed on.
    [[nodiscard]] virtual std::string maskQuotations(const std::string& message) const { return message; }
    /// The API in which it goes to an upstream whose first is this one.
    [[nodiscard]] Api sentAs(Api upstream) const { return isPassedOn() ? *writtenFormat() : upstream; }
    /// It asks for a stream but not for usage, so the client adds that.
    [[nodiscard]] virtual bool lacksUsageOption() const { return false; }
};

} // namespace bw
