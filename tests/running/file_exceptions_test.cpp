#include "running/script_rows.h"
#include "support/samples.h"

namespace jobgate::test {

/// Exceptions that name the file of a value, and cover every card.
class FileExceptionsTest : public QObject {
    Q_OBJECT

    /// `src/key.py` holds a secret whose fingerprint is `$KEY`. `waive OPTION...` adds an exception for it.
    static void addRow(const char* name, const char* script)
    {
        addScript(name, (std::string(R"sh(
echo "password = '$SECRET'" >src/key.py; commit
sed -i '/^files:/d' cards/fix.yaml; oncard 'files: [src/key.py]'
KEY=$(jobgate scan src --format json | jq -r '.findings[0].value')
waive() { jobgate policy add exceptions $KEY --rule secret-in-file --reason 'Made up' "$@"; }
)sh") + script)
                            .c_str());
    }

private slots:
    void holds_data()
    {
        QTest::addColumn<QString>("script");
        addRow("never by a typed secret, which no packet repeats",
               "git checkout -q cards/fix.yaml; oncard 'test: sh t.sh'; agent \"$FIX\"; TYPED=Qm4vTz8r$KEY\n"
               "policy \"exceptions: [{rule: secret-in-file, file: src/key.py, value: $TYPED, reason: Made up}]\"\n"
               "outcome; exits 0 jobgate packet verify --accept-attested; lacks $TYPED evidence/fix/policy.yaml\n"
               "exits 0 jobgate packet export evidence/fix --out ~/page.html; lacks $TYPED ~/page.html");
        addRow("on every card, and wherever the value stands",
               "mkdir cards/web; cp src/key.py src/copy.py; commit\n"
               "sed 's|src/key.py|\"src/c*.py\"|; /^id:/d' cards/fix.yaml >cards/web/other.yaml\n"
               "exits 1 jobgate check; exits 0 waive --file src/key.py; lacks 'card:' jobgate.yaml\n"
               "exits 0 jobgate check --format json\n"
               "same \"$(jq '[.jobs[].files[] | select(.withheld)] | length' ~/said)\" 0\n"
               "exits 0 jobgate scan src; says 'nothing new, and 2 waived'; lacks 'Found:' ~/said\n"
               "exits 0 jobgate policy lint; lacks $KEY ~/said\n"
               "exits 0 jobgate policy show; says 'on every card; found in src/key.py'\n"
               "exits 1 jobgate policy diff HEAD; says 'on every card; found in `src/key.py`'\n");
        addRow("but for no other value", "waive --file src/key.py; echo \"password = 'x$SECRET'\" >>src/key.py\n"
                                         "exits 1 jobgate check; exits 1 jobgate scan src --format json\n"
                                         "same \"$(jq -c '.summary | [.findings, .waived]' ~/said)\" '[1,1]'\n");
        addRow("and only on the cards that it names, if any",
               "waive --file src/key.py --card cards/other.yaml; exits 1 jobgate check; exits 1 jobgate scan src\n"
               "exits 0 waive --file src/key.py; exits 0 jobgate check; exits 2 waive --file src/key.py\n"
               "exits 2 jobgate policy remove exceptions $KEY; says several\n"
               "exits 0 jobgate policy remove exceptions $KEY --rule secret-in-file --file src/key.py\n"
               "exits 1 jobgate check; has cards/other.yaml jobgate.yaml\n");
        addRow("until its last day",
               "waive --file src/key.py --expires 2020-01-01; exits 1 jobgate check; exits 1 jobgate scan src; commit\n"
               "jobgate policy amend exceptions $KEY --expires 2099-01-01; exits 0 jobgate scan src\n"
               "exits 1 jobgate policy diff HEAD; says 'expiry moved from 2020-01-01 to 2099-01-01'\n");
        addRow("and is stale only once the value has left its file",
               "waive --file src/key.py; git checkout cards; jobgate policy lint >~/said || true; lacks $KEY ~/said\n"
               "echo pass >src/key.py; jobgate policy lint >~/said || true; says 'is no longer in `src/key.py`'\n");
        addRow("even while a job needs it for another file",
               "cp src/key.py src/copy.py; waive --file src/copy.py; exits 0 jobgate policy lint\n"
               "echo pass >src/copy.py; exits 1 jobgate policy lint\n"
               "says 'is no longer in `src/copy.py`, but is still waived in another file for 1 job'\n"
               "rm src/copy.py; exits 1 jobgate policy lint; says 'names `src/copy.py`, which does not exist'\n");
        addRow("under its finding's rule",
               "jobgate policy add exceptions $KEY --rule customer-records --file src/key.py --reason r\n"
               "exits 1 jobgate policy lint; says 'but its finding in `src/key.py` is `secret-in-file`'\n");
        addRow("by a fingerprint, and never by the value",
               "for rule in secret-in-file secret-in-card customer-records log-residue; do\n"
               "exits 2 jobgate policy add exceptions $KEY $SECRET --rule $rule --card '*' --reason r\n"
               "says 'takes a fingerprint'; lacks $SECRET ~/said\n"
               "exits 2 jobgate policy remove exceptions $SECRET --rule $rule; lacks $SECRET ~/said\n"
               "done; git diff --quiet jobgate.yaml\n");
        addRow("and a stored value is reported, but not repeated",
               "git checkout cards\n"
               "policy \"exceptions: [{rule: secret-in-file, card: cards/fix.yaml, value: $SECRET, reason: r}]\"\n"
               "exits 0 jobgate check\n"
               "for format in text json sarif github gitlab junit markdown csv; do\n"
               "exits 1 jobgate policy lint --format $format; says 'is no fingerprint'; lacks $SECRET ~/said; done\n"
               "exits 0 jobgate policy show; lacks $SECRET ~/said\n"
               "exits 1 jobgate policy diff HEAD; lacks $SECRET ~/said\n"
               "exits 0 jobgate policy remove exceptions $SECRET; lacks $SECRET ~/said; lacks $SECRET jobgate.yaml\n");
        addRow(
            "nor by an excerpt of its line, or of a policy that does not parse",
            "echo \"{exceptions: [{rule: secret-in-file, card: '*', value: Qm4vTz8r, reason: r}], \"\\\n"
            "'allowed_data_classes: [synthetic]}' >jobgate.yaml\n"
            "exits 1 jobgate check; says 'value: ••••••••'; lacks Qm4vTz8r ~/said\n"
            "sed -i 's/r}]/r]/' jobgate.yaml; exits 2 jobgate check; says 'value: ••••••••'; lacks Qm4vTz8r ~/said\n");
        addRow("for nothing but a value in a file",
               "exits 2 waive; says 'a card or a file'; exits 2 waive --file ../key.py; exits 2 waive --file .\n"
               "exits 2 jobgate policy add exceptions a.example --rule host-not-allowed --file src/key.py --reason r\n"
               "exits 2 jobgate policy add allowed_hosts a.example --file src/key.py; git diff --quiet jobgate.yaml\n"
               "policy 'exceptions: [{rule: sensitive-file, file: .env, value: .env, reason: r}]'\n"
               "exits 2 jobgate check; says 'can name a `file`'\n");
        addRow("and a team's covers only its own cards",
               "policy 'teams_may_add: [exceptions]'; mkdir cards/web; sed '/^id:/d' cards/fix.yaml >cards/web/a.yaml\n"
               "waive --file src/key.py --team web; exits 0 jobgate check cards/web\n"
               "exits 1 jobgate check cards/fix.yaml; exits 1 jobgate scan src\n");
    }

    void holds() { runScriptOfRow({{"SECRET", madeUpSecret()}}); }
};

JOBGATE_TEST_SUITE(FileExceptionsTest)

} // namespace jobgate::test

#include "file_exceptions_test.moc"
