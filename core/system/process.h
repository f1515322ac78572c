#pragma once

#include "base/result.h"

#include <atomic>
#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

class QProcess;

namespace jobgate {

/// Names and values for a program's environment.
using Environment = std::vector<std::pair<std::string, std::string>>;

/// A program to run, without a shell. Variables that point git at a repository are not inherited.
struct ProcessRequest {
    /// The program and its arguments.
    std::vector<std::string> command;
    std::filesystem::path folder = {};
    Environment variables = {};
    std::string_view input = {};
    /// If set, gets both streams as they are written, and neither is kept. Returning false stops the program.
    std::function<bool(std::string_view)> onOutput = {};
    std::optional<std::chrono::milliseconds> timeLimit = {};
    const std::atomic<bool>* cancelled = nullptr;
    /// For a program that may ask for a passphrase. Any other runs in a process group of its own, which Ctrl+C does
    /// not reach and which ends with it.
    bool keepsTerminal = false;
};

struct ProcessResult {
    enum class Ending { Exited, TimedOut, Cancelled, Stopped };

    Ending ending = Ending::Exited;
    /// As a shell gives it: 128 and the signal's number for a program that a signal ended.
    int exitStatus = 0;
    std::string output = {};
    std::string errors = {};

    bool succeeded() const { return ending == Ending::Exited && exitStatus == 0; }
};

/// For a caller that talks to the program itself; false if it cannot be started.
bool startProcess(QProcess& process, const ProcessRequest& request);

/// Runs a program to its end. Fails only if it cannot be started.
Result<ProcessResult> runProcess(const ProcessRequest& request);

} // namespace jobgate
