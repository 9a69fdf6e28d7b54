#pragma once

#include "core/scenario/scenario_file.h"

namespace bw {

/// A provider that is kept for use in many scenarios. It is a scenario itself: its name, its `[endpoint]`, its
/// currency, its models with their prices, and the mock settings that were fitted to them.
struct ProviderFile : ScenarioFile {
    /// One of a scenario's providers, with its models. Without a name, the scenario's `[endpoint]`.
    static ProviderFile takenFrom(const ScenarioFile& scenario, const QString& name);

    [[nodiscard]] QString name() const;
    [[nodiscard]] QString url() const;
    /// At the same scheme, host and port.
    [[nodiscard]] bool isAt(const QString& otherUrl) const;
    [[nodiscard]] QStringList modelNames() const;

    /// Makes the scenario's model at `index` this provider's `model`, and copies in all that the scenario needs to
    /// stand alone.
    void copyInto(ScenarioFile& scenario, int index, const QString& model) const;
    /// Does so for each model of the provider that is called `formerName` there. Without one, of `[endpoint]`.
    void refreshIn(ScenarioFile& scenario, const QString& formerName) const;
};

} // namespace bw
