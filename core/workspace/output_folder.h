#pragma once

#include "base/result.h"

#include <filesystem>

namespace jobgate {

/// Fails on a place for a new bundle or packet where its files would be taken for jobs, or would spoil a packet.
Result<Done> checkOutputFolder(const std::filesystem::path& folder);

} // namespace jobgate
