#include "ui/form/provider_dialog.h"

#include "core/net/secret_fields.h"
#include "core/scenario/keys.h"
#include "ui/form/fault_notice.h"
#include "ui/form/provider_fields.h"
#include "ui/state/keyring.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace bw {

namespace {

constexpr int kEndpoint = ScenarioEditor::kEndpoint;
constexpr qsizetype kMaxProviderNameLength = 60;

/// A provider's file is plain text, and its settings are copied into scenarios.
void refuseSecrets(ScenarioFile file)
{
    const KeyPath headers{"endpoint", "headers"};
    const QJsonObject given = valueAt(file.document.tree(), headers).toObject();
    file.document.set(headers, QJsonValue::Undefined);
    if (withoutSecrets(given) != given || file.withSecretsMasked().document.tree() != file.document.tree())
        throw BadInput(Tr::tr(
            "The URL, the proxy or a header seems to hold a secret, which would be saved as plain text. Put it in "
            "the API key field, or write ${NAME} in a header or proxy to take it from the environment."));
}

} // namespace

std::optional<QString> ProviderDialog::edit(ProviderStore& store, const SavedProvider& provider, QWidget* parent)
{
    ProviderDialog dialog(store, provider, parent->window());
    return dialog.exec() == Accepted ? std::optional(dialog.m_provider.id) : std::nullopt;
}

SavedProvider ProviderDialog::blank()
{
    return {.file = {{TomlDocument("name = \"\"\n\n[endpoint]\nurl = \"\"\n\n[[model]]\n")}}};
}

ProviderDialog::ProviderDialog(ProviderStore& store, const SavedProvider& provider, QWidget* parent)
    : QDialog(parent), m_store(store), m_provider(provider)
{
    setObjectName("providerDialog");
    setWindowTitle(provider.id.isEmpty() ? Tr::tr("Add a provider") : Tr::tr("Edit the provider"));
    m_editor.load(provider.file);
    m_editor.setKey(kEndpoint, provider.key);
    m_editor.tieKeysToTheirHosts();
    QPushButton* save = makeButton(Tr::tr("Save"), "provider.save", "primary");
    QPushButton* cancel = makeButton(Tr::tr("Cancel"), "provider.cancel");
    m_problem->setObjectName("provider.problem");
    auto* foot = makeRow(m_problem, cancel, save);
    foot->setStretch(0, 1);
    auto* cards = makeColumn(makeCard(Tr::tr("Connection"), makeConnection()),
                             makeCard(Tr::tr("Models and prices"), makeModels()), Stretch());
    setLayout(padded(makeColumn(makeScrollArea(cards), foot), 12, 12));
    for (QPushButton* button : findChildren<QPushButton*>())
        button->setAutoDefault(false);
    save->setDefault(true);
    // The keyring may answer while the dialog is open.
    connect(&store, &ProviderStore::changed, this, [this] {
        const SavedProvider* now = m_store.withId(m_provider.id);
        if (!now || !m_provider.isWaitingForKeyring)
            return;
        if (m_editor.key(kEndpoint).isEmpty() && now->file.isAt(m_editor.urlOf(kEndpoint))) {
            m_editor.setKey(kEndpoint, now->key);
            m_editor.tieKeysToTheirHosts();
            m_editor.edit([](ScenarioFile&) {});
        }
        m_provider = *now;
    });
    connect(save, &QPushButton::clicked, this, &ProviderDialog::save);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(&m_editor, &ScenarioEditor::changed, m_problem, &QLabel::clear);
    resize(QSize(800, 640).boundedTo(parent->size() - QSize(20, 20)));
    findChild<QWidget*>(provider.hasLostKey() ? "endpoint.key" : "name")->setFocus();
}

QLayout* ProviderDialog::makeConnection()
{
    const KeyInfo name{{"name"},          KeyKind::Text,
                       Tr::later("Name"), Tr::later("What reports call it, such as relay-a."),
                       Prominence::Basic, {}};
    auto* column = makeBox<QVBoxLayout>(7, new Field(m_editor, [] { return KeyPath(); }, name));
    addConnectionFields(column, m_editor, kEndpoint);
    const bool hasKeyring = keyring::isAvailable();
    m_remember->setObjectName("provider.remember");
    m_remember->setEnabled(hasKeyring);
    m_remember->setChecked(m_provider.keyPlace == KeyPlace::Keyring);
    column->addLayout(
        labelled({}, m_remember,
                 hasKeyring ? Tr::tr("Otherwise it is kept in memory until Breakwater ends.")
                            : Tr::tr("No keyring is running, so the key is kept in memory until Breakwater ends."),
                 EditorWidth::Whole));
    column->addWidget(
        new Fold(Tr::tr("API, key variable, headers and proxy"), "endpoint.more", [this](QVBoxLayout* fields) {
            Group(m_editor, {"endpoint"}, keys::endpoint()).without({"url"}).add(fields);
        }));
    return column;
}

QWidget* ProviderDialog::makeCurrencyChoice()
{
    QComboBox* box = makeComboBox("provider.currency", Tr::tr("Currency"));
    const QString own = m_editor.given({"currency"}).toString("USD");
    QStringList codes{"USD", "CNY", "EUR", "GBP", "HKD", "INR", "JPY", "KRW", "SGD", "TWD", own};
    codes.removeDuplicates();
    box->addItems(codes);
    box->setCurrentText(own);
    // The prices that have been typed are in whichever currency is chosen.
    connect(box, &QComboBox::textActivated, this, [this](const QString& code) {
        m_editor.edit([&](ScenarioFile& file) {
            if (file.document.tree()["currency"] != code)
                file.document.set({"usd_rate"}, QJsonValue::Undefined);
            file.document.set({"currency"}, code);
        });
    });
    return box;
}

QLayout* ProviderDialog::makeModels()
{
    Field* rate = Group(m_editor, {}, keys::top()).field("usd_rate");
    rate->setUnit([this] { return m_editor.given({"currency"}).toString(); });
    QPushButton* add = makeButton("+ " + Tr::tr("Add a model"), "provider.addModel", "link");
    auto* column =
        makeBox<QVBoxLayout>(7,
                             labelled(Tr::tr("Currency"), makeCurrencyChoice(),
                                      Tr::tr("Of its prices. A price in grey is the vendor's list price.")),
                             rate, m_models, makeRow(add, Stretch()));
    const auto showRate = [this, rate] { rate->setHidden(m_editor.given({"currency"}).toString("USD") == "USD"); };
    connect(&m_editor, &ScenarioEditor::changed, rate, showRate);
    connect(&m_editor, &ScenarioEditor::restructured, this, &ProviderDialog::rebuildModels);
    connect(add, &QPushButton::clicked, &m_editor, &ScenarioEditor::addModel);
    rate->setParent(this);
    showRate();
    rebuildModels();
    return column;
}

void ProviderDialog::rebuildModels()
{
    clearEditors(m_models, m_editor);
    for (int model = 0; model < m_editor.modelCount(); ++model) {
        auto* row = makeRow();
        row->addLayout(
            makeBox<QVBoxLayout>(2, makeLabel(Tr::tr("Model"), "small"), new ModelNameField(m_editor, model)), 5);
        for (const char* rate : {"input", "output", "cached_input"})
            row->addWidget(makeRateField(m_editor, model, rate, Field::Layout::Above), 3);
        if (m_editor.modelCount() > 1) {
            QPushButton* remove = makeRemoveButton(QString("model.%1.remove").arg(model));
            connect(remove, &QPushButton::clicked, this, [this, model] { m_editor.removeModel(model); });
            row->addWidget(remove, 0, Qt::AlignTop);
        }
        auto* more = new Fold(Tr::tr("More"), QString("model.%1").arg(model), [this, model](QVBoxLayout* fields) {
            Group(m_editor, ScenarioEditor::tableOf(model), keys::model()).without({"name", "label"}).add(fields);
            addOtherPrices(fields, m_editor, model);
        });
        m_models->addWidget(makeFrame("inset", padded(makeBox<QVBoxLayout>(2, row, more), 10, 8)));
    }
}

SavedProvider ProviderDialog::edited()
{
    SavedProvider provider = m_provider;
    provider.file = {m_editor.file()};
    const QString name = provider.file.name();
    if (name.isEmpty() || name.size() > kMaxProviderNameLength)
        throw BadInput(Tr::tr("Give the provider a name of at most %1 characters.").arg(kMaxProviderNameLength));
    for (const SavedProvider& other : m_store.all()) {
        if (other.id != provider.id && other.file.name().compare(name, Qt::CaseInsensitive) == 0)
            throw BadInput(Tr::tr("There is already a provider called %1.").arg(other.file.name()));
    }
    if (m_editor.given({"endpoint", "url"}).toString().trimmed().isEmpty())
        throw BadInput(Tr::tr("Give the provider a URL."));
    const Scenario scenario = provider.file.read();
    if (!scenario.rateOfUsd())
        throw BadInput(Tr::tr("Say how many %1 one USD buys, so that its costs can be set beside others.")
                           .arg(scenario.currency));
    refuseSecrets(provider.file);
    if (m_editor.given({"model"}).toArray().isEmpty())
        provider.file.document.set({"model", "0", "name"}, scenario.models.front().name);

    provider.key = m_editor.key(kEndpoint).trimmed();
    const bool hasMoved = !provider.file.isAt(m_provider.file.url());
    // A key that is only out of reach just now is still the provider's.
    if (!provider.key.isEmpty() || (m_provider.hasLostKey() && !hasMoved))
        provider.keyPlace = m_remember->isChecked() ? KeyPlace::Keyring : KeyPlace::Memory;
    else
        provider.keyPlace = KeyPlace::None;
    if (provider.key != m_provider.key || provider.keyPlace != KeyPlace::Keyring)
        provider.keyringProblem.clear();
    if (provider.file.url() != m_provider.file.url() ||
        (provider.key != m_provider.key && !m_provider.hasLostKey()))
        provider.testedAt = {};
    if (hasMoved) {
        provider.file.document.set({"mock"}, QJsonValue::Undefined);
        provider.measuredAt = {};
    }
    return provider;
}

void ProviderDialog::save()
{
    const QString currency = m_editor.given({"currency"}).toString("USD");
    if (currency != "USD" && m_editor.given({"usd_rate"}).isUndefined()) {
        m_problem->setText(Tr::tr("Say how many %1 one USD buys.").arg(currency));
        return;
    }
    try {
        m_provider.id = m_store.save(edited());
        accept();
    } catch (const Failure& failure) {
        m_problem->setText(explain(failure, m_editor.file()));
    }
}

} // namespace bw
