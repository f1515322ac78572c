#include "scan/tally.h"

#include "base/text.h"

#include <QCryptographicHash>
#include <QtEndian>

namespace jobgate {
namespace {

// So short that countless values share each one: a search for the value cannot tell when it has found it.
std::string fingerprintOf(RuleId rule, std::uint64_t digest)
{
    const auto bits = static_cast<std::uint32_t>(digestOf(concat("jobgate ", rule->name, " ", digest)));
    return QByteArray::number(bits, 16).rightJustified(8, '0').toStdString();
}

} // namespace

std::uint64_t digestOf(std::string_view value)
{
    thread_local QCryptographicHash hash(QCryptographicHash::Sha256);
    hash.reset();
    hash.addData(QByteArrayView(value));
    return qFromBigEndian<quint64>(hash.resultView().data());
}

Detection* Tally::add(const Hit& hit)
{
    const bool isRecords = hit.rule == RuleId("customer-records");
    const std::uint64_t digest = isRecords ? hit.digest : digestOf(hit.value);
    if (isRecords || m_detections.size() >= detectionLimit) {
        auto group = std::ranges::find(m_groups, hit.rule, &Group::rule);
        if (group == m_groups.end())
            group = m_groups.insert(group, {hit.rule, m_detections.size()});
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
        detection.fingerprint = fingerprintOf(group.rule, group.digest);
        if (group.count > 1 && group.rule != RuleId("customer-records"))
            detection.label += concat(" and ", group.count - 1, " more after it");
    }
    return std::move(m_detections);
}

} // namespace jobgate
