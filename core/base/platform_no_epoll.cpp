#include "core/base/platform.h"

namespace bw::platform {

QAbstractEventDispatcher* newSocketDispatcher()
{
    return nullptr;
}

} // namespace bw::platform
