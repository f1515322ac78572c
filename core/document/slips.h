#pragma once

#include "document/document.h"

// What word processors, chat windows and hasty typing leave in a value. Read as written, such a value is another than
// the one that its author sees, so a ban on it, or its own ban, would silently never match.
namespace jobgate {

/// Refuses curly quotes around a scalar, and an invisible character or a no-break space inside it.
std::optional<Finding> pastedMark(const Document& document, std::string_view key, const Node& value);

/// For a name or a command, which unlike a path has no use for any typographic dash, space or sign.
std::optional<Finding> pastedMarkInName(const Document& document, std::string_view key, const Node& value);

/// Refuses an entry that is a list gone wrong: lines without their `- `, a bullet in its place, a comma left behind.
std::optional<Finding> brokenList(const Document& document, std::string_view key, const Node& entry);

/// All of these for an entry that bans something, and a remark or a second name that has run into it.
std::optional<Finding> slipInBan(const Document& document, std::string_view key, const Node& entry, bool isPath);

} // namespace jobgate
