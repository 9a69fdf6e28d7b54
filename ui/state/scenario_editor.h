#pragma once

#include "core/load/forecast.h"
#include "core/scenario/scenario_file.h"
#include "ui/state/provider_store.h"
#include "ui/widgets/background_job.h"

namespace bw {

/// The scenario being edited: its text, what that means or what is wrong with it, and the pasted keys.
class ScenarioEditor : public QObject {
    Q_OBJECT

public:
    /// The slot of the endpoint's own key; a model's slot is its index.
    static constexpr int kEndpoint = -1;

    /// A model that will probably be sent no key.
    struct MissingKey {
        int model;
        bool isCertain; // otherwise its server may need none
        QString text;
    };

    /// The scenario's providers get their keys from `providers`, and follow changes there.
    explicit ScenarioEditor(const ProviderStore* providers = nullptr);

    void loadDemo();
    void load(const ScenarioFile& file);
    /// With edits that were made since it was `savedText`.
    void loadEdited(const ScenarioFile& file, const QString& savedText);
    /// Throws Failure.
    void saveAs(const QString& path);

    /// An undefined value removes the key.
    void set(const KeyPath& key, const QJsonValue& value);
    void edit(const std::function<void(ScenarioFile&)>& change);
    /// For an edited copy of the present file, whose models may have changed places.
    void replace(const ScenarioFile& edited);
    void setUrl(int slot, const QString& url);
    void pickProvider(int slot, const struct Provider* provider);
    void addModel();
    /// Over the demo, it starts a scenario of that model alone.
    void useProvider(int index, const ProviderFile& provider, const QString& model);
    void useEndpoint(int index);
    /// For all models of the provider that the scenario calls `formerName`, or without one of its endpoint.
    void takeUp(const ProviderFile& provider, const QString& formerName);
    /// Until the next change, undoRemoval() brings it back.
    void removeModel(int index);
    void undoRemoval();
    void moveModelDown(int index);
    void setKey(int slot, const QString& key);

    [[nodiscard]] const ScenarioFile& file() const { return m_file; }
    [[nodiscard]] bool isDemo() const { return m_isDemo; }
    [[nodiscard]] const QString& savedText() const { return m_savedText; }
    /// The label of the model whose removal can be undone.
    [[nodiscard]] std::optional<QString> removedModel() const
    {
        return m_removal ? std::optional(m_removal->label) : std::nullopt;
    }
    /// Of the user's providers, the one that this model names. Null if there is none.
    [[nodiscard]] const SavedProvider* savedProviderOf(int model) const;
    [[nodiscard]] std::vector<MissingKey> missingKeys() const;
    [[nodiscard]] bool isModified() const { return m_file.document.text() != m_savedText; }
    /// As written, and as in force when nothing is written.
    [[nodiscard]] QJsonValue given(const KeyPath& key) const { return valueAt(m_file.document.tree(), key); }
    [[nodiscard]] QJsonValue effective(const KeyPath& key) const { return valueAt(m_effective, key); }
    [[nodiscard]] int modelCount() const
    {
        return std::max(static_cast<int>(given({"model"}).toArray().size()), 1);
    }
    [[nodiscard]] QString key(int slot) const { return m_keys.value(slot).text; }
    [[nodiscard]] QString urlOf(int slot) const;
    [[nodiscard]] bool isAtEndpoint(int model) const;
    static KeyPath tableOf(int slot)
    {
        return slot == kEndpoint ? KeyPath{"endpoint"} : KeyPath{"model", QString::number(slot)};
    }

    /// The last one that was valid.
    [[nodiscard]] const Scenario& scenario() const { return m_scenario; }
    [[nodiscard]] const std::optional<BadInput>& problem() const { return m_problem; }
    /// Null while its files are being read.
    [[nodiscard]] std::shared_ptr<const Workload> workload() const;
    [[nodiscard]] const std::optional<Forecast>& forecast() const { return m_forecast; }
    void setSimulated(bool simulated);

    /// The scenario as it stands. Throws BadInput if that is not valid.
    [[nodiscard]] const Scenario& validScenario() const;
    /// From now on each key belongs to its present origin, and is forgotten if that changes.
    void tieKeysToTheirHosts();
    /// It ties them. Throws BadInput if a provider has lost its key.
    PastedKeys keysToSend();

signals:
    void changed();
    /// Another scenario was loaded, or the models changed places.
    void restructured();
    void forecastChanged();
    void keysChanged();
    /// The user wants it run in virtual time, now.
    void simulationWanted();
    /// The user is to be taken to this key's field.
    void revealWanted(const bw::KeyPath& key);

private:
    struct PastedKey {
        QString text;
        QString sentTo{};
    };

    struct Removal {
        ScenarioFile file;
        QMap<int, PastedKey> keys;
        QString label;
    };

    void followProvider(const ProviderFile& before, const ProviderFile& after);
    [[nodiscard]] std::optional<MissingKey> missingKeyOf(int model) const;
    void reread();
    void updateForecast();
    void startFresh(const QString& url);

    const ProviderStore* m_providers;
    std::optional<Removal> m_removal;
    ScenarioFile m_file;
    QString m_savedText;
    bool m_isDemo = false;
    bool m_isSimulated = false;
    QMap<int, PastedKey> m_keys;
    Scenario m_scenario;
    QJsonObject m_effective;
    std::optional<BadInput> m_problem;
    std::shared_ptr<const Workload> m_workload;

    std::optional<Forecast> m_forecast;
    BackgroundJob m_forecasting{this};
};

/// For a title, in the user's language.
QString nameOfScenario(const ScenarioFile& file);

} // namespace bw
