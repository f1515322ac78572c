#pragma once

#include <string_view>

// Judging a value by itself: words that stand near it excuse nothing.
namespace jobgate {

/// Exactly `secret:NAME`, `${NAME}`, `$NAME`, `%NAME%` or `{{ name }}`, and so safe to show.
bool isPlainReference(std::string_view value);

/// A stand-in such as `changeme`, `<token>` or a row of `x`.
bool isPlaceholder(std::string_view value);

/// Where the characters that keys and tokens are made of end.
std::size_t endOfOpaqueValue(std::string_view text, std::size_t at);

/// From 0 to 100: how many neighbouring characters would not be neighbours in words. Names score about 10, generated
/// strings about 60.
int strangeness(std::string_view value);

/// Whether a program could have made it as a key or a token.
bool looksGenerated(std::string_view value, std::size_t leastLength);

/// Whether a person or a program could have chosen it as a password, and it is no name, path, template or sentence.
bool looksLikePassword(std::string_view value);

/// Whether words with spaces between them are a password, and no label, message or command.
bool looksLikeSpacedPassword(std::string_view value);

} // namespace jobgate
