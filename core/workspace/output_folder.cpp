#include "workspace/output_folder.h"

#include "base/paths.h"
#include "base/text.h"
#include "base/well_known.h"
#include "system/files.h"
#include "system/folder_listing.h"
#include "workspace/root.h"

namespace jobgate {

Result<Done> checkOutputFolder(const std::filesystem::path& folder)
{
    const std::string real = resolveLinks("/", absolute(folder)).real;
    const auto refusal = [&](std::string_view cause) {
        return Error{concat(printable(folder.lexically_normal().string()), cause, "; write elsewhere")};
    };
    for (const std::string_view above : foldersAbove(real)) {
        if (existsOrDangles(childPath(above, statementName)))
            return refusal(" is inside a packet, which would then fail");
    }
    for (const std::filesystem::path& path : {absolute(folder).lexically_normal(), std::filesystem::path(real)}) {
        const auto root = workspaceAround(path.parent_path());
        if (root && isInJobFolder(OwnFolders(*root).nameOf(path)))
            return refusal(" is in a job folder, where its files would be read as cards");
    }
    return Done{};
}

} // namespace jobgate
