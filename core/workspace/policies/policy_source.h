#pragma once

// Where one folder's policy comes from: unsaved text, a revision or the disk.

#include "workspace/policies/policy_reader.h"

namespace jobgate {

/// The further folders that lie above `place` on the disk, as in `EnclosingFolders`; none unless it is the root or a
/// link.
std::vector<std::string> foldersEnclosing(const std::filesystem::path& root, const std::string& place);

/// Null if the folder has no policy. `known` is the layer that it had, or null.
Result<LayerPtr, Findings> layerOf(const PolicyReader& reader, const std::string& folder, const LayerPtr& known);

/// Opens a policy, or a file that one names, by its path from the root.
Result<SourcePtr, Finding> openPolicyFile(const PolicyReader& reader, const std::string& path);

} // namespace jobgate
