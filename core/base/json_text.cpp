#include "core/base/json_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace bw {

void appendEscaped(std::string& out, std::string_view text)
{
    const auto needsEscape = [](unsigned char byte) {
        return byte < 0x20 || byte == '"' || byte == '\\' || byte == 0x7f;
    };
    while (!text.empty()) {
        const auto plain = static_cast<std::size_t>(std::ranges::find_if(text, needsEscape) - text.begin());
        out += text.substr(0, plain);
        if (plain == text.size())
            return;
        const char special = text[plain];
        if (special == '\n')
            out += "\\n";
        else if (special == '"' || special == '\\')
            out += {'\\', special};
        else
            out += fmt::format("\\u{:04x}", static_cast<int>(special));
        text.remove_prefix(plain + 1);
    }
}

std::string jsonString(std::string_view text)
{
    std::string out = "\"";
    appendEscaped(out, text);
    return out + '"';
}

} // namespace bw
