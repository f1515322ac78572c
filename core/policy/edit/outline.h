#pragma once

#include "policy/policy.h"

// A policy as someone who reads or edits one of its layers sees it.
namespace jobgate {

struct EntryInForce {
    const PolicyEntry* entry;
    const Layer* layer;
};

/// From the built-in layer down. Of a budget, only the value that holds.
std::vector<EntryInForce> entriesInForce(const Policy& policy, KeyId key);

/// Whether a folder of cards belongs to one team, and not to all of them.
bool isTeamFolder(std::string_view folder);

/// Whether an edit of the policy in `folder` can change or remove the entry.
bool mayChange(const EntryInForce& item, std::string_view folder);

/// What the policy in one folder may do under a key.
struct EditPermission {
    bool mayAdd;
    /// Says why not or else how the layers combine, without a full stop.
    std::string_view note;
};

EditPermission permissionFor(const Policy& policy, std::string_view folder, KeyId key);

/// Every value that a key can hold; empty if they are not a closed set.
std::vector<std::string_view> closedValuesOf(KeyId key);

/// Drops the values that a list has already, in any spelling, and counts them.
std::size_t dropKnownValues(std::vector<std::string>& values, const Policy& policy, KeyId key);

/// The entries under a key that one version of a layer has, details and all, and another has not. Either may be null.
std::vector<const PolicyEntry*> entriesOnlyIn(const Layer* layer, const Layer* other, KeyId key);

} // namespace jobgate
