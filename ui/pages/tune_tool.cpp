#include "core/lab/tune.h"
#include "ui/form/key_titles.h"
#include "ui/pages/lab_tools.h"

#include <QPointer>

namespace bw {
namespace {

class TuneTool final : public LabTool {
public:
    explicit TuneTool(Workspace& workspace)
        : LabTool(workspace, "tune", Tr::tr("Tune"),
                  Tr::tr("Searches, in simulated time, for the most reliable, the fastest and the cheapest policy. "
                         "Each is also tried in eleven other "
                         "kinds of trouble, and none that is clearly worse there is offered. Nothing is sent."))
    {
        m_library->addItem(Tr::tr("For Breakwater"));
        for (const Library library : allOf<Library>())
            m_library->addItem(Tr::tr("For %1").arg(titleOf(library)));
        setTip(m_library, Tr::tr("Search only among the settings that this library can express."));
        m_options->addWidget(m_library);
        offerVolume();
        // The result is about the scenario as it was.
        connect(&workspace.editor, &ScenarioEditor::changed, this, &TuneTool::updateOffers);
    }

private:
    struct Offer {
        QPointer<QPushButton> button;
        QJsonObject tree;
    };

    [[nodiscard]] bool isAbout(const QJsonObject& tree) const
    {
        return tree == m_tuned || std::ranges::count(m_offers, tree, &Offer::tree) > 0;
    }

    [[nodiscard]] QString staleText(const QJsonObject& tree) const override
    {
        if (tree != m_tuned && isAbout(tree))
            return Tr::tr("A choice has been applied. Below, the present policy is the one before it.");
        return LabTool::staleText(tree);
    }

    void updateOffers()
    {
        const QJsonObject& tree = m_workspace.editor.file().document.tree();
        for (const auto& [button, offered] : m_offers) {
            if (!button)
                continue;
            button->setEnabled(isAbout(tree) && tree != offered);
            button->setText(tree == offered ? Tr::tr("Applied") : Tr::tr("Apply"));
        }
    }

    void addChoice(const Tuning& tuning, const Tuning::Choice& choice)
    {
        QPushButton* apply = nullptr;
        if (!choice.changes.empty()) {
            apply = makeButton({}, "tune.apply");
            connect(apply, &QPushButton::clicked, this,
                    [this, chosen = choice.file] { m_workspace.editor.replace(chosen); });
            m_offers.push_back({apply, choice.file.document.tree()});
        }
        m_results->addOffer(tuning.describe(choice), apply, Tuning::titleOf(choice));
    }

    void begin() override
    {
        std::ignore = m_workspace.editor.validScenario();
        const ScenarioFile file = m_workspace.editor.file();
        const int index = m_library->currentIndex();
        const auto library = index > 0 ? std::optional(allOf<Library>()[index - 1]) : std::nullopt;
        m_job.start([file, library, budget = m_workspace.searchBudget](
                        const ProgressFn& progress) { return Tuning::search(file, library, progress, budget); },
                    [this, file](const Tuning& tuning) {
                        m_results->clear();
                        m_offers.clear();
                        m_tuned = file.document.tree();
                        m_results->addVerdict(tuning.caveats(), tuning.verdict().text);
                        for (const Tuning::Choice& choice : tuning.choices)
                            addChoice(tuning, choice);
                        m_results->addTables({withKeyTitles(tuning.changesTable())});
                        m_results->addTables({tuning.figuresTable()});
                        m_results->addTables({tuning.troubleTable()});
                        m_results->addText(tuning.method(), "small");
                        m_results->addCharts(tuning.charts(), 280);
                        updateOffers();
                        finish(tuning.verdict().text,
                               [tuning](const QString& folder, std::optional<double> volume) {
                                   tuning.exportTo(folder, volume);
                               });
                    });
    }

    QComboBox* m_library = makeComboBox("tune.library", Tr::tr("Library"));
    std::vector<Offer> m_offers;
    QJsonObject m_tuned;
};

} // namespace

LabTool* makeTuneTool(Workspace& workspace)
{
    return new TuneTool(workspace);
}

} // namespace bw
