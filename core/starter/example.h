#pragma once

#include "base/result.h"

#include <filesystem>

namespace jobgate {

/// `writeExample`, and a second commit with packets of every status and venue. The keys that sign them are made for
/// the purpose and thrown away.
Result<Done> writeExampleWithPackets(const std::filesystem::path& folder);

} // namespace jobgate
