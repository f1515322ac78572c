#pragma once

#include "console/workspace_list.h"

#include <set>

namespace jobgate::console {

struct JobRowInfo {
    Q_GADGET
    QML_VALUE_TYPE(jobRowInfo)
    JOBGATE_FIELD(QString, status);
    JOBGATE_FIELD(QString, name);
    JOBGATE_FIELD(QString, team);
    JOBGATE_FIELD(QString, dataClass);
    JOBGATE_FIELD(QString, venue);
    JOBGATE_FIELD(QString, venueLabel);
    JOBGATE_FIELD(int, filesOut);
    JOBGATE_FIELD(QString, why);
    JOBGATE_FIELD(int, findingCount);

    bool operator==(const JobRowInfo&) const = default;
};

/// The venues that have jobs, of one kind of runner.
struct VenueGroup {
    Q_GADGET
    QML_VALUE_TYPE(venueGroup)
    JOBGATE_FIELD(QString, label);
    JOBGATE_FIELD(QString, shortLabel);
    JOBGATE_FIELD(int, count);
    JOBGATE_FIELD(QList<jobgate::console::Choice>, venues);

    bool operator==(const VenueGroup&) const = default;
};

struct SkippedInfo {
    Q_GADGET
    QML_VALUE_TYPE(skippedInfo)
    JOBGATE_FIELD(QString, path);
    JOBGATE_FIELD(QString, reason);
};

/// The Board: the jobs that pass its filters, in its order, and the summary of all of them.
class BoardList : public jobgate::console::WorkspaceList {
    Q_OBJECT
    QML_ELEMENT
    /// The filters take names as in JSON; an empty one lets all through.
    Q_PROPERTY(QString status MEMBER m_status NOTIFY jobFilterChanged)
    Q_PROPERTY(QString venue MEMBER m_venue NOTIFY jobFilterChanged)
    Q_PROPERTY(QString rule MEMBER m_rule NOTIFY jobFilterChanged)
    /// What `showJobs` was told that its jobs have in common; empty while no such set narrows the list.
    Q_PROPERTY(QString setLabel MEMBER m_setLabel NOTIFY jobFilterChanged)
    Q_PROPERTY(int sortColumn READ sortColumn NOTIFY jobFilterChanged)
    Q_PROPERTY(bool reversed READ isReversed NOTIFY jobFilterChanged)
    Q_PROPERTY(int total READ total NOTIFY summaryChanged)
    Q_PROPERTY(QString headline READ headline NOTIFY summaryChanged)
    Q_PROPERTY(QList<jobgate::console::Choice> statusChoices READ statusChoices NOTIFY summaryChanged)
    Q_PROPERTY(QList<jobgate::console::Choice> venueChoices READ venueChoices NOTIFY summaryChanged)
    Q_PROPERTY(QList<jobgate::console::Choice> ruleChoices READ ruleChoices NOTIFY summaryChanged)
    Q_PROPERTY(QList<jobgate::console::VenueGroup> venueGroups READ venueGroups NOTIFY summaryChanged)
    Q_PROPERTY(int skippedCount READ skippedCount NOTIFY summaryChanged)
    Q_PROPERTY(jobgate::console::JobInfo job READ job NOTIFY jobChanged)

public:
    explicit BoardList(QObject* parent = nullptr);

    int sortColumn() const { return static_cast<int>(m_sortColumn); }
    bool isReversed() const { return m_isReversed; }
    int total() const { return static_cast<int>(m_snapshot->report.jobs.size()); }
    QString headline() const;
    QList<Choice> statusChoices() const;
    QList<Choice> venueChoices() const;
    QList<Choice> ruleChoices() const;
    QList<VenueGroup> venueGroups() const;
    int skippedCount() const { return static_cast<int>(m_snapshot->report.skipped.size()); }
    JobInfo job() const;
    /// Relative to the root and not for display; empty without a current job.
    Q_INVOKABLE QString currentPath() const;

    /// Sorts by a column, or the other way round if it is sorted by that one.
    Q_INVOKABLE void sortBy(int column);
    /// Selects the job at a path, now or once a check finds it, and clears filters that hide it.
    Q_INVOKABLE void showJob(const QString& path);
    /// Narrows the list to the jobs at these paths, until the filters are cleared.
    Q_INVOKABLE void showJobs(const QStringList& paths, const QString& label);
    Q_INVOKABLE jobgate::console::SkippedInfo skippedFile(int index) const;
    void clearFilters() override;

signals:
    void jobFilterChanged();
    void summaryChanged();
    void jobChanged();

protected:
    QVariant describe(int row) const override;
    void refill(const SnapshotPtr& snapshot) override;

private:
    const Verdict* currentJob() const;
    std::vector<std::size_t> rowsOf(const Snapshot& snapshot) const;

    QString m_status;
    QString m_venue;
    QString m_rule;
    QString m_setLabel;
    std::set<std::string> m_set;
    Column m_sortColumn = Column::Status;
    bool m_isReversed = false;
    SnapshotPtr m_snapshot = latest();
    std::vector<std::size_t> m_rows;
    std::string m_awaitedPath;
    /// The job that `jobChanged` last told of; it keeps its snapshot alive, so that no other can take its address.
    std::shared_ptr<const Verdict> m_announced;
};

} // namespace jobgate::console
