#include "system/process.h"

#include "base/text.h"

#include <QDeadlineTimer>
#include <QProcess>

#include <csignal>

#include <unistd.h>

namespace jobgate {
namespace {

constexpr int pollMilliseconds = 30;
constexpr int graceMilliseconds = 1000;

QProcessEnvironment environmentFor(const ProcessRequest& request)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX"})
        environment.remove(name);
    if (!request.folder.empty())
        environment.insert("PWD", QString::fromStdString(request.folder.string()));
    for (const auto& [name, value] : request.variables)
        environment.insert(QString::fromStdString(name), QString::fromStdString(value));
    return environment;
}

bool relayOutput(QProcess& process, const ProcessRequest& request)
{
    if (!request.onOutput || process.bytesAvailable() == 0)
        return true;
    return request.onOutput(process.readAll().toStdString());
}

ProcessResult::Ending watch(QProcess& process, const ProcessRequest& request)
{
    using enum ProcessResult::Ending;
    const auto deadline = request.timeLimit ? QDeadlineTimer(*request.timeLimit) : QDeadlineTimer::Forever;
    while (process.state() != QProcess::NotRunning) {
        if (request.cancelled && *request.cancelled)
            return Cancelled;
        if (deadline.hasExpired())
            return TimedOut;
        // Waiting for the end alone would not return while output keeps coming.
        if (!process.waitForReadyRead(pollMilliseconds))
            process.waitForFinished(1);
        if (!relayOutput(process, request))
            return Stopped;
    }
    return Exited;
}

} // namespace

bool startProcess(QProcess& process, const ProcessRequest& request)
{
    QStringList words;
    for (const std::string& word : request.command)
        words << QString::fromStdString(word);
    process.setProgram(words.takeFirst());
    process.setArguments(words);
    process.setWorkingDirectory(QString::fromStdString(request.folder.string()));
    process.setProcessEnvironment(environmentFor(request));
    process.setProcessChannelMode(request.onOutput ? QProcess::MergedChannels : QProcess::SeparateChannels);
    if (!request.keepsTerminal)
        process.setChildProcessModifier([] { setsid(); });
    process.start();
    return process.waitForStarted(-1);
}

Result<ProcessResult> runProcess(const ProcessRequest& request)
{
    // Qt would pass on other bytes in their place.
    if (!std::ranges::all_of(request.command, isUtf8) || !isUtf8(request.folder.native()))
        return Error{concat("cannot run ", quote(request.command.front()), " with a path or a word that is not UTF-8")};
    QProcess process;
    if (!startProcess(process, request))
        return Error{concat("cannot run ", quote(request.command.front()), ": it is not installed, or not a program")};
    const auto target = static_cast<pid_t>(request.keepsTerminal ? process.processId() : -process.processId());
    process.write(request.input.data(), static_cast<qint64>(request.input.size()));
    process.closeWriteChannel();

    ProcessResult result{watch(process, request)};
    if (process.state() != QProcess::NotRunning) {
        kill(target, SIGTERM);
        process.closeReadChannel(QProcess::StandardOutput);
        process.waitForFinished(graceMilliseconds);
    }
    if (!request.keepsTerminal || process.state() != QProcess::NotRunning)
        kill(target, SIGKILL);
    process.waitForFinished(-1);

    result.exitStatus = process.exitCode() + (process.exitStatus() == QProcess::CrashExit ? 128 : 0);
    if (!request.onOutput) {
        result.output = process.readAllStandardOutput().toStdString();
        result.errors = process.readAllStandardError().toStdString();
    }
    return result;
}

} // namespace jobgate
