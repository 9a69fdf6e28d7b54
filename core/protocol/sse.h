#pragma once

#include <string>
#include <string_view>

namespace bw {

/// Server-sent events, from bytes split anywhere.
class SseParser {
public:
    /// Takes bytes from the front of `input` until an event is complete. Returns false when they run out first.
    bool next(std::string_view& input);
    /// At the end of the stream: true if an event lacks only its closing line breaks.
    bool flush();

    /// These describe the event until the next call.
    [[nodiscard]] std::string_view data() const { return m_data; }
    [[nodiscard]] bool isErrorEvent() const { return m_isError; }

    [[nodiscard]] std::size_t heldBytes() const { return m_line.size() + m_data.size(); }

private:
    bool takeLine(std::string_view line);
    void forgetDelivered();

    std::string m_line;
    std::string m_data;
    bool m_hasData = false;
    bool m_isError = false;
    bool m_delivered = false;
    bool m_afterReturn = false;
    bool m_atStart = true;
};

} // namespace bw
