#include "console/workspace.h"

#include "base/paths.h"
#include "console/details.h"
#include "console/qt_text.h"
#include "console/shell_words.h"
#include "evidence/example.h"
#include "workspace/root.h"

#include <QDir>
#include <QStandardPaths>

namespace jobgate::console {
namespace {

Result<Done> nothingToPrepare()
{
    return Done{};
}

Result<SnapshotPtr, Failure> checkFolder(const std::filesystem::path& folder, Date asOf, Progress& progress)
{
    CheckRequest request = requestForFolder(folder);
    request.asOf = asOf;
    request.keepCards = true;
    auto report = check(request, progress);
    if (!report)
        return std::move(report.error());
    return makeSnapshot(std::move(*report), asOf);
}

} // namespace

Workspace::Workspace(QObject* parent) : QObject(parent)
{
    m_worker.setMaxThreadCount(1);
    m_progressTimer.setInterval(50);
    connect(&m_progressTimer, &QTimer::timeout, this, &Workspace::progressed);
    connect(&m_watcher, &FolderWatcher::changed, this, &Workspace::checkAgain);
}

Workspace::~Workspace()
{
    abandonCheck();
}

QString Workspace::day() const
{
    return toQt(isoDate(m_asOf.value_or(today())));
}

QString Workspace::checkedText() const
{
    return toQt(counted(m_snapshot->report.jobs.size(), "job")) + " checked at " +
           m_snapshot->checkedAt.toString("HH:mm");
}

QString Workspace::branch() const
{
    return shown(m_snapshot->branch);
}

QString Workspace::command() const
{
    if (m_phase == Checked)
        return commandFor("check", m_snapshot->report.paths);
    return m_phase == Closed ? QString() : "jobgate check " + shellPath(m_folder);
}

QString Workspace::commandFor(const QString& subcommand, const std::vector<std::string>& paths) const
{
    QStringList words{"cd", shellPath(root()), "&&", "jobgate", subcommand};
    for (const std::string& path : paths)
        words << shellPath(toQt(path));
    if (m_asOf)
        words << "--as-of" << toQt(isoDate(m_snapshot->asOf));
    return words.join(' ');
}

void Workspace::open(const QString& folder)
{
    openAfter(QDir::cleanPath(QDir(folder).absolutePath()), nothingToPrepare);
}

void Workspace::openExample()
{
    const QString folder = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/jobgate/example";
    openAfter(folder, [folder] { return QDir(folder).isEmpty() ? writeExampleWithPackets(toPath(folder)) : Done{}; });
}

void Workspace::openAfter(const QString& folder, const std::function<Result<Done>()>& prepare)
{
    closeThen([this, folder, prepare] {
        m_folder = folder;
        m_phase = Opening;
        startCheck(prepare);
    });
}

void Workspace::close()
{
    closeThen([] {});
}

void Workspace::closeThen(std::function<void()> next)
{
    m_afterClosing = std::move(next);
    if (m_isUnsaved)
        emit leaving();
    else
        leave();
}

void Workspace::leave()
{
    abandonCheck();
    m_phase = Closed;
    m_folder.clear();
    m_root.clear();
    m_isOutdated = false;
    m_snapshot = std::make_shared<Snapshot>();
    emit stateChanged();
    emit snapshotChanged();
    emit closed();
    std::exchange(m_afterClosing, [] {})();
}

void Workspace::checkAgain()
{
    if (m_phase == Closed)
        return;
    if (m_phase == Cancelled)
        m_phase = Opening;
    startCheck(nothingToPrepare);
}

void Workspace::cancel()
{
    if (!isChecking())
        return;
    abandonCheck();
    if (m_phase == Opening)
        m_phase = Cancelled;
    else
        m_isOutdated = true;
    emit stateChanged();
}

bool Workspace::judgeAsOf(const QString& date)
{
    const std::optional<Date> day = parseDate(date.trimmed().toStdString());
    if (!day && !date.trimmed().isEmpty())
        return false;
    m_asOf = day;
    checkAgain();
    return true;
}

void Workspace::startCheck(const std::function<Result<Done>()>& prepare)
{
    abandonCheck();
    m_progress = std::make_shared<Progress>();
    m_progressTimer.start();
    m_worker.start([this, prepare, progress = m_progress, folder = toPath(m_folder), asOf = m_asOf.value_or(today())] {
        const Result<Done> prepared = prepare();
        const auto startedAt = std::chrono::system_clock::now();
        const Outcome outcome = prepared ? checkFolder(folder, asOf, *progress) : Failure{prepared.error().message};
        QMetaObject::invokeMethod(this, [this, progress, outcome, startedAt] {
            if (progress == m_progress)
                finishCheck(outcome, startedAt);
        });
    });
    emit started();
    emit progressed();
    emit stateChanged();
}

void Workspace::finishCheck(const Outcome& outcome, FolderWatcher::Time startedAt)
{
    abandonCheck();
    const bool isFirst = m_phase == Opening;
    m_isOutdated = false;
    if (outcome) {
        m_snapshot = *outcome;
        m_root = m_snapshot->report.root;
        m_phase = m_snapshot->report.jobs.empty() ? Empty : Checked;
        emit snapshotChanged();
    } else {
        const auto path = existingPath(toPath(m_folder), ".");
        m_root = path ? findRoot(*path, *path) : toPath(m_folder);
        m_failure = describeFailure(outcome.error());
        m_phase = Failed;
    }
    m_watcher.watch(pathsToWatch(outcome ? Findings() : outcome.error().findings), startedAt);
    emit stateChanged();
    if (isFirst && (outcome || !outcome.error().findings.empty()))
        emit opened();
}

void Workspace::abandonCheck()
{
    if (m_progress)
        m_progress->cancelled = true;
    m_progress.reset();
    m_progressTimer.stop();
    m_watcher.stop();
}

std::vector<std::filesystem::path> Workspace::pathsToWatch(const Findings& faults) const
{
    std::vector<std::filesystem::path> paths{toPath(m_folder), m_root};
    const auto add = [&](std::string_view path) { paths.push_back(path == "." ? m_root : m_root / path); };
    std::ranges::for_each(m_snapshot->report.folders, add);
    for (const Finding& fault : faults) {
        if (fault.place)
            add(parentPath(fault.place.path()));
    }
    // The branch is on the screen, and citations depend on what is tracked.
    for (const char* name : {".git/HEAD", ".git/index"}) {
        if (std::error_code error; std::filesystem::exists(m_root / name, error))
            add(name);
    }
    std::ranges::sort(paths);
    paths.erase(std::ranges::unique(paths).begin(), paths.end());
    return paths;
}

} // namespace jobgate::console
