#include "base/text.h"
#include "cli/support/workspace_options.h"
#include "starter/example.h"
#include "starter/starter.h"
#include "workspace/root.h"

namespace jobgate::cli {
namespace {

struct InitOptions {
    std::string folder = ".";
    bool example = false;
};

/// Below a root, the new policy would be read as a team's, and make the whole workspace's invalid.
std::optional<Failure> insideAnotherWorkspace(const std::filesystem::path& folder)
{
    std::error_code error;
    const std::filesystem::path path =
        std::filesystem::weakly_canonical(std::filesystem::absolute(folder / "jobgate.yaml", error), error)
            .parent_path();
    const std::filesystem::path root = workspaceAround(path).value_or(path);
    if (error || root == path)
        return std::nullopt;
    return Failure{concat("this folder is inside the workspace ", printable(root.string()),
                          "; run `jobgate init` there, or `git init` here first")};
}

int runInit(const InitOptions& options, const Session& session)
{
    const std::filesystem::path folder = (session.currentFolder / options.folder).lexically_normal();
    if (options.example) {
        if (const auto written = writeExampleWithPackets(folder); !written)
            return session.fail({written.error().message});
        session.out.text << "Wrote the example workspace to " << printable(options.folder) << "\n";
    } else {
        if (const auto failure = insideAnotherWorkspace(folder))
            return session.fail(*failure);
        const auto written = initWorkspace(folder);
        if (!written)
            return session.fail({written.error().message});
        for (const std::filesystem::path& path : *written)
            session.out.text << "Wrote " << printable(path.lexically_normal().string()) << "\n";
        if (written->empty())
            session.out.text << "The folder is set up already; nothing was written\n";
    }
    session.out.text.flush();
    session.err.text << "Next, run `jobgate check`" << (options.folder == "." ? "" : " in that folder")
                     << ", or open it with `jobgate-console`.\n";
    return 0;
}

} // namespace

void addInit(Commands& commands)
{
    auto [command, options] =
        commands.add(commands.app, "init", "Write a first policy and card, or the example; never overwrites", runInit);
    command.add_option("DIR", options.folder, "Where to write; by default the current folder")
        ->type_name("")
        ->check(notEmpty());
    command.add_flag("--example", options.example, "Write the example workspace, as a git repository of its own");
}

} // namespace jobgate::cli
