#pragma once

#include "console/policy/policy_state.h"
#include "policy/edit/outline.h"

#include <QVariant>

#include <bitset>

// The rows of the Policy screen's editor; see EntryRow.qml.
namespace jobgate::console {

using KeySet = std::bitset<policyKeys.size()>;

struct EntryRow {
    enum class Kind {
        Entry,
        /// Stands for the inherited entries that no job meets, where they are many.
        Folded,
        /// Offers to add an entry, or says why none can be.
        End,
        /// All of them, side by side.
        Budgets,
    };

    Kind kind;
    KeyId key;
    EntryInForce item = {};
    bool isFirst = false;
    bool isUnsaved = false;
    /// For a folded row.
    std::vector<EntryInForce> folded = {};
    bool isUnfolded = false;
    /// Of a first row: how many rows its key has.
    std::size_t listLength = 0;

    /// The same for a row before and after an edit.
    std::string identity() const;
};

/// The rows of `keys`, in the order of the key table.
std::vector<EntryRow> entryRows(const LayerView& view, const KeySet& keys, const KeySet& unfolded);

/// Rows of every kind have the same members.
QVariantMap describeEntryRow(const LayerView& view, const EntryRow& row);

/// Whether the draft changes what the layer says under a key.
bool hasUnsavedEdits(const LayerView& view, KeyId key);
bool mayAddTo(const LayerView& view, KeyId key);
/// An edit of the view's layer that names the entry.
PolicyEdit editOf(const LayerView& view, PolicyEdit::Action action, const PolicyEntry& entry);
/// An edit of the view's layer that gives a key a new value, which is still to be typed.
PolicyEdit additionTo(const LayerView& view, KeyId key);

} // namespace jobgate::console
