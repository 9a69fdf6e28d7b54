#include "ui/window/page_rail.h"

#include "ui/look/icons.h"
#include "ui/widgets/basics.h"

#include <QToolButton>

namespace bw {

namespace {

bool isInTrouble(const MonitorSession& monitor)
{
    const SnapshotPtr run = monitor.current();
    return run && (std::ranges::any_of(run->info.alerts, &AlertState::isFiring) ||
                   std::ranges::any_of(run->totals.models, [&](const ModelTotals& model) {
                       return run->info.kind == RunKind::Watch && model.lastError != ErrorClass::None;
                   }));
}

} // namespace

QString titleOf(Page page)
{
    const PerEnum<Page, QString> titles{{Tr::tr("Test", "the page"), Tr::tr("Requests", "the page"),
                                         Tr::tr("Monitor"), Tr::tr("Lab"), Tr::tr("Playground"),
                                         Tr::tr("Providers"), Tr::tr("History")}};
    return titles[page];
}

PageRail::PageRail(Workspace& workspace) : m_workspace(workspace)
{
    setProperty("role", "panel");
    auto* column = padded(makeBox<QVBoxLayout>(3), 4, 7);
    for (const Page page : allOf<Page>()) {
        const int index = static_cast<int>(page);
        auto* button = new QToolButton;
        button->setObjectName("page." + textOf(page));
        button->setProperty("role", "rail");
        button->setText(titleOf(page));
        button->setIcon(iconOf(static_cast<Icon>(page)));
        button->setIconSize({20, 20});
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setCheckable(true);
        button->setFixedWidth(62);
        button->setToolTip(QString("%1 (Ctrl+%2)").arg(titleOf(page)).arg(index + 1));
        QLabel* dot = m_dots[page] = makeLabel({}, "small");
        dot->setObjectName(button->objectName() + ".dot");
        dot->setParent(button);
        dot->setGeometry(45, 0, 14, 16);
        m_buttons->addButton(button, index);
        column->addWidget(button);
    }
    column->addStretch();
    setLayout(column);
    connect(m_buttons, &QButtonGroup::idClicked, this, [this](int page) { emit chosen(static_cast<Page>(page)); });
    connect(&workspace.session, &RunSession::stateChanged, this, &PageRail::refreshDots);
    for (const MonitorSession* monitor : {&workspace.watch, &workspace.gateway})
        connect(monitor, &MonitorSession::updated, this, &PageRail::refreshDots);
    refreshDots();
}

void PageRail::markCurrent(Page page)
{
    m_buttons->button(static_cast<int>(page))->setChecked(true);
}

void PageRail::refreshDots()
{
    const bool hasTrouble = isInTrouble(m_workspace.watch) || isInTrouble(m_workspace.gateway);
    m_dots[Page::Test]->setText(m_workspace.session.isRunning() ? "●" : "");
    m_dots[Page::Monitor]->setText(hasTrouble ? "✕" : m_workspace.isMonitoring() ? "●" : "");
    setTone(m_dots[Page::Monitor], hasTrouble ? Severity::Bad : Severity::Note);
}

} // namespace bw
