#include "sprint/merging/failed_reruns.h"

#include "base/digest.h"
#include "base/text.h"
#include "sprint/merging/packet_commit.h"
#include "system/files.h"
#include "system/user_folders.h"

namespace jobgate {
namespace {

constexpr std::size_t shownOfCommit = 7;

Result<std::filesystem::path> rerunNoteOf(const Verification& packet)
{
    const auto state = stateFolder();
    return state ? *state / "failed-reruns" / sha256Of(identityOf(packet)) : state;
}

} // namespace

void noteRerun(const Verification& packet, const std::string& commit, bool passed)
{
    const auto note = rerunNoteOf(packet);
    if (!note)
        return;
    std::error_code error;
    std::filesystem::remove(*note, error);
    // Whoever ran it has been told, whether or not it can be kept.
    if (!passed)
        std::ignore = writeNewFile(*note, commit.substr(0, shownOfCommit));
}

std::optional<ApplyObstacle> failedRerunOf(const Verification& packet)
{
    const auto note = rerunNoteOf(packet);
    const auto commit = note ? readFile(*note, shownOfCommit) : FileError();
    if (!commit)
        return std::nullopt;
    return ApplyObstacle{ApplyObstacle::Kind::FailedRerun, concat("failed its test when rerun on ", quote(*commit),
                                                                  ". Run the job again, or repeat `jobgate apply ",
                                                                  commandLine({packet.path}), " --rerun`")};
}

} // namespace jobgate
