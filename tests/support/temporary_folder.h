#pragma once

#include <QTemporaryDir>

#include <filesystem>
#include <string>
#include <vector>

namespace jobgate::test {

/// A real folder that is removed with the object. Its functions throw when they fail, which fails the test.
class TemporaryFolder {
public:
    TemporaryFolder();

    const std::filesystem::path& path() const { return m_path; }
    /// Creates or replaces a file, and the folders above it.
    void write(const std::string& name, std::string_view bytes) const;
    std::string read(const std::string& name) const;
    void link(const std::string& name, const std::string& target) const;
    std::string git(const std::vector<std::string>& arguments) const;
    /// Makes the folder a repository if it is none, and commits everything in it.
    void commit() const;

private:
    QTemporaryDir m_folder;
    std::filesystem::path m_path;
};

} // namespace jobgate::test
