#include "ui/pages/providers_page.h"

#include "core/report/display.h"
#include "core/report/terms.h"
#include "ui/form/doctor_dialog.h"
#include "ui/form/provider_dialog.h"
#include "ui/form/provider_fields.h"
#include "ui/pages/measure_dialog.h"
#include "ui/widgets/table_view.h"

namespace bw {

namespace {

QString dayAndTime(const QDateTime& at)
{
    return at.toLocalTime().toString("yyyy-MM-dd HH:mm");
}

Finding keyStateOf(const SavedProvider& provider, const Endpoint& endpoint)
{
    if (provider.isWaitingForKeyring)
        return {Severity::Note, Tr::tr("waiting for the keyring")};
    if (!provider.key.isEmpty() && provider.keyPlace == KeyPlace::Keyring && provider.keyringProblem.isEmpty())
        return {Severity::Note, Tr::tr("key in the keyring")};
    if (!provider.key.isEmpty())
        return {provider.keyringProblem.isEmpty() ? Severity::Note : Severity::Warning,
                Tr::tr("key in memory until Breakwater ends")};
    if (!endpoint.keyEnv.isEmpty() && !qEnvironmentVariableIsEmpty(endpoint.keyEnv.toLatin1()))
        return {Severity::Note, Tr::tr("key in $%1").arg(endpoint.keyEnv)};
    if (!endpoint.keyEnv.isEmpty())
        return {Severity::Bad, Tr::tr("key missing: $%1 is not set").arg(endpoint.keyEnv)};
    return provider.hasLostKey() ? Finding{Severity::Bad, Tr::tr("key missing")}
                                 : Finding{Severity::Note, Tr::tr("no key")};
}

Finding lastTestOf(const SavedProvider& provider)
{
    if (!provider.testedAt.isValid())
        return {Severity::Note, "○ " + Tr::tr("Not tested yet")};
    if (provider.testProblem.isEmpty())
        return {Severity::Good, "● " + Tr::tr("Answered on %1").arg(dayAndTime(provider.testedAt))};
    return {Severity::Bad, "✕ " + Tr::tr("Failed on %1").arg(dayAndTime(provider.testedAt))};
}

QString measuredText(const SavedProvider& provider, const Measured& measured)
{
    if (!measured.answers)
        return Tr::tr("not measured");
    QStringList parts{Tr::tr("%1 answers").arg(*measured.answers)};
    if (measured.rate)
        parts << display::number(measured.rate, 1) + "/s";
    if (provider.measuredAt.isValid())
        parts << provider.measuredAt.toLocalTime().toString("MM-dd");
    if (measured.fitIsPoor == true)
        parts << Tr::tr("poor fit");
    return parts.join(" · ");
}

TextTable modelsOf(const SavedProvider& provider, const Scenario& scenario)
{
    TextTable table{{{Tr::tr("Model"), false},
                     {Tr::tr("Price"), false},
                     {"TTFT", true, Tr::tr("The usual time to the first token, when it was measured.")},
                     {Tr::tr("Tokens/s per user")},
                     {Tr::tr("Errors")},
                     {Tr::tr("Measured"), false}}};
    for (const Model& model : scenario.models) {
        const Measured& measured = model.mock.measured;
        if (!model.price)
            table.tones[{table.rows.size(), 1}] = Severity::Warning;
        table.rows.append({model.name, priceLine(scenario, model), display::span(measured.medianTtft),
                           display::number(measured.tokensPerSecond, 0), display::percent(measured.errorShare),
                           measuredText(provider, measured)});
    }
    return table;
}

QLabel* labelOf(const Finding& finding, const QString& name)
{
    QLabel* label = makeLabel(finding.text, "muted");
    label->setObjectName(name);
    setTone(label, finding.severity);
    return label;
}

} // namespace

ProvidersPage::ProvidersPage(Workspace& workspace) : m_workspace(workspace), m_store(workspace.providers)
{
    m_notice->setObjectName("providersNotice");
    setTip(m_useAll, Tr::tr("One model of each provider, in this order, to test and compare."));
    auto* head = makeRow(makeLabel(Tr::tr("Providers"), "title"), Stretch(), m_useAll, m_add);
    head->setContentsMargins(6, 0, 0, 0);
    auto* column = makeColumn(head, m_notice, makeScrollArea(makeColumn(m_cards, Stretch())));
    column->setStretch(2, 1);
    setLayout(column);
    connect(m_add, &QPushButton::clicked, this, &ProvidersPage::add);
    connect(m_useAll, &QPushButton::clicked, this, &ProvidersPage::useAll);
    connect(&m_store, &ProviderStore::changed, this, &ProvidersPage::rebuild);
    if (!m_store.problems().isEmpty())
        m_notice->warn(m_store.problems().join('\n'));
    rebuild();
}

void ProvidersPage::rebuild()
{
    clearLayout(m_cards);
    m_useAll->setHidden(m_store.all().empty());
    if (m_store.all().empty())
        m_cards->addWidget(makeEmptyState(Tr::tr("No providers yet"),
                                          Tr::tr("Add each relay, vendor or server once, with its URL, key and "
                                                 "prices. Any scenario can then pick its models.")));
    for (const SavedProvider& provider : m_store.all()) {
        try {
            m_cards->addWidget(makeProviderCard(provider));
        } catch (const BadInput& error) {
            m_notice->warn(Tr::tr("%1: %2").arg(provider.file.name(), error.message()));
        }
    }
}

QWidget* ProvidersPage::makeProviderCard(const SavedProvider& provider)
{
    const Scenario scenario = provider.file.read();
    const QString prefix = "providers." + provider.file.name();
    auto* name = new ElidedLabel("value");
    name->setText(provider.file.name());
    auto* place = new ElidedLabel("muted");
    place->setText(
        QStringList{scenario.endpoint.url, textOf(scenario.endpoint.api), scenario.currency}.join("  ·  "));
    auto* head = makeBox<QHBoxLayout>(12, name, labelOf(lastTestOf(provider), prefix + ".lastTest"), Stretch(),
                                      makeButtons(provider));
    auto* line = makeBox<QHBoxLayout>(0, place, makeLabel("  ·  ", "muted"),
                                      labelOf(keyStateOf(provider, scenario.endpoint), prefix + ".key"), Stretch());
    auto* column = makeBox<QVBoxLayout>(3, head, line);
    if (provider.testedAt.isValid() && !provider.testProblem.isEmpty())
        column->addWidget(makeParagraph(provider.testProblem, "problem"));
    if (!provider.keyringProblem.isEmpty())
        column->addWidget(
            makeParagraph(Tr::tr("The keyring could not be used. %1").arg(provider.keyringProblem), "warning"));
    auto* models = new TableView(prefix + ".models", Tr::tr("Models"), TableView::Height::OfItsRows);
    models->setSelectionMode(QAbstractItemView::NoSelection);
    models->setFocusPolicy(Qt::NoFocus);
    models->setLeastWidths({150, 235, 75, 110, 65});
    column->addSpacing(3);
    column->addWidget(models);
    QFrame* card = makeFrame("card", padded(column, 14, 10));
    card->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    models->setTable(modelsOf(provider, scenario));
    return card;
}

QLayout* ProvidersPage::makeButtons(const SavedProvider& provider)
{
    auto* row = makeBox<QHBoxLayout>(6);
    const auto add = [&](const QString& text, const char* name, const char* role,
                         const std::function<void(const SavedProvider&)>& act) {
        QPushButton* button = makeButton(text, "providers." + provider.file.name() + '.' + name, role);
        // Later, since the button may not outlive what it does.
        connect(
            button, &QPushButton::clicked, this, [this, id = provider.id, act] { withProvider(id, act); },
            Qt::QueuedConnection);
        row->addWidget(button);
    };
    add(Tr::tr("Test connection"), "test", "", [this](const SavedProvider& each) { test(each); });
    add(Tr::tr("Measure…"), "measure", "",
        [this](const SavedProvider& each) { MeasureDialog(m_workspace, each, window()).exec(); });
    add(provider.hasLostKey() && !provider.isWaitingForKeyring ? Tr::tr("Enter the key…") : Tr::tr("Edit…"), "edit",
        "link", [this](const SavedProvider& each) { ProviderDialog::edit(m_store, each, this); });
    add(Tr::tr("Remove…"), "remove", "link", [this](const SavedProvider& each) { remove(each); });
    return row;
}

void ProvidersPage::withProvider(const QString& id, const std::function<void(const SavedProvider&)>& act)
{
    m_notice->hide();
    try {
        if (const SavedProvider* provider = m_store.withId(id))
            act(SavedProvider(*provider));
    } catch (const Failure& failure) {
        m_notice->warn(failure.message());
    }
}

void ProvidersPage::add()
{
    ProviderDialog::edit(m_store, ProviderDialog::blank(), this);
}

void ProvidersPage::test(const SavedProvider& provider)
{
    m_tested.load(provider.file);
    m_tested.setKey(ScenarioEditor::kEndpoint, provider.key);
    auto* doctor = new DoctorDialog(m_tested, window());
    connect(doctor, &DoctorDialog::examined, this, [this, id = provider.id](const QString& problem) {
        withProvider(id, [&](SavedProvider tested) {
            tested.testedAt = QDateTime::currentDateTimeUtc();
            tested.testProblem = problem;
            m_store.save(std::move(tested));
        });
    });
    doctor->open();
}

void ProvidersPage::remove(const SavedProvider& provider)
{
    const QString question =
        Tr::tr("Remove %1, with its key and measurements? Scenarios and stored runs that use it stay as they are.")
            .arg(provider.file.name());
    if (ask(this, question, QMessageBox::Yes | QMessageBox::Cancel) == QMessageBox::Yes)
        m_store.remove(provider.id);
}

void ProvidersPage::useAll()
{
    // Enough requests to tell providers apart, and still little to pay.
    ScenarioFile file{TomlDocument("[[model]]\n\n[load]\nrate = 2\nduration = \"60s\"\n")};
    const QString common = m_store.all().front().file.modelNames().first();
    int index = 0;
    for (const SavedProvider& provider : m_store.all()) {
        const QStringList names = provider.file.modelNames();
        provider.file.copyInto(file, index++, names.contains(common) ? common : names.first());
    }
    emit scenarioWanted(file);
}

} // namespace bw
