#pragma once

#include <string>
#include <string_view>

namespace jobgate {

/// Printable text as inline code, where Markdown gives no character a meaning.
std::string fencedInline(std::string_view text);

/// A message that sets values between backticks: those become code, and the rest stays plain text.
std::string markdownOfMessage(std::string_view message);

} // namespace jobgate
