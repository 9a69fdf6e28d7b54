// The part of Calibration that edits a user's own scenario.
#include "core/lab/calibrate.h"
#include "core/net/target.h"
#include "core/protocol/providers.h"
#include "core/scenario/keys.h"

namespace bw {
namespace {

/// The measured model that stands for one of the user's: the same name at the same host, or else the same label.
const Model* measuredFor(const Model& own, const Scenario& ownScenario, const Calibration& calibration)
{
    const std::vector<Model>& models = calibration.scenario.models;
    const Model* best = nullptr;
    int bestScore = 0;
    for (std::size_t index = 0; index < models.size(); ++index) {
        const Endpoint& endpoint = calibration.endpoints[index];
        const bool isSameName = models[index].name == own.name;
        const bool isSameHost = endpoint.url == own.endpoint.url ||
                                (!endpoint.url.isEmpty() && sameOrigin(endpoint.url, own.endpoint.url));
        // A log names no host, and a scenario may be given its URL on the command line.
        const bool mayBeSameHost = endpoint.url.isEmpty() || own.endpoint.isMock();
        const bool isSameLabel = models[index].label == own.label;
        const bool isOnlyOfItsName = std::ranges::count(ownScenario.models, own.name, &Model::name) == 1;
        int score = 0;
        if (isSameName && isSameHost)
            score = isSameLabel ? 4 : 3;
        else if (mayBeSameHost && (isSameLabel || (isSameName && isOnlyOfItsName)))
            score = isSameLabel ? 2 : 1;
        if (models[index].mock.isMeasured() && score > bestScore)
            std::tie(best, bestScore) = std::pair(&models[index], score);
    }
    return best;
}

QString placeOf(const Model& model, const Endpoint& endpoint)
{
    if (endpoint.url.isEmpty())
        return model.label;
    return Tr::tr("%1 on %2")
        .arg(model.label, endpoint.isMock() ? Tr::tr("the built-in mock") : baseUrlOf(endpoint.url).authority());
}

void writeSettings(TomlDocument& document, const QString& label, const MockModel& settings,
                   const MockModel& inherited)
{
    const KeyPath table{"mock", "models", label};
    document.set(table, QJsonValue::Undefined);
    for (const auto& key : keys::mock()) {
        // The usual times are written even if they equal those of [mock], which the user may change.
        const QJsonValue value = key.write(settings);
        if (value != key.write(inherited) || key.prominence == Prominence::Basic)
            document.set(table + key.path, value.isUndefined() ? QJsonValue(false) : value);
    }
}

void replaceIncidents(TomlDocument& document, const QString& label, const std::vector<Incident>& measured,
                      const QString& measuredLabel)
{
    const auto rows = [&] { return valueAt(document.tree(), {"mock", "incident"}).toArray(); };
    for (qsizetype index = rows().size(); index-- > 0;) {
        if (const QJsonValue row = rows().at(index); row["measured"] == true && row["model"] == label)
            document.set({"mock", "incident", QString::number(index)}, QJsonValue::Undefined);
    }
    for (Incident incident : measured) {
        if (std::exchange(incident.model, label) != measuredLabel)
            continue;
        const KeyPath row{"mock", "incident", QString::number(rows().size())};
        for (const auto& key : keys::incident()) {
            if (key.write(incident) != key.write({}) || key.path == KeyPath{"fault"})
                document.set(row + key.path, key.write(incident));
        }
    }
}

} // namespace

ScenarioFile Calibration::attachedTo(ScenarioFile file) const
{
    const Scenario own = file.read();
    bool hasAny = false;
    for (const Model& model : own.models) {
        const Model* measured = measuredFor(model, own, *this);
        if (!measured)
            continue;
        hasAny = true;
        writeSettings(file.document, model.label, measured->mock, own.mock);
        replaceIncidents(file.document, model.label, scenario.incidents, measured->label);
    }
    if (hasAny)
        return file;
    QStringList owned;
    for (const Model& model : own.models)
        owned << placeOf(model, model.endpoint);
    QStringList measured;
    for (std::size_t index = 0; index < endpoints.size(); ++index)
        measured << placeOf(scenario.models[index], endpoints[index]);
    throw BadInput(
        Tr::tr("The scenario's models (%1) are not those that were measured (%2), or are at another host.")
            .arg(owned.join(", "), measured.join(", ")));
}

} // namespace bw
