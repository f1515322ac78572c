#pragma once

#include "console/policy/entry_rows.h"

// The maps that EntrySheet.qml shows. Each holds its `edit`, for `PolicyDraft::submit`.
namespace jobgate::console {

/// For an edit that adds or sets a value, with whatever it holds already filled in.
QVariantMap describeEditForm(const LayerView& view, PolicyEdit edit);

/// For an entry's details, which only its own layer can change.
QVariantMap describeEntryForm(const LayerView& view, const EntryInForce& item);

/// The same addition as a remedy's, for the other cards or teams that its cause blocks; none if they are very many.
QVariantList editsLike(const PolicyEdit& proposal, const Snapshot& snapshot);

} // namespace jobgate::console
