#pragma once

#include "core/base/enum_names.h"

namespace bw {

enum class Language { System, English, Chinese };
constexpr auto namesOf(Language /*tag*/)
{
    return names("system", "en", "zh_CN");
}

/// Takes effect for text made from now on.
void applyLanguage(Language language);

} // namespace bw
