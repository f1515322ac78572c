#include "sandbox/toolchains.h"

#include "base/paths.h"
#include "base/text.h"
#include "document/document.h"
#include "git/git.h"
#include "policy/runner.h"
#include "sandbox/dependency_secrets.h"
#include "sandbox/installation.h"
#include "scan/masking/mask.h"
#include "system/files.h"
#include "system/folder_listing.h"
#include "system/user_folders.h"

#include <set>

namespace jobgate {
namespace {

namespace fs = std::filesystem;

/// They name a toolchain's own folder.
constexpr std::string_view toolchainFolderVariables =
    "VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT JAVA_HOME GOROOT GOMODCACHE GOCACHE CARGO_HOME RUSTUP_HOME NVM_DIR VOLTA_HOME "
    "DOTNET_ROOT GEM_HOME ANDROID_HOME PLAYWRIGHT_BROWSERS_PATH";

/// They choose among toolchains, and hold no secret.
constexpr std::string_view toolchainChoiceVariables =
    "PYENV_VERSION RUSTUP_TOOLCHAIN RBENV_VERSION GOPATH GOTOOLCHAIN GEM_PATH NODE_PATH PYTHONPATH LANG LC_ALL";

/// Where package managers keep a registry's token, from their own folder.
constexpr std::string_view credentialFiles =
    "credentials credentials.toml config.toml .npmrc npmrc etc/npmrc .yarnrc.yml pip.conf auth.toml auth.json .condarc "
    ".netrc settings.xml settings-security.xml conf/settings.xml gradle.properties NuGet.Config NuGet/NuGet.Config";

/// In the home folder. They choose a version, or name the mirror under which packages are cached, and are shown masked.
constexpr std::string_view toolchainSettings =
    ".cargo/config.toml .cargo/config .tool-versions .config/mise/config.toml";

bool mayBeRead(const PolicyEntry& entry, const Acceptance& acceptance)
{
    return entry.isBuiltIn() || acceptance.has(termOfToolchain(entry));
}

/// A folder of programs, with what those need.
void addProgramsIn(std::set<fs::path>& folders, const fs::path& programs)
{
    const fs::path above = programs.parent_path();
    const bool isPackage =
        programs.filename() == "bin" && (above.native().starts_with("/opt/") || existsOrDangles(above / "conda-meta"));
    // A version manager keeps the real programs beside its stand-ins.
    folders.insert(isPackage || programs.filename() == "shims" ? above : programs);
    std::ranges::copy(installationAround(programs), std::inserter(folders, folders.end()));
}

/// Toolchains that the user's shell or the checkout's virtual environments lead to, outside the home folder. Inside it,
/// the policy has the say.
std::set<fs::path> toolchainsInUse(const Environment& variables, const GitTree& checkout,
                                   std::vector<fs::path> dependencies)
{
    std::set<fs::path> folders;
    for (const fs::path& folder : searchPath()) {
        addProgramsIn(folders, folder);
        dependencies.push_back(folder.parent_path());
    }
    for (const fs::path& folder : dependencies) {
        std::error_code error;
        if (const fs::path python = isVirtualEnvironment(folder) ? fs::canonical(folder / "bin/python", error) : "";
            !python.empty())
            addProgramsIn(folders, python.parent_path());
    }
    for (const auto& [name, value] : variables) {
        if (isListed(name, toolchainFolderVariables) && value.starts_with('/'))
            folders.emplace(normalPath(value));
    }
    std::erase_if(folders, [&](const fs::path& folder) {
        std::error_code error;
        const std::string real = fs::canonical(folder, error);
        const auto overlaps = [&](const fs::path& other) {
            const std::string otherReal = fs::weakly_canonical(other, error);
            return otherReal != "/" && (isWithin(real, otherReal) || isWithin(otherReal, real));
        };
        // Under WSL, the `PATH` runs on into the folders of Windows.
        return error || overlaps(homeFolder()) || overlaps(checkout.top) || isOneOf(real, {"/tmp", "/var/tmp"}) ||
               real.starts_with("/mnt/");
    });
    return folders;
}

void showThrowaway(Sandbox& sandbox, const fs::path& folder)
{
    // Most of the toolchains that a policy lists are not installed.
    if (!existsOrDangles(folder))
        return;
    sandbox.show(folder, Mount::Kind::Throwaway);
    for (const std::string_view name : split(credentialFiles, " ")) {
        if (std::error_code error; fs::is_regular_file(fs::symlink_status(folder / name, error)))
            sandbox.hide(folder / name);
    }
}

std::optional<fs::path> activeVirtualEnvironment(const Environment& variables)
{
    const auto active = variables.find("VIRTUAL_ENV");
    if (active == variables.end() || !isVirtualEnvironment(active->second))
        return std::nullopt;
    return normalPath(active->second);
}

void showToolchains(Sandbox& sandbox, const GitTree& checkout, const Policy& policy,
                    const std::vector<fs::path>& dependencies)
{
    const Environment variables = ownEnvironment();
    for (const auto& [name, value] : variables) {
        if (name == "PATH" || isListed(name, toolchainFolderVariables) || isListed(name, toolchainChoiceVariables))
            sandbox.environment[name] = value;
    }
    std::set<fs::path> folders = toolchainsInUse(variables, checkout, dependencies);
    // The project's virtual environment is among its dependencies, wherever the user has put it.
    for (const fs::path& folder : dependencies) {
        if (std::error_code error; fs::is_symlink(folder, error))
            folders.insert(fs::weakly_canonical(folder, error));
    }
    if (const auto active = activeVirtualEnvironment(variables))
        folders.insert(*active);
    const Acceptance acceptance(checkout.top);
    for (const PolicyEntry* entry : toolchainsIn(policy)) {
        if (mayBeRead(*entry, acceptance))
            folders.insert(expandHome(entry->normal));
    }
    // Sorted, so a folder comes before those that it holds.
    for (const fs::path& folder : folders) {
        if (!sandbox.shows(folder) && !isWithin(folder.native(), checkout.top.native()))
            showThrowaway(sandbox, folder);
    }
    for (const std::string_view name : split(toolchainSettings, " ")) {
        const auto text = readFile(homeFolder() / name, maxDocumentBytes);
        if (text && !sandbox.shows(homeFolder() / name))
            sandbox.mounts.push_back({Mount::Kind::Text, homeFolder() / name, masked(*text, policy.scanner())});
    }
}

/// So that a card's `pytest` or `mocha` is the project's own, though no shell has activated anything.
void putDependenciesOnPath(Sandbox& sandbox, const std::vector<fs::path>& dependencies)
{
    Environment& variables = sandbox.environment;
    for (const fs::path& folder : dependencies) {
        if (!isWithin(sandbox.folder.native(), folder.parent_path().native()))
            continue;
        if (folder.filename() == "node_modules")
            variables["PATH"] += concat(":", folder.native(), "/.bin");
        else if (isVirtualEnvironment(folder) && variables.emplace("VIRTUAL_ENV", folder).second)
            variables["PATH"].insert(0, folder.native() + "/bin:");
    }
}

std::vector<fs::path> pathsOfDependencies(const ProjectView& project)
{
    std::vector<fs::path> paths;
    std::ranges::transform(project.dependencies, std::back_inserter(paths),
                           [&](const std::string& name) { return project.checkout.top / name; });
    return paths;
}

Sandbox sandboxFor(const fs::path& tree, const ProjectView& project)
{
    const GitTree& checkout = project.checkout;
    const std::vector<fs::path> dependencies = pathsOfDependencies(project);
    Sandbox sandbox(homeFolder());
    sandbox.folder = normalPath((checkout.top / checkout.prefix / project.folder).native());
    // Before, so that a toolchain in a hidden folder is shown again; after, since a toolchain may hold one.
    hideUsersFiles(sandbox, checkout);
    showToolchains(sandbox, checkout, *project.job.policy, dependencies);
    hideUsersFiles(sandbox, checkout);
    sandbox.mounts.push_back({Mount::Kind::Writable, checkout.top, tree});
    for (const fs::path& dependency : dependencies)
        showThrowaway(sandbox, dependency);
    putDependenciesOnPath(sandbox, dependencies);
    return sandbox;
}

/// The folder that a policy would have to list for a program.
std::string toolchainOf(const fs::path& program)
{
    const fs::path folder = program.parent_path();
    const fs::path above = folder.parent_path();
    const bool isWhole =
        isOneOf(folder.filename().native(), {"bin", "shims"}) && !isWithin(homeFolder().native(), above.native());
    const fs::path toolchain = isWhole ? above : folder;
    return isWithin(toolchain.native(), homeFolder().native())
               ? fs::path("~") / toolchain.lexically_relative(homeFolder())
               : toolchain;
}

} // namespace

std::string termOfToolchain(const PolicyEntry& entry)
{
    return "toolchains " + entry.normal;
}

std::vector<const PolicyEntry*> unacceptedToolchains(const Policy& policy, const Acceptance& acceptance)
{
    std::vector<const PolicyEntry*> entries = toolchainsIn(policy);
    std::erase_if(entries, [&](const PolicyEntry* entry) {
        std::error_code error;
        return mayBeRead(*entry, acceptance) || !fs::exists(expandHome(entry->normal), error);
    });
    return entries;
}

void hideUsersFiles(Sandbox& sandbox, const GitTree& checkout)
{
    const auto state = stateFolder();
    for (const fs::path& folder : std::set{homeFolder(), checkout.top, mainWorkTreeOf(checkout.top),
                                           gitFolderOf(checkout.top), state ? *state : homeFolder()})
        sandbox.hide(folder);
}

Sandbox sandboxWithToolchains(const fs::path& tree, ProjectView project)
{
    project.dependencies = makePlacesFor(std::move(project.dependencies), project.checkout, tree);
    Sandbox sandbox = sandboxFor(tree, project);
    std::vector<fs::path> folders = pathsOfDependencies(project);
    if (const auto active = activeVirtualEnvironment(ownEnvironment()))
        folders.push_back(fs::absolute(*active));
    const fs::path root = normalPath((project.checkout.top / project.checkout.prefix).native());
    sandbox.emptied = findSecretsInDependencies(folders, root, project.job);
    return sandbox;
}

Sandbox outlineOfSandbox(const ProjectView& project)
{
    return sandboxFor({}, project);
}

Result<Done> checkProgramIsShown(const std::vector<std::string>& command, const Sandbox& sandbox, const Policy& policy)
{
    const bool isShellLine = command.size() == 3 && command[1] == "-c" && isOneOf(command[0], {"sh", "bash"});
    std::string_view line = command.empty() ? "" : std::string_view(command[isShellLine ? 2 : 0]);
    const std::string_view name = isShellLine ? takePiece(line, " ") : line;
    const std::optional<fs::path> hidden = programHiddenFrom(sandbox, name);
    if (!hidden)
        return Done{};
    const auto holdsIt = [&](const PolicyEntry* entry) {
        return isWithin(hidden->native(), expandHome(entry->normal).native());
    };
    const bool isListed = std::ranges::any_of(toolchainsIn(policy), holdsIt);
    return Error{concat("the test needs ", quote(hidden->native()), ", which its sandbox may not read; ",
                        isListed ? ""
                                 : concat("allow it with `jobgate policy add toolchains '",
                                          printable(toolchainOf(*hidden)), "'`, and "),
                        "accept that with `jobgate trust`")};
}

} // namespace jobgate
