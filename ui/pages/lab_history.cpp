#include "ui/pages/lab_history.h"

#include "ui/pages/exporting.h"

#include <QFileInfo>
#include <QSplitter>

namespace bw {

LabHistory::LabHistory(Workspace& workspace) : m_workspace(workspace)
{
    m_table->setEmptyText(Tr::tr("Each comparison, tuning and sweep in the Lab is kept here."));
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setHandleWidth(8);
    splitter->addWidget(makeFrame(
        "card",
        padded(makeBox<QVBoxLayout>(0, padded(makeRow(m_export, m_delete, Stretch()), 7, 6), m_table), 3, 2)));
    splitter->addWidget(m_results);
    splitter->setSizes({190, 480});
    auto* column = makeColumn(m_notice, splitter);
    column->setContentsMargins(0, 8, 0, 0);
    column->setStretch(1, 1);
    setLayout(column);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &LabHistory::showSelected);
    for (const auto& [button, act] :
         {std::pair{m_export, &LabHistory::exportSelected}, {m_delete, &LabHistory::removeSelected}}) {
        connect(button, &QPushButton::clicked, this, [this, act = act] {
            try {
                (this->*act)();
            } catch (const Failure& failure) {
                m_notice->warn(failure.message());
            }
        });
    }
    showSelected();
}

const LabResult* LabHistory::selected() const
{
    const QModelIndexList rows = m_table->selectionModel()->selectedRows();
    return rows.isEmpty() ? nullptr : &m_all[rows.first().row()];
}

void LabHistory::reload()
{
    m_listing.start([](const ProgressFn&) { return LabResult::all(); },
                    [this](std::vector<LabResult> all) {
                        const QMap<QString, QString> tools{{"compare", Tr::tr("Compare")},
                                                           {"tune", Tr::tr("Tune")},
                                                           {"sweep", Tr::tr("Capacity")}};
                        m_table->clearSelection();
                        m_all = std::move(all);
                        TextTable table{{{Tr::tr("Finished"), false},
                                         {Tr::tr("Tool"), false},
                                         {Tr::tr("Scenario"), false},
                                         {Tr::tr("Verdict"), false}}};
                        for (const LabResult& result : m_all)
                            table.rows.append({result.at.toLocalTime().toString("yyyy-MM-dd HH:mm"),
                                               tools.value(result.tool), result.scenario, result.verdict});
                        m_table->setTable(table);
                    });
}

void LabHistory::showSelected()
{
    const LabResult* result = selected();
    m_notice->hide();
    m_export->setEnabled(result != nullptr);
    m_delete->setEnabled(result != nullptr);
    m_results->restore(result ? result->parts : QJsonArray());
    m_results->setVisible(result != nullptr);
}

void LabHistory::exportSelected()
{
    const LabResult result = *selected();
    const QString folder = chooseExportFolder(this, m_workspace.settings, QFileInfo(result.folder).fileName());
    if (folder.isEmpty())
        return;
    result.copyFilesTo(folder);
    tellOfExport(*m_notice, folder, QFile::exists(folder + "/decision.html") ? "decision.html" : "");
}

void LabHistory::removeSelected()
{
    const LabResult result = *selected();
    if (ask(this, Tr::tr("Delete this result for good?"), QMessageBox::Yes | QMessageBox::Cancel) !=
        QMessageBox::Yes)
        return;
    result.remove();
    reload();
}

} // namespace bw
