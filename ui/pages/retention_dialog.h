#pragma once

#include <QWidget>

namespace bw {

/// Lets the user limit the age and size of the stored runs, and deletes what is beyond that. Throws Failure.
void editRetention(QWidget* parent);

} // namespace bw
