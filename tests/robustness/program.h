#pragma once

#include "support/cli/run_jobgate.h"
#include "support/temporary_folder.h"

#include <functional>
#include <random>

namespace jobgate::test {

/// Runs the built program. `prepare` runs in the new process just before it, to set limits and descriptors. A signal
/// gives a status above 128, and so does a hang.
Outcome runProgram(const std::filesystem::path& folder, std::string_view command,
                   const std::function<void()>& prepare = {}, std::string_view input = {});

/// Runs a command in-process; its words are separated by spaces.
Outcome runWords(const TemporaryFolder& folder, std::string_view command);

/// For `prepare`: as `ulimit` does.
void setLimit(int resource, std::size_t most);

/// For `prepare`: 2 GB of address space, except under a sanitizer, which reserves far more.
void capAddressSpace();

/// For `prepare`: makes a file's mode bind root too.
void obeyPermissions();

/// The sample policy, `fixtures/a.json` and a ready card, `cards/good.yaml`.
void writeSampleWorkspace(const TemporaryFolder& folder);

/// A hand-made packet in `evidence/job` with nothing wrong, for a workspace that `writeSampleWorkspace` made.
void writeHandMadePacket(const TemporaryFolder& folder);

/// A hook's payload that asks to read `src/page.py`.
inline constexpr std::string_view readingCall =
    R"({"hook_event_name": "PreToolUse", "tool_name": "Read", "tool_input": {"file_path": "src/page.py"}})";
inline constexpr std::string_view hookCommand = "guard hook --card cards/job.yaml --agent claude";

/// The same numbers on every run and with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : m_engine(seed) {}

    std::size_t below(std::size_t count) { return m_engine() % count; }
    bool oneIn(std::size_t count) { return below(count) == 0; }
    /// One of a list that is separated by bars.
    std::string pick(std::string_view choices);

private:
    std::mt19937 m_engine;
};

} // namespace jobgate::test
