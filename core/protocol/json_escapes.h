#pragma once

#include <string_view>

namespace bw {

/// The second byte of a masked escape, which stands for no character.
inline constexpr char kEscapeFiller = '\x7f';

/// Copies JSON text to `out`, with '#' and a filler for the escapes of line breaks, tabs and quotes, except where
/// one follows a backslash. The copy has the text's length and structure, and is a valid object if and only if the
/// text is.
void copyMaskingEscapes(std::string_view text, char* out);

} // namespace bw
