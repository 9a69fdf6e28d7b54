#pragma once

#include "ui/form/group.h"
#include "ui/state/workspace.h"

namespace bw {

/// The scenario's models in fallback order, each with its provider, and the endpoint of those that name none.
class ModelList : public QWidget {
public:
    explicit ModelList(Workspace& workspace);

private:
    void rebuild();
    QWidget* makeEndpointCard();
    QWidget* makeModelCard(int index);
    QComboBox* makeProviderChoice(int index);
    QWidget* makeModelChoice(int index, const SavedProvider& provider);
    QLayout* makeStatusLine(int index);
    void buildDetails(QVBoxLayout* layout, int index);
    void addFallback();
    void use(int index, const SavedProvider& provider);
    /// Makes one of the user's providers from the scenario's provider of this name, or from its endpoint.
    void keepProvider(const QString& name);

    Workspace& m_workspace;
    ScenarioEditor& m_editor;
    QVBoxLayout* m_cards = makeBox<QVBoxLayout>(6);
    Notice* m_undo = new Notice;
    QWidget* m_endpoint = nullptr;
};

} // namespace bw
