#pragma once

#include "console/evidence/packet_entry.h"
#include "runs/call_log.h"

#include <QVariant>

// Packets and guard calls as the maps that QML displays. But for `path`, every string in them is safe to show.
namespace jobgate::console {

/// The name of its status, or `unverified`.
std::string_view statusNameOf(const PacketEntry& entry);
/// The name of its review state, or `unverified`.
std::string_view reviewNameOf(const PacketEntry& entry);

/// See PacketRow.qml.
QVariantMap describePacketRow(const PacketEntry& entry);

/// A row's values, and once the packet is verified those of PacketHeader.qml and ReviewBar.qml.
QVariantMap describePacket(const PacketEntry& entry);

/// See ClaimRow.qml.
QVariantMap describeClaim(const Claim& claim);

/// `{tone, subject, time, reason}`; see RecordLine.qml.
QVariantMap describeCall(const CallRecord& call);
QVariantMap describeReview(const PacketReview& review);

} // namespace jobgate::console
