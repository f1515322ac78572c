#include "sandbox/bubblewrap.h"

#include "base/paths.h"
#include "base/text.h"
#include "system/files.h"

#include <sys/mman.h>

namespace jobgate {
namespace {

class BubblewrapOptions {
public:
    explicit BubblewrapOptions(const Descriptor& report)
    {
        m_made.launch = {.environment = {}, .descriptors = {report.number(), report.number()}};
        add({"--info-fd", "4"});
    }

    void add(std::initializer_list<std::string_view> words)
    {
        for (const std::string_view word : words)
            m_words.append(word.substr(0, word.find('\0'))).push_back('\0');
    }

    /// The number under which bubblewrap can read these bytes.
    std::string pass(std::string_view bytes)
    {
        Descriptor file(memfd_create("jobgate", MFD_CLOEXEC));
        if (!file || pwrite(file.number(), bytes.data(), bytes.size(), 0) != std::ssize(bytes))
            m_error = {errno, std::generic_category()};
        m_made.launch.descriptors.push_back(file.number());
        m_made.files.push_back(std::move(file));
        return concat(m_made.launch.descriptors.size() + 2);
    }

    Result<Done> addMount(const Mount& mount, const EmptiedFiles& emptied)
    {
        const std::string& target = mount.target.native();
        switch (mount.kind) {
        case Mount::Kind::ReadOnly:
            add({"--ro-bind", mount.source, target});
            break;
        case Mount::Kind::Writable:
            add({"--bind", mount.source, target});
            break;
        case Mount::Kind::Throwaway:
            return addThrowaway(mount, emptied);
        case Mount::Kind::Empty:
            add({"--size", concat(sandboxTempBytes), "--tmpfs", target});
            break;
        case Mount::Kind::Link:
            add({"--symlink", mount.source, target});
            break;
        case Mount::Kind::Text:
            add({"--perms", "0644", "--ro-bind-data", pass(mount.source), target});
            break;
        }
        return Done{};
    }

    Result<BubblewrapLaunch> finish(const std::vector<std::string>& command)
    {
        // Its own command line can be read from inside, and the options name this machine's folders.
        m_made.launch.command = {bubblewrapProgram(), "--args", pass(m_words), "--"};
        std::ranges::copy(command, std::back_inserter(m_made.launch.command));
        if (m_error)
            return Error{"cannot start the sandbox: " + causeOf(m_error)};
        return std::move(m_made);
    }

private:
    /// The emptied files are one more layer of the overlay, since bubblewrap cannot take a mount for each of thousands.
    Result<Done> addThrowaway(const Mount& mount, const EmptiedFiles& emptied)
    {
        if (emptied.contains(mount.source)) {
            add({"--dir", mount.target.native()});
            return Done{};
        }
        add({"--overlay-src", mount.source});
        const std::string layer = concat(m_layerCount++);
        bool hasLayer = false;
        for (const auto& [real, name] : emptied) {
            if (!isWithin(real.native(), mount.source))
                continue;
            if (!m_made.standIns)
                m_made.standIns = std::make_shared<const Scratch>();
            const auto written = m_made.standIns->write(layer + real.native().substr(mount.source.size()), "");
            if (!written)
                return Error{concat("cannot hide ", quote(name), " from the sandbox: ", written.error().message)};
            hasLayer = true;
        }
        if (hasLayer)
            add({"--overlay-src", m_made.standIns->pathOf(layer)->native()});
        add({"--tmp-overlay", mount.target.native()});
        return Done{};
    }

    BubblewrapLaunch m_made;
    std::string m_words;
    std::size_t m_layerCount = 0;
    std::error_code m_error;
};

} // namespace

std::string bubblewrapProgram()
{
    std::error_code error;
    const std::filesystem::path prefix =
        std::filesystem::read_symlink("/proc/self/exe", error).parent_path().parent_path();
    const std::filesystem::path bundled = prefix / "libexec/jobgate/bwrap";
    return prefix.is_absolute() && exists(bundled, error) ? bundled.native() : "bwrap";
}

Result<BubblewrapLaunch> bubblewrapLaunch(const Sandbox& sandbox, const std::vector<std::string>& command,
                                          const Descriptor& report)
{
    BubblewrapOptions options(report);
    options.add({"--unshare-all", "--unshare-user", "--die-with-parent", "--new-session", "--cap-drop", "ALL"});
    options.add({"--uid", concat(sandbox.user), "--gid", concat(sandbox.user), "--hostname", "sandbox"});
    options.add({"--seccomp", options.pass(readResource("call-filter.bpf")), "--proc", "/proc", "--dev", "/dev"});
    if (!sandbox.allowsNesting)
        options.add({"--disable-userns"});

    std::vector<Mount> mounts = sandbox.mountsWithCovers();
    std::ranges::stable_sort(mounts, {}, [](const Mount& mount) { return std::ranges::distance(mount.target); });
    for (const Mount& mount : mounts) {
        if (const auto added = options.addMount(mount, sandbox.emptied); !added)
            return added.error();
    }

    // Bubblewrap itself runs outside, where a variable such as `LD_PRELOAD` must not reach it.
    for (const auto& [name, value] : sandbox.environment)
        options.add({"--setenv", name, value});
    options.add({"--chdir", sandbox.folder.native()});
    return options.finish(command);
}

} // namespace jobgate
