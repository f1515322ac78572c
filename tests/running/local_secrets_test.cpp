#include "base/text.h"
#include "running/script_rows.h"

namespace jobgate::test {

/// What a checkout keeps in `.env` does not leave in a file that repeats it under no telling name.
class LocalSecretsTest : public QObject {
    Q_OBJECT

    /// `keep FILE` puts `$VALUE` there, and `repeat` into a listed file. `stays` and `leaves` try a bundle.
    static void addRow(const char* name, const char* script)
    {
        const std::string_view words = R"sh(
VALUE=$(echo nobody chose this | sha256sum | base64 -w0 | cut -c3-26)
printf '%s\n' .env '.env*.local' .envrc private/ node_modules/ >.gitignore; commit
keep() { mkdir -p "$(dirname "$1")"; echo "DB_PASSWORD=$VALUE" >>"$1"; }
repeat() { echo "ping $VALUE" >>src/a.sh; commit; }
stays() { exits 1 jobgate bundle cards/fix.yaml --out ~/sent "${@:2}"; says "$1"; lacks "$VALUE" ~/said; [ ! -e ~/sent ]; }
leaves() { exits 0 jobgate bundle cards/fix.yaml --out ~/sent; rm -r ~/sent; }
)sh";
        addScript(name, concat(words, script).c_str());
    }

private slots:
    void stayAtHome_data()
    {
        QTest::addColumn<QString>("script");
        addRow(
            "in a bundle, though every clone has the same verdict",
            "keep .env; leaves; repeat; exits 0 jobgate check; stays '`src/a.sh:2` holds a password found in `.env`'");
        addRow("in a run", "keep .env; repeat; agent \"$FIX\"; same \"$(outcome)\" 'not_ready none'\n"
                           "says 'found in `.env`'; lacks $VALUE ~/said; [ ! -e evidence ]");
        addRow("under the guard",
               "keep .env; repeat; jobgate new read --host --goal Read --data-class public_repo --file src/a.sh\n"
               "call() { jq -n --arg at $PWD '{hook_event_name: \"PreToolUse\", cwd: $at, tool_name: \"Read\", "
               "tool_input: {file_path: ($at + \"/src/a.sh\")}}' | jobgate guard hook --agent claude --card "
               "cards/read.yaml; }\n"
               "exits 2 call; says 'found in `.env`'; lacks $VALUE ~/said; sed -i 2d src/a.sh; exits 0 call");
        addRow("wherever the checkout keeps them",
               "repeat; mkdir -p api/v1; touch api/v1/main.py; commit\n"
               "for file in .env.local .envrc api/v1/.env private/keys.env src/secrets.yaml; do\n"
               "  keep $file; stays \"found in \\`$file\\`\"; rm $file; done; leaves");
        addRow("behind a link", "repeat; keep ~/shop.env; ln -s ~/shop.env .env; stays .env");
        addRow(
            "above the workspace",
            "repeat; keep .env; mkdir deep; git mv cards src t.sh jobgate.yaml deep; cd deep; stays ../.env --root .");
        addRow("without a repository", "repeat; keep src/.env; rm -rf .git; stays src/.env");
        addRow("that git encrypts", "repeat; git-crypt init; echo '*.env filter=git-crypt' >.gitattributes; keep "
                                    "live.env; commit; stays live.env");
        addRow("in a listed folder", "card src/; keep .env; repeat; stays src/a.sh:2");
        addRow("in a name", "card src/; keep .env; touch src/$VALUE.txt; commit; stays 'The name of'");
        addRow("in the goal", "keep .env; sed -i \"s/Fix it/Try $VALUE/\" cards/fix.yaml; stays 'The card holds'");
        addRow("in a listed file that is only named like settings",
               "card src/; keep .env; echo \"ping $VALUE\" >src/env.sh; commit; stays src/env.sh:1");
    }

    void stayAtHome() { runScriptOfRow(); }

    void stopNoHonestJob_data()
    {
        QTest::addColumn<QString>("script");
        addRow("plain words, and values that are no secret",
               "printf '%s\\n' DB_PASSWORD=postgres SECRET_KEY=development JWT_SECRET=change-me-in-production \\\n"
               "  DATABASE_URL=postgres://postgres:postgres@localhost:5432/shop_development S3_BUCKET=shop-Assets-2031 "
               "\\\n"
               "  API_URL=https://api.shop.example/v2 RELEASE=$(git rev-parse HEAD) >.env\n"
               "keep .env; sed -E '$d; s/.*[=@]/ping /' .env >>src/a.sh; leaves");
        addRow("a value that a template has too",
               "keep .env; repeat; for file in .env.example src/env.sample .env.development; do\n"
               "  keep $file; commit; leaves; git rm -q $file; stays .env; done");
        addRow("a value that is waived",
               "keep .env; repeat; stays waive; print=$(grep -oE '`[0-9a-f]{8}`' ~/said | tr -d '`')\n"
               "jobgate policy add exceptions $print --rule secret-in-file --card cards/fix.yaml --reason 'Made up'; "
               "leaves");
        addRow("a dependency's own", "repeat; keep node_modules/left-pad/.env; leaves");
        addRow("a pipe that a password manager serves", "repeat; mkfifo .env; leaves");
    }

    void stopNoHonestJob() { runScriptOfRow(); }
};

JOBGATE_TEST_SUITE(LocalSecretsTest)

} // namespace jobgate::test

#include "local_secrets_test.moc"
