#pragma once

#include "core/policy/price.h"

#include <QHash>

namespace bw {

struct CatalogueEntry {
    std::optional<Price> price; // in USD
    QString vendor;             // whose own host charges this price
    bool reasoning = false;
    std::optional<int> maxInput{};
    std::optional<int> maxOutput{};
    bool isRetired = false; // from the vendor's own API
};

/// List prices by exact model name.
class Catalogue {
public:
    static const Catalogue& builtIn();
    /// Reads LiteLLM's model_prices_and_context_window.json. Throws BadInput.
    static Catalogue fromLiteLlm(const QString& path);

    /// A price listed for this vendor comes first. Any other is marked as assumed.
    [[nodiscard]] std::optional<CatalogueEntry> find(const QString& name, const QString& vendor) const;
    [[nodiscard]] QStringList names() const;

private:
    QHash<QString, CatalogueEntry> m_entries;
};

} // namespace bw
