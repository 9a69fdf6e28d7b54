#include "ui/form/setup_sections.h"

#include "core/run/webhook.h"
#include "core/scenario/keys.h"
#include "ui/form/backoff_curve.h"
#include "ui/form/fault_notice.h"
#include "ui/form/key_titles.h"
#include "ui/form/model_list.h"
#include "ui/form/threshold_editor.h"

#include <QCheckBox>
#include <QComboBox>

namespace bw {

namespace {

const QStringList kTraceKeys{
    "trace",   "speed",        "from",        "to",           "encoding",         "time_unit",        "date_order",
    "columns", "latency_unit", "input_scale", "output_scale", "max_input_tokens", "max_output_tokens"};

QVBoxLayout* makeFields()
{
    return makeBox<QVBoxLayout>(7);
}

/// Returns the layout for its fields.
QVBoxLayout* addCard(QVBoxLayout* cards, const QString& title, const QString& explanation = {})
{
    QVBoxLayout* fields = makeFields();
    cards->addWidget(makeCard(title, fields));
    if (!explanation.isEmpty())
        fields->addWidget(makeParagraph(explanation, "muted"));
    return fields;
}

void addLoadFields(QVBoxLayout* layout, ScenarioEditor& editor)
{
    const Group load(editor, {"load"}, keys::load());
    QComboBox* kind = makeComboBox("load.kind", {});
    layout->addLayout(labelled(Tr::tr("Kind"), kind, Tr::tr("How requests arrive.")));
    QList<QWidget*> pages;
    const auto addKind = [&](const QString& title, const QString& key, const QStringList& keys) {
        kind->addItem(title, key);
        auto* fields = makeFields();
        load.only(keys).addWithMore(fields, "load." + key);
        pages << new QWidget;
        pages.last()->setLayout(fields);
        layout->addWidget(pages.last());
    };
    addKind(Tr::tr("Steady rate"), "rate", {"rate"});
    addKind(Tr::tr("Users"), "users", {"users", "think"});
    addKind(Tr::tr("Ramps"), "stages", {"stages"});
    addKind(Tr::tr("Replay a trace"), "trace", kTraceKeys);
    load.without(QStringList{"rate", "users", "think", "stages"} + kTraceKeys).addWithMore(layout, "load");

    // Emptying a field must not switch the kind under the cursor, so it follows only what is written.
    const auto refresh = [&editor, kind, pages] {
        for (int index = 0; index < kind->count(); ++index) {
            if (!editor.given({"load", kind->itemData(index).toString()}).isUndefined())
                kind->setCurrentIndex(index);
        }
        for (int index = 0; index < pages.size(); ++index)
            pages[index]->setVisible(index == kind->currentIndex());
    };
    QObject::connect(kind, &QComboBox::activated, kind, [&editor, kind](int index) {
        const QString key = kind->itemData(index).toString();
        const QJsonArray firstValues{1, 4, QJsonArray{QJsonObject{{"duration", "30s"}, {"rate", 10}}}, ""};
        if (editor.given({"load", key}).isUndefined())
            editor.edit([&](ScenarioFile& file) { file.chooseLoad(key, firstValues[index]); });
    });
    QObject::connect(&editor, &ScenarioEditor::changed, kind, refresh);
    QObject::connect(&editor, &ScenarioEditor::restructured, kind, [kind, refresh] {
        kind->setCurrentIndex(0);
        refresh();
    });
    refresh();
}

void addSessions(QVBoxLayout* cards, ScenarioEditor& editor)
{
    QVBoxLayout* card = addCard(cards, Tr::tr("Agent sessions"),
                                Tr::tr("Each turn sends the whole history again, with the model's last answer and "
                                       "a tool's result. The load's rate then counts sessions."));
    auto* isOn = new QCheckBox(Tr::tr("Send sessions"));
    isOn->setObjectName("session.on");
    QVBoxLayout* fields = makeFields();
    Group(editor, {"session"}, keys::sessions()).add(fields);
    QFrame* page = makeFrame("", fields);
    card->addWidget(isOn);
    card->addWidget(page);
    const auto refresh = [&editor, isOn, page] {
        isOn->setChecked(editor.given({"session"}).isObject() && editor.given({"session", "turns"}) != false);
        page->setVisible(isOn->isChecked());
    };
    QObject::connect(isOn, &QCheckBox::clicked, &editor, [&editor](bool isWanted) {
        const int turns = editor.scenario().prompt.file.isEmpty() ? kUsualTurns : kMostTurns;
        editor.edit([&](ScenarioFile& file) {
            file.document.set({"session", "turns"}, isWanted ? QJsonValue(turns) : QJsonValue(false));
        });
    });
    QObject::connect(&editor, &ScenarioEditor::changed, isOn, refresh);
    refresh();
}

void addPolicy(QVBoxLayout* cards, ScenarioEditor& editor)
{
    const Group policy(editor, {"policy"}, keys::policy());
    policy.only({"preset", "deadline", "max_attempts"}).add(addCard(cards, Tr::tr("For each request")));
    for (const auto& [part, title] : policyParts()) {
        QVBoxLayout* fields = addCard(cards, title);
        if (part == QLatin1String("retry"))
            fields->addWidget(new BackoffCurve(editor));
        policy.under(part).addWithMore(fields, QString("policy.") + part);
    }
}

void addTrouble(QVBoxLayout* cards, ScenarioEditor& editor)
{
    QJsonObject shown = writeKeys(keys::incident(), Incident());
    shown["duration"] = Tr::tr("to the end");
    std::vector<KeyInfo> fields = infosOf(keys::incident());
    std::erase_if(fields, [](const KeyInfo& field) { return field.prominence == Prominence::FileOnly; });
    auto* incidents = new RowsEditor(editor, {"mock", "incident"}, fields, Tr::tr("Add an incident"), {}, shown);
    // An outage of the first model, in the middle of the run.
    incidents->setBlank([&editor] {
        const Scenario& scenario = editor.scenario();
        const Duration length = scenario.load.duration.value_or(
            fromSeconds(static_cast<double>(scenario.load.requests.value_or(30)) / scenario.load.rate.value_or(1)));
        const QString third =
            spellDuration(std::max<Duration>(std::chrono::round<std::chrono::seconds>(length / 3), 1s));
        return QJsonObject{
            {"at", third}, {"duration", third}, {"fault", "503"}, {"model", scenario.models.front().label}};
    });
    QPushButton* simulate = makeButton(Tr::tr("Simulate it now"), "simulateTrouble");
    QObject::connect(simulate, &QPushButton::clicked, &editor, &ScenarioEditor::simulationWanted);
    QVBoxLayout* card = addCard(
        cards, Tr::tr("Incidents"),
        Tr::tr("Rehearse an outage. Incidents strike in simulations and on the built-in mock. In a live run on "
               "a real provider, use Inject fault."));
    card->addWidget(incidents);
    card->addLayout(makeRow(simulate, Stretch()));
    Group(editor, {"mock"}, keys::mock())
        .addWithMore(addCard(cards, Tr::tr("Mock provider"),
                             Tr::tr("How the mock and simulations play a model that has not been measured.")),
                     "mock");
}

QLayout* makeWebhookTest(ScenarioEditor& editor)
{
    QPushButton* test = makeButton(Tr::tr("Send a test message"), "testWebhook");
    QLabel* result = makeParagraph();
    result->setObjectName("webhookResult");
    auto* job = new BackgroundJob(test);
    const auto say = [result](Severity severity, const QString& text) {
        result->setText(text);
        setTone(result, severity);
    };
    const auto refuse = [&editor, say](const Failure& failure) {
        say(Severity::Bad, explain(failure, editor.file()));
    };
    QObject::connect(job, &BackgroundJob::failed, result, refuse);
    QObject::connect(test, &QPushButton::clicked, result, [&editor, job, say, refuse] {
        if (editor.problem()) {
            refuse(*editor.problem());
            return;
        }
        say(Severity::Note, Tr::tr("Sending…"));
        job->start([scenario = editor.scenario()](const ProgressFn&) { return testWebhook(scenario); },
                   [say](const QString& problem) {
                       say(problem.isEmpty() ? Severity::Good : Severity::Bad,
                           problem.isEmpty() ? Tr::tr("The webhook took the message.")
                                             : Tr::tr("The webhook did not take the message: %1.").arg(problem));
                   });
    });
    QObject::connect(&editor, &ScenarioEditor::changed, result, [job, result] {
        job->abandon();
        result->clear();
    });
    auto* row = makeRow(test, result);
    row->setStretch(1, 1);
    return row;
}

void addMonitoring(QVBoxLayout* cards, ScenarioEditor& editor)
{
    const Group monitoring(editor, {}, keys::monitoring());
    monitoring.only({"alert"}).add(
        addCard(cards, Tr::tr("Alerts"),
                Tr::tr("Each rule is judged for each model. Spending is judged for all together.")));
    QVBoxLayout* webhook = addCard(cards, Tr::tr("Webhook"));
    monitoring.only({"notify"}).add(webhook);
    webhook->addLayout(makeWebhookTest(editor));
    QVBoxLayout* fields = addCard(cards, Tr::tr("Watch and gateway"));
    monitoring.without({"alert", "notify"}).add(fields);
    const KeyInfo cap{
        {"max_spend"},
        KeyKind::Number,
        Tr::later("Spend cap for each day"),
        Tr::later("By default 5 USD for watching, and none for the gateway. It is also the cap of a load test."),
        Prominence::Basic,
        {}};
    fields->addWidget(new Field(editor, [] { return KeyPath{"load"}; }, cap));
}

} // namespace

QString titleOf(Section section)
{
    static constexpr PerEnum<Section, const char*> kTitles{
        {Tr::later("Models"), Tr::later("Load"), Tr::later("Prompt"), Tr::later("Policy"), Tr::later("Thresholds"),
         Tr::later("Trouble to rehearse"), Tr::later("Alerts and monitoring"), Tr::later("Name and currency")}};
    return Tr::tr(kTitles[section]);
}

Section sectionOf(const KeyPath& key)
{
    using enum Section;
    static const QMap<QString, Section> kSections{
        {"endpoint", Models},    {"routes", Models},    {"provider", Models},
        {"model", Models},       {"load", Load},        {"prompt", Prompt},
        {"session", Prompt},     {"policy", Policy},    {"thresholds", Thresholds},
        {"goodput", Thresholds}, {"mock", Trouble},     {"alert", Monitoring},
        {"notify", Monitoring},  {"watch", Monitoring}, {"gateway", Monitoring}};
    return key.mid(0, 2) == KeyPath{"mock", "models"} ? Models : kSections.value(key.value(0), General);
}

void addSection(QVBoxLayout* cards, Section section, Workspace& workspace)
{
    ScenarioEditor& editor = workspace.editor;
    const Group top(editor, {}, keys::top());
    switch (section) {
    case Section::Models:
        cards->addWidget(new ModelList(workspace));
        top.only({"routes"})
            .add(addCard(cards, Tr::tr("Routes and sharing"),
                         Tr::tr("A route gives a name to some of the models, and replaces the order above. Models "
                                "in an inner list share the load by their weight.")));
        break;
    case Section::Load:
        addLoadFields(addCard(cards, Tr::tr("Arrivals and limits")), editor);
        break;
    case Section::Prompt:
        Group(editor, {"prompt"}, keys::prompt())
            .addWithMore(addCard(cards, Tr::tr("What each request asks")), "prompt");
        addSessions(cards, editor);
        break;
    case Section::Policy:
        addPolicy(cards, editor);
        break;
    case Section::Thresholds:
        addCard(cards, Tr::tr("A run passes if"), Tr::tr("Write a time as 5s or 800ms, and a share as 99%."))
            ->addWidget(new ThresholdEditor(editor));
        top.only({"goodput"}).add(addCard(cards, Tr::tr("Goodput")));
        break;
    case Section::Trouble:
        addTrouble(cards, editor);
        break;
    case Section::Monitoring:
        addMonitoring(cards, editor);
        break;
    case Section::General:
        top.without({"thresholds", "goodput", "routes"}).add(addCard(cards, Tr::tr("Scenario")));
        break;
    }
}

} // namespace bw
