#include "running/company_words.h"

namespace jobgate::test {

/// `policy pull` and `extends`, with real git.
class CompanyTest : public QObject {
    Q_OBJECT

private slots:
    void pulls_data()
    {
        QTest::addColumn<QString>("script");
        addCompanyScript(
            "from git, and again",
            "exits 0 jobgate policy pull $URL; has \"commit: $(git -C ~/company rev-parse HEAD)\" "
            "jobgate.company.yaml\n"
            "same \"$(cat jobgate.yaml)\" \"$(printf 'max_retries: 1\\nextends: jobgate.company.yaml')\"; commit\n"
            "exits 0 jobgate policy pull; says 'up to date'; exits 0 jobgate policy pull --check; same \"$(git status "
            "-s)\" ''\n"
            "company 'sensitive_files: [t.sh]' 'allowed_hosts: [a.example]'\n"
            "exits 1 jobgate policy pull --check; says behind; same \"$(git status -s)\" ''\n"
            "exits 0 jobgate policy pull; says 'Widens: 1'; says a.example; says 'ready → blocked'; same "
            "\"$(verdicts)\" blocked\n");
        addCompanyScript("from a repository with SHA-256 hashes",
                         "rm -rf ~/company; git init -q --object-format=sha256 ~/company; company\n"
                         "exits 0 jobgate policy pull $URL; exits 0 jobgate policy pull --check\n"
                         "has \"commit: $(git -C ~/company rev-parse HEAD)\" jobgate.company.yaml");
        addCompanyScript("nothing that holds a secret",
                         "company \"# clone with $TOKEN\"; exits 2 jobgate policy pull $URL; says 'secret on line 3'\n"
                         "lacks $TOKEN ~/said; same \"$(git status -s)\" ''");
        addCompanyScript("from a file, by a path that holds in every clone",
                         "cd src; exits 0 jobgate policy pull ../../company/jobgate.yaml; cd ..; has 'source: "
                         "../company/jobgate.yaml' jobgate.company.yaml\n"
                         "echo 'sensitive_files: [t.sh]' | iconv -t utf-16 >~/company/jobgate.yaml\n"
                         "exits 0 jobgate policy pull; same \"$(verdicts)\" blocked; same \"$(verdicts .)\" blocked\n");
        addCompanyScript(
            "a chosen file of a chosen branch",
            "(cd ~/company; git switch -qc strict; mkdir rules; echo 'sensitive_files: [t.sh]' >rules/all.yaml; "
            "commit; git switch -q -)\n"
            "exits 2 jobgate policy pull $URL --file rules/all.yaml; says 'has no `rules/all.yaml`'\n"
            "exits 0 jobgate policy pull $URL --ref strict --file rules/all.yaml; same \"$(verdicts)\" blocked\n"
            "exits 0 jobgate policy pull; says 'up to date'\n");
        addCompanyScript(
            "with the user's own git settings, and keeps no login",
            "git config --global url.$URL.insteadOf \"https://me:$SECRET@git.corp.example/policy\"\n"
            "exits 0 jobgate policy pull \"https://me:$SECRET@git.corp.example/policy\"\n"
            "has 'source: https://git.corp.example/policy' jobgate.company.yaml; lacks \"$SECRET\" . ~/said\n");
        addCompanyScript("into a repository without a policy",
                         "rm jobgate.yaml; company 'allowed_data_classes: [synthetic]'\n"
                         "exits 0 jobgate policy pull $URL; same \"$(verdicts)\" blocked\n");
        addCompanyScript(
            "nothing if it fails",
            "unchanged() { exits 2 jobgate policy pull \"$@\"; same \"$(git status -s)\" ''; }\n"
            "unchanged; says 'name the source'; unchanged file:///nowhere; unchanged ~/gone.yaml; unchanged "
            "jobgate.yaml; says 'its own'\n"
            "company 'alowed_hosts: []'; unchanged $URL; says alowed_hosts\n"
            "company 'extends: more.yaml'; unchanged $URL; says 'cannot extend another'\n"
            "company; policy 'allowed_hosts:' '  - a.example' '  - b.example'; echo 'timezone: [CET]' "
            ">cards/jobgate.yaml\n"
            "policy 'teams_may_add: [timezone]'; commit; unchanged $URL; says '`a.example`, `b.example`'; says CET\n"
            "exits 0 jobgate policy pull $URL --drop; lacks .example jobgate.yaml; lacks CET cards; same "
            "\"$(verdicts)\" ready\n");
        addCompanyScript("from a folder whose policy has the other name",
                         "mkdir ~/rules; echo 'sensitive_files: [t.sh]' >~/rules/agent-runtime.allow.yaml\n"
                         "exits 0 jobgate policy pull ~/rules; same \"$(verdicts)\" blocked\n");
        addCompanyScript("never through a link into a file outside",
                         "echo 'mine: 1' >~/mine.yaml; ln -s ~/mine.yaml jobgate.company.yaml; commit\n"
                         "exits 2 jobgate policy pull $URL; says 'neither a copy'; same \"$(cat ~/mine.yaml)\" "
                         "'mine: 1'\n");
        addCompanyScript("and private code stays at home until a policy file lets it leave",
                         "sed -i 's/^data_class:.*/data_class: internal_code/' cards/fix.yaml\n"
                         "policy 'allowed_data_classes: [public_repo]'; commit\n"
                         "for line in 'max_files: 9' 'teams_may_add: [allowed_data_classes]'; do\n"
                         "  company \"$line\"; exits 0 jobgate policy pull $URL --drop; says forbidden_data_classes\n"
                         "  lacks 'Allowed data classes: internal_code' ~/said\n"
                         "  same \"$(verdicts)\" blocked; git checkout -q jobgate.yaml; rm jobgate.company.yaml\n"
                         "done\n"
                         "company 'allowed_data_classes: [internal_code]'; exits 0 jobgate policy pull $URL --drop\n"
                         "same \"$(verdicts)\" ready\n");
        addCompanyScript("over the starter, whose comments go with their keys",
                         "rm jobgate.yaml; jobgate init; echo '# mine' >>jobgate.yaml; commit\n"
                         "exits 0 jobgate policy pull $URL --drop; lacks 'kinds of data' jobgate.yaml\n"
                         "has 'Files that never leave' jobgate.yaml; has '# mine' jobgate.yaml\n");
    }

    void pulls() { runScriptOfRow(); }

    void layers_data()
    {
        QTest::addColumn<QString>("script");
        addCompanyScript("a repository adds bans and lowers budgets",
                         "company 'max_files: 5'; exits 0 jobgate policy pull $URL\n"
                         "exits 2 jobgate policy set max_files 6; says 'cannot raise'; exits 0 jobgate policy set "
                         "max_files 1; same \"$(verdicts)\" blocked\n"
                         "exits 0 jobgate policy remove max_files; policy 'max_files: 1000'; company 'max_files: 1'; "
                         "exits 0 jobgate policy pull\n"
                         "same \"$(verdicts)\" blocked; exits 1 jobgate policy lint; says futile-budget\n");
        addCompanyScript("and widens only what the company opens",
                         "needs a.example; exits 0 jobgate policy pull $URL; cp jobgate.yaml ~/plain\n"
                         "exits 2 jobgate policy add allowed_hosts a.example; exits 2 jobgate policy add teams_may_add "
                         "allowed_hosts\n"
                         "for line in 'allowed_hosts: [a.example]' 'teams_may_add: [allowed_hosts]' \\\n"
                         "    'exceptions: [{rule: host-not-allowed, card: \"**\", value: a.example, reason: x}]'; do\n"
                         "  cp ~/plain jobgate.yaml; policy \"$line\"; exits 2 jobgate check; says not-delegated\n"
                         "done\n"
                         "cp ~/plain jobgate.yaml; sed -i 's/retries: 0/retries: 1/' cards/fix.yaml\n"
                         "company 'teams_may_add: [allowed_hosts]'; exits 0 jobgate policy pull; exits 0 jobgate "
                         "policy add allowed_hosts a.example\n"
                         "exits 1 jobgate check; says 'retries-over-budget'; lacks host-not-allowed ~/said\n"
                         "company 'teams_may_add: [allowed_hosts]' 'max_retries: 3'; exits 0 jobgate policy pull; same "
                         "\"$(verdicts)\" ready\n");
        addCompanyScript(
            "what it ignores is its own",
            "company 'ignore: [cards/fix.yaml]'; exits 0 jobgate policy pull $URL; echo 'x: [' >cards/old.yaml\n"
            "exits 0 jobgate policy add ignore cards/old.yaml; same \"$(verdicts)\" ready\n");
        addCompanyScript("the company's patterns are masked, even when the policy is invalid",
                         "company \"secret_patterns: ['corp_[0-9]{8}']\"; exits 0 jobgate policy pull $URL\n"
                         "echo 'echo corp_12345678' >t.sh; exits 1 jobgate check; lacks 12345678 ~/said\n"
                         "policy 'corp_12345678: 1'; exits 2 jobgate check; lacks 12345678 ~/said\n");
        addCompanyScript("the copy is sent to no agent, and stands in packets",
                         "company 'max_files: 9' 'teams_may_add: [runners]'; exits 0 jobgate policy pull $URL\n"
                         "card '\"**\"'; oncard 'test: sh t.sh'; agent \"$FIX; echo '{}' >jobgate.company.yaml\"\n"
                         "exits 0 jobgate bundle cards/fix.yaml --out ~/out; lacks max_files ~/out\n"
                         "same \"$(outcome)\" 'finished attested'; has 'max_files: 9' "
                         "evidence/fix/policy-company.yaml; lacks company evidence/fix/change.diff\n"
                         "exits 2 jobgate check --output jobgate.company.yaml\n"
                         "exits 0 jobgate close cards/fix.yaml; company 'sensitive_files: [t.sh]' 'teams_may_add: "
                         "[runners]'; exits 0 jobgate policy pull\n"
                         "exits 0 jobgate packet verify --accept-attested\n");
        addCompanyScript(
            "a clone inside another is bound by the company of that",
            "company 'sensitive_files: [t.sh]'; git clone -q . inner; exits 0 jobgate policy pull $URL --root .\n"
            "same \"$(cd inner; verdicts)\" blocked\n");
    }

    void layers() { runScriptOfRow(); }

    void noticesAChangedCopy_data()
    {
        QTest::addColumn<QString>("script");
        addCompanyScript("but not one that is only laid out anew",
                         "exits 0 jobgate policy pull $URL; sed -i 's/\\[UTC\\]/\\n  - \"UTC\"  # Ours/; s/$/\\r/' "
                         "jobgate.company.yaml\n"
                         "same \"$(verdicts)\" ready; exits 0 jobgate policy pull; says 'up to date'\n");
        addCompanyScript(
            "and a pull restores it, losing nothing",
            "exits 0 jobgate policy pull $URL; commit; echo 'allowed_hosts: [a.example]' >>jobgate.company.yaml\n"
            "exits 2 jobgate check; says edited-copy; exits 1 jobgate policy diff; says 'edited by hand'; says "
            "a.example\n"
            "exits 0 jobgate policy pull; has a.example jobgate.company.yaml.edited; same \"$(verdicts)\" ready\n"
            "cp ~/company/jobgate.yaml jobgate.company.yaml; exits 2 jobgate check; says edited-copy\n"
            "rm jobgate.company.yaml; exits 2 jobgate check; says bad-extends; exits 0 jobgate policy pull $URL; same "
            "\"$(verdicts)\" ready\n");
        addCompanyScript("so that a branch cannot approve itself",
                         "company 'sensitive_files: [t.sh]' 'max_files: 5'; exits 0 jobgate policy pull $URL; commit; "
                         "git branch base\n"
                         "echo '{}' >~/loose.yaml\n"
                         "for trick in 'sed -i /sensitive/d jobgate.company.yaml' 'sed -i /extends/d jobgate.yaml' "
                         "'jobgate policy pull ~/loose.yaml' \\\n"
                         "    'cp ~/loose.yaml .; sed -i s/jobgate.company/loose/ jobgate.yaml' 'git rm -q "
                         "jobgate.yaml jobgate.company.yaml'; do\n"
                         "  eval \"$trick\" >/dev/null; commit; same \"$(verdicts --policy-ref base)\" blocked\n"
                         "  exits 1 jobgate policy diff base --format json; same \"$(jq -r '.jobs[0].after' ~/said)\" "
                         "ready; says '\"extends\"'\n"
                         "  git reset -q --hard base\n"
                         "done\n"
                         "company 'sensitive_files: [t.sh]' 'max_files: 7'; exits 0 jobgate policy pull; exits 1 "
                         "jobgate policy diff; says 'raised from 5 to 7'\n");
    }

    void noticesAChangedCopy() { runScriptOfRow(); }
};

JOBGATE_TEST_SUITE(CompanyTest)

} // namespace jobgate::test

#include "company_test.moc"
