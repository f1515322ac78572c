#pragma once

#include <optional>
#include <string_view>

// What a piece of text looks like, when nothing else says what it is.
namespace jobgate {

enum class HostLikeness { No, UnlessAFile, Yes };

/// Whether a word without a scheme is a host: `localhost:6379` and `cdn.corp.com` are, `node:20` and `app.py:12` not.
/// `lenient` is for a variable's value, where a module or a file is less likely than in an argument.
HostLikeness hostLikeness(std::string_view word, bool lenient);

/// Whether a word is so much like a path that its absence from the repository deserves a warning.
bool looksLikePath(std::string_view word);

/// What the name of a variable, flag or key says about its value. A pattern is neither a path nor a host.
enum class Meaning { None, Host, MaybeHost, Port, Timezone, Locale, Umask, Retries, NotAHost, Pattern };

Meaning meaningOf(std::string_view name);

/// The secret that a value refers to, if it is nothing but `secret:NAME`, `${NAME}` or the like.
std::optional<std::string_view> referencedSecret(std::string_view value);

} // namespace jobgate
