#include "core/client/client_config.h"

#include <numeric>

namespace bw {

Route Route::overAll(std::size_t upstreams)
{
    std::vector<int> all(upstreams);
    std::iota(all.begin(), all.end(), 0);
    return {{all}};
}

std::vector<Route> Route::oneForEach(std::size_t upstreams)
{
    std::vector<Route> routes(upstreams);
    for (int index = 0; index < std::ssize(routes); ++index)
        routes[index] = only(index);
    return routes;
}

} // namespace bw
