#pragma once

#include "diagnostics/source.h"
#include "policy/values/entry_keys.h"
#include "policy/values/model_api.h"

#include <optional>

namespace jobgate {

class Policy;
struct PolicyEntry;

/// An agent, and the model that it may talk to: one entry of `runners`, with every default filled in.
struct Runner {
    std::string name;
    /// `claude`, `codex`, `gemini`, `copilot` or `sketch`; empty for a command.
    std::string agent = {};
    /// The program and its arguments, with `{goal}` still in them.
    std::vector<std::string> command = {};
    /// Set exactly if there is an endpoint.
    std::optional<ModelApi> api = {};
    /// Without a final slash; empty if the runner has no way out.
    std::string endpoint = {};
    std::string model = {};
    /// The name of the variable that holds the key; empty if none is sent.
    std::string key = {};
    std::vector<std::string> dataClasses = {};
    /// Its agent may read the project's dependencies and the policy's `toolchains`.
    bool toolchains = false;
    Place place = {};
    /// Where `data_classes` stands, or else the name.
    Place dataClassesPlace = {};

    bool maySee(std::string_view dataClass) const;
    /// Whether this lets through all that `other` does, and to the same place.
    bool covers(const Runner& other) const;
};

/// The data class that a runner needs for `toolchains`, since dependencies may hold private code.
inline constexpr std::string_view toolchainsClass = "internal_code";

/// What an entry of `runners` may say beside its name.
inline constexpr auto runnerKeys = std::to_array<EntryKey>({
    {"agent", "Agent", "claude, codex, gemini, copilot or sketch; by default the name"},
    {"command", "Command", "Any other program and its arguments; {goal} stands for the card's goal"},
    {"api", "API", "anthropic, openai-responses, openai-chat or gemini"},
    {"endpoint", "Endpoint", "Where requests go: HTTPS, or HTTP on this machine"},
    {"model", "Model", "The model to ask for"},
    {"key", "Key variable", "The name of the variable that holds the key, never the key"},
    {"data_classes", "Data classes", "What it may see; by default synthetic, public_repo and public_docs"},
    {"toolchains", "Toolchains", "Whether its agent may read dependencies, and so run tests; needs internal_code"},
});

/// What the runner has under one of the `runnerKeys`, as one line that an edit would take; empty for nothing.
std::string runnerDetail(const Runner& runner, std::string_view key);

/// What a runner of a known agent has unless it says otherwise.
struct RunnerPreset {
    std::string_view agent;
    std::string_view label;
    /// Those that it speaks, separated by spaces; the first is the default.
    std::string_view apis;
    /// Empty if the runner has to name its endpoint and its model.
    std::string_view endpoint = {};
    /// Sent to that endpoint alone.
    std::string_view key = {};
};

inline constexpr auto runnerPresets = std::to_array<RunnerPreset>({
    {"claude", "Claude Code", "anthropic", "https://api.anthropic.com", "ANTHROPIC_API_KEY"},
    {"codex", "Codex", "openai-responses", "https://api.openai.com/v1", "OPENAI_API_KEY"},
    {"gemini", "Gemini CLI", "gemini", "https://generativelanguage.googleapis.com", "GEMINI_API_KEY"},
    {"copilot", "Copilot CLI", "openai-chat openai-responses anthropic"},
    {"sketch", "Sketch", "openai-chat openai-responses anthropic gemini"},
});

inline constexpr auto usualRunnerClasses = std::to_array<std::string_view>({"synthetic", "public_repo", "public_docs"});

/// Works out `Policy::runners`.
std::vector<const PolicyEntry*> runnerEntriesIn(const Policy& policy);

/// The runners that are in force, in the policy's order: not expired, and with no ban on their endpoint.
std::vector<const Runner*> runnersIn(const Policy& policy);

/// The one of those that `name` spells, or null.
const Runner* runnerNamed(const Policy& policy, std::string_view name);

/// The entry of `forbidden_hosts` that takes a runner out of force, or null.
const PolicyEntry* banOnEndpoint(const Policy& policy, const Runner& runner);

/// The entries of `toolchains` that hold today, built-in ones first. Each `normal` is `~/…` or an absolute path.
std::vector<const PolicyEntry*> toolchainsIn(const Policy& policy);

} // namespace jobgate
