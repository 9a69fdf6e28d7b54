#pragma once

#include "ui/state/workspace.h"
#include "ui/widgets/basics.h"

namespace bw {

/// The user's providers: where each is, its key and prices, and what is known of how it behaves.
class ProvidersPage : public QWidget {
    Q_OBJECT

public:
    explicit ProvidersPage(Workspace& workspace);

signals:
    /// A scenario of these models, in this order, is wanted.
    void scenarioWanted(const bw::ScenarioFile& file);

private:
    void rebuild();
    QWidget* makeProviderCard(const SavedProvider& provider);
    QLayout* makeButtons(const SavedProvider& provider);
    void add();
    void test(const SavedProvider& provider);
    void remove(const SavedProvider& provider);
    void useAll();
    /// Runs it with the provider as it is by then, and says what it throws.
    void withProvider(const QString& id, const std::function<void(const SavedProvider&)>& act);

    Workspace& m_workspace;
    ProviderStore& m_store;
    ScenarioEditor m_tested;
    Notice* m_notice = new Notice;
    QPushButton* m_add = makeButton(Tr::tr("Add a provider"), "providers.add", "primary");
    QPushButton* m_useAll = makeButton(Tr::tr("New scenario with these"), "providers.use");
    QVBoxLayout* m_cards = makeColumn();
};

} // namespace bw
