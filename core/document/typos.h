#pragma once

#include "diagnostics/finding.h"

#include <functional>
#include <optional>

// What word processors, chat windows and hasty typing leave in a value. Read as written, such a value is another than
// the one that its author sees, so a ban on it, or its own ban, would silently never match.
namespace jobgate {

/// A scalar under a key.
struct TypedValue {
    std::string_view key;
    std::string_view text;
    Place place;
};

/// Refuses curly quotes around a value, and an invisible character or a no-break space inside it. A name or a command,
/// unlike a path, has no use for any typographic dash, space or sign either.
std::optional<Finding> pastedMark(const TypedValue& value, bool inName = false);

/// Refuses an entry that is a list gone wrong: lines without their `- `, a bullet in its place, a comma left behind.
std::optional<Finding> brokenList(const TypedValue& entry);

/// Both of those, and a remark or a second name that has run into the entry. `normal` gives the form in which the ban
/// is matched; punctuation that makes no difference to that is no typo.
std::optional<Finding> typoInBan(const TypedValue& entry, bool isPath,
                                 const std::function<std::string(std::string_view)>& normal);

} // namespace jobgate
