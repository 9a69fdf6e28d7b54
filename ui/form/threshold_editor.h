#pragma once

#include "ui/form/list_editors.h"

namespace bw {

/// The thresholds, a line each: a figure from a list, a comparison, and a limit such as 5s or 99%.
class ThresholdEditor : public QWidget {
public:
    explicit ThresholdEditor(ScenarioEditor& editor);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    struct Line {
        QWidget* widget;
        QComboBox* figure;
        QComboBox* comparison;
        QLineEdit* limit;
    };

    void addLine(const QString& path, const QString& rule);
    void addUnusedFigure();
    void chooseFigure(const Line& line);
    [[nodiscard]] QMap<QString, QJsonValue> shown() const;
    void write();
    void refresh();

    ScenarioEditor& m_editor;
    QList<Line> m_lines;
    QMap<QString, QJsonValue> m_written; // the rules that the lines stand for
    QVBoxLayout* m_rows = makeBox<QVBoxLayout>(6);
    QLabel* m_problem = makeParagraph({}, "problem");
};

/// "Latency p99", or the path itself for a figure that has no name.
QString titleOfFigure(const QString& path);

} // namespace bw
