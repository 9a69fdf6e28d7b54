#pragma once

#include "ui/pages/results_view.h"
#include "ui/state/lab_archive.h"
#include "ui/state/workspace.h"
#include "ui/widgets/table_view.h"

namespace bw {

/// What compare, tune and sweep have found before.
class LabHistory : public QWidget {
public:
    explicit LabHistory(Workspace& workspace);

protected:
    void showEvent(QShowEvent* /*event*/) override { reload(); }

private:
    [[nodiscard]] const LabResult* selected() const;
    void reload();
    void showSelected();
    void exportSelected();
    void removeSelected();

    Workspace& m_workspace;
    std::vector<LabResult> m_all;
    TableView* m_table = new TableView("labHistory", Tr::tr("Lab results"));
    ResultsView* m_results = new ResultsView("labResult");
    QPushButton* m_export = makeButton(Tr::tr("Export…"), "labHistory.export");
    QPushButton* m_delete = makeButton(Tr::tr("Delete…"), "labHistory.delete");
    Notice* m_notice = new Notice;
    BackgroundJob m_listing{this};
};

} // namespace bw
