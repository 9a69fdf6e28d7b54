#include "ui/form/model_list.h"

#include "core/protocol/providers.h"
#include "core/scenario/keys.h"
#include "core/scenario/reader.h"
#include "ui/form/doctor_dialog.h"
#include "ui/form/key_titles.h"
#include "ui/form/provider_dialog.h"
#include "ui/form/provider_fields.h"
#include "ui/look/icons.h"
#include "ui/look/theme.h"

#include <QComboBox>
#include <QLineEdit>

namespace bw {

namespace {

enum class Choice { Saved, InFile, Endpoint, New };

QString providerOf(const ScenarioEditor& editor, int model)
{
    return editor.given(ScenarioEditor::tableOf(model))["provider"].toString();
}

QString hostOf(const QString& url)
{
    return url == "mock" ? Tr::tr("Built-in mock") : QUrl::fromUserInput(url).authority().section('@', -1);
}

/// The first of its models that the scenario does not have yet.
std::optional<QString> unusedModelOf(const ScenarioEditor& editor, const ProviderFile& provider,
                                     const QString& preferred)
{
    QStringList names = provider.modelNames();
    std::ranges::stable_partition(names, [&](const QString& name) { return name == preferred; });
    for (int model = 0; model < editor.modelCount(); ++model) {
        if (providerOf(editor, model) == provider.name())
            names.removeAll(editor.given(ScenarioEditor::tableOf(model))["name"].toString());
    }
    return names.isEmpty() ? std::nullopt : std::optional(names.first());
}

QLabel* makeSwatch(int index)
{
    QLabel* dot = makeLabel();
    dot->setFixedSize(9, 26);
    QPixmap swatch(9, 9);
    swatch.fill(colourOf(inkFor(index)));
    dot->setPixmap(swatch);
    return dot;
}

} // namespace

ModelList::ModelList(Workspace& workspace) : m_workspace(workspace), m_editor(workspace.editor)
{
    QPushButton* add = makeButton("+ " + Tr::tr("Add a fallback"), "addModel", "link");
    QPushButton* test = makeButton(Tr::tr("Test connection"), "testConnection");
    setTip(test, Tr::tr("Checks each step on the way to each model, and sends it one tiny request."));
    m_undo->setObjectName("undoNotice");
    m_endpoint = makeEndpointCard();
    setLayout(makeColumn(makeCard(Tr::tr("Models, in fallback order"),
                                  makeColumn(m_undo, m_cards, makeRow(add, Stretch())), makeRow(test)),
                         m_endpoint));
    connect(add, &QPushButton::clicked, this, &ModelList::addFallback);
    connect(test, &QPushButton::clicked, this, [this] {
        if (m_editor.problem() && !titleOf(m_editor.problem()->key()).isEmpty())
            emit m_editor.revealWanted(m_editor.problem()->key());
        else
            (new DoctorDialog(m_editor, window()))->open();
    });
    connect(&m_editor, &ScenarioEditor::restructured, this, &ModelList::rebuild);
    connect(&workspace.providers, &ProviderStore::changed, this, &ModelList::rebuild);
    rebuild();
}

void ModelList::rebuild()
{
    clearEditors(m_cards, m_editor);
    bool usesEndpoint = false;
    for (int index = 0; index < m_editor.modelCount(); ++index) {
        m_cards->addWidget(makeModelCard(index));
        usesEndpoint = usesEndpoint || providerOf(m_editor, index).isEmpty();
    }
    m_endpoint->setVisible(usesEndpoint ||
                           (m_editor.problem() && m_editor.problem()->key().value(0) == "endpoint"));
    if (const auto removed = m_editor.removedModel()) {
        m_undo->tell(removed->isEmpty() ? Tr::tr("The model was removed.")
                                        : Tr::tr("%1 was removed.").arg(*removed),
                     Tr::tr("Undo"), [this] { m_editor.undoRemoval(); });
        m_undo->until(&m_editor, &ScenarioEditor::changed);
    }
}

QWidget* ModelList::makeEndpointCard()
{
    QPushButton* keep = makeButton(Tr::tr("Keep as a provider…"), "keepEndpoint", "link");
    setTip(keep, Tr::tr("A provider keeps its URL, key and prices for every scenario."));
    connect(keep, &QPushButton::clicked, this, [this] { keepProvider({}); });
    auto* fields = makeBox<QVBoxLayout>(7);
    addConnectionFields(fields, m_editor, ScenarioEditor::kEndpoint);
    fields->addWidget(new Fold(Tr::tr("More"), "endpoint.more", [this](QVBoxLayout* more) {
        Group(m_editor, {"endpoint"}, keys::endpoint()).without({"url"}).add(more);
    }));
    return makeCard(Tr::tr("This scenario's endpoint"), fields, makeRow(keep));
}

QWidget* ModelList::makeModelCard(int index)
{
    const QString prefix = ScenarioEditor::tableOf(index).join('.');
    const SavedProvider* provider = m_editor.savedProviderOf(index);
    auto* head = makeRow();
    head->addWidget(makeSwatch(index), 0, Qt::AlignTop);
    head->addWidget(makeProviderChoice(index), 4, Qt::AlignTop);
    head->addWidget(provider ? makeModelChoice(index, *provider) : new ModelNameField(m_editor, index), 5,
                    Qt::AlignTop);
    QPushButton* up = makeButton({}, prefix + ".up", "link");
    up->setIcon(iconOf(Icon::Up));
    up->setAccessibleName(Tr::tr("Try it sooner"));
    up->setToolTip(up->accessibleName());
    up->setEnabled(index > 0);
    connect(up, &QPushButton::clicked, this, [this, index] { m_editor.moveModelDown(index - 1); });
    QPushButton* remove = makeRemoveButton(prefix + ".remove");
    remove->setEnabled(m_editor.modelCount() > 1);
    connect(remove, &QPushButton::clicked, this, [this, index] { m_editor.removeModel(index); });
    for (QPushButton* button : {up, remove}) {
        button->setFixedHeight(26);
        head->addWidget(button, 0, Qt::AlignTop);
    }
    auto* details = new Fold(provider ? Tr::tr("Details") : Tr::tr("Price and details"), prefix,
                             [this, index](QVBoxLayout* layout) { buildDetails(layout, index); });
    details->addBeside(makeFrame("", makeStatusLine(index)));
    return makeFrame("inset", padded(makeBox<QVBoxLayout>(4, head, details), 10, 8));
}

QComboBox* ModelList::makeProviderChoice(int index)
{
    constexpr int kIdRole = Qt::UserRole + 1;
    QComboBox* box = makeComboBox(QString("model.%1.provider").arg(index), Tr::tr("Provider"));
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const auto add = [box](const QString& text, Choice choice, bool isCurrent) {
        box->addItem(text, static_cast<int>(choice));
        if (isCurrent)
            box->setCurrentIndex(box->count() - 1);
    };
    const QString named = providerOf(m_editor, index);
    const SavedProvider* saved = m_editor.savedProviderOf(index);
    add(Tr::tr("This scenario's endpoint"), Choice::Endpoint, named.isEmpty());
    for (const SavedProvider& provider : m_workspace.providers.all()) {
        add(provider.file.name(), Choice::Saved, &provider == saved);
        box->setItemData(box->count() - 1, provider.id, kIdRole);
    }
    if (!named.isEmpty() && !saved)
        add(Tr::tr("%1 (in this file)").arg(named), Choice::InFile, true);
    add(Tr::tr("Add a provider…"), Choice::New, false);
    connect(
        box, &QComboBox::activated, this,
        [this, index, box, before = box->currentIndex()](int chosen) {
            if (chosen == before)
                return;
            const auto choice = static_cast<Choice>(box->currentData().toInt());
            QString id = box->currentData(kIdRole).toString();
            box->setCurrentIndex(before);
            if (choice == Choice::Endpoint)
                m_editor.useEndpoint(index);
            else if (choice == Choice::New)
                id = ProviderDialog::edit(m_workspace.providers, ProviderDialog::blank(), this).value_or(QString());
            if (const SavedProvider* provider = m_workspace.providers.withId(id))
                use(index, *provider);
        },
        Qt::QueuedConnection);
    return box;
}

QWidget* ModelList::makeModelChoice(int index, const SavedProvider& provider)
{
    QComboBox* box = makeComboBox(QString("model.%1.name").arg(index), Tr::tr("Model"));
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const QString own = m_editor.given(ScenarioEditor::tableOf(index))["name"].toString();
    QStringList names = provider.file.modelNames() << own;
    names.removeDuplicates();
    box->addItems(names);
    box->setCurrentText(own);
    connect(box, &QComboBox::textActivated, this,
            [this, index, file = provider.file](const QString& name) { m_editor.useProvider(index, file, name); });
    return box;
}

QLayout* ModelList::makeStatusLine(int index)
{
    auto* status = new ElidedLabel("small");
    status->setObjectName(QString("model.%1.status").arg(index));
    QPushButton* mend = makeButton({}, QString("model.%1.mend").arg(index), "link");
    const auto refresh = [this, index, status, mend] {
        const Scenario& scenario = m_editor.scenario();
        const auto& problem = m_editor.problem();
        const SavedProvider* saved = m_editor.savedProviderOf(index);
        const auto missing = m_editor.missingKeys();
        const auto lacksKey = std::ranges::find(missing, index, &ScenarioEditor::MissingKey::model);
        QStringList parts{hostOf(m_editor.urlOf(index))};
        if (!problem && index < std::ssize(scenario.models))
            parts << priceLine(scenario, scenario.models[index]);
        status->setText(lacksKey != missing.end() ? lacksKey->text : parts.join(" · "));
        setTip(status, status->text());
        setTone(status, lacksKey != missing.end() ? Severity::Warning : Severity::Note);
        mend->setText(!saved                      ? Tr::tr("Add to my providers…")
                      : lacksKey != missing.end() ? Tr::tr("Enter the key…")
                                                  : Tr::tr("Edit the provider…"));
    };
    connect(&m_editor, &ScenarioEditor::changed, status, refresh);
    connect(&m_editor, &ScenarioEditor::keysChanged, status, refresh);
    connect(
        mend, &QPushButton::clicked, this,
        [this, index] {
            if (const SavedProvider* saved = m_editor.savedProviderOf(index))
                ProviderDialog::edit(m_workspace.providers, *saved, this);
            else
                keepProvider(providerOf(m_editor, index));
        },
        Qt::QueuedConnection);
    refresh();
    auto* row = makeRow(status);
    if (const SavedProvider* saved = m_editor.savedProviderOf(index)) {
        // A file stands alone, so it may be behind its provider.
        ScenarioFile fresh = m_editor.file();
        saved->file.refreshIn(fresh, saved->file.name());
        if (fresh.document.tree() != m_editor.file().document.tree()) {
            QPushButton* update =
                makeButton(Tr::tr("Update from the provider"), QString("model.%1.update").arg(index), "link");
            setTip(
                update,
                Tr::tr("This scenario has other settings, prices or measurements for it than the Providers page."));
            connect(update, &QPushButton::clicked, this,
                    [this, file = saved->file] { m_editor.takeUp(file, file.name()); });
            row->addWidget(update);
        }
    }
    row->addWidget(mend);
    if (providerOf(m_editor, index).isEmpty())
        mend->hide();
    return row;
}

void ModelList::buildDetails(QVBoxLayout* layout, int index)
{
    ScenarioEditor& editor = m_editor;
    const KeyPath table = ScenarioEditor::tableOf(index);
    const auto addFold = [&](const QString& title, const char* name, Fold::Builder build) {
        layout->addWidget(new Fold(title, table.join('.') + '.' + name, std::move(build)));
    };
    const bool hasProvider = !providerOf(editor, index).isEmpty();
    if (!hasProvider) {
        for (const char* rate : {"input", "output", "cached_input"})
            layout->addWidget(makeRateField(editor, index, rate));
    }
    const Group own(editor, table, keys::model());
    (hasProvider ? own.only({"label", "weight"}) : own.without({"name"})).add(layout);
    if (!hasProvider) {
        addFold(Tr::tr("Other prices"), "prices",
                [&editor, index](QVBoxLayout* into) { addOtherPrices(into, editor, index); });
        addFold(Tr::tr("Its own endpoint"), "endpoint", [&editor, index, table](QVBoxLayout* into) {
            addConnectionFields(into, editor, index);
            Group(editor, table, keys::endpoint()).without({"url"}).add(into);
        });
    }
    for (const auto& [part, title] : policyParts()) {
        if (const QString first = part; QStringList{"timeout", "retry", "breaker", "limit"}.contains(first))
            addFold(title, part, [&editor, table, first](QVBoxLayout* into) {
                Group(editor, table + KeyPath{"policy"}, keys::modelPolicy()).under(first).add(into);
            });
    }
    addFold(Tr::tr("How the mock plays it"), "mock", [&editor, index](QVBoxLayout* into) {
        Group(
            editor, [&editor, index] { return KeyPath{"mock", "models", editor.file().labelOf(index)}; },
            infosOf(keys::mock()))
            .addWithMore(into, "model.mock");
    });
}

void ModelList::use(int index, const SavedProvider& provider)
{
    const QString present = m_editor.given(ScenarioEditor::tableOf(index))["name"].toString();
    m_editor.useProvider(
        index, provider.file,
        unusedModelOf(m_editor, provider.file, present).value_or(provider.file.modelNames().first()));
}

void ModelList::addFallback()
{
    const int index = m_editor.modelCount();
    // Another provider is a better fallback than another model of the same one.
    std::vector<SavedProvider> providers = m_workspace.providers.all();
    std::ranges::stable_partition(providers, [this](const SavedProvider& each) {
        return m_editor.given({"provider", each.file.name()}).isUndefined();
    });
    const QString first = m_editor.given({"model", "0", "name"}).toString();
    for (const SavedProvider& provider : providers) {
        if (const auto model = unusedModelOf(m_editor, provider.file, first);
            model && !providerOf(m_editor, 0).isEmpty()) {
            m_editor.useProvider(index, provider.file, *model);
            return;
        }
    }
    m_editor.addModel();
    m_cards->itemAt(index)->widget()->findChild<QLineEdit*>(QString("model.%1.name").arg(index))->setFocus();
}

void ModelList::keepProvider(const QString& name)
{
    const SavedProvider draft{.file = ProviderFile::takenFrom(m_editor.file(), name),
                              .key = name.isEmpty() ? m_editor.key(ScenarioEditor::kEndpoint) : QString()};
    if (const auto id = ProviderDialog::edit(m_workspace.providers, draft, this))
        m_editor.takeUp(m_workspace.providers.withId(*id)->file, name);
}

} // namespace bw
