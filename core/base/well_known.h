#pragma once

#include <array>
#include <string_view>

namespace jobgate {

inline constexpr std::string_view cardFolder = "cards";
inline constexpr std::string_view planFolder = "agent/plans";
inline constexpr std::string_view evidenceFolder = "evidence";
/// The file that makes a folder a packet.
inline constexpr std::string_view statementName = "statement.json";
/// Where commands look when no path is given, and where every document is a job.
inline constexpr std::array jobFolders{cardFolder, planFolder};
/// New policies take the first name.
inline constexpr std::array<std::string_view, 2> policyFileNames{"jobgate.yaml", "agent-runtime.allow.yaml"};
/// The path that places in the built-in policy have; it is no file on disk.
inline constexpr std::string_view builtInPolicyPath = "<built-in>";

/// Whether a path from the root lies in one of the `jobFolders`.
bool isInJobFolder(std::string_view path);

/// `.json`, `.yaml` or `.yml`, in any case.
bool hasDocumentExtension(std::string_view path);

} // namespace jobgate
