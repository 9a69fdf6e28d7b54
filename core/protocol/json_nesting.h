#pragma once

namespace bw {

/// Follows JSON text a byte at a time, to find where values end without parsing them.
class JsonNesting {
public:
    void take(char byte)
    {
        if (m_inString) {
            m_inString = m_escaped || byte != '"';
            m_escaped = !m_escaped && byte == '\\';
        } else if (byte == '"') {
            m_inString = true;
        } else if (byte == '{' || byte == '[') {
            ++m_depth;
        } else if (byte == '}' || byte == ']') {
            --m_depth;
        }
    }

    /// Whether a string, object or array has begun and not ended.
    [[nodiscard]] bool isOpen() const { return m_depth > 0 || m_inString; }

private:
    int m_depth = 0;
    bool m_inString = false;
    bool m_escaped = false;
};

} // namespace bw
