#pragma once

#include "core/protocol/endpoint.h"

#include <memory>
#include <string>
#include <string_view>

namespace bw {

struct EmbeddingShape {
    int count = 1;
    int dimensions = 1536;
    bool isBase64 = false;
};

/// What an answer says besides its text.
struct ResponseFacts {
    std::string quotedModel;
    int inputTokens = 0;
    int outputTokens = 0;
    bool reachedLimit = false;
    bool reportsUsage = true;
    int cachedTokens = 0;     // of the input
    std::string quotedTool{}; // if the text is the arguments of a call
    EmbeddingShape embeddings{};
};

/// Writes one answer in one API. Each function appends to `out`, and takes text that is already escaped.
class ResponseWriter {
public:
    explicit ResponseWriter(ResponseFacts facts);
    virtual ~ResponseWriter() = default;
    Q_DISABLE_COPY_MOVE(ResponseWriter)

    static std::unique_ptr<ResponseWriter> of(Api api, ResponseFacts facts);

    virtual void open(std::string& /*out*/) {}
    virtual void add(std::string& /*out*/, std::string_view /*text*/) {}
    virtual void close(std::string& /*out*/) {}
    /// In place of a stream.
    virtual void writeWhole(std::string& out, std::string_view text) = 0;

protected:
    [[nodiscard]] bool isCall() const { return !m_facts.quotedTool.empty(); }

    ResponseFacts m_facts;
    std::string m_id; // differs from every other answer's
};

} // namespace bw
