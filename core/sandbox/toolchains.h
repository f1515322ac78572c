#pragma once

// What lets a project's own tests run in a sandbox: the user's runtimes, and the checkout's installed dependencies.

#include "gates/verdict/verdict.h"
#include "git/git_tree.h"
#include "policy/policy.h"
#include "sandbox/acceptance.h"
#include "sandbox/dependency_folders.h"
#include "sandbox/sandbox.h"

namespace jobgate {

/// What a user accepts by letting a policy's `toolchains` entry be read.
std::string termOfToolchain(const PolicyEntry& entry);

/// The entries that a policy adds, that exist on this machine, and that the user has yet to accept.
std::vector<const PolicyEntry*> unacceptedToolchains(const Policy& policy, const Acceptance& acceptance);

/// Hides the home folder, the checkout, its history and Jobgate's state, even where they lie below a system folder.
void hideUsersFiles(Sandbox& sandbox, const GitTree& checkout);

struct ProjectView {
    const GitTree& checkout;
    const Verdict& job;
    /// From `findDependencies`.
    std::vector<std::string> dependencies;
    /// Where the command starts, from the root.
    std::string folder = ".";
};

/// A sandbox that has `tree` in the checkout's place, so that an editable install leads to it. It also has the
/// checkout's dependencies, with their secret files emptied, and the accepted toolchains; writes to those are thrown
/// away.
Sandbox sandboxWithToolchains(const std::filesystem::path& tree, ProjectView project);

/// Such a sandbox before there is a tree: to ask which programs it would have, and never to be started.
Sandbox outlineOfSandbox(const ProjectView& project);

/// Fails, with the fix, if such a sandbox would lack the program that the user's shell finds for a command. Another of
/// the same name could pass a test that theirs fails.
Result<Done> checkProgramIsShown(const std::vector<std::string>& command, const Sandbox& sandbox, const Policy& policy);

} // namespace jobgate
