#pragma once

#include "core/load/transcript.h"
#include "core/report/request_story.h"
#include "ui/charts/lanes_view.h"
#include "ui/widgets/basics.h"

#include <QButtonGroup>
#include <QPlainTextEdit>

namespace bw {

/// One request's waterfall, with each attempt's status, message and the reason for what came next.
class StoryView : public QWidget {
public:
    /// A request that stands alone has no number or due time worth naming.
    enum class Of { Run, OneRequest };

    explicit StoryView(Of of = Of::Run);

    /// `source` names the run in the copied text.
    void setStory(const RequestStory& story, const Scenario& scenario, const QString& source = {});
    /// After setStory(), adds what was sent and received.
    void setTexts(const Transcript::Entry& entry, const Scenario& scenario, int model);
    /// Or says why that is not known.
    void explainMissingTexts(const QString& why);
    void clear(const QString& hint);

private:
    enum View { Timeline, Sent, Received };

    void showView();

    Of m_of;
    QLabel* m_headline = makeParagraph({}, "strong");
    QLabel* m_cause = makeParagraph();
    QPushButton* m_copy = makeButton(Tr::tr("Copy as text"), "copyStory", "link");
    LanesView* m_waterfall = new LanesView("waterfall");
    QVBoxLayout* m_steps = makeBox<QVBoxLayout>(6);
    QPushButton* m_curl = makeButton(Tr::tr("Copy as curl"), "copyCurl", "link");
    QButtonGroup* m_views = new QButtonGroup(this);
    QWidget* m_bar = nullptr;
    QWidget* m_timeline = nullptr;
    QPlainTextEdit* m_body = new QPlainTextEdit;
    QString m_text;
    QString m_sent;
    QString m_received;
    std::function<QString()> m_curlCommand;
};

} // namespace bw
