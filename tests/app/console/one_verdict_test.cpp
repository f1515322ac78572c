#include "base/paths.h"
#include "console/workspace.h"
#include "support/cli/run_jobgate.h"
#include "support/cli/shell_user.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <random>

namespace jobgate::console {

namespace {

namespace fs = std::filesystem;

/// A card, and the answer that it must get. All paths are absolute.
struct PlacedCard {
    fs::path root;
    std::string name;
    bool isBlocked;
};

/// Lays out `~/work/top` with teams that are folders, submodules, clones and links, and with bans and secrets at
/// random. Each card lists a file of its own name, so that what blocks it is known.
class Layout {
public:
    Layout(const test::ShellUser& user, int seed) : m_random(seed), m_home(user.home().path())
    {
        m_script = R"sh(
            commit() { git -C "$1" add --all; git -C "$1" commit -qm Change --allow-empty; }
            ban() { [ -f "$1/jobgate.yaml" ] || echo sensitive_files: >"$1/jobgate.yaml"; echo "  - $2" >>"$1/jobgate.yaml"; }
            mkdir -p elsewhere work/top/src; cd work/top; git init -q; echo sensitive_files: >jobgate.yaml
        )sh";
        std::vector<std::string> above{"..", "."};
        const std::size_t cards = pick(3);
        m_script += std::array{"mkdir cards\n", "mkdir -p jobs/all; ln -s jobs/all cards\n",
                               "mkdir -p ~/store/all; ln -s ~/store/all cards\n"}
                        .at(cards);
        above.emplace_back(std::array{"cards", "jobs", "~/store"}.at(cards));
        addCard(".", "cards", above);
        for (const std::string team : {"cards/web", "cards/~old/sub"}) {
            const std::size_t kind = pick(cards == 0 ? 3 : 2);
            m_script += concat("mkdir -p '", team, "'\n", kind > 0 ? concat("git init -q '", team, "'\n") : "");
            above.push_back(concat("'", team, "'"));
            addCard(".", team, above);
            above.pop_back();
            if (kind > 0)
                m_script += concat("commit '", team, "'\n");
            if (kind == 2)
                m_script +=
                    concat("git submodule -q add \"$PWD/", team, "\" '", team, "'; git submodule -q absorbgitdirs\n");
        }
        m_script += "git init -q lib; mkdir lib/cards lib/src\n";
        addCard("lib", "cards", {"..", ".", "lib"});
        m_script += concat("commit lib\n", pick(2) == 0 ? "git submodule -q add \"$PWD/lib\" lib\n" : "");
        m_script += "commit .; ln -s ~/work/top ~/shortcut; git worktree add -q ../tree; rm -rf ../tree/cards; mkdir "
                    "../tree/cards\n";
        addCard("../tree", "cards", {"..", "../tree"});
        m_script += "commit ../tree";
        user.prepare(m_script);
    }

    const std::vector<PlacedCard>& cards() const { return m_cards; }

private:
    std::size_t pick(std::size_t count) { return m_random() % count; }

    void addCard(const std::string& root, const std::string& folder, const std::vector<std::string>& above)
    {
        const std::string job = concat("job", m_cards.size());
        const std::string name = concat(folder, "/", job, ".yaml");
        m_script +=
            concat("mkdir -p ", root, "/src; echo a >", root, "/src/", job, "\ncat >'", root, "/", name,
                   "' <<END\n{goal: a, data_class: public_repo, side_effect: none, files: [src/", job,
                   "], host_class: free_inference, allowed_tools: [read_file], output_sink: local_drafts/, sla: none,"
                   " human_merge: required, max_wall_clock_s: 60, max_tool_calls: 9,"
                   " assumption_policy: refuse_if_unspecified}\nEND\n");
        const std::size_t fate = pick(4);
        if (fate == 1)
            m_script += concat("echo password: $(echo not a real one | base64) >", root, "/src/", job, "\n");
        if (fate > 1)
            m_script += concat("ban ", above.at(pick(above.size())), " ", job, "\n");
        m_cards.push_back({fs::weakly_canonical(m_home / "work/top" / root), name, fate > 0});
    }

    std::mt19937 m_random;
    fs::path m_home;
    std::string m_script;
    std::vector<PlacedCard> m_cards;
};

std::string statusIn(const test::Outcome& report, const std::string& name)
{
    for (const QJsonValueRef job : QJsonDocument::fromJson(report.out.c_str())["jobs"].toArray()) {
        if (job.toObject()["path"].toString().toStdString() == name)
            return job.toObject()["status"].toString().toStdString();
    }
    return report.out + report.err;
}

std::string statusOnBoard(const fs::path& folder, const std::string& name)
{
    Workspace workspace;
    workspace.open(QString::fromStdString(folder));
    if (!QTest::qWaitFor([&] { return !workspace.isChecking(); }, 30000))
        return "unfinished";
    const auto job = workspace.snapshot()->jobAt(name);
    return job ? std::string(nameOf(workspace.snapshot()->report.jobs[*job].status)) : "absent";
}

} // namespace

class OneVerdictTest : public QObject {
    Q_OBJECT

private slots:
    void isTheSameByEveryPathFromEveryFolder_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(qEnvironmentVariableIntValue("SEEDS"), 8); ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void isTheSameByEveryPathFromEveryFolder()
    {
        QFETCH(const int, seed);
        const test::ShellUser user;
        const fs::path& home = user.home().path();
        qputenv("XDG_STATE_HOME", (home / "state").c_str());
        user.home().write("empty.diff", "");
        const Layout layout(user, seed);
        for (const auto& [root, name, isBlocked] : layout.cards()) {
            const std::string expected = isBlocked ? "blocked" : "ready";
            const fs::path path = root / name;
            const fs::path link = home / "elsewhere" / path.filename();
            fs::create_symlink(path, link);
            std::vector<fs::path> paths{path, link, home / "shortcut" / path.lexically_relative(home / "work/top")};
            for (const fs::path& folder : {root, root / "src", path.parent_path(), home / "work", home / "elsewhere"}) {
                paths.resize(3);
                paths.push_back(path.lexically_relative(fs::canonical(folder)));
                // Nothing in a folder far away leads back to the workspace that links to it.
                if (isWithin(folder.native(), root.native()) || isWithin(fs::canonical(path).native(), root.native()))
                    paths.push_back(fs::canonical(path));
                for (const fs::path& named : paths)
                    compareCommands(folder, named, name, isBlocked, home / "bundle");
            }
            for (const fs::path& folder : {root, root / "src", path.parent_path()}) {
                COMPARE_TEXT(statusIn(test::runJobgate(folder, {"check", "--format", "json"}), name), expected);
                COMPARE_TEXT(
                    statusIn(test::runJobgate(folder, {"check", "--policy-ref", "HEAD", "--format", "json"}), name),
                    expected);
            }
            COMPARE_TEXT(statusOnBoard(root, name), expected);
            COMPARE_TEXT(statusOnBoard(path.parent_path(), name), expected);
            const auto packet = test::runJobgate(
                home, {"packet", "run", link, "--diff", "empty.diff", "--remote-calls", "1", "--", "true"});
            QVERIFY2(packet.status == (isBlocked ? 1 : 0), (packet.out + packet.err).c_str());
        }
    }

private:
    static void compareCommands(const fs::path& folder, const fs::path& path, const std::string& name, bool isBlocked,
                                const fs::path& out)
    {
        const auto run = [&](const std::vector<std::string>& words) { return test::runJobgate(folder, words); };
        const std::string where = concat(path.native(), " from ", folder.native(), ": ");
        COMPARE_TEXT(where + statusIn(run({"check", path, "--format", "json"}), name),
                     where + (isBlocked ? "blocked" : "ready"));
        QCOMPARE(run({"explain", path}).out.starts_with("blocked"), isBlocked);
        QCOMPARE(run({"route", "--card", path}).status, isBlocked ? 3 : 0);
        QCOMPARE(run({"preflight", path}).status, isBlocked ? 1 : 0);
        QCOMPARE(run({"bundle", path, "--out", out}).status, isBlocked ? 1 : 0);
        QCOMPARE(fs::remove_all(out) > 0, !isBlocked);
        QCOMPARE(run({"guard", "install", "--agent", "claude", "--card", path, "--settings", out}).status,
                 isBlocked ? 2 : 0);
        fs::remove(out);
    }
};

JOBGATE_TEST_SUITE(OneVerdictTest)

} // namespace jobgate::console

#include "one_verdict_test.moc"
