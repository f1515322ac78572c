#include "runs/call_log.h"

#include "base/json_writer.h"
#include "base/text.h"

#include <nlohmann/json.hpp>

#include <array>

namespace jobgate {
namespace {

constexpr auto outcomeNames = std::to_array<std::string_view>({"allowed", "denied", "withheld", "ended"});
constexpr auto causeNames = std::to_array<std::string_view>(
    {"", "not-understood", "file-not-on-card", "write-not-allowed", "sensitive-file", "barred-content", "schema-miss",
     "forbidden-command", "outside-path", "unlisted-host", "wall-clock", "call-budget", "card-changed",
     "tool-not-on-card", "gate-disabled"});
static_assert(causeNames.size() == static_cast<std::size_t>(CallCause::GateDisabled) + 1);

constexpr std::size_t longestRecord = std::size_t{1} << 14;

template <typename Enum, typename Names>
bool readNamed(const nlohmann::json& name, const Names& names, Enum& value)
{
    const auto found = std::ranges::find(names, name.get_ref<const std::string&>());
    value = static_cast<Enum>(found == names.end() ? 0 : found - names.begin());
    return found != names.end();
}

Result<CallRecord> readRecord(std::string_view line)
try {
    const auto json = nlohmann::json::parse(line.substr(0, longestRecord));
    if (json.at("version") != callLogVersion)
        return Error{"was written by another version of Jobgate"};
    const nlohmann::json& run = json.at("run");
    CallRecord record{.time = json.at("time_ms"),
                      .via = json.at("via"),
                      .tool = json.at("tool"),
                      .target = json.at("target"),
                      .reason = json.at("reason"),
                      .id = json.at("id"),
                      .key = json.at("key"),
                      .repeat = json.at("repeat"),
                      .run = {run.at("started_ms"), run.at("calls"), run.at("denials"), run.at("schema_misses"),
                              run.at("max_tool_calls"), run.at("max_wall_clock_s"), run.at("card"), run.at("policy")}};
    if (line.size() > longestRecord || !readNamed(json.at("outcome"), outcomeNames, record.outcome) ||
        !readNamed(json.at("cause"), causeNames, record.cause))
        return Error{"is damaged"};
    return record;
} catch (const nlohmann::json::exception&) {
    return Error{"is damaged"};
}

} // namespace

std::string_view nameOf(CallOutcome outcome)
{
    return outcomeNames.at(static_cast<std::size_t>(outcome));
}

std::string_view nameOf(CallCause cause)
{
    return causeNames.at(static_cast<std::size_t>(cause));
}

bool CallRecord::isViolation() const
{
    return outcome == CallOutcome::Ended && cause != CallCause::WallClock && cause != CallCause::CallBudget;
}

std::string lineOf(const CallRecord& record)
{
    std::string line;
    JsonWriter json(line);
    json.object([&] {
        json.member("version", callLogVersion);
        json.member("time_ms", record.time);
        json.member("via", record.via);
        json.member("tool", record.tool);
        json.member("target", record.target);
        json.member("outcome", nameOf(record.outcome));
        json.member("cause", nameOf(record.cause));
        json.member("reason", record.reason);
        json.member("id", record.id);
        json.member("key", record.key);
        json.member("repeat", record.repeat);
        json.key("run").object([&] {
            json.member("started_ms", record.run.startedAt);
            json.member("calls", record.run.calls);
            json.member("denials", record.run.denials);
            json.member("schema_misses", record.run.schemaMisses);
            json.member("max_tool_calls", record.run.maxCalls);
            json.member("max_wall_clock_s", record.run.maxSeconds);
            json.member("card", record.run.card);
            json.member("policy", record.run.policy);
        });
    });
    return line + '\n';
}

Result<std::vector<CallRecord>> readCallLog(std::string_view text)
{
    std::vector<CallRecord> log;
    // Line by line, so that a large file of something else is refused at its start.
    for (std::size_t at = 0; (at = text.find_first_not_of("\r\n", at)) != std::string_view::npos;) {
        const std::string_view line = text.substr(at, text.find('\n', at) - at);
        at += line.size();
        auto record = readRecord(line);
        if (!record)
            return Error{"a line of the call log " + record.error().message};
        log.push_back(std::move(*record));
    }
    return log;
}

const CallRecord* firstBreach(const std::vector<CallRecord>& log)
{
    const auto found = std::ranges::find_if(log, &CallRecord::isBreach);
    return found == log.end() ? nullptr : &*found;
}

} // namespace jobgate
