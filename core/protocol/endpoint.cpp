#include "core/protocol/endpoint.h"

#include "core/protocol/providers.h"

#include <algorithm>

namespace bw {

bool Endpoint::speaks(Api format) const
{
    if (formatOf(api) == format || std::ranges::contains(otherApis, format))
        return true;
    if (api != Api::OpenAi || !otherApis.empty())
        return false;
    const Provider* provider = isMock() ? nullptr : providerAt(url);
    return isMock() || (provider && std::string_view(provider->vendor) == "openai" && format != Api::Anthropic);
}

} // namespace bw
