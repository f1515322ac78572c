#include "changes/draft.h"
#include "support/samples.h"
#include "support/suite.h"
#include "support/temporary_folder.h"

#include <QScopeGuard>

#include <sys/resource.h>

namespace jobgate::test {

class DraftTest : public QObject {
    Q_OBJECT
    using enum PolicyEdit::Action;
    using Permissions = std::filesystem::perms;

private slots:
    void init()
    {
        m_folder.emplace();
        m_folder->write("jobgate.yaml", policyFile);
        m_draft.emplace(m_folder->path());
    }

    void doesNotSaveWhatAnotherFileNoLongerAllows()
    {
        m_folder->write("jobgate.yaml", policyFile + "teams_may_add: [timezone]\n");
        QVERIFY(m_draft->apply({PolicyEdit{Add, "cards/web", "timezone", {"CET"}}}));
        m_folder->write("jobgate.yaml", policyFile);
        const auto saved = m_draft->save();
        QVERIFY(!saved);
        VERIFY_CONTAINS(saved.error().message, "another file changed on disk");
        QVERIFY(m_draft->canUndo() && !std::filesystem::exists(m_folder->path() / "cards/web/jobgate.yaml"));
    }

    void undoesRedoesAndSavesSeveralFiles()
    {
        QVERIFY(m_draft->apply({PolicyEdit{Add, ".", "teams_may_add", {"timezone"}}}));
        QVERIFY(m_draft->apply(
            {PolicyEdit{Add, "cards/web", "timezone", {"CET"}}, CardEdit{"cards/a.yaml", "goal", Value::ofText("g")}}));
        QVERIFY(!m_draft->apply({PolicyEdit{Remove, ".", "teams_may_add", {"timezone"}}}));
        m_draft->undo();
        QCOMPARE(m_draft->changes().size(), 1U);
        QVERIFY(m_draft->redo());
        COMPARE_TEXT(m_folder->read("jobgate.yaml"), policyFile);
        QCOMPARE(m_draft->save()->size(), 3U);
        COMPARE_TEXT(m_folder->read("cards/web/jobgate.yaml"), "timezone:\n  - CET\n");
        COMPARE_TEXT(m_folder->read("cards/a.yaml"), "goal: g\n");
        QVERIFY(m_draft->changes().empty());
        VERIFY_CONTAINS(m_draft->apply({PolicyEdit{RemoveKey, ".", "teams_may_add"}}).error().message, "invalid");
    }

    void makesAllOfAStepOrNone()
    {
        QVERIFY(!m_draft->apply({addZone(), PolicyEdit{Add, ".", "umask", {"9"}}}));
        QVERIFY(m_draft->changes().empty());
    }

    void masksTheDiff()
    {
        m_folder->write("cards/a.yaml", "env:\n  DB_PASSWORD: " + madeUpSecret() + "\n");
        QVERIFY(m_draft->apply(
            {CardEdit{"cards/a.yaml", "env", Value::ofMap({{"DB_PASSWORD", Value::ofText(madeUpSecret() + "b")}})}}));
        const std::vector<DiffLine> lines = m_draft->changes().at(0).diff(0, Scanner::builtIn(), Scanner::builtIn());
        QCOMPARE(lines.size(), 2U);
        for (const DiffLine& line : lines)
            COMPARE_TEXT(line.text, "  DB_PASSWORD: ••••••••");
    }

    void replaysOverAnOutsideChange()
    {
        QVERIFY(m_draft->apply({addZone()}));
        QVERIFY(!*m_draft->refresh());
        m_folder->write("jobgate.yaml", "# theirs\ntimezone:\n- EET\n");
        QVERIFY(m_draft->save());
        COMPARE_TEXT(m_folder->read("jobgate.yaml"), "# theirs\ntimezone:\n- EET\n- CET\n");
    }

    void overwritesNeitherSideOfAConflict()
    {
        QVERIFY(m_draft->apply({PolicyEdit{Set, ".", "max_retries", {"5"}}}));
        QVERIFY(m_draft->apply({addZone()}));
        m_folder->write("jobgate.yaml", "max_retries: 1\n");
        VERIFY_CONTAINS(m_draft->save().error().message, "`max_retries` was changed there too");
        COMPARE_TEXT(m_folder->read("jobgate.yaml"), "max_retries: 1\n");
        VERIFY_CONTAINS(m_draft->changes().at(0).after->text(), "max_retries: 5");

        Draft mine = *m_draft;
        QCOMPARE(mine.resolve(Draft::Side::Mine), 0U);
        COMPARE_TEXT(mine.changes().at(0).after->text(), "max_retries: 5\ntimezone:\n  - CET\n");
        QCOMPARE(m_draft->resolve(Draft::Side::Theirs), 1U);
        COMPARE_TEXT(m_draft->changes().at(0).after->text(), "max_retries: 1\ntimezone:\n  - CET\n");

        std::filesystem::remove(m_folder->path() / "jobgate.yaml");
        VERIFY_CONTAINS(m_draft->save().error().message, "was deleted");
    }

    void keepsEncodingModeAndLink()
    {
        using namespace std::string_literals;
        const auto encodings =
            std::to_array<std::pair<std::string, std::string>>({{"\xEF\xBB\xBF{}", "\xEF\xBB\xBFumask:\n  - \"027\""},
                                                                {"\xFF\xFE{\0}\0"s, "\xFF\xFEu\0m\0"s},
                                                                {"\xFE\xFF\0{\0}"s, "\xFE\xFF\0u\0m"s}});
        const auto mode = Permissions::owner_all | Permissions::group_read;
        std::filesystem::remove(m_folder->path() / "jobgate.yaml");
        m_folder->link("jobgate.yaml", "shared/real.yaml");
        for (const auto& [bytes, start] : encodings) {
            m_folder->write("shared/real.yaml", bytes);
            std::filesystem::permissions(m_folder->path() / "shared/real.yaml", mode);
            QVERIFY(m_draft->apply({PolicyEdit{Add, ".", "umask", {"027"}}}) && m_draft->save());
            QVERIFY(m_folder->read("shared/real.yaml").starts_with(start));
            QVERIFY(m_draft->apply({PolicyEdit{Remove, ".", "umask", {"027"}}}) && m_draft->save());
            QVERIFY(m_folder->read("shared/real.yaml") == bytes);
            QVERIFY(std::filesystem::is_symlink(m_folder->path() / "jobgate.yaml"));
            QVERIFY(std::filesystem::status(m_folder->path() / "jobgate.yaml").permissions() == mode);
        }
    }

    void writesNothingIfOneFileIsReadOnly()
    {
        m_folder->write("z/a.yaml", routeCard);
        std::filesystem::permissions(m_folder->path() / "z/a.yaml", Permissions::owner_read);
        QVERIFY(m_draft->apply({addZone(), CardEdit{"z/a.yaml", "goal", Value::ofText("g")}}));
        COMPARE_TEXT(m_draft->save().error().message, "cannot save z/a.yaml: it is read-only");
        COMPARE_TEXT(m_folder->read("jobgate.yaml"), policyFile);
        QCOMPARE(m_draft->changes().size(), 2U);
    }

    void keepsFileAndDraftWhenThereIsNoRoom()
    {
        QVERIFY(m_draft->apply({addZone()}));
        const auto saved = [&] {
            rlimit old{};
            getrlimit(RLIMIT_FSIZE, &old);
            const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &old); });
            const rlimit small{20, old.rlim_max};
            setrlimit(RLIMIT_FSIZE, &small);
            return m_draft->save();
        }();
        VERIFY_CONTAINS(saved.error().message, "cannot save jobgate.yaml: file too large");
        COMPARE_TEXT(m_folder->read("jobgate.yaml"), policyFile);
        QCOMPARE(std::ranges::distance(std::filesystem::directory_iterator(m_folder->path())), 1);
        QVERIFY(m_draft->save());
        VERIFY_CONTAINS(m_folder->read("jobgate.yaml"), "[UTC, CET]");
    }

private:
    static PolicyEdit addZone() { return {Add, ".", "timezone", {"CET"}}; }

    std::optional<TemporaryFolder> m_folder;
    std::optional<Draft> m_draft;
};

JOBGATE_TEST_SUITE(DraftTest)

} // namespace jobgate::test

#include "draft_test.moc"
