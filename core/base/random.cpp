#include "core/base/random.h"

#include <boost/random/gamma_distribution.hpp>
#include <boost/random/normal_distribution.hpp>

namespace bw {

// Boost's distributions give the same values on every platform; the standard library's do not.

double Random::normal()
{
    return boost::random::normal_distribution<>()(*this);
}

double Random::gamma(double shape)
{
    return boost::random::gamma_distribution<>(shape, 1 / shape)(*this);
}

} // namespace bw
