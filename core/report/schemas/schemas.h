#pragma once

#include <array>
#include <string>
#include <string_view>

// JSON Schemas (draft 7) for editors, from the field and key tables. They mark what would make a file invalid, and
// typos; whether a job is blocked is for the gates to say.
namespace jobgate {

/// Also takes a plan that is a job by itself, since those may lie among the cards.
std::string cardSchema();
std::string planSchema();
std::string policySchema();

struct SchemaKind {
    std::string_view name;
    std::string (*write)();
};

inline constexpr auto schemaKinds =
    std::to_array<SchemaKind>({{"card", cardSchema}, {"plan", planSchema}, {"policy", policySchema}});

} // namespace jobgate
