#pragma once

#include <string>
#include <vector>

namespace bw {

/// The body of a /models answer, and the names in one.
std::string modelJson(std::string_view name);
std::string modelListJson(const std::vector<std::string>& names);
std::vector<std::string> namesInModelList(std::string_view body);

/// The name in a path that asks for one model; empty for any other path.
std::string modelInPath(std::string_view path);

} // namespace bw
