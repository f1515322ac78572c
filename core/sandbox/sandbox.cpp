#include "sandbox/sandbox.h"

#include "base/paths.h"
#include "base/text.h"
#include "system/folder_listing.h"

#include <unistd.h>

namespace jobgate {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view systemFolders = "/usr /bin /sbin /lib /lib32 /lib64 /libx32 /nix/store";

/// What programs need of `/etc` to start. The rest may name the machine and its users, or hold credentials.
constexpr std::string_view systemSettings =
    "alternatives ld.so.cache ld.so.conf ld.so.conf.d os-release protocols services mime.types locale.alias fonts "
    "terminfo ssl/certs ssl/cert.pem ssl/openssl.cnf ca-certificates pki/ca-trust pki/tls/certs crypto-policies "
    "maven/m2.conf maven/logging";

/// The same, for runtimes whose folders there carry a version.
constexpr std::string_view runtimeSettings = "java python3 perl";

/// What packages put into `/usr/src` for builds to use. The rest there is someone's own work.
constexpr std::string_view packagedSources = "linux kernels googletest gtest gmock rustc";

void showSystemFolder(Sandbox& sandbox, const fs::path& folder)
{
    std::error_code error;
    if (const fs::path target = fs::read_symlink(folder, error); !error)
        sandbox.mounts.push_back({Mount::Kind::Link, folder, target});
    else
        sandbox.show(folder);
}

/// Those of a folder's entries whose names, less a version, are among `names`.
void showVersionsOf(Sandbox& sandbox, const fs::path& folder, std::string_view names)
{
    std::error_code error;
    for (const FolderEntry& entry : listFolder(folder, error)) {
        if (isListed(entry.name.substr(0, entry.name.find_first_of("-.")), names))
            sandbox.show(folder / entry.name);
    }
}

/// The mount that decides what is seen at a path inside; null if none does.
const Mount* topmostAt(const std::vector<Mount>& mounts, const fs::path& path)
{
    const Mount* topmost = nullptr;
    for (const Mount& mount : mounts) {
        if (isWithin(path.native(), mount.target.native()) &&
            (!topmost || mount.target.native().size() >= topmost->target.native().size()))
            topmost = &mount;
    }
    return topmost;
}

/// What hides a real path wherever a mount of one of these kinds shows it.
std::vector<Mount> coversFor(const fs::path& real, const std::vector<Mount>& mounts,
                             std::initializer_list<Mount::Kind> kinds)
{
    std::vector<Mount> covers;
    for (const Mount& mount : mounts) {
        if (std::ranges::count(kinds, mount.kind) == 0 || !isWithin(real.native(), mount.source))
            continue;
        const fs::path target =
            real == mount.source ? mount.target : mount.target / real.lexically_relative(mount.source);
        // Something else may lie on top already, such as a copy in the checkout's place.
        if (std::error_code error; topmostAt(mounts, target) == &mount)
            covers.push_back({fs::is_directory(real, error) ? Mount::Kind::Empty : Mount::Kind::Text, target});
    }
    return covers;
}

} // namespace

Sandbox::Sandbox(const fs::path& home)
    : environment{{"HOME", home},
                  {"USER", "jobgate"},
                  {"LOGNAME", "jobgate"},
                  {"LANG", "C.UTF-8"},
                  {"TERM", "dumb"},
                  {"SHELL", fs::exists("/bin/bash") ? "/bin/bash" : "/bin/sh"},
                  {"PATH", "/usr/local/bin:/usr/bin:/bin"}},
      user(getuid() == 0 ? 1000 : getuid())
{
    using enum Mount::Kind;
    for (const std::string_view system : split(systemFolders, " "))
        showSystemFolder(*this, system);
    hide("/usr/src");
    hide("/usr/local/src");
    showVersionsOf(*this, "/usr/src", packagedSources);
    for (const std::string_view name : split(systemSettings, " "))
        show(fs::path("/etc") / name);
    showVersionsOf(*this, "/etc", runtimeSettings);
    const std::string account =
        concat("jobgate:x:", user, ":", user, "::", home.native(), ":", environment["SHELL"], "\n");
    mounts.insert(mounts.end(), {{Text, "/etc/passwd", account + "nobody:x:65534:65534::/nonexistent:/bin/false\n"},
                                 {Text, "/etc/group", concat("jobgate:x:", user, ":\nnogroup:x:65534:\n")},
                                 {Text, "/etc/hosts", "127.0.0.1 localhost sandbox\n::1 localhost\n"},
                                 {Empty, "/tmp"},
                                 {Empty, "/var/tmp"},
                                 {Empty, "/dev/shm"}});
    // A container often has `/` for a home, and the sandbox's own root is empty and writable anyway.
    if (home.has_relative_path())
        mounts.push_back({Empty, home});
}

void Sandbox::show(const fs::path& path, Mount::Kind kind)
{
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    if (!error)
        mounts.push_back({fs::is_directory(real, error) ? kind : Mount::Kind::ReadOnly, path, real});
}

void Sandbox::hide(const fs::path& path)
{
    std::error_code error;
    if (const fs::path real = fs::canonical(path, error); !error)
        std::ranges::move(coversFor(real, mounts, {Mount::Kind::ReadOnly, Mount::Kind::Throwaway}),
                          std::back_inserter(mounts));
}

std::vector<Mount> Sandbox::mountsWithCovers() const
{
    std::vector<Mount> all = mounts;
    for (const auto& [real, name] : emptied)
        std::ranges::move(coversFor(real, mounts, {Mount::Kind::ReadOnly}), std::back_inserter(all));
    return all;
}

bool Sandbox::shows(const fs::path& path) const
{
    const Mount* topmost = topmostAt(mounts, path);
    return topmost && topmost->kind != Mount::Kind::Empty;
}

} // namespace jobgate
