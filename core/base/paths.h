#pragma once

#include <string>
#include <string_view>
#include <vector>

// Paths as cards and policies write them. Nothing here touches the disk.
namespace jobgate {

/// With forward slashes and without `.`, doubled or final slashes, or a `..` that can be folded. The root is `.`.
std::string normalPath(std::string_view path);

/// Whether a path starts somewhere other than the current folder: `/`, `~`, a drive, a URL or a variable.
bool isAnchored(std::string_view path);

/// Whether a normal path, as a person or a shell means it, leads out of the folder that it is relative to.
bool leavesRoot(std::string_view path);

/// Whether a normal path, as a person or a shell means it, is `folder` or lies below it: `a/~/b` is not within `a`.
bool staysWithin(std::string_view path, std::string_view folder);

/// Whether the path of a real file, given from the root, lies outside it. Here `~old` is a name like any other.
bool isOutsideRoot(std::string_view path);

/// Whether such a path is neither the root nor outside it.
bool isBelowRoot(std::string_view path);

/// Whether the path of a real file is `folder` or lies below it.
bool isWithin(std::string_view path, std::string_view folder);

/// The folders that hold a normal path, the nearest first. The last is `.`, or `/` for an absolute path.
std::vector<std::string_view> foldersAbove(std::string_view path);

/// `name` inside `folder`, where `.` is the root.
std::string childPath(std::string_view folder, std::string_view name);

/// The folder of a normal path: `.` for a name at the root.
std::string_view parentPath(std::string_view path);

std::string_view fileName(std::string_view path);

/// In lower case and without its dot; empty if there is none.
std::string extensionOf(std::string_view path);

} // namespace jobgate
