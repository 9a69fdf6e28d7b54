#pragma once

#include "core/base/text_file.h"

#include <span>
#include <vector>

/// Files of records as people really save them: CSV with any usual separator, JSONL, or a JSON array.
namespace bw {

class Json;

/// Whether the file begins as JSON does.
bool looksLikeJson(const QString& path, const QString& encoding);

/// Where a JSON record stands in its file.
struct RecordPlace {
    std::int64_t line = 0; // where it begins
    std::int64_t list = 0; // which top-level array holds it, from 1; 0 for none
    std::string_view text; // the record as it is written, during the visit
};
using JsonVisitor = std::function<void(const Json&, RecordPlace)>;

/// Gives each top-level value, or each item of a top-level array.
void forEachJsonRecord(TextFile& file, const JsonVisitor& visit);

/// A heading in lower case, without spaces or punctuation, so that "Request tokens" is "request_tokens".
std::string plainHeading(std::string_view heading);

struct CsvLayout {
    char separator = ',';
    std::int64_t headerLine = 0;
    std::vector<std::string> headings; // plain
};

/// Looks through the first lines, under each separator, for the header that `isHeader` accepts.
std::optional<CsvLayout> findCsvHeader(const QString& path, const QString& encoding,
                                       const std::function<bool(const std::vector<std::string>&)>& isHeader);

/// Gives each row below the header that is not empty, with the line where it begins.
void forEachCsvRow(TextFile& file, const CsvLayout& layout,
                   const std::function<void(std::span<const std::string>, std::int64_t line)>& visit);

} // namespace bw
