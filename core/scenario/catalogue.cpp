#include "core/scenario/catalogue.h"

#include "core/base/text_file.h"
#include "core/scenario/keys.h"
#include "core/scenario/toml_layout.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QRegularExpression>

namespace bw {
namespace {

constexpr qsizetype kLargestPriceFile = 64 << 20;
/// LiteLLM's list has entries in the wrong unit, far above any real price. They count as unknown.
constexpr double kDearestPerMillion = 1000;

std::optional<double> perMillion(const QJsonValue& perToken)
{
    if (!perToken.isDouble() || perToken.toDouble() < 0)
        return std::nullopt;
    return QString::number(perToken.toDouble() * 1e6, 'g', 12).toDouble(); // 0.28, not 0.27999999999999997
}

std::optional<Rates> liteLlmRates(const QJsonObject& entry, const QString& suffix = {})
{
    const auto rate = [&](const QString& field) {
        const auto tiered = perMillion(entry.value(field + suffix));
        return tiered ? tiered : perMillion(entry.value(field));
    };
    const auto input = rate("input_cost_per_token");
    const auto output = entry["mode"] == "embedding" ? 0.0 : rate("output_cost_per_token");
    if (!input || !output || std::max(*input, *output) > kDearestPerMillion)
        return std::nullopt;
    const auto cached = rate("cache_read_input_token_cost");
    return Rates{*input,
                 *output,
                 cached ? cached : rate("input_cost_per_token_cache_hit"),
                 rate("cache_creation_input_token_cost"),
                 perMillion(entry.value("cache_creation_input_token_cost_above_1hr" + suffix)),
                 perMillion(entry.value("output_cost_per_reasoning_token" + suffix)),
                 perMillion(entry.value("input_cost_per_audio_token" + suffix)),
                 perMillion(entry.value("output_cost_per_audio_token" + suffix))};
}

std::vector<ServiceTier> liteLlmServiceTiers(const QJsonObject& entry)
{
    std::vector<ServiceTier> tiers;
    for (const QString name : {"priority", "flex"}) {
        const auto rate = [&](const char* field) { return perMillion(entry.value(field + ('_' + name))); };
        const auto input = rate("input_cost_per_token");
        const auto output = rate("output_cost_per_token");
        if (input && output)
            tiers.push_back({name, {*input, *output, rate("cache_read_input_token_cost")}});
    }
    return tiers;
}

std::optional<int> limitIn(const QJsonValue& value)
{
    constexpr int kLargest = 10'000'000;
    return value.toInt() > 0 ? std::optional(std::min(value.toInt(), kLargest)) : std::nullopt;
}

std::optional<Price> liteLlmPrice(const QJsonObject& entry)
{
    static const QRegularExpression longContext("^input_cost_per_token(_above_(\\d{1,5})k_tokens)$");
    std::vector<PriceTier> tiers;
    if (const auto base = liteLlmRates(entry))
        tiers.push_back({0, *base});
    for (const QString& field : entry.keys()) {
        const auto match = longContext.match(field);
        if (const auto rates = match.hasMatch() ? liteLlmRates(entry, match.captured(1)) : std::nullopt)
            tiers.push_back({match.captured(2).toLongLong() * 1000, *rates});
    }
    for (const auto& tier : entry.value("tiered_pricing").toArray()) {
        if (const auto rates = liteLlmRates(tier.toObject()))
            tiers.push_back({tier.toObject().value("range")[0].toInteger(), *rates});
    }
    std::ranges::stable_sort(tiers, {}, &PriceTier::above);
    if (tiers.empty() || tiers.front().above != 0)
        return std::nullopt;
    return Price{tiers.front().rates, {tiers.begin() + 1, tiers.end()}, {}, liteLlmServiceTiers(entry)};
}

} // namespace

const Catalogue& Catalogue::builtIn()
{
    static const Catalogue catalogue = [] {
        const QJsonObject tree =
            parseToml(TextFile(":/prices.toml").readAll(kLargestPriceFile), "prices.toml").tree;
        Catalogue read;
        const QJsonObject vendors = tree["vendor"].toObject();
        for (const QString& vendor : vendors.keys()) {
            for (const QString& name : vendors[vendor].toObject().keys()) {
                const QJsonValue row = vendors[vendor][name];
                Price price{.rates = {}, .source = tree["source"].toString()};
                readKeys(keys::price(), row, {name}, price,
                         {{"thinks"}, {"max_input"}, {"max_output"}, {"retired"}});
                read.m_entries.insert(name, {price, vendor, row["thinks"].toBool(), limitIn(row["max_input"]),
                                             limitIn(row["max_output"]), row["retired"].toBool()});
            }
        }
        return read;
    }();
    return catalogue;
}

Catalogue Catalogue::fromLiteLlm(const QString& path)
{
    TextFile file(path);
    const QByteArray text = file.readAll(kLargestPriceFile);
    QJsonParseError error;
    const QJsonObject all = QJsonDocument::fromJson(text, &error).object();
    if (error.error != QJsonParseError::NoError)
        file.refuse(text.left(error.offset).count('\n') + 1,
                    Tr::tr("Not valid JSON: %1.").arg(error.errorString()));
    Catalogue read;
    for (auto item = all.begin(); item != all.end(); ++item) {
        const QJsonObject entry = item->toObject();
        auto price = liteLlmPrice(entry);
        if (!price || item.key() == "sample_spec")
            continue;
        price->source = QFileInfo(path).fileName();
        const auto maxOutput = limitIn(entry["max_output_tokens"]);
        read.m_entries.insert(item.key(), {price, entry["litellm_provider"].toString(),
                                           entry["supports_reasoning"].toBool(), limitIn(entry["max_input_tokens"]),
                                           maxOutput ? maxOutput : limitIn(entry["max_tokens"])});
    }
    if (read.m_entries.isEmpty())
        throw BadInput(Tr::tr("%1 has no prices in LiteLLM's layout (input_cost_per_token, output_cost_per_token).")
                           .arg(path));
    return read;
}

std::optional<CatalogueEntry> Catalogue::find(const QString& name, const QString& vendor) const
{
    auto found = m_entries.constFind(vendor + '/' + name);
    if (found == m_entries.cend())
        found = m_entries.constFind(name);
    if (found == m_entries.cend())
        return std::nullopt;
    CatalogueEntry entry = *found;
    if (entry.vendor != vendor || vendor.isEmpty())
        entry.price->source = "assumed list price: " + entry.price->source;
    return entry;
}

QStringList Catalogue::names() const
{
    QStringList all = m_entries.keys();
    all.sort();
    return all;
}

} // namespace bw
