#include "core/base/redactor.h"

#include <QByteArray>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <optional>

namespace bw {
namespace {

constexpr std::size_t kGramLength = 8;
constexpr std::size_t kShortestExact = 4;
constexpr std::size_t kLongestEntity = 10;
constexpr std::string_view kMask = "***";

/// One character, and how many bytes spell it.
struct Spelling {
    char character;
    std::size_t size;
};

/// Anything outside ASCII reads as a space.
std::optional<char> characterNumbered(std::string_view digits, int base)
{
    unsigned code = 0;
    const char* end = digits.data() + digits.size();
    if (digits.empty() || std::from_chars(digits.data(), end, code, base).ptr != end)
        return std::nullopt;
    return code < 0x80 ? static_cast<char>(code) : ' ';
}

std::optional<Spelling> hexEscapeAt(std::string_view text, std::size_t from, std::size_t digits)
{
    const auto character =
        from + digits <= text.size() ? characterNumbered(text.substr(from, digits), 16) : std::nullopt;
    return character ? std::optional(Spelling{*character, from + digits}) : std::nullopt;
}

Spelling percentEscape(std::string_view text)
{
    const auto twiceEncoded = text.starts_with("%25") ? hexEscapeAt(text, 3, 2) : std::nullopt;
    return twiceEncoded.value_or(hexEscapeAt(text, 1, 2).value_or(Spelling{'%', 1}));
}

/// Text that was escaped several times has several backslashes.
Spelling backslashEscape(std::string_view text)
{
    const std::size_t letter = std::min(text.find_first_not_of('\\'), text.size());
    const Spelling backslashes{' ', letter};
    if (letter == text.size())
        return backslashes;
    if (text[letter] == 'u' || text[letter] == 'x')
        return hexEscapeAt(text, letter + 1, text[letter] == 'u' ? 4 : 2).value_or(backslashes);
    return std::string_view("nrtbf").find(text[letter]) == std::string_view::npos ? backslashes
                                                                                  : Spelling{' ', letter + 1};
}

bool isLetterOrDigit(char character)
{
    return (character >= '0' && character <= '9') || ((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
}

Spelling htmlEntity(std::string_view text)
{
    const std::size_t end = text.substr(0, kLongestEntity).find(';');
    if (end == std::string_view::npos)
        return {'&', 1};
    const std::string_view name = text.substr(1, end - 1);
    std::optional<char> character;
    if (name.starts_with("#x") || name.starts_with("#X"))
        character = characterNumbered(name.substr(2), 16);
    else if (name.starts_with('#'))
        character = characterNumbered(name.substr(1), 10);
    else if (std::ranges::all_of(name, isLetterOrDigit))
        character = ' ';
    return character ? Spelling{*character, end + 1} : Spelling{'&', 1};
}

/// Calls `visit(gram, from, to)` for each eight letters or digits in a row, with the bytes that spell them.
template <class Visit>
void forEachGram(std::string_view text, Visit visit)
{
    std::uint64_t gram = 0;
    std::size_t count = 0;
    std::array<std::size_t, kGramLength> starts{};
    for (std::size_t at = 0; at < text.size();) {
        Spelling next{text[at], 1};
        if (text[at] == '"' || text[at] == ',')
            count = 0;
        else if (text[at] == '%')
            next = percentEscape(text.substr(at));
        else if (text[at] == '\\')
            next = backslashEscape(text.substr(at));
        else if (text[at] == '&')
            next = htmlEntity(text.substr(at));
        if (isLetterOrDigit(next.character)) {
            gram = gram << 8U | static_cast<std::uint64_t>(next.character | 0x20);
            starts[count++ % kGramLength] = at;
            if (count >= kGramLength)
                visit(gram, starts[count % kGramLength], at + next.size);
        }
        at += next.size;
    }
}

std::size_t hashOf(std::uint64_t gram)
{
    return gram * 0x9e3779b97f4a7c15U >> 48U;
}

} // namespace

void Redactor::add(std::string_view secret)
{
    const QByteArray bytes(secret.data(), std::ssize(secret));
    addGrams(secret);
    if (secret.size() < m_shortest)
        return;
    addGrams(bytes.toHex().toStdString());
    // Base64 spells a secret in one of three ways, by how many bytes come before it.
    for (const qsizetype skipped : {0, 1, 2})
        addGrams(bytes.sliced(skipped).toBase64().toStdString());
}

void Redactor::addExact(std::string_view text)
{
    if (text.size() >= kShortestExact)
        m_exact.emplace_back(text);
}

void Redactor::addGrams(std::string_view text)
{
    forEachGram(text, [this](Gram gram, std::size_t /*from*/, std::size_t /*to*/) {
        // A placeholder such as sk-0000… must not take every run of zeros with it.
        if (gram == std::rotl(gram, 8))
            return;
        m_grams.insert(gram);
        m_hashes.set(hashOf(gram));
    });
}

bool Redactor::has(Gram gram) const
{
    return m_hashes[hashOf(gram)] && m_grams.contains(gram);
}

std::string Redactor::redacted(std::string_view text) const
{
    std::string out;
    appendRedacted(out, text);
    return out;
}

void Redactor::appendRedacted(std::string& out, std::string_view text) const
{
    const std::size_t begin = out.size();
    if (m_grams.empty())
        out += text;
    else
        appendWithoutFragments(out, text);
    for (const std::string& exact : m_exact) {
        for (std::size_t at = out.find(exact, begin); at != std::string::npos;
             at = out.find(exact, at + kMask.size()))
            out.replace(at, exact.size(), kMask);
    }
}

/// Calls `visit(from, to)` as a fragment reaches the shortest length, and again each time that it grows.
template <class Visit>
void Redactor::forEachFind(std::string_view text, Visit visit) const
{
    std::size_t runBegins = 0;
    std::size_t runEnds = 0;
    std::size_t runLength = 0; // in grams, which overlap
    forEachGram(text, [&](Gram gram, std::size_t from, std::size_t to) {
        if (!has(gram)) {
            runLength = 0;
            return;
        }
        if (runLength++ == 0 || from >= runEnds) {
            runBegins = from;
            runLength = 1;
        }
        runEnds = to;
        if (runLength + kGramLength - 1 >= m_shortest)
            visit(runBegins, to);
    });
}

void Redactor::appendWithoutFragments(std::string& out, std::string_view text) const
{
    std::size_t copied = 0;
    forEachFind(text, [&](std::size_t from, std::size_t to) {
        if (from >= copied)
            out.append(text.substr(copied, from - copied)).append(kMask);
        copied = to;
    });
    out += text.substr(copied);
}

bool Redactor::spans(std::string_view text, std::size_t at) const
{
    if (m_grams.empty())
        return false;
    // Room for the shortest find, and as much again for separators.
    const std::size_t before = std::min(at, 2 * m_shortest);
    bool found = false;
    forEachFind(text.substr(at - before, before + 2 * m_shortest),
                [&](std::size_t from, std::size_t to) { found = found || (from < before && to > before); });
    return found;
}

} // namespace bw
