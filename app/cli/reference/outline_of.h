#pragma once

#include "cli/reference/outline.h"

#include <CLI/CLI.hpp>

// What CLI11 knows of a command, as the data that help, the manual page and the completions are written from.
namespace jobgate::cli {

/// `jobgate policy show`.
std::string commandPath(const CLI::App& command);
CommandOutline outlineOf(const CLI::App& command);

} // namespace jobgate::cli
