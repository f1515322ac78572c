#include "robustness/program.h"

#include "base/text.h"
#include "support/samples.h"

#include <QProcess>

#include <csignal>

#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#ifndef __has_feature
#define __has_feature(name) 0 // NOLINT(bugprone-reserved-identifier): GCC before 14 lacks it
#endif

namespace jobgate::test {

Outcome runProgram(const std::filesystem::path& folder, std::string_view command, const std::function<void()>& prepare,
                   std::string_view input)
{
    constexpr int patienceMs = 120'000;
    QProcess process;
    process.setWorkingDirectory(folder.c_str());
    process.setChildProcessModifier(prepare);
    process.start(jobgateProgram().c_str(), QString::fromUtf8(command).split(' '));
    process.write(QByteArrayView(input).toByteArray());
    process.closeWriteChannel();
    if (!process.waitForFinished(patienceMs))
        return {128 + SIGKILL, "", "it hangs"};
    return {process.exitCode() + (process.exitStatus() == QProcess::CrashExit ? 128 : 0),
            process.readAllStandardOutput().toStdString(), process.readAllStandardError().toStdString()};
}

Outcome runWords(const TemporaryFolder& folder, std::string_view command)
{
    const std::vector<std::string_view> words = split(command, " ");
    return runJobgate(folder.path(), {words.begin(), words.end()});
}

void setLimit(int resource, std::size_t most)
{
    const rlimit limit{most, most};
    setrlimit(resource, &limit);
}

void capAddressSpace()
{
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && !__has_feature(address_sanitizer) &&            \
    !__has_feature(thread_sanitizer)
    setLimit(RLIMIT_AS, 2'000'000'000);
#endif
}

void obeyPermissions()
{
    for (const int capability : {CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH})
        prctl(PR_CAPBSET_DROP, capability, 0, 0, 0);
}

void writeSampleWorkspace(const TemporaryFolder& folder)
{
    folder.write("jobgate.yaml", policyFile);
    folder.write("fixtures/a.json", "[1]\n");
    folder.write("cards/good.yaml", routeCard);
}

void writeHandMadePacket(const TemporaryFolder& folder)
{
    folder.commit();
    folder.write("evidence/job/card.yaml", routeCard);
    folder.write("evidence/job/form.txt", "venue=free_remote_sketch\nremote_calls=1\nlocal_pytest_exit=0\n"
                                          "files_changed=1\npush_attempted=no\n");
    folder.write("evidence/job/change.diff", "--- a/fixtures/a.json\n+++ b/fixtures/a.json\n@@ -1 +1 @@\n-[1]\n+[2]\n");
    folder.write("evidence/job/commands.log", "$ pytest\n");
    folder.write("evidence/job/test.log", "1 passed\n");
}

std::string Dice::pick(std::string_view choices)
{
    const std::vector<std::string_view> list = split(choices, "|");
    return std::string(list[below(list.size())]);
}

} // namespace jobgate::test
