#include "report/ci_reports.h"

#include "base/text.h"

#include <QCryptographicHash>

namespace jobgate {

std::vector<std::string> identitiesOf(const FindingList& findings)
{
    StringMap<int> seen;
    std::vector<std::string> identities;
    identities.reserve(findings.size());
    for (const Finding* finding : findings) {
        const std::string cause = concat(finding->rule->name, "\n", finding->place.path(), "\n", finding->value);
        const std::string numbered = concat(cause, "\n", seen[cause]++);
        identities.push_back(QCryptographicHash::hash(QByteArrayView(numbered), QCryptographicHash::Sha256)
                                 .left(16)
                                 .toHex()
                                 .toStdString());
    }
    return identities;
}

std::string messageWithHelp(const Finding& finding)
{
    return concat(finding.message, finding.message.ends_with('?') ? " " : ". ", finding.help());
}

} // namespace jobgate
