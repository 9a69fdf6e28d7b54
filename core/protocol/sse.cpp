#include "core/protocol/sse.h"

#include <algorithm>
#include <utility>

namespace bw {
namespace {

/// Looks a stretch at a time, so that a stream with only one kind of line ending is not scanned again for each
/// line.
std::size_t findLineEnd(std::string_view input)
{
    constexpr std::size_t kStretch = 1024;
    for (std::size_t from = 0; from < input.size(); from += kStretch) {
        const std::string_view stretch = input.substr(from, kStretch);
        const std::size_t feed = stretch.find('\n');
        const std::size_t end = std::min(feed, stretch.substr(0, feed).find('\r'));
        if (end != std::string_view::npos)
            return from + end;
    }
    return std::string_view::npos;
}

} // namespace

bool SseParser::next(std::string_view& input)
{
    forgetDelivered();
    while (!input.empty()) {
        if (std::exchange(m_afterReturn, false) && input.front() == '\n') {
            input.remove_prefix(1);
            continue;
        }
        const std::size_t end = input.front() == '\n' ? 0 : findLineEnd(input);
        if (end == std::string_view::npos) {
            m_line += std::exchange(input, {});
            break;
        }
        const std::string_view tail = input.substr(0, end);
        m_afterReturn = input[end] == '\r';
        input.remove_prefix(end + 1);
        m_delivered = takeLine(m_line.empty() ? tail : std::string_view(m_line += tail));
        m_line.clear();
        if (m_delivered)
            return true;
    }
    return false;
}

bool SseParser::flush()
{
    forgetDelivered();
    if (!m_line.empty())
        takeLine(std::exchange(m_line, {}));
    m_delivered = true;
    return m_hasData;
}

void SseParser::forgetDelivered()
{
    if (std::exchange(m_delivered, false)) {
        m_data.clear();
        m_hasData = m_isError = false;
    }
}

bool SseParser::takeLine(std::string_view line)
{
    if (std::exchange(m_atStart, false) && line.starts_with("\xEF\xBB\xBF"))
        line.remove_prefix(3);
    if (line.empty()) {
        m_isError = m_isError && m_hasData;
        return m_hasData;
    }
    const std::size_t colon = line.starts_with("data:") ? 4 : std::min(line.find(':'), line.size());
    const std::string_view name = line.substr(0, colon);
    std::string_view value = line.substr(std::min(colon + 1, line.size()));
    if (value.starts_with(' '))
        value.remove_prefix(1);
    if (name == "data") {
        if (std::exchange(m_hasData, true))
            m_data += '\n';
        m_data += value;
    } else if (name == "event") {
        m_isError = value == "error";
    }
    return false;
}

} // namespace bw
