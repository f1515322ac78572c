#pragma once

#include "console/policy/policy_state.h"
#include "console/workspace.h"

// What LayerPane.qml lists, and the head of LayerEditor.qml.
namespace jobgate::console {

/// The title that a key is listed under.
std::string_view groupOf(KeyId key);

QVariantMap describeLayerRow(const LayerView& view, const PolicyFolder& folder);
QVariantMap describeKeyRow(const LayerView& view, KeyId key);

/// `{title, path, isBuiltIn, exists, keysSet, keyCount, command, diffCommand, source, creation}`.
QVariantMap describeLayer(const LayerView& view, std::size_t keysSet, const Workspace& workspace);

} // namespace jobgate::console
