#include "ui/form/fault_notice.h"

#include "ui/form/key_titles.h"

namespace bw {

QString explain(const Failure& failure, const ScenarioFile& file)
{
    const auto* fault = dynamic_cast<const BadInput*>(&failure);
    if (!fault)
        return failure.message();
    const QString title = titleOf(fault->key());
    return title.isEmpty() ? file.explain(*fault) : Tr::tr("%1: %2").arg(title, fault->problem());
}

void report(const Failure& failure, ScenarioEditor& editor, Notice& notice)
{
    const auto* fault = dynamic_cast<const BadInput*>(&failure);
    const KeyPath key = fault ? fault->key() : KeyPath();
    notice.warn(explain(failure, editor.file()));
    if (!titleOf(key).isEmpty())
        notice.offer(Tr::tr("Show me"), [&editor, key] { emit editor.revealWanted(key); });
    if (fault) {
        notice.until(&editor, &ScenarioEditor::changed);
        notice.until(&editor, &ScenarioEditor::keysChanged);
    }
}

} // namespace bw
