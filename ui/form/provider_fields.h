#pragma once

#include "ui/form/group.h"

namespace bw {

/// The fields that the setup and the provider's dialog share.

/// The list of known services, the URL and the key, of the endpoint or of one model.
void addConnectionFields(QVBoxLayout* layout, ScenarioEditor& editor, int slot);

/// One rate of a model's price.
Field* makeRateField(ScenarioEditor& editor, int model, const QString& rate,
                     Field::Layout layout = Field::Layout::Beside);
/// All of it but the three usual rates.
void addOtherPrices(QVBoxLayout* layout, ScenarioEditor& editor, int model);
/// "$2.00 in, $8.00 out per 1M".
QString priceLine(const Scenario& scenario, const Model& model);

/// A model's name, with suggestions and a button that asks the server for its list.
class ModelNameField : public QWidget {
public:
    ModelNameField(ScenarioEditor& editor, int model);

private:
    void fetchNames();
    void say(const QString& text);

    ScenarioEditor& m_editor;
    int m_model;
    Field* m_name;
    QLabel* m_status = makeParagraph({}, "small");
    BackgroundJob m_fetching{this};
};

} // namespace bw
