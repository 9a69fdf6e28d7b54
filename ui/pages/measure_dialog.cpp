#include "ui/pages/measure_dialog.h"

#include "core/report/display.h"

namespace bw {

MeasureDialog::MeasureDialog(Workspace& workspace, const SavedProvider& provider, QWidget* parent)
    : QDialog(parent), m_workspace(workspace), m_provider(provider)
{
    setObjectName("measure");
    setWindowTitle(Tr::tr("Measure %1").arg(provider.file.name()));
    auto* choices = makeBox<QVBoxLayout>(5);
    for (const QString& name : provider.file.modelNames()) {
        auto* box = new QCheckBox(withoutMnemonics(name));
        box->setChecked(true);
        connect(box, &QCheckBox::toggled, this, &MeasureDialog::refresh);
        choices->addWidget(box);
        m_models << box;
    }
    m_rate->setObjectName("measure.rate");
    m_rate->setAccessibleName(Tr::tr("Requests/s"));
    m_rate->setDecimals(1);
    m_rate->setRange(0.1, 100);
    m_rate->setValue(2);
    m_rate->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_progress->setTextVisible(false);
    m_cost->setObjectName("measure.cost");
    auto* body = makeBox<QVBoxLayout>(
        12,
        makeParagraph(Tr::tr("This sends %1 short requests to each model that you tick. The Lab then simulates "
                             "those models as they behaved.")
                          .arg(Survey::kRequests)),
        choices, makeRow(makeLabel(Tr::tr("Requests/s")), m_rate, Stretch()), m_cost, m_results, Stretch());
    setLayout(padded(makeColumn(makeScrollArea(body), m_progress, makeRow(Stretch(), m_close, m_start)), 16, 14));
    m_close->setAutoDefault(false);
    resize(560, 360);
    connect(m_rate, &QDoubleSpinBox::valueChanged, this, &MeasureDialog::refresh);
    connect(m_start, &QPushButton::clicked, this, &MeasureDialog::start);
    connect(m_close, &QPushButton::clicked, this, &QDialog::reject);
    connect(&m_job, &BackgroundJob::changed, this, &MeasureDialog::refresh);
    connect(&m_job, &BackgroundJob::failed, this,
            [this](const Failure& failure) { say({Severity::Bad, failure.message()}); });
    refresh();
}

Survey MeasureDialog::survey() const
{
    std::vector<int> ticked;
    for (int model = 0; model < m_models.size(); ++model) {
        if (m_models[model]->isChecked())
            ticked.push_back(model);
    }
    return {m_provider.file, ticked, m_rate->value()};
}

void MeasureDialog::refresh()
{
    const bool isRunning = m_job.isRunning();
    const bool hasAModel = std::ranges::any_of(m_models, &QCheckBox::isChecked);
    m_progress->setVisible(isRunning);
    m_progress->setValue(static_cast<int>(100 * m_job.progress()));
    m_start->setEnabled(!isRunning && hasAModel);
    m_rate->setEnabled(!isRunning);
    for (QCheckBox* box : std::as_const(m_models))
        box->setEnabled(!isRunning);
    m_close->setText(isRunning || m_results->count() == 0 ? Tr::tr("Cancel") : Tr::tr("Close"));
    if (isRunning)
        return;
    try {
        const Survey planned = survey();
        const QString currency = m_provider.file.read().currency;
        const auto cost = planned.mostCost();
        QStringList text{Tr::tr("It takes about %1.")
                             .arg(spellDuration(std::chrono::ceil<std::chrono::seconds>(planned.length())))};
        text << (!cost        ? Tr::tr("A price is unknown, so its cost is too.")
                 : *cost == 0 ? Tr::tr("It costs nothing.")
                              : Tr::tr("It should cost up to %1.").arg(display::money(cost, currency)));
        if (planned.cap() && cost != 0)
            text << Tr::tr("One spend cap of %1 covers all of it.").arg(display::money(planned.cap(), currency));
        m_cost->setText(hasAModel ? display::sentences(text) : QString());
    } catch (const Failure& failure) {
        m_cost->setText(failure.message());
        m_start->setEnabled(false);
    }
}

void MeasureDialog::say(const Finding& finding)
{
    QLabel* label = makeParagraph(finding.text);
    label->setObjectName("measure.result");
    setTone(label, finding.severity);
    m_results->addWidget(label);
}

void MeasureDialog::start()
{
    clearLayout(m_results);
    if (m_provider.hasLostKey())
        say({Severity::Bad, Tr::tr("The key of %1 is missing. Enter it again.").arg(m_provider.file.name())});
    else if (m_workspace.session.isLive())
        say({Severity::Bad, Tr::tr("A run is under way, and the two would disturb each other. Stop it first.")});
    else
        m_job.start([planned = survey(),
                     key = m_provider.key](const ProgressFn& progress) { return planned.run({key, {}}, progress); },
                    [this](const Survey::Result& result) { store(result); });
}

void MeasureDialog::store(const Survey::Result& result)
{
    for (const Finding& finding : result.findings)
        say(finding);
    if (result.fits == 0)
        return;
    SavedProvider saved = *m_workspace.providers.withId(m_provider.id);
    saved.file = m_provider.file = result.provider;
    saved.measuredAt = QDateTime::currentDateTimeUtc();
    if (result.fits == m_models.size()) {
        saved.testedAt = saved.measuredAt;
        saved.testProblem.clear();
    }
    try {
        m_workspace.providers.save(saved);
        say({Severity::Note, Tr::tr("The measurements are stored with the provider.")});
    } catch (const Failure& failure) {
        say({Severity::Bad, failure.message()});
    }
}

} // namespace bw
