#include "core/protocol/json.h"

#include "core/protocol/json_escapes.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace bw {
namespace {

constexpr std::size_t kEscapeSize = std::string_view("\\ud800").size();

/// The length of the surrogate escape at the start of the text, or of the pair; 0 if there is none.
std::size_t surrogatesAt(std::string_view text)
{
    const auto startsWithHalf = [](std::string_view escape, std::string_view secondDigits) {
        return escape.size() >= kEscapeSize && (escape.starts_with("\\ud") || escape.starts_with("\\uD")) &&
               secondDigits.find(escape[3]) != std::string_view::npos;
    };
    constexpr std::string_view kHigh = "89abAB";
    constexpr std::string_view kLow = "cdefCDEF";
    if (startsWithHalf(text, kHigh))
        return startsWithHalf(text.substr(kEscapeSize), kLow) ? 2 * kEscapeSize : kEscapeSize;
    return startsWithHalf(text, kLow) ? kEscapeSize : 0;
}

/// Copies the string that the text begins with, and returns its length.
std::size_t appendMendedString(std::string& out, std::string_view text)
{
    std::size_t at = 1;
    out += '"';
    while (at < text.size() && text[at] != '"') {
        const std::size_t surrogates = surrogatesAt(text.substr(at));
        const std::size_t size = std::max<std::size_t>(surrogates, text[at] == '\\' ? 2 : 1);
        out += surrogates == kEscapeSize ? "\\ufffd" : text.substr(at, size);
        at += size;
    }
    if (at < text.size())
        out += '"';
    return std::min(at + 1, text.size());
}

bool isUnreadableNumber(std::string_view word)
{
    constexpr std::size_t kShortestOverflow = 19;
    static const QRegularExpression unreadable(R"(^-?(NaN|Infinity|\d{19,}|[\d.]+[eE]\+?\d{3,})$)");
    const bool mayBe = word.size() >= kShortestOverflow || word.find_first_of("NIE+") != std::string_view::npos ||
                       (word.find('e') != std::string_view::npos && !word.ends_with('e'));
    return mayBe && QString::fromLatin1(word).contains(unreadable);
}

/// The text with what simdjson is stricter about than other parsers replaced.
std::string mended(std::string_view text)
{
    constexpr std::string_view kDelimiters = "\"{}[],: \t\r\n";
    std::string out;
    out.reserve(text.size());
    while (!text.empty()) {
        if (text.front() == '"') {
            text.remove_prefix(appendMendedString(out, text));
            continue;
        }
        const std::string_view word = text.substr(0, std::max<std::size_t>(text.find_first_of(kDelimiters), 1));
        out += isUnreadableNumber(word) ? "null" : word;
        text.remove_prefix(word.size());
    }
    return out;
}

/// It names the errors that mending cannot help, since versions of simdjson differ in what they call a huge
/// integer.
bool mayBeMended(simdjson::error_code error)
{
    using enum simdjson::error_code;
    constexpr std::array kFinal{SUCCESS,     EMPTY,      CAPACITY,        MEMALLOC,
                                DEPTH_ERROR, UTF8_ERROR, UNCLOSED_STRING, UNESCAPED_CHARS};
    return std::ranges::find(kFinal, error) == kFinal.end();
}

simdjson::simdjson_result<simdjson::dom::element> parseMasked(simdjson::dom::parser& parser, std::string_view text)
{
    thread_local std::string padded;
    padded.resize(std::max(padded.size(), text.size() + simdjson::SIMDJSON_PADDING));
    copyMaskingEscapes(text, padded.data());
    return parser.parse(padded.data(), text.size(), false);
}

std::vector<std::unique_ptr<simdjson::dom::parser>>& idleParsers()
{
    thread_local std::vector<std::unique_ptr<simdjson::dom::parser>> parsers;
    return parsers;
}

} // namespace

JsonDocument::JsonDocument(std::string_view text, Escapes escapes)
{
    constexpr std::size_t kFirstCapacity = 4096;
    if (auto& idle = idleParsers(); idle.empty()) {
        m_parser = std::make_unique<simdjson::dom::parser>();
        if (m_parser->allocate(kFirstCapacity, kDeepest) != simdjson::SUCCESS)
            throw std::bad_alloc();
    } else {
        m_parser = std::move(idle.back());
        idle.pop_back();
    }
    if (text.empty())
        return;
    simdjson::dom::element root;
    auto parsed =
        escapes == Escapes::Masked ? parseMasked(*m_parser, text) : m_parser->parse(text.data(), text.size());
    simdjson::error_code error = std::move(parsed).get(root);
    if (mayBeMended(error))
        error = m_parser->parse(mended(text)).get(root);
    if (error == simdjson::SUCCESS)
        m_root = Json(root);
}

JsonDocument::~JsonDocument()
{
    idleParsers().push_back(std::move(m_parser));
}

std::string Json::asJson() const
{
    return m_present ? simdjson::minify(m_element) : std::string("null");
}

std::string Json::spelled() const
{
    if (!*this || isString())
        return std::string(text());
    return simdjson::minify(m_element);
}

} // namespace bw
