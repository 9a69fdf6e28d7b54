#pragma once

#include "ui/state/scenario_editor.h"

#include <QWidget>

namespace bw {

/// The wait before each retry, as a bar from the least to the most that jitter can make of it.
class BackoffCurve : public QWidget {
public:
    explicit BackoffCurve(const ScenarioEditor& editor);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const ScenarioEditor& m_editor;
};

} // namespace bw
