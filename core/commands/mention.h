#pragma once

#include "diagnostics/source.h"

#include <string>

namespace jobgate {

struct PolicyEntry;

/// Something in a plan or a command that steers the run, and that a gate has to judge.
struct Mention {
    enum class Kind {
        Host,
        /// A dotted name that is a host unless the repository has such a file.
        HostOrFile,
        Path,
        Timezone,
        Locale,
        Umask,
        User,
        Retries,
        /// `value` is its name, or one of the `unnamed` below; the secret itself is never kept.
        Credential,
        SecretReference,
        ForbiddenCommand,
        /// `value` says why.
        UnreadableCommand,
    };

    Kind kind;
    std::string value;
    Span span;
    /// The plan's key, or the variable, under which it stands: what a citation is filed under.
    std::string_view origin = {};
    /// For a path: where earlier `cd` commands have led from the working directory.
    std::string directory = {};
    /// For a path: it may just as well be an ordinary word.
    bool doubtful = false;
    /// For a path: the command may change what is there.
    bool written = false;
    /// For a credential: the text to mask.
    Span secret = {};
    /// For a credential or a forbidden command: the policy's entry, if one made it so.
    const PolicyEntry* entry = nullptr;
};

/// What a credential without a name is called.
namespace unnamed {

inline constexpr std::string_view passwordInUrl = "password in a URL";
inline constexpr std::string_view tokenInUrl = "token in a URL";
inline constexpr std::string_view tokenAfterLogin = "token after login";

} // namespace unnamed

} // namespace jobgate
