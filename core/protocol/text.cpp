#include "core/protocol/text.h"

#include "core/base/json_text.h"
#include "core/protocol/tokens.h"

namespace bw {

Text Text::counted(std::string_view plain)
{
    Text text;
    text.m_data = prepare(plain, true);
    return text;
}

std::shared_ptr<const Text::Data> Text::prepare(std::string_view plain, bool isCounted)
{
    if (plain.empty())
        return nullptr;
    auto data = std::make_shared<Data>();
    data->escaped.reserve(plain.size());
    appendEscaped(data->escaped, plain);
    data->escaped.shrink_to_fit();
    data->tokens = estimateTokens(plain);
    data->mostTokens = static_cast<int>(isCounted ? mostTokensIn(plain) : std::ssize(plain));
    return data;
}

} // namespace bw
