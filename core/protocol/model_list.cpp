#include "core/protocol/model_list.h"

#include "core/base/json_text.h"
#include "core/protocol/json.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

namespace bw {

std::string modelJson(std::string_view name)
{
    return fmt::format(R"({{"id":{0},"object":"model","created":0,"owned_by":"breakwater","type":"model",)"
                       R"("display_name":{0},"created_at":"1970-01-01T00:00:00Z"}})",
                       jsonString(name));
}

std::string modelListJson(const std::vector<std::string>& names)
{
    return fmt::format(R"({{"object":"list","data":[{}],"has_more":false}})",
                       fmt::join(names | std::views::transform(modelJson), ","));
}

std::vector<std::string> namesInModelList(std::string_view body)
{
    const JsonDocument document(body);
    std::vector<std::string> names;
    document.root()["data"].forEachItem([&](const Json& model) { names.emplace_back(model["id"].text()); });
    return names;
}

std::string modelInPath(std::string_view path)
{
    constexpr std::string_view kBefore = "/models/";
    const std::size_t at = path.find(kBefore);
    if (at == std::string_view::npos)
        return {};
    return QByteArray::fromPercentEncoding(QByteArrayView(path.substr(at + kBefore.size())).toByteArray())
        .toStdString();
}

} // namespace bw
