#pragma once

#include "core/probe/playground.h"
#include "ui/state/workspace.h"
#include "ui/widgets/basics.h"

#include <QPlainTextEdit>

namespace bw {

class StoryView;

/// A conversation, through the policy or to several models side by side.
class PlaygroundPage : public QWidget {
public:
    explicit PlaygroundPage(Workspace& workspace);

    [[nodiscard]] bool holdsWork() const { return !m_panes.isEmpty() || !m_prompt->document()->isEmpty(); }

private:
    struct Pane {
        QPlainTextEdit* answer;
        StoryView* story;
        QString model;     // its label; empty for the policy
        QStringList turns; // the user's, and the answers between them
    };

    void fillTargets();
    /// What the model has said so far. One that joins late takes up the first pane's conversation.
    [[nodiscard]] QStringList turnsOf(const QString& model) const;
    [[nodiscard]] QStringList targets() const { return m_alone.isEmpty() ? QStringList{{}} : m_alone; }
    [[nodiscard]] std::vector<Question> questions(const Scenario& scenario) const;
    void send();
    void showPanes(const QString& prompt);
    void addPane(const QString& model, const QStringList& turns);
    void noteAnswer(Pane& pane, const QString& text, const RequestStory& story);
    void startOver();
    void copyCurl();
    void updateButtons();

    ScenarioEditor& m_editor;
    QPlainTextEdit* m_prompt = new QPlainTextEdit;
    QPushButton* m_send = makeButton(Tr::tr("Send"), "playground.send", "primary");
    QPushButton* m_stop = makeButton(Tr::tr("Stop"), "playground.stop");
    QPushButton* m_targets = makeButton({}, "playground.targets");
    QPushButton* m_new = makeButton(Tr::tr("New conversation"), "playground.new");
    QPushButton* m_curl = makeButton(Tr::tr("Copy as curl"), "playground.curl");
    Notice* m_notice = new Notice;
    QHBoxLayout* m_paneRow = makeRow();
    QList<Pane> m_panes;
    QStringList m_alone; // the labels of the models to ask side by side; none for the policy
    std::unique_ptr<LiveRun> m_run;
};

} // namespace bw
