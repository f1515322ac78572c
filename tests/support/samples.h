#pragma once

#include <string>

// One passing document of each kind, and the policy that the plan passes under.
namespace jobgate::test {

inline const std::string routeCard = "goal: tidy a parser\n"
                                     "data_class: synthetic\n"
                                     "side_effect: local_write\n"
                                     "files: [fixtures/a.json]\n"
                                     "owned_sandbox: false\n";

inline const std::string hostCard = "id: draft-notes\n"
                                    "host_class: free_inference\n"
                                    "allowed_tools: [read_file, list_dir]\n"
                                    "data_classes: [public_docs]\n"
                                    "output_sink: local_drafts/\n"
                                    "sla: none\n"
                                    "human_merge: required\n"
                                    "max_wall_clock_s: 180\n"
                                    "max_tool_calls: 12\n"
                                    "assumption_policy: refuse_if_unspecified\n";

inline const std::string planFile = "job_class: docs-lint\n"
                                    "working_directory: ./tmp/ci\n"
                                    "timezone: UTC\n"
                                    "retries: 2\n"
                                    "egress_hosts: []\n"
                                    "env: {}\n"
                                    "argv: [make, docs]\n";

inline const std::string policyFile = "working_directory: [., ./tmp/ci]\n"
                                      "timezone: [UTC]\n"
                                      "max_retries: 3\n"
                                      "allowed_hosts: [pkg.corp.example]\n"
                                      "forbidden_keys: [password, api_key, token, secret]\n"
                                      "job_classes_blocked_on_free_host: [incident, secret-adjacent, prod-replay]\n";

/// `text` with the first `from` in it changed to `to`.
inline std::string replaced(std::string text, std::string_view from, std::string_view to)
{
    return text.replace(text.find(from), from.size(), to);
}

/// A made-up password, put together here so that no file of the project holds one.
inline std::string madeUpSecret()
{
    return std::string("r8Kq") + "2vLx" + "9Tz4";
}

} // namespace jobgate::test
