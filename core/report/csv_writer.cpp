#include "core/report/csv_writer.h"

#include "core/base/failure.h"

#include <array>
#include <charconv>
#include <cmath>

namespace bw {

CsvWriter::CsvWriter(const QString& path, std::string_view header) : m_file(path), m_buffer("\xEF\xBB\xBF")
{
    if (!m_file.open(QIODevice::WriteOnly))
        fail();
    m_buffer += header;
    m_buffer += "\r\n";
}

void CsvWriter::putWhole(std::int64_t number)
{
    std::array<char, 24> digits{};
    m_buffer.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr - digits.data());
}

void CsvWriter::put(double number)
{
    // Never an exponent, which some spreadsheets would show as zero.
    if (number != m_lastNumber) {
        std::array<char, 400> digits{};
        const int decimals =
            number == 0 ? 1 : std::clamp(11 - static_cast<int>(std::floor(std::log10(std::abs(number)))), 1, 20);
        std::string_view text(
            digits.data(),
            std::to_chars(digits.begin(), digits.end(), number, std::chars_format::fixed, decimals).ptr);
        text = text.substr(0, text.find_last_not_of('0') + 1);
        m_lastNumber = number;
        m_lastNumberText = text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0));
    }
    m_buffer += m_lastNumberText;
}

void CsvWriter::put(Duration span)
{
    const std::int64_t micros = (span.count() + 500) / 1000;
    const auto digit = [&](int place) { return static_cast<char>('0' + micros / place % 10); };
    putWhole(micros / 1000);
    m_buffer += {'.', digit(100), digit(10), digit(1)};
}

void CsvWriter::put(std::string_view text)
{
    const std::size_t start = text.find_first_not_of(' ');
    const bool looksLikeFormula =
        start != std::string_view::npos && std::string_view("=+-@\t\r").find(text[start]) != std::string_view::npos;
    // Semicolons and tabs too, since spreadsheets in some countries split on those.
    const bool needsQuotes = std::ranges::any_of(text, [](char byte) {
        return byte == ',' || byte == '"' || byte == ';' || (byte >= '\t' && byte <= '\r');
    });
    if (needsQuotes)
        m_buffer += '"';
    if (looksLikeFormula)
        m_buffer += '\'';
    if (!needsQuotes) {
        m_buffer += text;
        return;
    }
    for (const char byte : text)
        m_buffer.append(byte == '"' ? 2 : 1, byte);
    m_buffer += '"';
}

void CsvWriter::endRow()
{
    m_buffer.back() = '\r';
    m_buffer += '\n';
    if (m_buffer.size() > (256 << 10))
        write();
}

void CsvWriter::write()
{
    if (m_file.write(m_buffer.data(), std::ssize(m_buffer)) != std::ssize(m_buffer))
        fail();
    m_buffer.clear();
}

void CsvWriter::commit()
{
    write();
    if (!m_file.commit())
        fail();
}

void CsvWriter::fail() const
{
    throw Failure(Tr::tr("Cannot write %1: %2.").arg(m_file.fileName(), m_file.errorString()));
}

} // namespace bw
