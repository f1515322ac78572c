#pragma once

#include "base/result.h"

#include <filesystem>
#include <memory>

namespace jobgate {

/// How the name of a folder starts while it is being filled.
inline constexpr std::string_view stagingPrefix = ".jobgate-staging-";

/// A folder that is filled out of sight and then put in place, so that nobody meets half of it. If it is never
/// published, nothing is left; what a killed process leaves is removed by the next one that stages there.
class StagedFolder {
public:
    /// `target` must not exist, or be an empty folder.
    static Result<StagedFolder> create(const std::filesystem::path& target);

    /// Where to write until `publish`.
    const std::filesystem::path& path() const { return m_path; }
    Result<Done> publish();

private:
    class Staging;

    StagedFolder() = default;

    std::shared_ptr<Staging> m_staging;
    std::filesystem::path m_path;
    std::filesystem::path m_target;
    bool m_targetExists = false;
};

} // namespace jobgate
