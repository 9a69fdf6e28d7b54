#pragma once

#include "ui/charts/chart_view.h"
#include "ui/pages/request_model.h"
#include "ui/pages/story_view.h"
#include "ui/state/workspace.h"
#include "ui/widgets/table_view.h"

#include <QLineEdit>
#include <QSplitter>

namespace bw {

/// Every request of the run, to sort and filter, and the story of the chosen one.
class RequestsPage : public QWidget {
public:
    explicit RequestsPage(Workspace& workspace);

    /// `description` says what the filter's due times stand for, if it has any.
    void showOnly(const RequestFilter& filter, const QString& description);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    QLayout* makeFilters();
    void refresh();
    void fillChoices(const Snapshot& run);
    void query();
    void showStory();
    void showTexts(const RequestRecord& record);
    void makeRoomForStory();

    RunSession& m_session;
    ChartView* m_histogram = new ChartView("histogram");
    ChartView* m_curve = new ChartView("percentiles");
    QComboBox* m_outcome = makeComboBox("filter.outcome", Tr::tr("Outcome"));
    QComboBox* m_modelChoice = makeComboBox("filter.model", Tr::tr("Model"));
    QComboBox* m_error = makeComboBox("filter.error", Tr::tr("Error"));
    QLineEdit* m_search = new QLineEdit;
    QTimer m_searchDelay;
    QPushButton* m_dueChip = makeButton({}, "filter.due", "link");
    QLabel* m_count = makeLabel({}, "muted");
    PlainTableView* m_table = new PlainTableView("requestTable", Tr::tr("Requests"));
    RequestModel* m_model = new RequestModel(this);
    StoryView* m_story = new StoryView;
    QSplitter* m_splitter = new QSplitter(Qt::Vertical);
    std::optional<TimeRange> m_due;
    QString m_runId;
    SnapshotPtr m_queried;
    bool m_selectsFirst = false;
    BackgroundJob m_querying{this};
};

} // namespace bw
