#pragma once

#include "core/scenario/tree.h"

#include <optional>
#include <vector>

namespace bw {

/// A parsed TOML text: its values, and where each stands. Positions index the text.
struct TomlLayout {
    /// A `key = value` line, or one of the values inside it.
    struct Value {
        KeyPath path;
        qsizetype begin;
        qsizetype end;
        bool nested; // inside an inline table or array
    };
    /// A `[header]` or `[[header]]`; the first has an empty path and stands for the top of the file.
    struct Section {
        KeyPath path;
        qsizetype begin;
    };

    QJsonObject tree;
    std::vector<Value> values;     // in the order of the text
    std::vector<Section> sections; // likewise
};

/// Throws BadInput, naming the line. `origin` is the file's name, for that message.
TomlLayout parseToml(const QString& text, const QString& origin);

/// What the text means as one TOML value, if it is one.
std::optional<QJsonValue> parseTomlValue(const QString& text);

} // namespace bw
