#include "ui/form/list_editors.h"

#include "ui/look/icons.h"

#include <QGridLayout>
#include <QJsonDocument>

namespace bw {

namespace {

bool looksLikeJson(const QString& text)
{
    return text.trimmed().startsWith('{') || text.trimmed().startsWith('[');
}

/// People paste tools and schemas as JSON, which is not TOML. Anything else that is neither is text.
QJsonValue typedValue(const KeyPath& key, const QString& text)
{
    if (const auto value = parseTomlValue(text))
        return *value;
    if (!looksLikeJson(text))
        return text;
    const QJsonDocument json = QJsonDocument::fromJson(text.toUtf8());
    const QJsonValue value = json.isArray() ? QJsonValue(json.array()) : json.object();
    // TOML has no null, so a value with one would not come back the same.
    if (json.isNull() || parseTomlValue(spellValue(value)) != value)
        throw BadInput(key,
                       Tr::tr("This is not valid JSON, or it holds a null. To send it as text, put it in quotes."));
    return value;
}

} // namespace

void clearEditors(QLayout* rows, ScenarioEditor& editor)
{
    for (int row = 0; row < rows->count(); ++row) {
        for (QObject* part : rows->itemAt(row)->widget()->findChildren<QObject*>())
            editor.disconnect(part);
    }
    clearLayout(rows);
}

QPushButton* makeRemoveButton(const QString& name)
{
    QPushButton* button = makeButton({}, name, "link");
    button->setIcon(iconOf(Icon::Close));
    button->setAccessibleName(Tr::tr("Remove"));
    button->setToolTip(Tr::tr("Remove"));
    return button;
}

RowsEditor::RowsEditor(ScenarioEditor& editor, KeyPath list, std::vector<KeyInfo> columns, const QString& addText,
                       const QJsonObject& blank, QJsonObject defaults)
    : m_editor(editor), m_list(std::move(list)), m_columns(std::move(columns)), m_defaults(std::move(defaults)),
      m_blank([blank] { return blank; })
{
    QPushButton* add = makeButton("+ " + addText, m_list.join('.') + ".add", "link");
    setLayout(makeBox<QVBoxLayout>(4, m_rows, makeRow(add, Stretch())));
    connect(add, &QPushButton::clicked, this,
            [this] { m_editor.set(m_list + KeyPath{QString::number(m_rows->count())}, m_blank()); });
    connect(&editor, &ScenarioEditor::changed, this, &RowsEditor::rebuild);
    rebuild();
}

void RowsEditor::rebuild()
{
    const qsizetype count = m_editor.given(m_list).toArray().size();
    if (count == m_rows->count())
        return;
    clearLayout(m_rows);
    for (qsizetype index = 0; index < count; ++index) {
        const KeyPath row = m_list + KeyPath{QString::number(index)};
        auto* grid = padded(new QGridLayout, 10, 8);
        constexpr int kInALine = 3;
        grid->setSpacing(8);
        int cell = 0;
        for (const KeyInfo& column : m_columns) {
            auto* field = new Field(m_editor, [row] { return row; }, column, Field::Layout::Above);
            field->setFallback(valueAt(m_defaults, column.path));
            grid->addWidget(field, cell / kInALine, cell % kInALine);
            grid->setColumnStretch(cell++ % kInALine, 1);
        }
        QPushButton* remove = makeRemoveButton(row.join('.') + ".remove");
        grid->addWidget(remove, 0, kInALine, Qt::AlignTop);
        connect(remove, &QPushButton::clicked, this, [this, row] { m_editor.set(row, QJsonValue::Undefined); });
        m_rows->addWidget(makeFrame("inset", grid));
    }
}

PairsEditor::PairsEditor(ScenarioEditor& editor, KeyPath table, const KeyInfo& info, Values values)
    : m_editor(editor), m_table(std::move(table)), m_values(values)
{
    QLabel* title = makeLabel(Tr::tr(info.label));
    QPushButton* add = makeButton("+ " + Tr::tr("Add"), m_table.join('.') + ".add", "link");
    title->setFixedWidth(140);
    setTip(title, Tr::tr(info.help));
    setTip(add, Tr::tr(info.help));
    setLayout(makeBox<QVBoxLayout>(2, makeRow(title, add, Stretch()), m_rows, m_problem));
    m_problem->hide();
    connect(add, &QPushButton::clicked, this, [this] {
        addRow({}, {});
        m_pairs.last().first->setFocus();
    });
    connect(&editor, &ScenarioEditor::changed, this, &PairsEditor::refresh);
}

void PairsEditor::setExample(const QString& name, const QString& value)
{
    m_example = {name, value};
}

void PairsEditor::addRow(const QString& name, const QString& value)
{
    const std::pair pair(new QLineEdit(name), new QLineEdit(value));
    const QString prefix = m_table.join('.') + '.' + QString::number(m_pairs.size());
    for (const auto& [line, part, example] :
         {std::tuple{pair.first, ".name", m_example.first}, {pair.second, ".value", m_example.second}}) {
        line->setObjectName(prefix + part);
        line->setAccessibleName(line == pair.first ? Tr::tr("Name") : Tr::tr("Value"));
        line->setPlaceholderText(example);
        line->setCursorPosition(0);
        connect(line, &QLineEdit::textChanged, this, &PairsEditor::write);
    }
    if (m_values == Values::Secret)
        pair.second->setEchoMode(QLineEdit::PasswordEchoOnEdit);
    QPushButton* remove = makeRemoveButton(prefix + ".remove");
    auto* row = new QWidget;
    auto* layout = makeBox<QHBoxLayout>(4, pair.first, pair.second, remove);
    layout->setStretch(0, 2);
    layout->setStretch(1, 3);
    row->setLayout(layout);
    connect(remove, &QPushButton::clicked, this, [this, row, pair] {
        m_pairs.removeOne(pair);
        row->deleteLater();
        write();
    });
    m_rows->addWidget(row);
    m_pairs.append(pair);
}

QJsonObject PairsEditor::typed() const
{
    QJsonObject table;
    for (const auto& [name, value] : m_pairs) {
        if (const QString key = name->text().trimmed(); !key.isEmpty())
            table.insert(key, m_values == Values::Toml ? typedValue(m_table + KeyPath{key}, value->text())
                                                       : value->text());
    }
    return table;
}

QJsonObject PairsEditor::given() const
{
    const QJsonObject table = m_editor.given(m_table).toObject();
    if (m_values == Values::Toml)
        return table;
    QJsonObject flat;
    const auto leaves = flattened(table);
    for (auto leaf = leaves.begin(); leaf != leaves.end(); ++leaf)
        flat.insert(leaf.key(), textOfValue(*leaf));
    return flat;
}

void PairsEditor::write()
{
    m_editor.edit([&](ScenarioFile& file) {
        const QJsonObject wanted = typed();
        for (const QString& name : m_editor.given(m_table).toObject().keys()) {
            if (!wanted.contains(name))
                file.document.set(m_table + KeyPath{name}, QJsonValue::Undefined);
        }
        for (const QString& name : wanted.keys())
            file.document.set(m_table + KeyPath{name}, wanted[name]);
    });
}

bool PairsEditor::shows(const QJsonObject& table) const
{
    try {
        return table == typed();
    } catch (const BadInput&) {
        // What is half typed stays for as long as it is the problem on show.
        return m_editor.problem() && m_editor.problem()->key().mid(0, m_table.size()) == m_table;
    }
}

void PairsEditor::refresh()
{
    if (const QJsonObject table = given(); !shows(table)) {
        m_pairs.clear();
        clearLayout(m_rows);
        for (const QString& name : table.keys()) {
            const QString text = table[name].toString();
            const bool readsAsOther = m_values == Values::Toml && (parseTomlValue(text) || looksLikeJson(text));
            addRow(name, readsAsOther ? spellValue(table[name]) : textOfValue(table[name]));
        }
    }
    const auto& problem = m_editor.problem();
    const bool isAtFault = problem && problem->key().mid(0, m_table.size()) == m_table;
    m_problem->setText(isAtFault ? problem->key().last() + ": " + problem->problem() : QString());
    m_problem->setVisible(isAtFault);
}

} // namespace bw
