#pragma once

#include "ui/state/workspace.h"

#include <QBoxLayout>

namespace bw {

/// The parts of a scenario, as the window shows them.
enum class Section { Models, Load, Prompt, Policy, Thresholds, Trouble, Monitoring, General };
constexpr auto namesOf(Section /*tag*/)
{
    return names("models", "load", "prompt", "policy", "thresholds", "trouble", "monitoring", "general");
}

QString titleOf(Section section);
/// The one that has this key's field.
Section sectionOf(const KeyPath& key);
/// Adds its cards of fields to a layout that is already on a widget.
void addSection(QVBoxLayout* cards, Section section, Workspace& workspace);

} // namespace bw
