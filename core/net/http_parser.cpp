#include "core/net/http_parser.h"

#include <boost/beast/http/basic_parser.hpp>

#include <optional>

namespace bw {

namespace http = boost::beast::http;
using BeastText = boost::beast::string_view;
using BeastError = boost::beast::error_code;

class HttpParser::Engine {
public:
    virtual ~Engine() = default;
    virtual State put(std::string_view& bytes) = 0;
    virtual bool finish() = 0;
    virtual void restart() = 0;
    [[nodiscard]] virtual bool keepsAlive() const = 0;
};

template <bool IsRequest>
class HttpParser::EngineFor final : public Engine {
public:
    EngineFor(Handler& handler, std::uint64_t largestBody) : m_handler(handler), m_largestBody(largestBody)
    {
        restart();
    }

    State put(std::string_view& bytes) override
    {
        while (!bytes.empty() && !m_parser->is_done()) {
            BeastError error;
            bytes.remove_prefix(m_parser->put(boost::asio::const_buffer(bytes.data(), bytes.size()), error));
            if (error == http::error::need_more)
                return bytes.size() > kLargestHead ? State::TooLarge : State::NeedsMore;
            if (error)
                return error == http::error::body_limit || error == http::error::header_limit ? State::TooLarge
                                                                                              : State::Malformed;
        }
        return m_parser->is_done() ? State::Done : State::NeedsMore;
    }

    bool finish() override
    {
        BeastError error;
        if (m_parser->is_header_done())
            m_parser->put_eof(error);
        return !error && m_parser->is_done();
    }

    void restart() override
    {
        m_parser.emplace(m_handler);
        m_parser->header_limit(kLargestHead);
        m_parser->body_limit(m_largestBody);
    }

    [[nodiscard]] bool keepsAlive() const override { return m_parser->is_header_done() && m_parser->keep_alive(); }

private:
    class Parser final : public http::basic_parser<IsRequest> {
    public:
        explicit Parser(Handler& handler) : m_handler(handler) {}

    private:
        using Length = boost::optional<std::uint64_t>;

        void on_request_impl(http::verb, BeastText method, BeastText target, int version, BeastError&) override
        {
            m_handler.onRequestLine(method, target, version == 10);
        }
        void on_response_impl(int status, BeastText, int, BeastError&) override { m_handler.onStatus(status); }
        void on_field_impl(http::field, BeastText name, BeastText value, BeastError&) override
        {
            m_handler.onField(name, value);
        }
        void on_header_impl(BeastError&) override { m_handler.onHeadDone(); }
        void on_body_init_impl(const Length&, BeastError&) override {}
        std::size_t on_body_impl(BeastText body, BeastError&) override
        {
            m_handler.onBody(body);
            return body.size();
        }
        void on_chunk_header_impl(std::uint64_t, BeastText, BeastError&) override {}
        std::size_t on_chunk_body_impl(std::uint64_t, BeastText body, BeastError& error) override
        {
            return on_body_impl(body, error);
        }
        void on_finish_impl(BeastError&) override {}

        Handler& m_handler;
    };

    Handler& m_handler;
    std::uint64_t m_largestBody;
    std::optional<Parser> m_parser;
};

HttpParser::HttpParser(Kind kind, Handler& handler, std::uint64_t largestBody)
{
    if (kind == Kind::Request)
        m_engine = std::make_unique<EngineFor<true>>(handler, largestBody);
    else
        m_engine = std::make_unique<EngineFor<false>>(handler, largestBody);
}

HttpParser::~HttpParser() = default;

HttpParser::State HttpParser::feed(std::string_view bytes)
{
    if (m_kept.empty()) {
        const State state = m_engine->put(bytes);
        m_kept = bytes;
        return state;
    }
    std::string_view rest = m_kept += bytes;
    const State state = m_engine->put(rest);
    m_kept = std::string(rest);
    return state;
}

bool HttpParser::finish()
{
    return m_engine->finish();
}

void HttpParser::restart()
{
    m_engine->restart();
}

bool HttpParser::keepsAlive() const
{
    return m_engine->keepsAlive();
}

} // namespace bw
