#pragma once

#include "ui/form/group.h"

#include <QCheckBox>
#include <QDialog>

namespace bw {

class ProviderDialog : public QDialog {
public:
    /// Adds the provider, or changes it if it has an id. Returns its id, or nothing if the user cancels.
    static std::optional<QString> edit(ProviderStore& store, const SavedProvider& provider, QWidget* parent);
    /// What a new one starts as.
    static SavedProvider blank();

private:
    ProviderDialog(ProviderStore& store, const SavedProvider& provider, QWidget* parent);

    QLayout* makeConnection();
    QLayout* makeModels();
    QWidget* makeCurrencyChoice();
    void rebuildModels();
    [[nodiscard]] SavedProvider edited();
    void save();

    ProviderStore& m_store;
    SavedProvider m_provider;
    ScenarioEditor m_editor;
    QCheckBox* m_remember = new QCheckBox(Tr::tr("Remember the key in the system keyring"));
    QVBoxLayout* m_models = makeBox<QVBoxLayout>(6);
    QLabel* m_problem = makeParagraph({}, "problem");
};

} // namespace bw
