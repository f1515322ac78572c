#include "console/policy/copy_updater.h"

#include "console/support/qt_text.h"

#include <QDir>

namespace jobgate::console {
namespace {

QStringList linesOfPlan(const PullPlan& plan)
{
    constexpr qsizetype mostOfAKind = 8;
    QStringList lines;
    const auto add = [&](const auto& items, const auto& describe) {
        for (const auto& item : std::span(items).first(std::min<std::size_t>(items.size(), mostOfAKind)))
            lines << toQt(describe(item));
        if (std::ssize(items) > mostOfAKind)
            lines << QString("And %1 more").arg(std::ssize(items) - mostOfAKind);
    };
    add(plan.notes, std::identity());
    if (!plan.impact)
        return lines;
    add(plan.impact->changes, [](const PolicyChange& change) {
        return concat(capitalised(nameOf(change.direction)), ": ", change.keyLabel(), ", ", quote(change.value), " (",
                      change.detail, ")");
    });
    add(plan.impact->flips, [](const JobFlip& flip) {
        return concat(quote(flip.id), ": ", nameOf(flip.before), " → ", nameOf(flip.after));
    });
    if (!plan.impact->exposedFiles.empty())
        lines << toQt("Newly visible to a remote runner: " + someOf(plan.impact->exposedFiles));
    return lines;
}

QStringList linesOfFailure(const Failure& failure)
{
    QStringList lines;
    for (const Finding& finding : failure.findings)
        lines << toQt(concat(finding.message, " (`", finding.place.pathAndLine(), "`)"));
    return lines.isEmpty() ? QStringList{asSentence(failure.message)} : lines;
}

} // namespace

int CopyUpdater::due() const
{
    return static_cast<int>(std::ranges::count_if(m_pulls, &Pull::isDue));
}

void CopyUpdater::look(const QString& source, bool dropsUnopened)
{
    const QString typed = source.trimmed();
    const std::filesystem::path folder = toPath(m_workspace->root());
    // From the folder above the repositories, as a path that every clone can follow.
    PullRequest request{.origin = {(typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed).toStdString()},
                        .dropsUnopened = dropsUnopened,
                        .currentFolder = folder};
    RepositorySet set = m_workspace->snapshot()->set;
    if (!set.isSeveral())
        set.members = {requestForFolder(folder)};
    m_looking.start(
        [request, set](Progress& progress) {
            PolicySources sources;
            const std::vector<bool> isDue = dueForPull(set, originFrom(request.currentFolder, request.origin));
            std::vector<std::optional<Pull>> pulls(set.members.size());
            forEachMember(set, progress, [&](std::size_t i, Progress& /*own*/) {
                PullRequest own = request;
                own.workspace = set.members[i];
                if (isDue[i])
                    pulls[i] = {own.workspace.repository, planPull(own, sources, progress)};
            });
            return pulls;
        },
        [this](const std::vector<std::optional<Pull>>& pulls) {
            std::vector<Pull> due;
            for (const std::optional<Pull>& pull : pulls) {
                if (pull)
                    due.push_back(*pull);
            }
            show(std::move(due));
        });
    m_isBusy = true;
    emit changed();
}

void CopyUpdater::update()
{
    m_isBusy = true;
    emit changed();
    m_writer.start(
        [planned = m_pulls] {
            std::vector<Pull> pulls = planned;
            for (Pull& pull : pulls) {
                if (!pull.isDue())
                    continue;
                const auto written = carryOutPull(*pull.plan);
                pull.isWritten = static_cast<bool>(written);
                if (!written)
                    pull.plan = written.error();
            }
            return pulls;
        },
        [this](const std::vector<Pull>& pulls) {
            show(pulls);
            m_workspace->followChanges();
            std::vector<std::string> left;
            for (const Pull& pull : pulls) {
                if (!pull.plan)
                    left.push_back(pull.repository.empty() ? "this repository" : pull.repository);
            }
            const auto written = static_cast<std::size_t>(std::ranges::count(pulls, true, &Pull::isWritten));
            emit updated(toQt(concat("Updated ", counted(written, "copy", "copies"), " of the company's policy.",
                                     left.empty() ? "" : concat(" Left as before: ", someOf(left), "."))),
                         left.empty());
        });
}

void CopyUpdater::show(std::vector<Pull> pulls)
{
    m_pulls = std::move(pulls);
    std::ranges::stable_sort(m_pulls, {},
                             [](const Pull& pull) { return std::pair(static_cast<bool>(pull.plan), !pull.isDue()); });
    m_rows.clear();
    m_canDrop = false;
    for (const Pull& pull : m_pulls) {
        CopyUpdateInfo row{shown(pull.repository), "ready", pull.isWritten ? "Updated" : "Up to date", {}};
        if (!pull.plan) {
            row = {row.repository, "blocked", "Left as it is", linesOfFailure(pull.plan.error())};
            m_canDrop |= std::ranges::count(pull.plan.error().findings, RuleId("not-delegated"), &Finding::rule) > 0;
        } else if (pull.isDue()) {
            const bool widens = pull.plan->impact && pull.plan->impact->widens();
            row = {row.repository, widens ? "warning" : "running", widens ? "Would widen" : "Would be updated",
                   linesOfPlan(*pull.plan)};
        }
        m_rows << row;
    }
    m_isBusy = false;
    emit changed();
}

} // namespace jobgate::console
