#pragma once

#include "core/base/enum_names.h"

#include <type_traits>

namespace bw {

/// A name that scenarios and reports use, such as `rate_limit` or `poisson`, in the reader's language. In English,
/// and for a name that is not ours, it is the name itself.
QString termOf(const QString& name);

template <class Enum>
    requires std::is_enum_v<Enum>
QString termOf(Enum value)
{
    return termOf(textOf(value));
}

} // namespace bw
