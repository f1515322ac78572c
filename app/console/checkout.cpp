#include "console/checkout.h"

#include "base/paths.h"
#include "base/text.h"
#include "git/git.h"

namespace jobgate::console {

std::string Checkout::gitFile(std::string_view name) const
{
    return childPath(gitFolder, name);
}

Checkout checkoutAt(const std::filesystem::path& root, const Checkout& earlier)
{
    if (root == earlier.root && earlier.head && earlier.head == settledStampOf(earlier.gitFile("HEAD")))
        return earlier;
    Checkout now{root, gitFolderOf(root)};
    now.head = settledStampOf(now.gitFile("HEAD"));
    if (now.head != FileStamp())
        now.branch = gitBranch(root);
    return now;
}

} // namespace jobgate::console
