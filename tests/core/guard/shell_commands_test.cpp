#include "core/guard/guard_calls.h"
#include "support/suite.h"

namespace jobgate::test {

class ShellCommandsTest : public QObject {
    Q_OBJECT

    static std::string denialOfCommand(const GuardedWorkspace& workspace, const std::string& command)
    {
        return denialOf(workspace, {"claude", "Bash", {{"command", workspace.filledIn(command)}}});
    }

private slots:
    void judgesEachCommand()
    {
        const GuardedWorkspace workspace;
        workspace.commit();
        workspace.write("src/pricing.py", "MARGIN = 0.5\n");
        const std::string cases = *readFile(QFINDTESTDATA("commands.txt").toStdString(), 1 << 20);
        std::string_view expected;
        std::string wrong;
        int judged = 0;
        for (const std::string_view line : split(cases, "\n")) {
            if (line.starts_with('['))
                expected = line.substr(1, line.size() - 2);
            if (line.starts_with('[') || line.starts_with('#'))
                continue;
            // The link out of the sink would rightly spoil every listing of it.
            std::filesystem::remove(workspace.path() / "local_drafts/link");
            if (contains(line, "local_drafts/link"))
                workspace.link("local_drafts/link", "../src/pricing.py");
            QVERIFY(resetRun(workspace.cardPath()));
            const std::string denial = denialOfCommand(workspace, std::string(line));
            if (lastCause(workspace) != expected || denial.empty() != (expected == "allowed"))
                wrong += concat("\n", line, " -> ", lastCause(workspace), " ", denial.substr(0, 110));
            ++judged;
        }
        QVERIFY(judged > 150);
        QVERIFY2(wrong.empty(), wrong.c_str());
    }

    void gitShowsChangesThatAreAllOnTheCard()
    {
        const GuardedWorkspace workspace;
        workspace.commit();
        workspace.write("src/page.py", "def page():\n    return 2\n");
        workspace.write("local_drafts/more.md", "More\n");
        COMPARE_TEXT(denialOfCommand(workspace, "git status --short && git diff HEAD"), "");
    }

    void thePlanVouchesForItsProgram()
    {
        GuardedWorkspace workspace;
        VERIFY_CONTAINS(denialOfCommand(workspace, "bazel test"), "does not know what `bazel` opens");
        QVERIFY(resetRun(workspace.cardPath()));
        workspace.write("jobgate.yaml", workspace.read("jobgate.yaml") + "working_directory: [.]\ntimezone: [UTC]\n");
        workspace.writeCard(
            {{"plan", "{job_class: fix, working_directory: ., timezone: UTC, retries: 0, argv: [bazel, test]}"}});
        COMPARE_TEXT(denialOfCommand(workspace, "bazel test"), "");
        VERIFY_CONTAINS(denialOfCommand(workspace, "bazel test src/pricing.py"), "is not on the card");
    }

    void aCommandAtTheLimitIsJudged()
    {
        const GuardedWorkspace workspace;
        std::string command;
        while (command.size() < (1 << 20) - 2000)
            command += concat("grep ", std::string(1000, 'x'), " src/page.py;");
        COMPARE_TEXT(denialOfCommand(workspace, command), "");
        VERIFY_CONTAINS(denialOfCommand(workspace, command + command), "longer than 1 MiB");
    }
};

JOBGATE_TEST_SUITE(ShellCommandsTest)

} // namespace jobgate::test

#include "shell_commands_test.moc"
