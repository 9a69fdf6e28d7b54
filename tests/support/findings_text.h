#pragma once

#include "core/report/findings.h"
#include "tests/support/support.h"

namespace bw::test {

inline QString findingsOf(const Ran& ran)
{
    QString all;
    for (const Finding& finding : findings(*ran.snapshot))
        all += finding.text;
    return all;
}

} // namespace bw::test
