#include "core/base/quote_mask.h"

#include <QRegularExpression>

#include <algorithm>
#include <bitset>
#include <cstring>
#include <unordered_map>

namespace bw {

namespace {

/// Twelve letters, or four Chinese characters. A shorter match is chance, unless it is a whole text.
constexpr std::size_t kMinQuotationSize = 12;

/// 0 for a byte that comparisons ignore.
char normalizeByte(char byte)
{
    const auto code = static_cast<unsigned char>(byte);
    if (code >= 0x80 || (code >= '0' && code <= '9'))
        return byte;
    const auto lowerCase = static_cast<char>(code | 0x20U);
    return lowerCase >= 'a' && lowerCase <= 'z' ? lowerCase : '\0';
}

struct NormalizedMessage {
    std::string bytes;
    /// For each byte, the range of the original message that encodes its character.
    std::vector<std::pair<std::size_t, std::size_t>> sources;

    [[nodiscard]] bool isWordBoundary(std::size_t index) const
    {
        return index == 0 || index == bytes.size() || sources[index - 1].second < sources[index].first ||
               static_cast<unsigned char>(bytes[index - 1] | bytes[index]) >= 0x80;
    }
};

/// Returns the UTF-8 bytes of the first character or escape of `text`, and how many bytes of `text` encode it.
std::pair<std::string, std::size_t> decodeFirstCharacter(std::string_view text)
{
    constexpr std::size_t kUnicodeEscapeSize = 6;
    QString units;
    std::size_t size = 0;
    while (text.substr(size).starts_with("\\u") && (units.isEmpty() || units.back().isHighSurrogate())) {
        bool isHex = false;
        const char16_t unit = QByteArrayView(text.substr(size + 2, 4)).toUShort(&isHex, 16);
        if (!isHex || size + kUnicodeEscapeSize > text.size())
            break;
        units += unit;
        size += kUnicodeEscapeSize;
    }
    if (size > 0)
        return {units.toStdString(), size};
    if (text.starts_with("\\n") || text.starts_with("\\r") || text.starts_with("\\t"))
        return {"", 2};
    for (size = 1; size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80;)
        ++size;
    return {std::string(text.substr(0, size)), size};
}

NormalizedMessage normalizeMessage(std::string_view message)
{
    NormalizedMessage normalized;
    for (std::size_t offset = 0; offset < message.size();) {
        const auto [character, size] = decodeFirstCharacter(message.substr(offset));
        for (const char byte : character) {
            if (normalizeByte(byte) == '\0')
                continue;
            normalized.bytes += normalizeByte(byte);
            normalized.sources.emplace_back(offset, offset + size);
        }
        offset += size;
    }
    return normalized;
}

/// Of the first eight bytes, to 16 bits.
std::size_t hashPrefix(const char* bytes)
{
    std::uint64_t prefix = 0;
    std::memcpy(&prefix, bytes, sizeof prefix);
    return prefix * 0x9e3779b97f4a7c15U >> 48U;
}

/// For each byte of the normalized message, whether it is part of a quotation.
std::vector<bool> findQuotedBytes(const NormalizedMessage& message, const std::vector<std::string>& texts)
{
    const std::string_view bytes = message.bytes;
    std::unordered_multimap<std::string_view, std::size_t> offsets;
    std::bitset<1U << 16U> hashes; // rules out most of a text without a lookup
    for (std::size_t offset = 0; offset + kMinQuotationSize <= bytes.size(); ++offset) {
        offsets.emplace(bytes.substr(offset, kMinQuotationSize), offset);
        hashes.set(hashPrefix(&bytes[offset]));
    }
    std::vector<bool> isQuoted(bytes.size());
    const auto mark = [&](std::size_t offset, std::size_t size) {
        std::fill_n(isQuoted.begin() + static_cast<std::ptrdiff_t>(offset), size, true);
    };
    for (const std::string_view text : texts) {
        for (std::size_t offset = 0; offset + kMinQuotationSize <= text.size(); ++offset) {
            if (!hashes[hashPrefix(&text[offset])])
                continue;
            while (const auto match = offsets.extract(text.substr(offset, kMinQuotationSize)))
                mark(match.mapped(), kMinQuotationSize);
        }
        if (text.size() >= kMinQuotationSize)
            continue;
        for (std::size_t offset = bytes.find(text); offset != std::string::npos;
             offset = bytes.find(text, offset + 1)) {
            if (message.isWordBoundary(offset) && message.isWordBoundary(offset + text.size()))
                mark(offset, text.size());
        }
    }
    return isQuoted;
}

} // namespace

void QuoteMask::add(std::string_view text)
{
    std::string normalized(text.size(), '\0');
    std::size_t size = 0;
    for (const char byte : text) {
        normalized[size] = normalizeByte(byte);
        size += normalized[size] == '\0' ? 0 : 1;
    }
    normalized.resize(size);
    if (size > 0)
        m_texts.push_back(std::move(normalized));
}

std::string QuoteMask::masked(std::string_view message) const
{
    const NormalizedMessage normalized = normalizeMessage(message);
    const std::vector<bool> isQuoted = findQuotedBytes(normalized, m_texts);
    const auto isLeadByte = [&](std::size_t index) {
        return index == 0 || normalized.sources[index - 1] != normalized.sources[index];
    };
    std::string result;
    std::size_t copiedSize = 0;
    bool isInQuotation = false;
    for (std::size_t index = 0, end = 0; index < isQuoted.size(); index = end) {
        // Characters of one script share their first bytes, so a character counts only if all of its bytes match.
        bool isCharacterQuoted = true;
        for (end = index; end < isQuoted.size() && (end == index || !isLeadByte(end)); ++end)
            isCharacterQuoted = isCharacterQuoted && isQuoted[end];
        const auto [sourceBegin, sourceEnd] = normalized.sources[index];
        if (isCharacterQuoted && !isInQuotation)
            result.append(message.substr(copiedSize, sourceBegin - copiedSize)).append("***");
        if (isCharacterQuoted)
            copiedSize = sourceEnd;
        isInQuotation = isCharacterQuoted;
    }
    return result.append(message.substr(copiedSize));
}

QString QuoteMask::beforeAnyQuotation(const QString& message)
{
    constexpr qsizetype kLongest = 160;
    // Not the apostrophe within a word, nor the colon of a time or a URL.
    static const QRegularExpression opening(R"([\x22`{[=“‘「『：]|(?<!\w)\x27|:\s)");
    const qsizetype end = message.indexOf(opening);
    const qsizetype kept = std::min(end < 0 ? message.size() : end, kLongest);
    return kept == message.size() ? message : message.left(kept).trimmed() + u'…';
}

} // namespace bw
