#pragma once

#include "core/protocol/answer.h"
#include "core/protocol/chat.h"
#include "core/protocol/endpoint.h"

#include <QByteArray>
#include <QJsonObject>

#include <algorithm>

namespace bw {

class BodyWriter;
class Json;

using Headers = QList<std::pair<QByteArray, QByteArray>>;

/// The parts of a request body that are the same for a whole run.
struct BodyShape {
    std::string opening; // {"model":"…", and any extra fields
    std::string model;
    std::vector<std::string> extraKeys;
    bool usesCompletionCap = false;
    bool asksForUsage = true;

    /// An extra field takes the place of a request's own.
    [[nodiscard]] bool sets(std::string_view key) const { return std::ranges::count(extraKeys, key) > 0; }

    BodyShape() = default;
    BodyShape(const QString& model, const Endpoint& endpoint, const QJsonObject& extra);
};

/// Whether the model is known to take its output limit from max_tokens alone.
bool ignoresCompletionCap(const QString& model, const Endpoint& endpoint);

/// Ways around a server that has refused a field which we chose.
struct Workarounds {
    bool omitsStreamOptions = false;
    bool swapsLimitField = false;
};

/// How one attempt's body is fitted to its model.
struct Fitting {
    /// For each choice. Without it, the request's own limit is sent, in a caller's own field.
    std::optional<int> outputLimit{};
    Workarounds workarounds{};
};

/// A chat as it is sent to one model.
struct ChatView {
    const std::vector<Message>& messages;
    const ChatOptions& options;
    int outputLimit; // 0 for none
    bool stream;
};

/// One API's way of asking and answering.
class Dialect {
public:
    Dialect() = default;
    virtual ~Dialect() = default;
    Q_DISABLE_COPY_MOVE(Dialect)

    static const Dialect& of(Api api);

    [[nodiscard]] virtual Api format() const = 0;
    /// Added to the base URL.
    [[nodiscard]] virtual const char* path() const = 0;
    /// `key` may be empty.
    [[nodiscard]] virtual Headers headers(const QByteArray& key) const;
    /// The lowest output limit that the API accepts.
    [[nodiscard]] virtual int leastOutputLimit() const { return 1; }
    /// The name of the output limit; null if the API has none.
    [[nodiscard]] virtual const char* limitKey(const BodyShape& /*shape*/, bool /*isSwapped*/) const
    {
        return "max_tokens";
    }
    /// Whether a stream reports its usage only if stream_options asks for that.
    [[nodiscard]] virtual bool needsUsageOption() const { return false; }

    void writeBody(std::string& out, const BodyShape& shape, const ChatRequest& request,
                   const Fitting& fitting = {}) const;
    /// Appends the members that follow the opening, each with a comma after it.
    void writeChat(std::string& out, const BodyShape& shape, const ChatView& chat) const;
    /// The part of the chat that this API has no way to say; empty if there is none.
    [[nodiscard]] virtual QString obstacleIn(const Chat& chat) const = 0;

    virtual void readEvent(const Json& event, Answer& answer) const = 0;
    /// False if the body is not an answer of this API at all.
    virtual bool readWhole(const Json& body, Answer& answer) const = 0;

protected:
    virtual void writeFields(BodyWriter& body, const ChatView& chat) const = 0;

    static void keepLatest(std::optional<std::int64_t>& field, const Json& value);
    static void noteModel(const Json& name, Answer& answer);
    static void noteServiceTier(const Json& name, Answer& answer);
};

const Dialect& chatDialect();
const Dialect& azureDialect();
const Dialect& anthropicDialect();
const Dialect& responsesDialect();
const Dialect& completionsDialect();
const Dialect& embeddingsDialect();

} // namespace bw
