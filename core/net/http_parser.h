#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace bw {

/// HTTP/1.x messages from bytes split anywhere, by Boost.Beast.
class HttpParser {
public:
    enum class Kind { Request, Response };

    class Handler {
    public:
        virtual void onRequestLine(std::string_view /*method*/, std::string_view /*target*/, bool /*isHttp10*/) {}
        virtual void onStatus(int /*status*/) {}
        virtual void onField(std::string_view name, std::string_view value) = 0;
        virtual void onHeadDone() {}
        virtual void onBody(std::string_view bytes) = 0;

    protected:
        ~Handler() = default;
    };

    enum class State { NeedsMore, Done, Malformed, TooLarge };

    static constexpr std::uint32_t kLargestHead = 64 << 10;

    HttpParser(Kind kind, Handler& handler, std::uint64_t largestBody);
    ~HttpParser();
    HttpParser(const HttpParser&) = delete;
    HttpParser& operator=(const HttpParser&) = delete;

    /// Takes all the bytes; any past the end of the message are kept for the next.
    State feed(std::string_view bytes);
    /// The peer closed the connection. True if that ends the message properly.
    bool finish();
    /// Gets ready for the next message, which feed({}) begins from any kept bytes.
    void restart();

    [[nodiscard]] bool keepsAlive() const;
    [[nodiscard]] bool hasKeptBytes() const { return !m_kept.empty(); }

private:
    class Engine;
    template <bool IsRequest>
    class EngineFor;

    std::unique_ptr<Engine> m_engine;
    std::string m_kept;
};

} // namespace bw
