#pragma once

#include "core/base/time.h"

#include <QStringList>

#include <optional>

/// Figures as people read them, in the window and the terminal. Unknown is a dash.
namespace bw::display {

QString count(std::int64_t value);
QString number(std::optional<double> value, int decimals);
/// "310 ms", "1.82 s".
QString millis(std::optional<double> value);
QString span(std::optional<Duration> value);
/// Never rounds up to 100% or down to 0%.
QString percent(std::optional<double> share);
QString money(std::optional<double> amount, const QString& currency);
QString bytes(qint64 size);
/// "0:34", "1:02:03".
QString clockTime(double seconds);
/// One after another, with a space between unless a full-width stop has one of its own. Empty ones are left out.
QString sentences(const QStringList& each);

} // namespace bw::display
