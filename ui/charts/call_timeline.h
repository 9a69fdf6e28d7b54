#pragma once

#include "core/drill/drill.h"

#include <QWidget>

namespace bw {

/// One drill's calls along its time: green if answered, hatched red if struck by a fault.
class CallTimeline : public QWidget {
public:
    CallTimeline();

    void setObservation(const DrillObservation& observation);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    DrillObservation m_observation;
};

} // namespace bw
