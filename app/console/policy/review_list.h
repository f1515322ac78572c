#pragma once

#include "console/policy/policy_draft.h"
#include "console/support/described_list.h"

#include <set>

namespace jobgate::console {

namespace ReviewKind {
Q_NAMESPACE
QML_ELEMENT
enum Kind { Widens, Narrows, Flip, Exposed, Withheld, Same, Added, Removed, More };
Q_ENUM_NS(Kind)
} // namespace ReviewKind

struct ReviewRowInfo {
    Q_GADGET
    QML_VALUE_TYPE(reviewRowInfo)
    JOBGATE_FIELD(jobgate::console::ReviewKind::Kind, kind);
    JOBGATE_FIELD(QString, label);
    JOBGATE_FIELD(QString, remark);
    /// A job's path, or a section's id.
    JOBGATE_FIELD(QString, target);
    JOBGATE_FIELD(QString, before);
    JOBGATE_FIELD(QString, after);
    JOBGATE_FIELD(QString, heading);
    JOBGATE_FIELD(QString, aside);
    JOBGATE_FIELD(bool, last);
};

struct ReviewTotals {
    Q_GADGET
    QML_VALUE_TYPE(reviewTotals)
    JOBGATE_FIELD(int, readyBefore);
    JOBGATE_FIELD(int, readyAfter);
    JOBGATE_FIELD(int, leavingBefore);
    JOBGATE_FIELD(int, leavingAfter);
    JOBGATE_FIELD(QString, trouble);
};

/// Change review as one list: changes, flips, files and text diffs. A long section shows its start until it is opened.
class ReviewList : public jobgate::console::DescribedList {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(jobgate::console::PolicyDraft* draft READ draft WRITE setDraft NOTIFY rowsReplaced)
    Q_PROPERTY(jobgate::console::ReviewTotals totals READ totals NOTIFY rowsReplaced)

public:
    explicit ReviewList(QObject* parent = nullptr);

    PolicyDraft* draft() const { return m_draft; }
    void setDraft(PolicyDraft* draft);
    ReviewTotals totals() const;

    /// Opens or closes the current row's section, or asks for its job.
    Q_INVOKABLE void activate();

signals:
    void jobWanted(const QString& path);

private:
    void refill();

    QPointer<PolicyDraft> m_draft;
    std::set<std::string> m_openSections;
};

} // namespace jobgate::console
