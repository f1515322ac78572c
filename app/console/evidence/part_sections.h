#pragma once

#include "console/evidence/packet_entry.h"

#include <QVariant>

// What a tab of the Evidence screen holds. See PartRow.qml for the values of a row.
namespace jobgate::console {

/// The tab of a packet's reviews, named like their claim. Every other tab has the name of a `Part`.
inline constexpr std::string_view reviewsTab = "review";

/// Qt Quick places items in single precision, which stops being exact 16 million pixels down a list.
inline constexpr std::size_t mostRowsUnfolded = 500'000;

/// A heading and its rows, which are described only when they come into view.
struct PartSection {
    QVariantMap head;
    /// At most `mostRowsUnfolded`.
    std::size_t count = 0;
    std::function<QVariantMap(std::size_t)> row = {};
};

/// `[{value, label, count}]`, what a reviewer most wants first.
QVariantList tabsOf(const Verification& packet);

/// The tab that a claim is about; not every claim has one.
std::string_view tabBehind(ClaimId id);

/// Reads and masks the files of a tab: call it off the UI thread.
std::vector<PartSection> sectionsOf(const VerificationPtr& packet, const std::string& tab);

} // namespace jobgate::console
