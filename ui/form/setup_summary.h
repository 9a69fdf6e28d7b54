#pragma once

#include "core/scenario/notices.h"
#include "ui/form/setup_sections.h"
#include "ui/widgets/basics.h"

namespace bw {

/// The scenario in a few lines beside a page. Each part is a button that opens its editor. At the foot stands what
/// it will cost, or what keeps it from running.
class SetupSummary : public QFrame {
    Q_OBJECT

public:
    enum class Purpose { Test, Lab, Monitor, Playground };

    /// `head` stands above the parts.
    SetupSummary(Workspace& workspace, QWidget* head);

    /// Shows only the parts that bear on it.
    void setPurpose(Purpose purpose);
    void markOpen(std::optional<Section> section);
    void refresh();

signals:
    void sectionWanted(bw::Section section);

private:
    class Part;

    void refreshFooter();
    [[nodiscard]] QStringList warnings() const;

    Workspace& m_workspace;
    ScenarioEditor& m_editor;
    Purpose m_purpose = Purpose::Test;
    PerEnum<Section, Part*> m_parts{};
    QFrame* m_footer = nullptr;
    QLabel* m_caption = makeLabel({}, "small");
    QLabel* m_cost = makeParagraph({}, "value");
    QLabel* m_detail = makeParagraph({}, "small");
    QLabel* m_warnings = makeParagraph({}, "warning");
    QPushButton* m_showProblem = makeButton(Tr::tr("Show me"), "showProblem", "link");
};

} // namespace bw
