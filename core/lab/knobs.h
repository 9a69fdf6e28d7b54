#pragma once

#include "core/lab/library.h"
#include "core/metrics/snapshot.h"
#include "core/scenario/scenario_file.h"

#include <QJsonArray>

namespace bw {

/// A setting that the tuner may turn, and the values worth trying.
struct Knob {
    KeyPath key;
    QJsonArray values;
};

/// One setting of a scenario's file. An undefined value is one that is not written.
struct PolicyChange {
    KeyPath key;
    QJsonValue from;
    QJsonValue to;
};

/// The policies that the tuner may try.
class Knobs {
public:
    /// For each knob, the index of its value.
    using Setting = std::vector<int>;
    static constexpr int kUntouched = -1;

    /// Limits and hedges are tried only if the scenario gives a reason, judging by its mock and its present run.
    Knobs(ScenarioFile file, const Snapshot& presentRun, std::optional<Library> library);

    [[nodiscard]] const std::vector<Knob>& all() const { return m_knobs; }
    [[nodiscard]] Setting untouched() const
    {
        Setting setting(m_knobs.size(), kUntouched);
        return setting;
    }
    /// The default policy in place of the user's, if that is another.
    [[nodiscard]] std::optional<Setting> recommended() const;
    /// With many quick retries, the widest budget, and the breaker that is slowest to open.
    [[nodiscard]] Setting persistent(Setting setting) const;

    /// As the library would run it, if there is one.
    [[nodiscard]] Scenario scenarioFor(const Setting& setting) const;
    [[nodiscard]] ScenarioFile fileFor(const Setting& setting) const;
    [[nodiscard]] std::vector<PolicyChange> changesOf(const Setting& setting) const;

private:
    /// The edits of single keys, in the order in which they are made.
    [[nodiscard]] std::vector<std::pair<KeyPath, QJsonValue>> editsOf(const Setting& setting) const;
    /// The index of the model that goes first.
    [[nodiscard]] int firstModelOf(const Setting& setting) const;

    ScenarioFile m_file;
    std::optional<Library> m_library;
    std::vector<Knob> m_knobs;
};

} // namespace bw
