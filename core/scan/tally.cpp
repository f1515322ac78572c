#include "scan/tally.h"

#include "base/text.h"
#include "scan/fingerprints.h"

namespace jobgate {

Detection detectionOf(const Hit& hit)
{
    return *Tally().add(hit);
}

Detection* Tally::add(const Hit& hit)
{
    const std::uint64_t digest = hit.value.empty() ? hit.digest : shortDigestOf(hit.value);
    // Each secret needs rotating, and so a detection; a table or a log is dealt with as a whole.
    const bool isSecret = hit.rule == RuleId("secret-in-file");
    if (!isSecret || m_detections.size() >= detectionLimit) {
        const std::string_view label = isSecret ? "" : hit.label;
        auto group = std::ranges::find(m_groups, label, &Group::label);
        if (group == m_groups.end())
            group = m_groups.insert(group, {label, m_detections.size()});
        group->digest += digest;
        if (++group->count > 1)
            return nullptr;
    }
    m_detections.push_back({hit.rule, std::string(hit.label), hit.span, {}, fingerprintOf(hit.rule, digest)});
    return &m_detections.back();
}

std::vector<Detection> Tally::finish()
{
    for (const Group& group : m_groups) {
        Detection& detection = m_detections[group.index];
        detection.fingerprint = fingerprintOf(detection.rule, group.digest);
        if (group.count > 1 && detection.rule != RuleId("customer-records"))
            detection.label += concat(", and ", group.count - 1, " more");
    }
    return std::move(m_detections);
}

} // namespace jobgate
