#pragma once

#include "core/input/log_layout.h"
#include "core/protocol/json.h"
#include "core/scenario/scenario.h"

#include <functional>
#include <span>

namespace bw {

/// Empty, or one of the words that programs write for no value.
bool isBlankCell(std::string_view cell);

/// Where each column's value is, in records with one list of headings.
class LogColumns {
public:
    /// Gives the text of the record's field with this index.
    using Fields = std::function<std::string(std::size_t)>;

    /// `headings` are plain. `layout` may be null.
    LogColumns(const std::vector<std::string>& headings, const TraceColumns& named, const LogLayout* layout);

    [[nodiscard]] bool has(LogColumn column) const { return !m_places[column].empty(); }
    /// Plain; empty if there is none.
    [[nodiscard]] std::string_view heading(LogColumn column) const;
    /// The unit that the layout gives it.
    [[nodiscard]] std::optional<Duration> unit(LogColumn column) const { return m_units[column]; }
    [[nodiscard]] std::string cell(LogColumn column, const Fields& fields) const;
    /// The first that is needed, or was named, and is not there.
    [[nodiscard]] std::optional<LogColumn> missing(bool needsOutcomes) const;
    /// A CSV row must have at least so many cells.
    [[nodiscard]] std::size_t leastWidth() const;

private:
    struct Place {
        std::string heading;
        std::vector<std::size_t> indexes; // several are summed
        std::vector<std::string> path{};  // into the JSON that the cell holds
    };

    void addPlaces(LogColumn column, const QString& field, const std::vector<std::string>& headings);
    static std::string valueAt(const Place& place, const Fields& fields);

    bool m_hasLayout;
    PerEnum<LogColumn, std::vector<Place>> m_places;
    PerEnum<LogColumn, std::optional<Duration>> m_units;
    PerEnum<LogColumn, bool> m_isNamed;
};

/// A JSON record's values at any depth, with their keys joined.
struct FlatRecord {
    std::string keys; // a line each
    std::vector<Json> values;

    void assign(const Json& record);
    [[nodiscard]] std::vector<std::string> headings() const;
};

} // namespace bw
