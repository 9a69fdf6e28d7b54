#include "ui/pages/requests_page.h"

#include "core/probe/request_text.h"
#include "core/report/display.h"
#include "core/report/run_charts.h"
#include "core/report/terms.h"
#include "ui/look/icons.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QTimer>

namespace bw {
namespace {

constexpr int kLatencyColumn = 5;
/// The list follows a run under way until it is this long; after that, when asked or when the run ends.
constexpr int kMostRowsToFollow = 50'000;

QString sourceOf(const RunInfo& info)
{
    return termOf(info.name) + ", " + info.startedAt.toUTC().toString("yyyy-MM-dd HH:mm:ss") + " UTC";
}

std::vector<RequestId> requestsThatSay(const QString& text, const Transcript& transcript, const Scenario& scenario)
{
    std::vector<RequestId> found;
    for (const Transcript::Entry& entry : transcript.all()) {
        if (QString::fromStdString(entry.answer + bodyText(scenario, 0, entry.chat))
                .remove(scenario.models.front().name)
                .contains(text, Qt::CaseInsensitive))
            found.push_back(entry.request);
    }
    return found;
}

template <class Value>
std::optional<Value> chosen(const QComboBox* box)
{
    return box->currentIndex() > 0 ? std::optional(static_cast<Value>(box->currentData().toInt())) : std::nullopt;
}

template <class Value>
void choose(QComboBox* box, std::optional<Value> value)
{
    box->setCurrentIndex(value ? std::max(box->findData(static_cast<int>(*value)), 0) : 0);
}

} // namespace

RequestsPage::RequestsPage(Workspace& workspace) : m_session(workspace.session)
{
    m_table->setModel(m_model);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    QHeaderView* header = m_table->horizontalHeader();
    header->setSectionsClickable(true);
    header->setSortIndicatorShown(true);
    header->setSortIndicator(0, Qt::AscendingOrder);
    header->setStretchLastSection(true);
    m_table->ensurePolished();
    int column = 0;
    for (const int width : {84, 96, 104, 164, 84, 88, 80, 100}) {
        m_table->setColumnWidth(column, std::max(width, header->sectionSizeHint(column)));
        ++column;
    }

    auto* charts = makeFrame("", makeRow(m_histogram, m_curve));

    m_splitter->setHandleWidth(8);
    m_splitter->addWidget(charts);
    m_splitter->addWidget(
        makeFrame("card", padded(makeBox<QVBoxLayout>(0, padded(makeFilters(), 7, 5), m_table), 3, 2)));
    m_splitter->addWidget(
        makeFrame("card", padded(makeColumn(makeScrollArea(padded(makeColumn(m_story), 9, 6))), 2, 2)));
    m_splitter->setSizes({150, 300, 230});
    m_splitter->restoreState(workspace.settings.value("layout/requests").toByteArray());
    connect(m_splitter, &QSplitter::splitterMoved, this,
            [this, &workspace] { workspace.settings.setValue("layout/requests", m_splitter->saveState()); });
    setLayout(makeColumn(m_splitter));

    connect(&m_session, &RunSession::updated, this, &RequestsPage::refresh);
    connect(header, &QHeaderView::sortIndicatorChanged, this, &RequestsPage::query);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &RequestsPage::showStory);
    connect(&m_querying, &BackgroundJob::failed, this,
            [this](const Failure& failure) { m_count->setText(failure.message()); });
}

QLayout* RequestsPage::makeFilters()
{
    m_outcome->addItem(Tr::tr("Any outcome"));
    for (const Outcome outcome : allOf<Outcome>())
        m_outcome->addItem(outcomeText(outcome), static_cast<int>(outcome));
    m_modelChoice->addItem(Tr::tr("Any model"));
    setTip(m_modelChoice,
           Tr::tr("The model that a request ended on. With an error chosen, the model that gave the error."));
    m_error->addItem(Tr::tr("Any error, or none"));
    setTip(m_error, Tr::tr("Requests that met this error in any attempt, even if they succeeded in the end."));
    for (QComboBox* box : {m_outcome, m_modelChoice, m_error}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        box->setMinimumWidth(120);
        box->setMaximumWidth(240);
        connect(box, &QComboBox::activated, this, &RequestsPage::query);
    }
    m_count->setObjectName("requestCount");
    m_dueChip->setIcon(iconOf(Icon::Close));
    m_dueChip->setMaximumWidth(260);
    connect(m_dueChip, &QPushButton::clicked, this, [this] {
        m_due.reset();
        query();
    });
    QPushButton* slowest = makeButton(Tr::tr("Slowest first"), "slowestFirst", "link");
    connect(slowest, &QPushButton::clicked, this, [this] {
        m_selectsFirst = true;
        m_table->horizontalHeader()->setSortIndicator(kLatencyColumn, Qt::DescendingOrder);
        query();
    });
    m_search->setObjectName("filter.text");
    m_search->setAccessibleName(Tr::tr("Search"));
    m_search->setPlaceholderText(Tr::tr("Search"));
    m_search->setClearButtonEnabled(true);
    m_search->setMinimumWidth(110);
    m_search->setMaximumWidth(280);
    setTip(m_search,
           Tr::tr("A request's number, a status, a request id, or words from an error, a prompt or an answer."));
    m_searchDelay.setSingleShot(true);
    m_searchDelay.setInterval(200ms);
    m_searchDelay.callOnTimeout(this, &RequestsPage::query);
    connect(m_search, &QLineEdit::textEdited, &m_searchDelay, qOverload<>(&QTimer::start));
    auto* row = makeRow(m_search, m_outcome, m_modelChoice, m_error, slowest, m_dueChip, Stretch(), m_count);
    row->setStretch(0, 1);
    return row;
}

void RequestsPage::fillChoices(const Snapshot& run)
{
    if (std::exchange(m_runId, run.info.id) != run.info.id) {
        m_due.reset();
        m_search->clear();
        m_outcome->setCurrentIndex(0);
        for (QComboBox* box : {m_modelChoice, m_error}) {
            while (box->count() > 1)
                box->removeItem(1);
        }
        for (const QString& label : run.scenario->labels())
            m_modelChoice->addItem(label, m_modelChoice->count() - 1);
    }
    for (const ErrorGroup& group : run.totals.errorGroups) {
        if (m_error->findData(static_cast<int>(group.error)) < 0)
            m_error->addItem(termOf(group.error), static_cast<int>(group.error));
    }
}

void RequestsPage::showOnly(const RequestFilter& filter, const QString& description)
{
    if (!m_session.shown())
        return;
    fillChoices(*m_session.shown());
    choose(m_outcome, filter.outcome);
    choose(m_modelChoice, filter.model);
    choose(m_error, filter.error);
    m_search->clear();
    m_due = filter.due;
    m_dueChip->setText(withoutMnemonics(fontMetrics().elidedText(description, Qt::ElideMiddle, 230)));
    m_selectsFirst = true;
    query();
}

void RequestsPage::refresh()
{
    if (!isVisible())
        return;
    const SnapshotPtr& run = m_session.shown();
    const Snapshot blank;
    m_histogram->setChart(latencyHistogram(run ? *run : blank));
    m_curve->setChart(percentileCurve(run ? *run : blank));
    if (run)
        fillChoices(*run);
    const bool isSameView =
        run && m_queried && run->info.id == m_queried->info.id && run->range == m_queried->range;
    const bool isBeingRead = m_table->selectionModel()->hasSelection() || m_table->verticalScrollBar()->value() > 0;
    const bool isWorthFollowing = isSameView && run->info.elapsed - m_queried->info.elapsed > 1s && !isBeingRead &&
                                  m_model->rowCount() < kMostRowsToFollow;
    if (!isSameView || isWorthFollowing || (run != m_queried && run->info.stopReason))
        query();
}

void RequestsPage::query()
{
    m_queried = m_session.shown();
    m_dueChip->setVisible(m_due.has_value());
    m_table->setEmptyText(m_queried ? Tr::tr("No request matches.")
                                    : Tr::tr("Start a run, or open one from the history, to see its requests."));
    if (!m_queried) {
        m_querying.abandon();
        m_model->setRequests(nullptr, {});
        m_count->clear();
        showStory();
        return;
    }
    const QHeaderView* header = m_table->horizontalHeader();
    const RequestFilter filter{chosen<Outcome>(m_outcome),
                               chosen<int>(m_modelChoice),
                               chosen<ErrorClass>(m_error),
                               m_queried->range,
                               m_due,
                               RequestModel::orderOf(header->sortIndicatorSection()),
                               header->sortIndicatorOrder() == Qt::DescendingOrder,
                               m_search->text().trimmed()};
    const auto find = [file = m_session.file(), filter, transcript = m_session.transcript()](const ProgressFn&) {
        auto run = std::make_shared<RunReader>(file);
        RequestFilter wanted = filter;
        if (transcript && !filter.text.isEmpty())
            wanted.alsoMatchingText = requestsThatSay(filter.text, *transcript, *run->scenario());
        return std::pair(run, run->findRequests(wanted));
    };
    m_querying.start(find, [this](auto found) {
        m_count->setText(Tr::tr("Requests: %1").arg(display::count(std::ssize(found.second))));
        m_model->setRequests(std::move(found.first), std::move(found.second));
        m_table->scrollToTop();
        if (std::exchange(m_selectsFirst, false))
            m_table->setCurrentIndex(m_model->index(0, 0));
        showStory();
    });
}

void RequestsPage::showStory()
{
    const QItemSelection selection = m_table->selectionModel()->selection();
    const RequestRecord* record = selection.isEmpty() ? nullptr : m_model->recordAt(selection.first().top());
    try {
        if (record) {
            m_story->setStory(RequestStory::read(*m_model->run(), *record), *m_model->run()->scenario(),
                              sourceOf(m_model->run()->info()));
            showTexts(*record);
        } else {
            m_story->clear(Tr::tr("Choose a request to see where its time went, and why."));
        }
    } catch (const Failure& failure) {
        m_story->clear(failure.message());
    }
    if (record)
        QTimer::singleShot(0, this, &RequestsPage::makeRoomForStory); // once its lines have been laid out
}

void RequestsPage::showTexts(const RequestRecord& record)
{
    const auto& transcript = m_session.transcript();
    const RunInfo& info = m_model->run()->info();
    if (const auto entry = transcript ? transcript->find(record.request) : std::nullopt)
        m_story->setTexts(*entry, *m_queried->scenario, std::max(record.model, 0));
    else if (transcript)
        m_story->explainMissingTexts(Tr::tr("No longer in memory. The latest 2,000 requests that went well are "
                                            "kept, and the latest 2,000 others, up to 32 MB of each."));
    else if (info.simulated)
        m_story->explainMissingTexts(Tr::tr("Simulated: nothing was sent."));
    else if (info.kind == RunKind::Gateway)
        m_story->explainMissingTexts(Tr::tr("The gateway never keeps prompts or answers."));
    else
        m_story->explainMissingTexts(
            Tr::tr("Prompts and answers are never stored. They can be seen only until another run is shown."));
}

/// It only ever grows, so that the table keeps still while one steps through it.
void RequestsPage::makeRoomForStory()
{
    constexpr int kFrame = 20;
    constexpr std::array kLeastAbove{116, 172}; // the charts; the filters and four rows
    QList<int> sizes = m_splitter->sizes();
    const int wanted = m_story->heightForWidth(m_story->width()) + kFrame;
    for (int pane = 0; pane < 2 && sizes.last() > 0; ++pane) {
        const int taken = std::max(std::min(wanted - sizes.last(), sizes[pane] - kLeastAbove[pane]), 0);
        sizes[pane] -= taken;
        sizes.last() += taken;
    }
    m_splitter->setSizes(sizes);
    m_table->scrollTo(m_table->currentIndex());
}

} // namespace bw
