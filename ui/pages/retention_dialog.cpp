#include "ui/pages/retention_dialog.h"

#include "core/store/history.h"
#include "ui/widgets/basics.h"

#include <QDialog>
#include <QDoubleSpinBox>
#include <QFormLayout>

namespace bw {

namespace {

constexpr double kGigabyte = 1e9;

QDoubleSpinBox* makeLimit(const QString& name, double value, int decimals)
{
    auto* box = new QDoubleSpinBox;
    box->setObjectName(name);
    box->setDecimals(decimals);
    box->setRange(0, 36'500);
    box->setValue(value);
    box->setSpecialValueText(Tr::tr("no limit"));
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    return box;
}

} // namespace

void editRetention(QWidget* parent)
{
    const History history;
    const Retention present = history.retention();
    QDialog dialog(parent);
    dialog.setObjectName("retention");
    dialog.setWindowTitle(Tr::tr("Limits of the history"));
    QDoubleSpinBox* days =
        makeLimit("retention.days", static_cast<double>(present.age.value_or(std::chrono::days(0)).count()), 0);
    QDoubleSpinBox* size =
        makeLimit("retention.size", static_cast<double>(present.bytes.value_or(0)) / kGigabyte, 2);
    auto* form = new QFormLayout;
    for (const auto& [label, box] :
         {std::pair{Tr::tr("Days to keep a run"), days}, {Tr::tr("Most GB for all runs"), size}}) {
        box->setAccessibleName(label);
        form->addRow(label, box);
    }
    QLabel* effect = makeParagraph({}, "strong");
    effect->setObjectName("retention.effect");
    QPushButton* save = makeButton(Tr::tr("Save"), "retention.save", "primary");
    QPushButton* cancel = makeButton(Tr::tr("Cancel"), "retention.cancel");
    const QString explanation =
        Tr::tr("The oldest runs are deleted first, now and whenever a run starts. Those of the last 24 hours "
               "always stay. The Monitor's uptime comes from stored runs too. 0 means no limit.");
    dialog.setLayout(padded(makeBox<QVBoxLayout>(12, makeParagraph(explanation), form, effect, Stretch(),
                                                 makeRow(Stretch(), cancel, save)),
                            16, 14));
    const auto chosen = [days, size] {
        Retention retention;
        if (days->value() > 0)
            retention.age = std::chrono::days(std::lround(days->value()));
        if (size->value() > 0)
            retention.bytes = std::llround(size->value() * kGigabyte);
        return retention;
    };
    const auto refresh = [&] {
        effect->setText(Tr::tr("Runs that this deletes now: %1").arg(history.runsBeyond(chosen()).size()));
    };
    for (const QDoubleSpinBox* box : {days, size})
        QObject::connect(box, &QDoubleSpinBox::valueChanged, &dialog, refresh);
    QObject::connect(save, &QPushButton::clicked, &dialog, &QDialog::accept);
    QObject::connect(cancel, &QPushButton::clicked, &dialog, &QDialog::reject);
    cancel->setAutoDefault(false);
    refresh();
    dialog.resize(440, 240);
    if (dialog.exec() != QDialog::Accepted)
        return;
    history.setRetention(chosen());
    history.prune();
}

} // namespace bw
