#include "ui/form/threshold_editor.h"

#include "core/metrics/figures.h"
#include "core/metrics/thresholds.h"
#include "core/scenario/codecs.h"

#include <QComboBox>
#include <QLineEdit>
#include <QRegularExpression>

namespace bw {

namespace {

/// The usual ones, with a limit to start from.
const QList<std::pair<QString, QString>> kUsual{
    {"success_rate", ">= 99%"}, {"latency_ms.p99", "< 5s"},  {"latency_ms.p95", "< 3s"}, {"ttft_ms.p95", "< 1s"},
    {"amplification", "< 1.2"}, {"fallback_share", "< 10%"}, {"cost.total", "< 1"}};

const Figure* figureIfAny(const QString& path)
{
    const auto found = std::ranges::find(figures(), path, &Figure::path);
    return found == figures().end() ? nullptr : &*found;
}

QString firstRuleFor(const QString& path)
{
    if (const auto usual = std::ranges::find(kUsual, path, &std::pair<QString, QString>::first);
        usual != kUsual.end())
        return usual->second;
    return path.contains("_ms") ? "< 5s" : "< 1";
}

/// The named figures first.
QStringList pathsToOffer(const Scenario& scenario)
{
    QStringList paths;
    for (const auto& [path, rule] : kUsual)
        paths << path;
    QStringList others = figurePaths(scenario);
    std::ranges::stable_partition(others, [](const QString& path) { return titleOfFigure(path) != path; });
    (paths << others).removeDuplicates();
    return paths;
}

/// A plain number is shown with its unit.
QString withUnit(const QString& path, const QString& limit)
{
    bool isNumber = false;
    const double number = limit.toDouble(&isNumber);
    if (isNumber && codec::Thresholds::isShare(path))
        return textOfValue(100 * number) + '%';
    return isNumber && path.contains("_ms") ? limit + "ms" : limit;
}

} // namespace

QString titleOfFigure(const QString& path)
{
    if (const Figure* figure = figureIfAny(path); figure && figure->label)
        return Tr::tr(figure->label);
    for (const TimeDistribution& times : timeDistributions()) {
        if (path.startsWith(QString(times.path) + ".p"))
            return Tr::tr(times.label) + ' ' + path.section('.', -1);
    }
    return path;
}

ThresholdEditor::ThresholdEditor(ScenarioEditor& editor) : m_editor(editor)
{
    QPushButton* add = makeButton("+ " + Tr::tr("Add a threshold"), "thresholds.add", "link");
    setLayout(makeBox<QVBoxLayout>(6, m_rows, m_problem, makeRow(add, Stretch())));
    connect(add, &QPushButton::clicked, this, &ThresholdEditor::addUnusedFigure);
    connect(&editor, &ScenarioEditor::changed, this, &ThresholdEditor::refresh);
}

void ThresholdEditor::addUnusedFigure()
{
    QStringList paths = pathsToOffer(m_editor.scenario());
    paths.removeIf([taken = shown()](const QString& path) { return taken.contains(path); });
    if (paths.isEmpty())
        return;
    addLine(paths.first(), firstRuleFor(paths.first()));
    write();
}

void ThresholdEditor::addLine(const QString& path, const QString& rule)
{
    static const QRegularExpression parts(R"(^\s*([<>=!]*)\s*(.*)$)");
    const QString prefix = "thresholds." + QString::number(m_lines.size());
    const Line line{new QWidget, makeComboBox(prefix + ".figure", Tr::tr("Figure")),
                    makeComboBox(prefix + ".comparison", Tr::tr("Comparison")), new QLineEdit};
    QStringList paths = pathsToOffer(m_editor.scenario()) << path;
    paths.removeDuplicates();
    for (const QString& each : std::as_const(paths)) {
        line.figure->addItem(titleOfFigure(each), each);
        line.figure->setItemData(line.figure->count() - 1, asToolTip(each), Qt::ToolTipRole);
    }
    line.figure->setCurrentIndex(line.figure->findData(path));
    line.figure->setProperty("path", path);
    line.figure->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    for (const auto& [sign, text] : {std::pair{"<", Tr::tr("is below")},
                                     {"<=", Tr::tr("is at most")},
                                     {">=", Tr::tr("is at least")},
                                     {">", Tr::tr("is above")},
                                     {"==", Tr::tr("is exactly")},
                                     {"!=", Tr::tr("is not")}})
        line.comparison->addItem(text, sign);
    const auto match = parts.match(rule);
    line.comparison->setCurrentIndex(line.comparison->findData(match.captured(1)));
    line.limit->setObjectName(prefix + ".limit");
    line.limit->setAccessibleName(Tr::tr("Limit"));
    line.limit->setText(withUnit(path, match.captured(2)));
    line.limit->setFixedWidth(110);
    QPushButton* remove = makeRemoveButton(prefix + ".remove");
    auto* row = makeRow(line.figure, line.comparison, line.limit, remove);
    row->setStretch(0, 1);
    line.widget->setLayout(row);
    connect(line.figure, &QComboBox::activated, this, [this, line] { chooseFigure(line); });
    connect(line.comparison, &QComboBox::activated, this, &ThresholdEditor::write);
    connect(line.limit, &QLineEdit::textEdited, this, &ThresholdEditor::write);
    connect(remove, &QPushButton::clicked, this, [this, widget = line.widget] {
        m_lines.removeIf([&](const Line& each) { return each.widget == widget; });
        widget->hide();
        widget->deleteLater();
        write();
    });
    m_rows->addWidget(line.widget);
    m_lines << line;
}

void ThresholdEditor::chooseFigure(const Line& line)
{
    const QString before = line.figure->property("path").toString();
    const QString path = line.figure->currentData().toString();
    if (path == before)
        return;
    if (m_written.contains(path)) {
        line.figure->setCurrentIndex(line.figure->findData(before));
        m_problem->setText(Tr::tr("%1 already has a threshold.").arg(titleOfFigure(path)));
        m_problem->show();
        return;
    }
    // The old limit is in the old figure's unit.
    const QString rule = firstRuleFor(path);
    line.figure->setProperty("path", path);
    line.comparison->setCurrentIndex(line.comparison->findData(rule.section(' ', 0, 0)));
    line.limit->setText(rule.section(' ', 1));
    write();
}

QMap<QString, QJsonValue> ThresholdEditor::shown() const
{
    QMap<QString, QJsonValue> rules;
    for (const Line& line : m_lines)
        rules[line.figure->currentData().toString()] =
            line.comparison->currentData().toString() + ' ' + line.limit->text().trimmed();
    return rules;
}

void ThresholdEditor::write()
{
    m_written = shown();
    m_editor.edit([&](ScenarioFile& file) {
        for (const QString& name : m_editor.given({"thresholds"}).toObject().keys()) {
            if (!m_written.contains(name))
                file.document.set({"thresholds", name}, QJsonValue::Undefined);
        }
        for (const auto& [path, rule] : std::as_const(m_written).asKeyValueRange())
            file.document.set({"thresholds", path}, rule);
    });
}

void ThresholdEditor::refresh()
{
    if (!isVisible())
        return;
    if (const auto given = flattened(m_editor.given({"thresholds"}).toObject()); given != m_written) {
        m_written = given;
        m_lines.clear();
        clearLayout(m_rows);
        for (const auto& [path, rule] : given.asKeyValueRange())
            addLine(path, textOfValue(rule));
    }
    const auto& problem = m_editor.problem();
    const bool isAtFault = problem && problem->key().value(0) == "thresholds";
    m_problem->setText(isAtFault ? Tr::tr("%1: %2").arg(titleOfFigure(problem->key().last()), problem->problem())
                                 : QString());
    m_problem->setVisible(isAtFault);
}

} // namespace bw
