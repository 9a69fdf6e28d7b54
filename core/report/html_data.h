#pragma once

#include "core/report/tables.h"

#include <kainjow/mustache.hpp>

namespace bw::html {

using Data = kainjow::mustache::data;
using List = kainjow::mustache::list;

Data fields(std::initializer_list<std::pair<const char*, QString>> texts);
Data dataOf(const Finding& finding);
Data dataOf(const QString& title, const TextTable& table);
List dataOf(const std::vector<Tile>& tiles);

/// Fills in a template from the resources. It adds the language, and the parts that all pages share.
QByteArray rendered(const QString& path, Data page);

} // namespace bw::html
