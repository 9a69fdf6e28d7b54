#include "ui/pages/playground_page.h"

#include "core/probe/request_text.h"
#include "ui/form/fault_notice.h"
#include "ui/look/theme.h"
#include "ui/pages/story_view.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QShortcut>

namespace bw {

namespace {

/// Later text is added after it in the usual look.
void writeTurns(QPlainTextEdit* view, const QStringList& turns)
{
    QTextCharFormat ofUser;
    ofUser.setFontWeight(QFont::DemiBold);
    ofUser.setForeground(Theme::current().link);
    view->clear();
    QTextCursor cursor = view->textCursor();
    for (qsizetype turn = 0; turn < turns.size(); ++turn) {
        cursor.insertText(turns[turn], turn % 2 == 0 ? ofUser : QTextCharFormat());
        if (turn % 2 == 0 || turn + 1 < turns.size())
            cursor.insertText(turn % 2 == 0 ? "\n" : "\n\n", {});
    }
    view->moveCursor(QTextCursor::End);
}

} // namespace

PlaygroundPage::PlaygroundPage(Workspace& workspace) : m_editor(workspace.editor)
{
    m_prompt->setObjectName("playground.prompt");
    m_prompt->setAccessibleName(Tr::tr("Prompt"));
    m_prompt->setPlaceholderText(Tr::tr("Type a prompt. Ctrl+Enter sends it."));
    m_prompt->setFixedHeight(64);
    m_prompt->setTabChangesFocus(true);
    m_targets->setProperty("hasMenu", true);
    m_targets->setMenu(new QMenu(m_targets));
    setTip(m_curl, Tr::tr("The same request as a shell command, with a variable in place of the key."));
    QScrollArea* panes = makeScrollArea(m_paneRow);
    panes->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    auto* column = makeColumn(
        panes, m_notice,
        makeFrame("card", padded(makeColumn(m_prompt, makeRow(m_send, m_stop, m_targets, Stretch(), m_new, m_curl)),
                                 10, 10)));
    column->setStretch(0, 1);
    setLayout(column);
    setFocusProxy(m_prompt);

    connect(m_send, &QPushButton::clicked, this, &PlaygroundPage::send);
    new QShortcut(Qt::CTRL | Qt::Key_Return, this, m_send, &QPushButton::click, Qt::WidgetWithChildrenShortcut);
    connect(m_stop, &QPushButton::clicked, this, [this] { m_run->stop(); });
    connect(m_curl, &QPushButton::clicked, this, &PlaygroundPage::copyCurl);
    connect(m_targets->menu(), &QMenu::aboutToShow, this, &PlaygroundPage::fillTargets);
    connect(m_prompt, &QPlainTextEdit::textChanged, this, &PlaygroundPage::updateButtons);
    connect(&m_editor, &ScenarioEditor::changed, this, &PlaygroundPage::updateButtons);
    connect(m_new, &QPushButton::clicked, this, &PlaygroundPage::startOver);
    startOver();
}

void PlaygroundPage::startOver()
{
    m_panes.clear();
    m_notice->hide();
    clearLayout(m_paneRow);
    m_paneRow->addWidget(
        makeEmptyState(Tr::tr("Try a model by hand"),
                       Tr::tr("Each answer streams here, with its attempts, timing and cost. It may run to 1,024 "
                              "tokens unless the prompt has an output limit. Nothing from this page is stored.")),
        0, Qt::AlignVCenter);
    updateButtons();
}

void PlaygroundPage::fillTargets()
{
    QMenu* menu = m_targets->menu();
    menu->clear();
    const auto add = [&](const QString& text, bool isChosen, const std::function<void()>& choose) {
        QAction* action = menu->addAction(withoutMnemonics(text), this, [this, choose] {
            choose();
            updateButtons();
        });
        action->setCheckable(true);
        action->setChecked(isChosen);
    };
    const QStringList labels = m_editor.scenario().labels();
    add(Tr::tr("Through the policy"), m_alone.isEmpty(), [this] { m_alone.clear(); });
    add(Tr::tr("All models, side by side"), m_alone.size() == labels.size(), [this, labels] { m_alone = labels; });
    menu->addSeparator();
    for (const QString& label : labels) {
        add(label, m_alone.contains(label), [this, label] {
            if (!m_alone.removeOne(label))
                m_alone << label;
        });
    }
}

void PlaygroundPage::updateButtons()
{
    m_alone.removeIf(
        [labels = m_editor.scenario().labels()](const QString& label) { return !labels.contains(label); });
    const bool hasPrompt = !m_prompt->toPlainText().trimmed().isEmpty();
    m_send->setEnabled(hasPrompt && !m_run);
    m_stop->setEnabled(m_run != nullptr);
    m_curl->setEnabled(hasPrompt);
    m_new->setEnabled(!m_run && !m_panes.isEmpty());
    m_targets->setText(m_alone.isEmpty()
                           ? Tr::tr("Through the policy")
                           : withoutMnemonics(fontMetrics().elidedText(m_alone.join(", "), Qt::ElideRight, 360)));
}

QStringList PlaygroundPage::turnsOf(const QString& model) const
{
    const auto own = std::ranges::find(m_panes, model, &Pane::model);
    return own != m_panes.end() ? own->turns : m_panes.value(0).turns;
}

std::vector<Question> PlaygroundPage::questions(const Scenario& scenario) const
{
    std::vector<Question> all;
    for (const QString& model : targets()) {
        Question& question =
            all.emplace_back(Question{typedRequest(scenario, turnsOf(model) << m_prompt->toPlainText())});
        if (!model.isEmpty())
            question.model = static_cast<int>(scenario.labels().indexOf(model));
    }
    return all;
}

void PlaygroundPage::showPanes(const QString& prompt)
{
    QList<QStringList> conversations;
    for (const QString& model : targets())
        conversations << (turnsOf(model) << prompt);
    m_panes.clear();
    clearLayout(m_paneRow);
    for (const QString& model : targets())
        addPane(model, conversations[m_panes.size()]);
}

void PlaygroundPage::noteAnswer(Pane& pane, const QString& text, const RequestStory& story)
{
    writeTurns(pane.answer, pane.turns + QStringList{text});
    if (story.request.outcome == Outcome::Ok && !text.isEmpty()) {
        pane.turns << text;
        return;
    }
    // A turn with no whole answer is not part of the conversation, and can be sent again.
    const QString unanswered = pane.turns.takeLast();
    if (m_panes.size() == 1 && m_prompt->document()->isEmpty())
        m_prompt->setPlainText(unanswered);
}

void PlaygroundPage::addPane(const QString& model, const QStringList& turns)
{
    const QString title = model.isEmpty() ? Tr::tr("Through the policy") : model;
    constexpr int kNarrowestPane = 440;
    const bool isSideBySide = targets().size() == 1 && width() > 2 * kNarrowestPane + 10;
    const Pane pane{new QPlainTextEdit, new StoryView(StoryView::Of::OneRequest), model, turns};
    writeTurns(pane.answer, turns);
    pane.answer->setObjectName("playground.answer." + QString::number(m_panes.size()));
    pane.answer->setAccessibleName(title);
    pane.answer->setReadOnly(true);
    pane.answer->setProperty("role", "flat");
    pane.story->clear(Tr::tr("Waiting…"));
    QFrame* answer = makeFrame("card", padded(makeColumn(makeParagraph(title, "strong"), pane.answer), 11, 9));
    QFrame* story = makeFrame("card", padded(makeColumn(makeScrollArea(makeColumn(pane.story))), 11, 9));
    answer->setMinimumWidth(kNarrowestPane);
    auto* both = new QBoxLayout(isSideBySide ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    both->addWidget(answer, isSideBySide ? 1 : 3);
    both->addWidget(story, isSideBySide ? 1 : 2);
    m_paneRow->addLayout(both, 1);
    m_panes << pane;
}

void PlaygroundPage::send()
{
    m_notice->hide();
    try {
        Scenario scenario = m_editor.validScenario();
        scenario.dropWorkload();
        scenario.monitoring = {};
        const std::vector<Question> asked = questions(scenario);
        const Plan plan = Plan::live(scenario, m_editor.keysToSend());
        const auto here = [this](auto work) {
            QMetaObject::invokeMethod(this, std::move(work), Qt::QueuedConnection);
        };
        const Playground::Callbacks callbacks{
            [this, here](std::size_t index, const QString& more) {
                here([this, index, more] {
                    m_panes[index].answer->moveCursor(QTextCursor::End);
                    m_panes[index].answer->insertPlainText(more);
                });
            },
            [this, here, plan, asked](std::size_t index, const QString& all, const RequestStory& story) {
                here([this, index, all, story, plan, chat = asked[index].chat] {
                    const std::string answer = all.toStdString();
                    noteAnswer(m_panes[index], all, story);
                    m_panes[index].story->setStory(story, *plan.scenario);
                    m_panes[index].story->setTexts({0, chat, answer.substr(0, Transcript::kLongestText),
                                                    answer.size() > Transcript::kLongestText},
                                                   *plan.scenario, std::max(story.request.model, 0));
                });
            }};
        const RunOptions options{RunKind::Playground, [asked, callbacks](const RunContext& context) {
                                     return std::make_unique<Playground>(context, asked, callbacks);
                                 }};
        m_run = std::make_unique<LiveRun>(plan, options, [this](const SnapshotPtr& snapshot) {
            if (snapshot->info.stopReason)
                m_run.reset();
            updateButtons();
        });
        showPanes(m_prompt->toPlainText());
        m_prompt->clear();
    } catch (const Failure& failure) {
        report(failure, m_editor, *m_notice);
    }
    updateButtons();
}

void PlaygroundPage::copyCurl()
{
    try {
        const Scenario& scenario = m_editor.validScenario();
        QStringList commands;
        for (const Question& question : questions(scenario))
            commands << curlCommand(scenario, question.model.value_or(0), question.chat);
        QGuiApplication::clipboard()->setText(commands.join("\n\n"));
        m_notice->tell(scenario.usesMock()
                           ? Tr::tr("Copied. For the built-in mock to answer it, first run: breakwater-cli mock")
                           : Tr::tr("Copied, without the key."));
        m_notice->until(m_prompt, &QPlainTextEdit::textChanged);
    } catch (const Failure& failure) {
        report(failure, m_editor, *m_notice);
    }
}

} // namespace bw
