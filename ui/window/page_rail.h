#pragma once

#include "ui/state/workspace.h"

#include <QButtonGroup>
#include <QFrame>
#include <QLabel>

namespace bw {

enum class Page { Test, Requests, Monitor, Lab, Playground, Providers, History };
constexpr auto namesOf(Page /*tag*/)
{
    return names("test", "requests", "monitor", "lab", "playground", "providers", "history");
}

QString titleOf(Page page);

/// A button for each page. A dot on one shows that something runs there.
class PageRail : public QFrame {
    Q_OBJECT

public:
    explicit PageRail(Workspace& workspace);

    void markCurrent(Page page);

signals:
    void chosen(bw::Page page);

private:
    void refreshDots();

    Workspace& m_workspace;
    QButtonGroup* m_buttons = new QButtonGroup(this);
    PerEnum<Page, QLabel*> m_dots{};
};

} // namespace bw
