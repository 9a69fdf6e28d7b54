#pragma once

#include "ui/form/setup_sections.h"
#include "ui/widgets/basics.h"

#include <QStackedWidget>

namespace bw {

/// One part of the scenario at a time, with room to edit it. It is checked as one types.
class SetupPane : public QWidget {
    Q_OBJECT

public:
    explicit SetupPane(Workspace& workspace);

    void open(Section section);
    /// In the open section, opens the folds around the key's field and puts the cursor in it.
    void reveal(const KeyPath& key);

signals:
    void done();

private:
    Workspace& m_workspace;
    QLabel* m_title = makeLabel({}, "title");
    QStackedWidget* m_stack = new QStackedWidget;
    PerEnum<Section, QScrollArea*> m_areas{}; // each is made when it is first opened
};

} // namespace bw
