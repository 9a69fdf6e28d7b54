#pragma once

#include "core/base/time.h"

#include <QSaveFile>

#include <string>

namespace bw {

/// RFC 4180 in UTF-8 with a byte-order mark. The file takes its name only at commit(). Throws Failure.
class CsvWriter {
public:
    CsvWriter(const QString& path, std::string_view header);

    template <class... Cells>
    void row(const Cells&... cells)
    {
        (add(cells), ...);
        endRow();
    }
    template <class Cell>
    void add(const Cell& cell)
    {
        put(cell);
        m_buffer += ',';
    }
    void endRow();
    void commit();

private:
    template <class Value>
    void put(const std::optional<Value>& value)
    {
        if (value)
            put(*value);
    }
    template <std::integral Whole>
    void put(Whole number)
    {
        putWhole(number);
    }
    void put(bool flag) { m_buffer += flag ? "true" : "false"; }
    void put(double number);
    /// In milliseconds.
    void put(Duration span);
    void put(Instant at) { put(at.time_since_epoch()); }
    void put(std::string_view text);
    void putWhole(std::int64_t number);
    void write();
    [[noreturn]] void fail() const;

    QSaveFile m_file;
    std::string m_buffer;
    double m_lastNumber = 0;
    std::string m_lastNumberText = "0";
};

} // namespace bw
