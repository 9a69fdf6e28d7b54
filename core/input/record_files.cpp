#include "core/input/record_files.h"

#include "core/base/failure.h"
#include "core/protocol/json.h"
#include "core/protocol/json_nesting.h"

#include <csv.h>

namespace bw {
namespace {

constexpr std::size_t kLargestRecord = 64 << 20;
constexpr int kLinesBeforeHeader = 50;

/// libcsv, a line at a time.
class CsvSplitter {
public:
    explicit CsvSplitter(char separator)
    {
        csv_init(&m_parser, 0);
        csv_set_delim(&m_parser, separator);
        csv_set_blk_size(&m_parser, 1 << 20);
        csv_set_space_func(&m_parser, [](unsigned char byte) { return byte == ' ' ? 1 : 0; });
    }
    ~CsvSplitter() { csv_free(&m_parser); }
    Q_DISABLE_COPY_MOVE(CsvSplitter)

    /// True unless the line ends inside a quoted cell.
    bool take(std::string_view line)
    {
        if (std::exchange(m_rowEnded, false))
            m_count = 0;
        else if (m_isOpen)
            m_openBytes += line.size();
        for (const std::string_view bytes : {line, std::string_view("\n")})
            csv_parse(&m_parser, bytes.data(), bytes.size(), onCell, onRow, this);
        m_isOpen = !m_rowEnded && (m_isOpen || line.find('"') != std::string_view::npos);
        m_openBytes = m_isOpen ? m_openBytes : 0;
        return !m_isOpen;
    }

    [[nodiscard]] std::span<const std::string> cells() const { return {m_cells.data(), m_count}; }
    [[nodiscard]] bool isOverlong() const { return m_openBytes > kLargestRecord; }

private:
    static void onCell(void* bytes, std::size_t size, void* self)
    {
        auto& splitter = *static_cast<CsvSplitter*>(self);
        if (splitter.m_count == splitter.m_cells.size())
            splitter.m_cells.emplace_back();
        splitter.m_cells[splitter.m_count++].assign(size > 0 ? static_cast<const char*>(bytes) : "", size);
    }
    static void onRow(int /*ending*/, void* self) { static_cast<CsvSplitter*>(self)->m_rowEnded = true; }

    csv_parser m_parser{};
    std::vector<std::string> m_cells;
    std::size_t m_count = 0;
    std::size_t m_openBytes = 0;
    bool m_rowEnded = false;
    bool m_isOpen = false;
};

/// Finds where each JSON record ends, so that a file of any size is parsed a record at a time.
class JsonSplitter {
public:
    JsonSplitter(TextFile& file, const JsonVisitor& visit) : m_file(file), m_visit(visit) {}

    void take(std::string_view block)
    {
        std::size_t from = 0;
        for (std::size_t at = 0; at < block.size(); ++at) {
            const char byte = block[at];
            m_line += byte == '\r' || (byte == '\n' && m_previous != '\r') ? 1 : 0;
            m_previous = byte;
            if (!m_nesting.isOpen()) {
                if (!beginsRecord(byte))
                    continue;
                from = at;
                m_recordLine = m_line;
            }
            m_nesting.take(byte);
            if (!m_nesting.isOpen()) {
                m_record += block.substr(from, at + 1 - from);
                deliver();
            }
        }
        if (m_nesting.isOpen())
            m_record += block.substr(from);
        if (m_record.size() > kLargestRecord)
            m_file.refuse(
                m_recordLine,
                Tr::tr("The record that begins here does not end within %1 MB.").arg(kLargestRecord >> 20U));
    }

    void finish() const
    {
        if (!m_record.empty() || m_inList)
            refuse(m_record.empty() ? m_line : m_recordLine);
    }

private:
    bool beginsRecord(char byte)
    {
        if (byte == '{' || byte == '"' || (byte == '[' && m_inList))
            return true;
        m_lists += byte == '[' ? 1 : 0;
        if (byte == '[' || (byte == ']' && m_inList))
            m_inList = byte == '[';
        else if (std::string_view(" \t\r\n,").find(byte) == std::string_view::npos)
            refuse(m_line);
        return false;
    }

    void deliver()
    {
        const JsonDocument document(m_record);
        const Json record = document.root();
        if (!record)
            refuse(m_recordLine);
        m_visit(record, {m_recordLine, m_inList ? m_lists : 0, m_record});
        m_record.clear();
    }

    [[noreturn]] void refuse(std::int64_t line) const
    {
        m_file.refuse(
            line, Tr::tr("The record that begins here is not valid JSON. Check its quotes, commas and braces."));
    }

    TextFile& m_file;
    const JsonVisitor& m_visit;
    std::int64_t m_lists = 0;
    std::string m_record;
    std::int64_t m_line = 1;
    std::int64_t m_recordLine = 1;
    JsonNesting m_nesting;
    char m_previous = 0;
    bool m_inList = false;
};

} // namespace

bool looksLikeJson(const QString& path, const QString& encoding)
{
    const QByteArray start = TextFile(path, encoding).nextBlock().left(1024).simplified().replace(' ', "");
    return start.startsWith("{\"") || start.startsWith("[{") || start.startsWith("[\"") || start.startsWith("[[") ||
           path.endsWith(".json", Qt::CaseInsensitive) || path.endsWith(".jsonl", Qt::CaseInsensitive);
}

void forEachJsonRecord(TextFile& file, const JsonVisitor& visit)
{
    JsonSplitter splitter(file, visit);
    for (QByteArray block = file.nextBlock(); !block.isEmpty(); block = file.nextBlock())
        splitter.take({block.constData(), static_cast<std::size_t>(block.size())});
    splitter.finish();
}

std::string plainHeading(std::string_view heading)
{
    QString plain = QString::fromUtf8(heading.substr(0, 200)).toLower();
    return plain.removeIf([](QChar letter) { return !letter.isLetterOrNumber(); }).toStdString();
}

std::optional<CsvLayout> findCsvHeader(const QString& path, const QString& encoding,
                                       const std::function<bool(const std::vector<std::string>&)>& isHeader)
{
    const auto lines = TextFile(path, encoding).nextBlock().replace("\r\n", "\n").replace('\r', '\n').split('\n');
    for (qsizetype index = 0; index < std::min<qsizetype>(lines.size(), kLinesBeforeHeader); ++index) {
        std::optional<CsvLayout> widest;
        for (const char separator : {',', ';', '\t', '|'}) {
            CsvSplitter splitter(separator);
            splitter.take(lines[index].toStdString());
            CsvLayout layout{separator, index + 1, {}};
            for (const std::string& cell : splitter.cells())
                layout.headings.push_back(plainHeading(cell));
            if (isHeader(layout.headings) && (!widest || layout.headings.size() > widest->headings.size()))
                widest = layout;
        }
        if (widest)
            return widest;
    }
    return std::nullopt;
}

void forEachCsvRow(TextFile& file, const CsvLayout& layout,
                   const std::function<void(std::span<const std::string>, std::int64_t)>& visit)
{
    CsvSplitter splitter(layout.separator);
    std::int64_t rowLine = 0;
    const auto refuseOpenQuote = [&] { file.refuse(rowLine, Tr::tr("A quote that opens here is never closed.")); };
    file.forEachLine([&](std::string_view line, std::int64_t number) {
        if (number <= layout.headerLine)
            return;
        rowLine = rowLine == 0 ? number : rowLine;
        if (!splitter.take(line)) {
            if (splitter.isOverlong())
                refuseOpenQuote();
            return;
        }
        const auto isBlank = [](const std::string& cell) {
            return cell.find_first_not_of(" \t") == std::string::npos;
        };
        if (!std::ranges::all_of(splitter.cells(), isBlank))
            visit(splitter.cells(), rowLine);
        rowLine = 0;
    });
    if (rowLine != 0)
        refuseOpenQuote();
}

} // namespace bw
