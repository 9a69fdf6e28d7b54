#include "core/lab/sweep.h"
#include "core/scenario/notices.h"
#include "ui/pages/lab_tools.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>

namespace bw {
namespace {

class SweepTool final : public LabTool {
public:
    explicit SweepTool(Workspace& workspace)
        : LabTool(workspace, "sweep", Tr::tr("Sweep"),
                  Tr::tr("Steps the rate up until a threshold breaks, or steps through numbers of users to size a "
                         "server, and names the highest load that held. Each step runs for the scenario's "
                         "duration, without its incidents."))
    {
        m_kind->addItems({Tr::tr("Rate"), Tr::tr("Users")});
        m_users->setObjectName("sweep.users");
        m_users->setAccessibleName(Tr::tr("Users"));
        m_users->setFixedWidth(160);
        m_users->hide();
        QHBoxLayout* rates = makeRow();
        for (const auto& [box, label, name] :
             {std::tuple{m_from, Tr::tr("From"), "sweep.from"}, {m_to, Tr::tr("To"), "sweep.to"}}) {
            box->setObjectName(name);
            box->setAccessibleName(label);
            box->setRange(0, 1e6);
            box->setDecimals(1);
            box->setFixedWidth(84);
            box->setSuffix(" /s");
            box->setSpecialValueText(Tr::tr("auto"));
            box->setButtonSymbols(QAbstractSpinBox::NoButtons);
            rates->addWidget(makeLabel(label, "muted"));
            rates->addWidget(box);
        }
        QFrame* range = makeFrame("", rates);
        for (QWidget* option : QList<QWidget*>{m_kind, range, m_users})
            m_options->addWidget(option);
        connect(m_kind, &QComboBox::currentIndexChanged, this, [this, range] {
            range->setVisible(!isOfUsers());
            m_users->setVisible(isOfUsers());
        });
        offerLiveRuns();
    }

private:
    [[nodiscard]] bool isOfUsers() const { return m_kind->currentIndex() == 1; }

    void begin() override
    {
        const auto given = [](const QDoubleSpinBox* box) {
            return box->value() > 0 ? std::optional(box->value()) : std::nullopt;
        };
        const Sweep::Range range = isOfUsers() ? Sweep::Range{.users = parseUsers(m_users->text())}
                                               : Sweep::Range{given(m_from), given(m_to)};
        const auto how = setup(std::nullopt);
        if (!how)
            return;
        const auto run = [scenario = m_workspace.editor.scenario(), range,
                          setup = *how](const ProgressFn& progress) {
            return Sweep::run(scenario, range, setup.reportingTo(progress));
        };
        const QStringList notices = noticesAbout(m_workspace.editor.scenario(), range.use(how->simulated));
        const auto showNotices = [this, notices] {
            m_results->clear();
            for (const QString& notice : notices)
                m_results->addText(notice, "warning");
        };
        if (!notices.isEmpty())
            showNotices();
        m_job.start(run, [this, showNotices](const Sweep& sweep) {
            showNotices();
            m_results->addVerdict(sweep.caveats(), sweep.verdict());
            m_results->addCharts(sweep.charts(), 260);
            m_results->addTables({sweep.table()});
            finish(sweep.verdict(),
                   [sweep](const QString& folder, std::optional<double> /*volume*/) { sweep.exportTo(folder); });
        });
    }

    QComboBox* m_kind = makeComboBox("sweep.kind", Tr::tr("Kind"));
    QLineEdit* m_users = new QLineEdit("1, 2, 4, 8, 16, 32");
    QDoubleSpinBox* m_from = new QDoubleSpinBox;
    QDoubleSpinBox* m_to = new QDoubleSpinBox;
};

} // namespace

LabTool* makeSweepTool(Workspace& workspace)
{
    return new SweepTool(workspace);
}

} // namespace bw
