#pragma once

#include "base/result.h"

#include <QTemporaryDir>

#include <filesystem>

namespace jobgate {

/// A private folder that is removed with the object, whatever has been put into it.
class Scratch {
public:
    /// In the system's temporary folder, or hidden in `parent`.
    explicit Scratch(const std::filesystem::path& parent = {});
    ~Scratch();
    Q_DISABLE_COPY_MOVE(Scratch)

    /// Fails if the folder could not be made.
    Result<std::filesystem::path> pathOf(std::string_view name) const;
    /// Writes a new file, and returns its path.
    Result<std::filesystem::path> write(std::string_view name, std::string_view bytes) const;
    void remove();

private:
    QTemporaryDir m_folder;
};

/// Creates or replaces a file, whole or not at all.
Result<Done> saveWhole(const std::filesystem::path& path, std::string_view bytes);

} // namespace jobgate
