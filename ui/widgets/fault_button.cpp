#include "ui/widgets/fault_button.h"

#include "ui/widgets/basics.h"

#include <QMenu>

namespace bw {

namespace {

constexpr Duration kInjectedFor = 10s;

void fill(QMenu* menu, const QStringList& labels, const std::function<void(const Incident&)>& inject)
{
    const QList<std::pair<QString, Fault>> faults{{Tr::tr("Overloaded (503)"), {FaultKind::Status, 503}},
                                                  {Tr::tr("Server error (500)"), {FaultKind::Status, 500}},
                                                  {Tr::tr("Rate limited (429)"), {FaultKind::Status, 429}},
                                                  {Tr::tr("Out of credit"), {FaultKind::Quota}},
                                                  {Tr::tr("Slow"), {FaultKind::Slow}},
                                                  {Tr::tr("No answer"), {FaultKind::Hang}},
                                                  {Tr::tr("Connection reset"), {FaultKind::Reset}},
                                                  {Tr::tr("Cut stream"), {FaultKind::CutStream}},
                                                  {Tr::tr("Error in the stream"), {FaultKind::StreamError}},
                                                  {Tr::tr("Garbage"), {FaultKind::Garbage}}};
    for (const QString& label : labels.size() > 1 ? labels + QStringList{{}} : labels) {
        QMenu* ofModel = labels.size() > 1
                             ? menu->addMenu(label.isEmpty() ? Tr::tr("All models") : withoutMnemonics(label))
                             : menu;
        for (const auto& [text, fault] : faults)
            ofModel->addAction(text, menu,
                               [inject, incident = Incident{0s, kInjectedFor, label, fault}] { inject(incident); });
    }
}

} // namespace

QPushButton* makeFaultButton(const QString& name, const std::function<SnapshotPtr()>& run,
                             const std::function<void(const Incident&)>& inject)
{
    QPushButton* button = makeMenuButton(Tr::tr("Inject fault"), name, [run, inject](QMenu* menu) {
        if (const SnapshotPtr snapshot = run())
            fill(menu, snapshot->scenario->labels(), inject);
    });
    setTip(
        button,
        Tr::tr(
            "Makes a model fail for ten seconds. A real provider is not touched: its attempts are failed here."));
    return button;
}

} // namespace bw
