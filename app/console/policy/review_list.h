#pragma once

#include "console/policy/policy_draft.h"
#include "console/support/described_list.h"

#include <set>

namespace jobgate::console {

/// Change review as one list: changes, flips, files and text diffs. A long section shows its start until it is opened.
class ReviewList : public jobgate::console::DescribedList {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(jobgate::console::PolicyDraft* draft READ draft WRITE setDraft NOTIFY rowsReplaced)
    /// `{readyBefore, readyAfter, leavingBefore, leavingAfter, trouble}`.
    Q_PROPERTY(QVariantMap totals READ totals NOTIFY rowsReplaced)

public:
    explicit ReviewList(QObject* parent = nullptr);

    PolicyDraft* draft() const { return m_draft; }
    void setDraft(PolicyDraft* draft);
    QVariantMap totals() const;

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
