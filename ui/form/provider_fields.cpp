#include "ui/form/provider_fields.h"

#include "core/probe/doctor.h"
#include "core/protocol/providers.h"
#include "core/report/display.h"
#include "core/scenario/catalogue.h"
#include "core/scenario/keys.h"
#include "core/scenario/reader.h"
#include "ui/form/fault_notice.h"

#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>
#include <QStringListModel>

namespace bw {

namespace {

constexpr int kMockChoice = -1;
constexpr int kCustomChoice = -2;

QComboBox* makeProviderPicker(ScenarioEditor& editor, int slot, QLineEdit* url)
{
    const KeyPath table = ScenarioEditor::tableOf(slot);
    QComboBox* picker = makeComboBox(table.join('.') + ".service", {});
    picker->addItem(Tr::tr("Built-in mock"), kMockChoice);
    for (const Provider& provider : knownProviders())
        picker->addItem(provider.name, picker->count() - 1);
    picker->addItem(Tr::tr("Custom"), kCustomChoice);
    QObject::connect(picker, &QComboBox::activated, picker, [&editor, slot, picker, url] {
        if (const int choice = picker->currentData().toInt(); choice != kCustomChoice) {
            editor.pickProvider(slot, choice == kMockChoice ? nullptr : &knownProviders()[choice]);
        } else {
            url->setFocus();
            url->selectAll();
        }
    });
    const auto refresh = [&editor, slot, picker] {
        const QString text = editor.urlOf(slot);
        const Provider* provider = providerAt(text);
        const int choice = provider         ? static_cast<int>(provider - knownProviders().data())
                           : text == "mock" ? kMockChoice
                                            : kCustomChoice;
        picker->setCurrentIndex(picker->findData(choice));
    };
    QObject::connect(&editor, &ScenarioEditor::changed, picker, refresh);
    refresh();
    return picker;
}

/// Changing one rate of a listed price keeps its input and output, and the price becomes the user's own.
void setRate(ScenarioEditor& editor, const KeyPath& price, const KeyPath& rate, const QJsonValue& value)
{
    QJsonObject rates = (editor.given(price).isObject() ? editor.given(price) : editor.effective(price)).toObject();
    if (!editor.given(price).isObject())
        rates = rates.isEmpty() ? rates
                                : QJsonObject{{"input", rates.value("input")}, {"output", rates.value("output")}};
    setValueAt(rates, rate, value);
    if (editor.given(price).isObject() && (rates.contains("input") || rates.contains("output")))
        editor.set(price + rate, value);
    else
        editor.set(price, rates.contains("input") || rates.contains("output") || !value.isUndefined()
                              ? rates
                              : QJsonValue(QJsonValue::Undefined));
}

} // namespace

void addConnectionFields(QVBoxLayout* layout, ScenarioEditor& editor, int slot)
{
    const KeyPath table = ScenarioEditor::tableOf(slot);
    Field* url = Group(editor, table, keys::endpoint()).field("url");
    url->setWriter([&editor, slot](const QJsonValue& value) { editor.setUrl(slot, value.toString()); });
    auto* key = new QLineEdit(editor.key(slot));
    key->setObjectName(table.join('.') + ".key");
    key->setEchoMode(QLineEdit::Password);
    key->setPlaceholderText(slot == ScenarioEditor::kEndpoint ? Tr::tr("never written to a file")
                                                              : Tr::tr("if it has its own"));
    setTip(key, Tr::tr("A key is forgotten if the URL moves to another host."));
    QObject::connect(key, &QLineEdit::textEdited, key,
                     [&editor, slot](const QString& text) { editor.setKey(slot, text); });
    QObject::connect(&editor, &ScenarioEditor::changed, key, [&editor, slot, key] {
        if (key->text() != editor.key(slot))
            key->setText(editor.key(slot));
    });
    layout->addLayout(labelled(Tr::tr("Service"), makeProviderPicker(editor, slot, url->lineEdit()),
                               Tr::tr("Fills in the URL. For a relay, paste its URL below.")));
    layout->addWidget(url);
    layout->addLayout(labelled(Tr::tr("API key"), key, {}, EditorWidth::Whole));
}

Field* makeRateField(ScenarioEditor& editor, int model, const QString& rate, Field::Layout layout)
{
    const KeyPath price = ScenarioEditor::tableOf(model) + KeyPath{"price"};
    Field* field = Group(editor, price, keys::price()).field(rate, layout);
    field->setWriter([&editor, price, rate](const QJsonValue& value) { setRate(editor, price, {rate}, value); });
    return field;
}

void addOtherPrices(QVBoxLayout* layout, ScenarioEditor& editor, int model)
{
    for (const char* rate : {"cache_write", "cache_write_1h", "reasoning", "audio_input", "audio_output", "source"})
        layout->addWidget(makeRateField(editor, model, rate));
    Group(editor, ScenarioEditor::tableOf(model) + KeyPath{"price"}, keys::price())
        .only({"tiers", "service_tiers", "currency"})
        .add(layout);
}

QString priceLine(const Scenario& scenario, const Model& model)
{
    if (!model.price)
        return Tr::tr("Price unknown");
    if (model.price->rates.input + model.price->rates.output == 0)
        return Tr::tr("Free");
    return Tr::tr("%1 in, %2 out per 1M")
        .arg(display::money(model.price->rates.input, scenario.currency),
             display::money(model.price->rates.output, scenario.currency));
}

ModelNameField::ModelNameField(ScenarioEditor& editor, int model)
    : m_editor(editor), m_model(model),
      m_name(Group(editor, ScenarioEditor::tableOf(model), keys::model()).field("name", Field::Layout::Bare))
{
    m_name->setHint(Tr::tr("model name"));
    auto* completer = new QCompleter(new QStringListModel(m_name), m_name);
    completer->setFilterMode(Qt::MatchContains);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_name->lineEdit()->setCompleter(completer);
    connect(completer, qOverload<const QString&>(&QCompleter::activated), this,
            [this](const QString& text) { m_editor.set(m_name->key(), text); });
    connect(m_name->lineEdit(), &QLineEdit::textEdited, completer, [completer] {
        if (completer->model()->rowCount() == 0)
            static_cast<QStringListModel*>(completer->model())->setStringList(Catalogue::builtIn().names());
    });
    QPushButton* list = makeButton(Tr::tr("List"), QString("model.%1.list").arg(model), "link");
    setTip(list, Tr::tr("Asks the server for its models."));
    connect(list, &QPushButton::clicked, this, &ModelNameField::fetchNames);
    auto* row = makeBox<QHBoxLayout>(2);
    row->addWidget(m_name, 1);
    row->addWidget(list, 0, Qt::AlignTop);
    setLayout(makeBox<QVBoxLayout>(2, row, m_status, Stretch()));
    setFocusProxy(m_name);
    m_status->hide();
    connect(&editor, &ScenarioEditor::changed, m_status, &QWidget::hide); // it was about the endpoint as it stood
}

void ModelNameField::say(const QString& text)
{
    m_status->setText(text);
    m_status->setVisible(!text.isEmpty());
}

void ModelNameField::fetchNames()
{
    const auto offer = [this](const ModelListing& listing) {
        const QString message = QString::fromStdString(listing.problem.message);
        say(listing.problem           ? adviceFor(listing.problem.error, message)
            : listing.names.isEmpty() ? Tr::tr("The server gives no list of models.")
                                      : QString());
        QCompleter* completer = m_name->lineEdit()->completer();
        static_cast<QStringListModel*>(completer->model())->setStringList(listing.names);
        m_name->setFocus();
        completer->setCompletionPrefix({});
        completer->complete();
    };
    try {
        // The name is what is being looked for, so it need not be there yet.
        QJsonObject row = m_editor.given(ScenarioEditor::tableOf(m_model)).toObject();
        row["name"] = "unnamed";
        row.remove("price");
        const Scenario alone = readScenario({{"endpoint", m_editor.given({"endpoint"}).toObject()},
                                             {"provider", m_editor.given({"provider"}).toObject()},
                                             {"model", QJsonArray{row}}},
                                            m_editor.file().path);
        const PastedKeys keys = m_editor.keysToSend();
        const Target target = resolveTarget(alone, 0, {keys.endpoint, {{0, keys.models.value(m_model)}}});
        say(Tr::tr("Asking…"));
        m_fetching.start(
            [target](const ProgressFn&) {
                return target.isMock ? ModelListing{{}, Catalogue::builtIn().names()} : listModels(target);
            },
            offer);
    } catch (const BadInput& error) {
        say(explain(error, m_editor.file()));
    }
}

} // namespace bw
