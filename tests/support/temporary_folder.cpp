#include "support/temporary_folder.h"

#include "git/git.h"
#include "system/files.h"

#include <fstream>
#include <limits>

namespace jobgate::test {

TemporaryFolder::TemporaryFolder() : m_path(std::filesystem::canonical(m_folder.path().toStdString())) {}

void TemporaryFolder::write(const std::string& name, std::string_view bytes) const
{
    std::filesystem::create_directories((m_path / name).parent_path());
    std::ofstream file;
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file.open(m_path / name, std::ios::binary);
    file << bytes;
}

std::string TemporaryFolder::read(const std::string& name) const
{
    return *readFile(m_path / name, std::numeric_limits<std::size_t>::max());
}

void TemporaryFolder::link(const std::string& name, const std::string& target) const
{
    std::filesystem::create_directories((m_path / name).parent_path());
    std::filesystem::create_symlink(target, m_path / name);
}

std::string TemporaryFolder::git(const std::vector<std::string>& arguments) const
{
    // As a user runs it, without the settings that Jobgate adds.
    Launch launch{{"git"}, m_path, environmentOutsideGit()};
    std::ranges::copy(arguments, std::back_inserter(launch.command));
    const auto git = runProcess(std::move(launch));
    if (!git || !git->succeeded())
        throw std::runtime_error(git ? git->errors : git.error().message);
    return git->output;
}

void TemporaryFolder::commit() const
{
    git({"init", "--quiet", "--initial-branch=main"});
    git({"add", "--all"});
    git({"-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", "commit", "--quiet",
         "--allow-empty", "--message=Test"});
}

} // namespace jobgate::test
