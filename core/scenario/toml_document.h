#pragma once

#include "core/scenario/toml_layout.h"

namespace bw {

/// TOML text that can be edited key by key, leaving every comment and the order of all else as they are.
class TomlDocument {
public:
    /// Throws BadInput if the text is not TOML.
    explicit TomlDocument(const QString& text = {}, const QString& origin = {});

    /// With the line endings that it came with.
    [[nodiscard]] QString text() const;
    [[nodiscard]] const QJsonObject& tree() const { return m_layout.tree; }
    /// Where the key, or the nearest table around it, is written.
    [[nodiscard]] std::optional<int> lineOf(const KeyPath& path) const;

    /// An undefined value removes the key. An index just past the end of an array appends to it.
    void set(const KeyPath& path, const QJsonValue& value);
    /// Exchanges an array's item with the next one.
    void swapWithNext(const KeyPath& array, int index);

private:
    struct Range {
        qsizetype begin;
        qsizetype end;
    };

    void remove(const KeyPath& path);
    void insert(const KeyPath& path, const QJsonValue& value);
    void addSection(const KeyPath& path);
    void replace(Range range, const QString& text);

    [[nodiscard]] const TomlLayout::Value* valueHolding(const KeyPath& path) const;
    [[nodiscard]] Range linesOf(qsizetype begin, qsizetype end) const;
    /// From the comments just above the header to the end of the last value.
    [[nodiscard]] Range rangeOf(std::size_t section) const;
    [[nodiscard]] std::optional<Range> sectionsUnder(const KeyPath& path) const;

    QString m_text;
    bool m_windowsEndings;
    TomlLayout m_layout;
};

} // namespace bw
