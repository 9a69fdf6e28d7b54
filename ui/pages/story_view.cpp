#include "ui/pages/story_view.h"

#include "core/probe/request_text.h"

#include <QJsonDocument>

namespace bw {

StoryView::StoryView(Of of) : m_of(of)
{
    m_headline->setObjectName("storyHeadline");
    m_waterfall->setAccessibleName(Tr::tr("Waterfall"));
    m_body->setObjectName("storyText");
    m_body->setAccessibleName(Tr::tr("Text"));
    m_body->setProperty("role", "code");
    m_body->setReadOnly(true);
    m_body->setMinimumHeight(110);
    setTip(m_curl, Tr::tr("The same request as a shell command, with a variable in place of the key."));
    auto* bar = makeBox<QHBoxLayout>(2);
    for (const auto& [name, title] :
         {std::pair{"timeline", Tr::tr("Timeline")}, {"sent", Tr::tr("Sent")}, {"received", Tr::tr("Received")}}) {
        QPushButton* choice = makeButton(title, QString("story.") + name, "choice");
        choice->setCheckable(true);
        m_views->addButton(choice, bar->count());
        bar->addWidget(choice);
    }
    m_views->button(Timeline)->setChecked(true);
    m_bar = makeFrame("", makeRow(bar, Stretch(), m_curl, m_copy));
    m_timeline = makeFrame("", makeColumn(m_waterfall, m_steps, Stretch()));
    auto* column = makeBox<QVBoxLayout>(6, makeBox<QVBoxLayout>(2, m_headline, m_cause), m_bar);
    column->addWidget(m_timeline, 1);
    column->addWidget(m_body, 1);
    column->addStretch();
    setLayout(column);
    connect(m_views, &QButtonGroup::idClicked, this, &StoryView::showView);
    copyOnClick(m_curl, [this] { return m_curlCommand(); });
    copyOnClick(m_copy, [this] { return m_text; });
    clear({});
}

void StoryView::clear(const QString& hint)
{
    m_headline->setText(hint);
    restyle(m_headline, "role", "muted");
    m_cause->clear();
    for (QWidget* part : std::initializer_list<QWidget*>{m_bar, m_timeline, m_body, m_curl})
        part->hide();
    clearLayout(m_steps);
}

void StoryView::setStory(const RequestStory& story, const Scenario& scenario, const QString& source)
{
    constexpr qsizetype kMostSteps = 50;
    clear(m_of == Of::Run ? story.headline(scenario) : story.result(scenario));
    restyle(m_headline, "role", "strong");
    m_text = (source.isEmpty() ? source : source + '\n') + story.text(scenario);
    m_cause->setText(story.mainCause());
    QList<BandRow> rows;
    for (const RequestStory::Step& step : story.steps(scenario)) {
        rows.append({step.title, step.bands});
        if (rows.size() > kMostSteps)
            continue;
        m_steps->addLayout(makeBox<QVBoxLayout>(0, makeParagraph(Tr::tr("%1: %2").arg(step.title, step.result)),
                                                makeParagraph(step.phases() + " — " + step.reason, "small")));
        if (!step.facts.isEmpty())
            m_steps->itemAt(m_steps->count() - 1)->layout()->addWidget(makeParagraph(step.facts, "small"));
    }
    m_waterfall->setRows(rows, {Unit::Millis, 0, toMillis(story.request.latency)});
    m_bar->show();
    explainMissingTexts({});
}

void StoryView::setTexts(const Transcript::Entry& entry, const Scenario& scenario, int model)
{
    const QString cut = "\n\n" + Tr::tr("(Only the first 64 KB are shown.)");
    const QByteArray body =
        QJsonDocument::fromJson(QByteArray::fromStdString(bodyText(scenario, model, entry.chat))).toJson();
    m_sent = QString::fromUtf8(body.left(Transcript::kLongestText)) +
             (std::cmp_greater(body.size(), Transcript::kLongestText) ? cut : QString());
    m_received = QString::fromStdString(entry.answer) + (entry.isAnswerCut ? cut : QString());
    m_body->setPlaceholderText(Tr::tr("No text came. The timeline has each attempt's error."));
    m_curlCommand = [scenario, model, chat = entry.chat] { return curlCommand(scenario, model, chat); };
    m_curl->show();
    showView();
}

void StoryView::explainMissingTexts(const QString& why)
{
    m_sent.clear();
    m_received.clear();
    m_body->setPlaceholderText(why);
    showView();
}

void StoryView::showView()
{
    const int view = m_views->checkedId();
    m_timeline->setVisible(view == Timeline);
    m_body->setVisible(view != Timeline);
    m_body->setPlainText(view == Sent ? m_sent : view == Received ? m_received : QString());
}

} // namespace bw
