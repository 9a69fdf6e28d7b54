#include "ui/form/field.h"

#include "core/report/terms.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QPlainTextEdit>
#include <QScopedValueRollback>

namespace bw {
namespace {

constexpr int kLabelWidth = 140;
constexpr int kEditorWidth = 200;

EditorWidth widthOf(const KeyInfo& info)
{
    const bool holdsLongWords = QStringList{"url", "source", "webhook", "proxy"}.contains(info.path.last());
    return holdsLongWords || info.kind == KeyKind::LongText || info.kind == KeyKind::File ? EditorWidth::Whole
                                                                                          : EditorWidth::Usual;
}

} // namespace

QJsonValue valueOfText(KeyKind kind, const QString& text)
{
    if (text.trimmed().isEmpty())
        return QJsonValue::Undefined;
    if (kind == KeyKind::Span && text.trimmed() == "false")
        return false;
    if (kind == KeyKind::Number && text.trimmed().startsWith('.'))
        return parseTomlValue('0' + text.trimmed()).value_or(text);
    return kind == KeyKind::Number || kind == KeyKind::Size ? parseTomlValue(text).value_or(text) : text;
}

QString currencyOfPrice(const ScenarioEditor& editor, const KeyPath& model)
{
    const QJsonValue row = editor.given(model);
    const QString ofScenario = editor.given({"currency"}).toString("USD");
    const QString ofProvider =
        editor.given({"provider", row["provider"].toString(), "currency"}).toString(ofScenario);
    return row["price"]["currency"].toString(row["price"].isUndefined() ? ofScenario : ofProvider).toUpper();
}

QString textOfValue(const QJsonValue& value)
{
    if (value.isDouble() && std::abs(value.toDouble()) < 1e12)
        return QString::number(QString::number(value.toDouble(), 'g', 13).toDouble(), 'f',
                               QLocale::FloatingPointShortest);
    return value.isString() || value.isUndefined() ? value.toString() : spellValue(value);
}

QLayout* labelled(const QString& label, QWidget* editor, const QString& help, EditorWidth width)
{
    constexpr int kLineHeight = 26;
    QLabel* name = makeLabel(label);
    name->setWordWrap(true);
    name->setFixedWidth(kLabelWidth);
    name->setMinimumHeight(kLineHeight);
    name->setToolTip(editor->toolTip());
    if (!label.isEmpty())
        editor->setAccessibleName(label);
    auto* grid = padded(new QGridLayout, 0, 0);
    grid->setHorizontalSpacing(12);
    grid->setVerticalSpacing(2);
    grid->addWidget(name, 0, 0, Qt::AlignTop);
    if (width == EditorWidth::Usual) {
        editor->setFixedWidth(kEditorWidth);
        grid->addWidget(editor, 0, 1, Qt::AlignTop);
        grid->addWidget(makeParagraph(help, "help"), 0, 2);
        grid->setColumnStretch(2, 1);
        return grid;
    }
    editor->setSizePolicy(QSizePolicy::Ignored, editor->sizePolicy().verticalPolicy());
    grid->addWidget(editor, 0, 1);
    if (!help.isEmpty())
        grid->addWidget(makeParagraph(help, "help"), 1, 1);
    grid->setColumnStretch(1, 1);
    return grid;
}

Field::Field(ScenarioEditor& editor, Place place, KeyInfo info, Layout layout)
    : m_editor(editor), m_place(std::move(place)), m_info(std::move(info))
{
    QWidget* input = makeEditor();
    const QString label = Tr::tr(m_info.label);
    const QString tip = Tr::tr(m_info.help) + '\n' + spellKey(key());
    m_input->setObjectName(key().join('.'));
    m_input->setAccessibleName(label);
    setTip(m_input, tip);
    input->setToolTip(m_input->toolTip());
    setFocusProxy(m_input);
    auto* column = makeBox<QVBoxLayout>(2);
    if (layout == Layout::Beside) {
        if (auto* box = qobject_cast<QCheckBox*>(input))
            box->setText({});
        column->addLayout(labelled(label, input, Tr::tr(m_info.help), widthOf(m_info)));
        m_problem->setContentsMargins(kLabelWidth + 12, 0, 0, 0);
    } else {
        input->setSizePolicy(QSizePolicy::Ignored, input->sizePolicy().verticalPolicy());
        if (layout == Layout::Above)
            column->addWidget(makeLabel(label, "small"));
        column->addWidget(input);
    }
    column->addWidget(m_problem);
    if (layout != Layout::Beside)
        column->addStretch();
    setLayout(column);
    if (const QString name = m_info.path.last(); name == "max_spend")
        setUnit([&editor] { return editor.scenario().currency; });
    else if (key().contains("price") && m_info.kind == KeyKind::Number && name != "above")
        setUnit([this] { return Tr::tr("%1 / 1M").arg(currencyOfPrice(m_editor, key().first(2))); });
    m_problem->hide();
    connect(&editor, &ScenarioEditor::changed, this, [this] {
        if (isVisible())
            refresh();
    });
}

QWidget* Field::makeEditor()
{
    if (m_info.kind == KeyKind::Flag) {
        auto* box = new QCheckBox(Tr::tr(m_info.label));
        box->setMinimumHeight(26);
        connect(box, &QCheckBox::clicked, this, [this](bool on) { write(on); });
        m_show = [box](const QJsonValue& given, const QJsonValue& effective) {
            box->setChecked(given.toBool(effective.toBool()));
        };
        return m_input = box;
    }
    if (m_info.path == KeyPath{"model"})
        return makeModelChoice();
    if (m_info.kind == KeyKind::Choice) {
        QComboBox* box = makeComboBox({}, {});
        const auto offer = [box](const QString& choice) {
            box->addItem(termOf(choice), choice);
            box->setItemData(box->count() - 1, asToolTip(choice), Qt::ToolTipRole);
        };
        std::ranges::for_each(m_info.choices, offer);
        connect(box, &QComboBox::activated, this, [this, box] { write(box->currentData().toString()); });
        m_show = [box, offer](const QJsonValue& given, const QJsonValue& effective) {
            const QString choice = textOfValue(given.isUndefined() ? effective : given);
            if (choice.isEmpty())
                return;
            if (box->findData(choice) < 0)
                offer(choice);
            box->setCurrentIndex(box->findData(choice));
        };
        return m_input = box;
    }
    if (m_info.kind == KeyKind::LongText) {
        auto* box = new QPlainTextEdit;
        box->setFixedHeight(m_info.path.last() == "text" ? 150 : 76);
        box->setTabChangesFocus(true);
        connect(box, &QPlainTextEdit::textChanged, this,
                [this, box] { write(valueOfText(m_info.kind, box->toPlainText())); });
        m_show = [box](const QJsonValue& given, const QJsonValue& /*effective*/) {
            const QSignalBlocker quiet(box);
            if (box->toPlainText() != given.toString())
                box->setPlainText(given.toString());
        };
        return m_input = box;
    }
    return makeLineEditor();
}

QWidget* Field::makeModelChoice()
{
    QComboBox* box = makeComboBox({}, {});
    connect(box, &QComboBox::activated, this,
            [this, box] { write(valueOfText(KeyKind::Text, box->currentData().toString())); });
    m_show = [this, box](const QJsonValue& given, const QJsonValue& /*effective*/) {
        QStringList labels = QStringList{{}} + m_editor.scenario().labels() + QStringList{given.toString()};
        labels.removeDuplicates();
        box->clear();
        for (const QString& label : std::as_const(labels))
            box->addItem(label.isEmpty() ? Tr::tr("All models") : label, label);
        box->setCurrentIndex(static_cast<int>(labels.indexOf(given.toString())));
    };
    return m_input = box;
}

QWidget* Field::makeLineEditor()
{
    m_input = m_line = new QLineEdit;
    m_hint = m_info.path.last() == "max_spend" ? Tr::tr("default") : Tr::tr("not set");
    connect(m_line, &QLineEdit::textEdited, this,
            [this](const QString& text) { write(valueOfText(m_info.kind, text)); });
    m_show = [this](const QJsonValue& given, const QJsonValue& /*effective*/) {
        if (valueOfText(m_info.kind, m_line->text()) != given && m_line->text() != textOfValue(given)) {
            m_line->setText(textOfValue(given));
            m_line->setCursorPosition(0);
        }
    };
    if (m_info.kind != KeyKind::File)
        return m_line;
    QPushButton* browse = makeButton("…", {}, "link");
    browse->setAccessibleName(Tr::tr("Choose a file"));
    connect(browse, &QPushButton::clicked, this, [this] {
        if (const QString path = QFileDialog::getOpenFileName(this, Tr::tr(m_info.label)); !path.isEmpty()) {
            m_line->setText(path);
            write(path);
        }
    });
    auto* both = new QWidget;
    both->setLayout(makeBox<QHBoxLayout>(2, m_line, browse));
    return both;
}

void Field::write(const QJsonValue& value)
{
    const QScopedValueRollback writing(m_isWriting, true);
    if (m_writer)
        m_writer(value);
    else
        m_editor.set(key(), value);
}

void Field::setHint(const QString& hint)
{
    m_hint = hint;
}

void Field::setUnit(std::function<QString()> unit)
{
    m_unitOf = std::move(unit);
    m_unit = makeLabel({}, "small");
    m_line->setLayout(padded(makeRow(Stretch(), m_unit), 7, 0));
}

void Field::setFallback(const QJsonValue& value)
{
    m_fallback = value;
}

void Field::refresh()
{
    const KeyPath path = key();
    const QJsonValue given = m_editor.given(path);
    const QJsonValue effective = m_fallback.isUndefined() ? m_editor.effective(path) : m_fallback;
    if (!m_isWriting)
        m_show(given, effective);
    if (m_unit) {
        m_unit->setText(m_unitOf());
        m_line->setTextMargins(0, 0, m_unit->sizeHint().width(), 0);
    }
    // A listed price's source is a sentence, which the Figures tab has room for.
    const bool lacksRate = m_unit && m_editor.problem() && m_editor.problem()->key() == KeyPath{"usd_rate"};
    const bool showsDefault =
        !lacksRate && !effective.isUndefined() && given.isUndefined() && m_info.path.last() != "source";
    if (m_line)
        m_line->setPlaceholderText(showsDefault ? textOfValue(effective) : m_hint);
    const auto& problem = m_editor.problem();
    const bool isStillBlank = given == "" && !m_editor.isModified();
    const bool isAtFault = problem && !isStillBlank && problem->key().mid(0, path.size()) == path;
    restyle(m_input, "invalid", isAtFault);
    m_problem->setText(isAtFault ? problem->problem() : QString());
    m_problem->setVisible(isAtFault);
}

} // namespace bw
