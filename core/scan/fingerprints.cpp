#include "scan/fingerprints.h"

#include "base/text.h"

#include <QCryptographicHash>
#include <QtEndian>

namespace jobgate {
namespace {

// So short that countless values share each one: a search for the value cannot tell when it has found it.
constexpr int fingerprintLength = 8;

} // namespace

std::uint64_t shortDigestOf(std::string_view value)
{
    static thread_local QCryptographicHash hash(QCryptographicHash::Sha256);
    hash.reset();
    hash.addData(QByteArrayView(value));
    return qFromBigEndian<quint64>(hash.resultView().data());
}

std::string fingerprintOf(RuleId rule, std::uint64_t digest)
{
    const auto bits = static_cast<std::uint32_t>(shortDigestOf(concat("jobgate ", rule->name, " ", digest)));
    return QByteArray::number(bits, 16).rightJustified(fingerprintLength, '0').toStdString();
}

bool findsValuesInFiles(RuleId rule)
{
    return isOneOf(rule->name, {"secret-in-file", "customer-records", "log-residue"});
}

bool lacksFingerprint(RuleId rule, std::string_view value)
{
    value = trimmed(value);
    return (findsValuesInFiles(rule) || rule == RuleId("secret-in-card")) &&
           (value.size() != fingerprintLength || value.find_first_not_of("0123456789abcdef") != std::string_view::npos);
}

} // namespace jobgate
