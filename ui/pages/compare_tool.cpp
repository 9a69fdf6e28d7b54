#include "core/report/simulation_caveats.h"
#include "ui/pages/lab_tools.h"

#include <QGridLayout>

namespace bw {
namespace {

class CompareTool final : public LabTool {
public:
    explicit CompareTool(Workspace& workspace)
        : LabTool(workspace, "compare", Tr::tr("Compare"),
                  Tr::tr("Runs the same arrivals and the same faults under each policy that you tick, or the same "
                         "prompts at the same moments to each model."))
    {
        m_of->addItems({Tr::tr("Policies"), Tr::tr("Models")});
        m_options->addWidget(m_of);
        offerLiveRuns();
        offerVolume();
        m_choices->setHorizontalSpacing(14);
        m_moreOptions->addLayout(makeRow(m_choices, Stretch()));
        connect(m_of, &QComboBox::activated, this, &CompareTool::fillChoices);
        connect(&workspace.editor, &ScenarioEditor::changed, this, &CompareTool::fillChoices);
        // With several providers, the first question is which of them to ask first.
        if (workspace.editor.scenario().providers.size() > 1)
            m_of->setCurrentIndex(1);
        fillChoices();
    }

private:
    [[nodiscard]] bool isOfModels() const { return m_of->currentIndex() == 1; }

    void fillChoices()
    {
        const Scenario& scenario = m_workspace.editor.scenario();
        // A simulation knows nothing about real providers that have not been measured.
        const auto isUnknown = [](const Model& model) {
            return !model.endpoint.isMock() && restsOnDefaults(model);
        };
        if (const bool needsLive = isOfModels() && std::ranges::any_of(scenario.models, isUnknown);
            needsLive != std::exchange(m_needsLive, needsLive))
            setSimulated(!needsLive);
        const QStringList own = QStringList{"current"} + scenario.variants.keys();
        QStringList names = isOfModels() ? scenario.labels() : own;
        for (const Preset preset : allOf<Preset>()) {
            if (!isOfModels())
                names << textOf(preset);
        }
        if (std::exchange(m_names, names) == names)
            return;
        clearLayout(m_choices);
        m_boxes.clear();
        for (const QString& name : std::as_const(names)) {
            auto* box = new QCheckBox(withoutMnemonics(fontMetrics().elidedText(
                isOfModels() ? name : termOf(name), Qt::ElideMiddle, isOfModels() ? 165 : 140)));
            box->setObjectName("compare.choice." + name);
            box->setChecked(isOfModels() || own.contains(name) || name == "none" || name == "openai-sdk");
            const int perRow = isOfModels() ? 3 : 4;
            m_choices->addWidget(box, static_cast<int>(m_boxes.size()) / perRow,
                                 static_cast<int>(m_boxes.size()) % perRow);
            m_boxes << box;
        }
    }

    [[nodiscard]] std::optional<double> mostCostOf(const QStringList& ticked) const
    {
        const ScenarioEditor& editor = m_workspace.editor;
        if (!editor.forecast() || !editor.workload())
            return std::nullopt;
        CostSum sum;
        if (isOfModels()) {
            for (const Contender& contender : modelContenders(editor.scenario(), ticked, {}))
                sum.add(Forecast::of(Plan::draft(contender.scenario, editor.workload())).mostCost);
        }
        for (qsizetype run = 0; !isOfModels() && run < ticked.size(); ++run)
            sum.add(editor.forecast()->mostCost);
        return sum.total();
    }

    void offerAsFirst(const QString& label)
    {
        ScenarioEditor& editor = m_workspace.editor;
        QPushButton* apply = makeButton({}, "compare.apply");
        const auto placeOf = [&editor, label] {
            return static_cast<int>(editor.scenario().labels().indexOf(label));
        };
        const auto refresh = [apply, placeOf, &editor] {
            apply->setEnabled(placeOf() > 0 && !editor.problem());
            apply->setText(placeOf() == 0 ? Tr::tr("It is first") : Tr::tr("Put it first"));
        };
        connect(apply, &QPushButton::clicked, this, [&editor, placeOf] {
            for (int place = placeOf(); place > 0; --place)
                editor.moveModelDown(place - 1);
        });
        connect(&editor, &ScenarioEditor::changed, apply, refresh);
        refresh();
        m_results->addOffer(Tr::tr("%1 did best, so it suits the first place in the fallback order.").arg(label),
                            apply);
    }

    void begin() override
    {
        QStringList ticked;
        for (qsizetype index = 0; index < m_boxes.size(); ++index) {
            if (m_boxes[index]->isChecked())
                ticked << m_names[index];
        }
        if (ticked.size() < 2)
            throw Failure(Tr::tr("Tick at least two."));
        const auto how = setup(mostCostOf(ticked));
        if (!how)
            return;
        const ScenarioEditor& editor = m_workspace.editor;
        const auto contenders = isOfModels() ? modelContenders(editor.scenario(), ticked, how->keys)
                                             : policyContenders(editor.file(), ticked, how->keys);
        const auto run = [of = isOfModels() ? Contest::Of::Models : Contest::Of::Policies, contenders,
                          setup = *how](const ProgressFn& progress) {
            return Contest::run(of, contenders, setup.reportingTo(progress));
        };
        m_job.start(run, [this](const Contest& contest) {
            m_results->clear();
            m_results->addVerdict(contest.caveats(), contest.verdict().text);
            if (contest.of == Contest::Of::Models && contest.winner())
                offerAsFirst(contest.winner()->name);
            m_results->addTables({contest.table()});
            m_results->addText(contest.note(), "small");
            m_results->addCharts(overlaidCharts(contest.runs()));
            finish(
                contest.verdict().text,
                [contest](const QString& folder, std::optional<double> volume) {
                    contest.exportTo(folder, volume);
                },
                [contest](const QString& folder, std::optional<double> volume) {
                    contest.exportSummaryTo(folder, volume);
                });
        });
    }

    QComboBox* m_of = makeComboBox("compare.of", Tr::tr("Compare"));
    QGridLayout* m_choices = padded(new QGridLayout, 0, 0);
    bool m_needsLive = false;
    QStringList m_names;
    QList<QCheckBox*> m_boxes;
};

} // namespace

LabTool* makeCompareTool(Workspace& workspace)
{
    return new CompareTool(workspace);
}

} // namespace bw
