#pragma once

#include "core/base/failure.h"
#include "core/scenario/scenario.h"
#include "core/scenario/toml_document.h"

namespace bw {

/// From `model[1].price.input` or `model.1.price.input`.
KeyPath parseKey(const QString& text);

/// A scenario as its author wrote it, and where it lives.
struct ScenarioFile {
    TomlDocument document;
    QString path{};                                 // empty for one that has not been saved
    QList<std::pair<KeyPath, QString>> overrides{}; // keys that the command line set, each with its option

    /// A label that is being typed may be empty or another's for a moment. Routes and incidents keep the one
    /// before.
    struct Stranded {
        int model = 0;
        QString label;
        QString knownAs;
    };
    std::optional<Stranded> stranded{};

    /// These throw BadInput.
    static ScenarioFile open(const QString& path);
    static ScenarioFile example(const QString& name);
    static ScenarioFile demo() { return example("primary-outage"); }
    /// One model at a real endpoint, with a load too small to cost much.
    static ScenarioFile firstTry(const QString& url);
    /// One model, with a request log as its load.
    static ScenarioFile ofLog(const QString& path, const QString& model);
    static QStringList exampleNames();

    [[nodiscard]] Scenario read() const;
    /// Sets one of rate, users, stages and trace, and removes the others.
    void chooseLoad(const QString& kind, const QJsonValue& value);
    /// Sets a model's name, provider or label, and carries along the incidents and mock settings that go by its
    /// label.
    void renameModel(int index, const QString& text, const QString& key = "name");
    /// Sets the currency of the reports. Prices that were written in the present one stay in it.
    void changeCurrency(const QJsonValue& currency);
    /// Removes it with its incidents and mock settings.
    void removeModel(int index);
    /// Removes the provider's table if no model names it.
    void removeIfUnused(const QString& provider);
    /// For a copy that the user did not ask for. Secrets become `${VARIABLES}`, as in a stored run.
    [[nodiscard]] ScenarioFile withSecretsMasked() const;
    /// Writes the file, with relative paths made to lead where they did. Throws Failure.
    void saveAs(const QString& newPath);
    /// `KEY=VALUE`, with a dotted key. The value is TOML, or else text.
    void assign(const QString& assignment);
    /// The error's message, after the file's name and the line if they are known.
    [[nodiscard]] QString explain(const BadInput& error) const;
    [[nodiscard]] QString labelOf(int model) const;
    /// The tables that can hold the keys of an endpoint.
    [[nodiscard]] QList<KeyPath> endpointTables() const;
};

} // namespace bw
