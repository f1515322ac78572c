#include "running/stage_words.h"

namespace jobgate::test {

/// `status`, `close` and `reopen`, with real runs, reviews and merges.
class StagesTest : public QObject {
    Q_OBJECT

private slots:
    void followsAJob_data()
    {
        QTest::addColumn<QString>("script");
        addStageScript(
            "from open to done",
            "policy 'required_approvals: 2'; agent \"sleep 1; $FIX\"; same \"$(stage)\" 'open: Can run now'\n"
            "outcome >/dev/null & await has working ~/said; same \"$(stage)\" 'running: A run is under way'\n"
            "if jobgate close cards/fix.yaml; then false; fi; wait\n"
            "same \"$(stage)\" 'in_review: 0 of 2 approvals'; approve a; same \"$(stage)\" 'in_review: 1 of 2 "
            "approvals'\n"
            "approve b; same \"$(stage)\" 'approved: 2 of 2 approvals'; exits 0 jobgate status; says 'jobgate apply "
            "evidence/fix'\n"
            "exits 0 jobgate apply evidence/fix --branch fix; same \"$(stage)\" 'approved: Ready to merge: `fix`'\n"
            "git merge --quiet fix; same \"$(stage)\" \"approved: Merged into \\`$(git branch --show-current)\\`\"\n"
            "exits 0 jobgate close cards/fix.yaml; same \"$(stage)\" \"done: Closed $(LC_ALL=C date '+%-d %b %Y'), "
            "merged\"; "
            "exits 0 jobgate packet "
            "verify ");
        addStageScript(
            "by its latest packet",
            "agent 'echo false >src/a.sh'; outcome; same \"$(stage)\" 'needs_work: The test failed'\n"
            "echo 'echo : >src/a.sh; exit 3' >~/agent.sh; outcome; stage >~/said; says 'needs_work: Stopped: '\n"
            "echo \"$FIX\" >~/agent.sh; outcome; same \"$(stage)\" 'in_review: Awaits approval'\n"
            "reject a; same \"$(stage)\" 'needs_work: Rejected by `a@corp.example`'\n"
            "exits 1 jobgate run cards/fix.yaml; says 'has rejected the same diff in `evidence/fix-3`'\n"
            "same \"$(stage)\" 'needs_work: Rejected by `a@corp.example`'\n"
            "sed -i 's/Fix it/Mend it/' cards/fix.yaml; same \"$(stage)\" 'open: Its packet is out of date'  ");
        addStageScript(
            "whose branch conflicts, until that is resolved",
            "agent \"$FIX\"; outcome; approve a; jobgate apply fix; echo 'echo 3' >src/a.sh; commit\n"
            "same \"$(stage)\" 'needs_work: No longer applies; run it again'; exits 1 jobgate apply fix\n"
            "was=$(git branch --show-current); git rebase -q -X theirs HEAD jobgate/fix; git checkout -q $was\n"
            "same \"$(stage)\" 'approved: Ready to merge: `jobgate/fix`'");
        addStageScript(
            "whose diff no longer applies",
            "agent \"$FIX\"; outcome; approve a; echo 'echo other' >src/a.sh; commit\n"
            "same \"$(stage)\" 'needs_work: No longer applies; run it again'\n"
            "sed '1i closed: true' cards/fix.yaml >cards/old.yaml; exits 0 jobgate run cards; rm cards/old.yaml\n"
            "says 'no longer applies; name the card'; says '1 of those needs work'\n"
            "exits 1 jobgate apply evidence/fix; says 'no longer applies'\n"
            "git checkout -q HEAD~ src; commit; same \"$(stage)\" 'approved: 1 approval'\n");
        addStageScript(
            "whose test failed on HEAD, until a rerun passes",
            "agent \"$FIX\"; outcome; approve a; echo false >t.sh; commit; at=$(git rev-parse --short=7 HEAD)\n"
            "warns() { exits 0 jobgate \"$@\"; says \"failed its test when rerun on \\`$at\\`\"; lacks Ready ~/said; "
            "}\n"
            "exits 1 jobgate apply fix --rerun --yes; warns status; warns apply fix; warns status\n"
            "git checkout -q HEAD~ t.sh; commit; warns status; warns apply fix\n"
            "exits 0 jobgate apply fix --rerun --yes; lacks failed ~/said\n"
            "same \"$(stage)\" 'approved: Ready to merge: `jobgate/fix`'");
        addStageScript("whose diff was tested on what is not committed",
                       "agent \"$FIX\"; echo '# more' >>t.sh; outcome; approve a\n"
                       "same \"$(stage)\" 'approved: Tested on changes that are not committed'\n"
                       "commit; same \"$(stage)\" 'approved: 1 approval'\n");
        addStageScript(
            "whose branch `apply` would refuse, though HEAD has not moved",
            "card 'src/, t.sh'; oncard 'test: sh t.sh'; agent \"$FIX; echo new >src/new\"; outcome; approve a\n"
            "echo mine >src/new; echo src/new >>.git/info/exclude\n"
            "exits 0 jobgate status; says 'write over your own `src/new`'; lacks 'jobgate apply' ~/said\n"
            "exits 1 jobgate apply fix; says 'write over your own `src/new`'");
        addStageScript(
            "with the command for each next step",
            "policy 'required_approvals: 1'; agent 'echo false >src/a.sh'\n"
            "exits 0 jobgate status; says 'Can run now; jobgate run cards/fix.yaml'; outcome\n"
            "exits 0 jobgate status; says 'evidence/fix; jobgate run cards/fix.yaml'\n"
            "echo \"$FIX\" >~/agent.sh; exits 0 jobgate run fix; says 'jobgate packet review evidence/fix-2'\n"
            "exits 0 jobgate status; says 'jobgate packet review evidence/fix-2 --key KEY'\n"
            "card .env; exits 0 jobgate status; says 'jobgate explain cards/fix.yaml'");
        addStageScript(
            "by its name, ticket or title",
            "sed '1i ticket: B-1' cards/fix.yaml >cards/b.yaml; oncard 'ticket: o/shop#7' 'title: Count on'; agent "
            "\"$FIX\"\n"
            "cd src; for name in fix O/shop#7 'Count on'; do exits 0 jobgate explain \"$name\"; says cards/fix.yaml; "
            "done\n"
            "exits 0 jobgate run b-1; says 'jobgate apply ../evidence/b'; exits 0 jobgate bundle B-1 --out ~/out\n"
            "same \"$(stage B-1)\" 'in_review: Awaits approval'; exits 0 jobgate close B-1; exits 0 jobgate reopen b\n"
            "exits 2 jobgate close fiz; says 'no file, job or ticket'; cp ../cards/{b,c}.yaml\n"
            "exits 2 jobgate close B-1; says '../cards/b.yaml, ../cards/c.yaml'; cd; exits 0 jobgate status fix");
        addStageScript("whatever the tracker changes",
                       "oncard 'owner: one'; agent \"sleep 1; $FIX\"\n"
                       "outcome >~/got & await has working ~/said; sed -i 's/owner: one/owner: two/' cards/fix.yaml; "
                       "oncard 'sprint: 7'; wait\n"
                       "same \"$(cat ~/got)\" 'finished attested'; approve a\n"
                       "sed -i '/^owner/d; 1i title: Fix' cards/fix.yaml; oncard 'tags:' '  - a' 'priority: High'\n"
                       "same \"$(stage)\" 'approved: 1 approval'; exits 0 jobgate packet verify\n"
                       "oncard 'ticket: A-1'; same \"$(stage)\" 'open: Its packet is out of date'  ");
    }

    void followsAJob() { runScriptOfRow(); }

    void closesAJob_data()
    {
        QTest::addColumn<QString>("script");
        addStageScript(
            "which is then out of the check, and sends nothing",
            "agent \"$FIX\"; cp cards/fix.yaml ~/before; exits 0 jobgate close cards/fix.yaml; exits 0 jobgate close "
            "cards/fix.yaml\n"
            "echo \"key = '$TOKEN'\" >src/a.sh; exits 0 jobgate check --format json\n"
            "same \"$(jq -c '[.jobs, .summary.closed]' ~/said)\" '[[],1]'\n"
            "exits 1 jobgate check cards/fix.yaml --require remote; exits 1 jobgate check --require remote\n"
            "git checkout src; exits 1 jobgate bundle cards/fix.yaml --out ~/out; says closed\n"
            "same \"$(jobgate route --card cards/fix.yaml | jq -c '[.venue, .remote_may_see_files]')\" "
            "'[\"refuse\",false]'\n"
            "same \"$(outcome)\" 'not_ready none'; exits 0 jobgate run cards; says 'it is closed'\n"
            "run >~/said 2>&1; says closed; [ ! -e evidence ]\n"
            "exits 0 jobgate reopen cards/fix.yaml; cmp cards/fix.yaml ~/before; same \"$(outcome)\" 'finished "
            "attested'  ");
        addStageScript(
            "and tells merged work from the rest",
            "for name in fails unmerged unrun; do sed \"s/Fix it/$name/\" cards/fix.yaml >cards/$name.yaml; done\n"
            "agent 'case $1 in fails) echo false;; unmerged) echo echo 22;; *) echo echo 2;; esac >src/a.sh'\n"
            "outcome fix fails unmerged; jobgate apply fix; git merge -q jobgate/fix; exits 0 jobgate close cards/*\n"
            "says 'cards/fix.yaml, merged into'; says 'cards/fails.yaml without its change: `evidence/fails` failed'\n"
            "says '`evidence/unmerged` is not merged'; says 'cards/unrun.yaml, which has no packet'\n"
            "merged() { jobgate status --format json | jq -c '[.jobs[] | .merged], [.jobs[] | .packet]' | xargs; }\n"
            "packets=[evidence/fails,evidence/fix,evidence/unmerged,null]; same \"$(merged)\" "
            "\"[false,true,false,null] $packets\"\n"
            "exits 0 jobgate status --format markdown; says '4 of 4 jobs are done (1 merged, 2 closed without their "
            "change)'\n"
            "says ', without its change |'; exits 0 jobgate status --format csv; says evidence/fails\n"
            "exits 0 jobgate run cards; says '4 closed jobs'\n"
            "commit; git clone -q --depth 1 file://$PWD ../shallow; cd ../shallow\n"
            "same \"$(merged)\" \"[false,null,null,null] $packets\"");
        addStageScript("under two names, after a further run that found nothing to do",
                       "agent \"$FIX\"; outcome; jobgate apply fix; git merge -q jobgate/fix; exits 1 jobgate run fix\n"
                       "exits 0 jobgate close fix cards/fix.yaml; same \"$(cat ~/said)\" 'Closed cards/fix.yaml.'");
        addStageScript(
            "whose packet verifies as of its own day",
            "agent \"$FIX\"; outcome; approve a; policy 'sensitive_files: [a.sh]' 'required_approvals: 2'\n"
            "exits 1 jobgate packet verify; exits 0 jobgate close cards/fix.yaml; exits 0 jobgate packet verify\n"
            "exits 1 jobgate apply evidence/fix ");
        addStageScript(
            "only for a date or true",
            "for word in true yes 2027-01-02; do echo \"closed: $word\" >cards/x.yaml; stage cards/x.yaml >~/said; "
            "says done:; done\n"
            "for word in false '' wontfix 02/01/2027 '[a]'; do\n"
            "  git checkout -q cards/fix.yaml; oncard \"closed: $word\"; stage cards/fix.yaml >~/said; says open:\n"
            "done; exits 0 jobgate check cards/fix.yaml; says 'so the job is open'  ");
        addStageScript(
            "in any kind of file, and all or none",
            "printf '{\"goal\": \"x\",\\r\\n \"data_class\": \"synthetic\", \"side_effect\": \"none\", \"files\": "
            "[]}\\r\\n' >cards/b.json\n"
            "echo 'goal: [' >cards/c.yaml; iconv -t utf-16 cards/fix.yaml >cards/d.yaml; commit\n"
            "exits 2 jobgate close cards/*; same \"$(git status --short)\" ''; exits 2 jobgate close cards\n"
            "cd src; exits 0 jobgate close ../cards/{b.json,d.yaml}; same \"$(stage ../cards | grep -c done:)\" 2\n"
            "exits 0 jobgate reopen ../cards/{b.json,d.yaml}; same \"$(git status --short)\" ''  ");
        addStageScript(
            "without making a job of its plan",
            "mkdir -p agent/plans; echo 'job_class: x' >agent/plans/p.yaml; oncard 'plan: agent/plans/p.yaml'\n"
            "exits 2 jobgate check; exits 0 jobgate close cards/fix.yaml; exits 0 jobgate check ");
    }

    void closesAJob() { runScriptOfRow(); }

    void reports_data()
    {
        QTest::addColumn<QString>("script");
        addStageScript(
            "every field, as text",
            "oncard 'title: \"<b>@all | `x</b>\"' 'ticket: =A1' 'owner: lead' 'sprint: 42' 'priority: High'\n"
            "same \"$(jobgate status --format json | jq -c '.jobs[0] | [.path, .id, .status, .stage, .owner, "
            ".sprint]')\" \\\n"
            "  '[\"cards/fix.yaml\",\"fix\",\"ready\",\"open\",\"lead\",\"42\"]'\n"
            "exits 0 jobgate status --format html; says '&lt;b&gt;@all'; says 'Sprint 42'; lacks '<b>@all' ~/said\n"
            "exits 0 jobgate status --format csv; says \"\\\"'=A1\\\"\"; exits 0 jobgate check --format csv; says "
            "'\"High\",\"42\"'\n"
            "jobgate status --format markdown | cmark-gfm -e table >~/said; says '<code>&lt;b&gt;@all | "
            "`x&lt;/b&gt;</code>'  ");
        addStageScript(
            "no restricted job's name, goal or fault",
            "secret() { printf '%s\\n' 'goal: Marker' 'title: Marker' 'ticket: SEC-1' 'side_effect: none' \"${@:2}\" "
            ">cards/$1-marker.yaml; }\n"
            "secret a 'data_class: restricted' 'files: []'; secret b 'data_class: restricted' 'files: [../marker]'\n"
            "secret c 'data_class: restriced' 'files: []'; secret d 'data_class: restricted' 'closed: true'\n"
            "printf 'title: Marker\\ndata_class: restricted\\nmarker: [' >cards/e-marker.yaml\n"
            "for format in html markdown; do\n"
            "  exits 0 jobgate status --format $format; says SEC-1; says 'Restricted job'; lacks arker ~/said\n"
            "done; jobgate check --format markdown >~/said || true; lacks Marker ~/said ");
        addStageScript(
            "in columns, and in the order of their numbers",
            "for n in 10 2; do sed \"1i ticket: A-$n\" cards/fix.yaml >cards/a-$n.yaml; done\n"
            "echo \"title: $(printf 'é%.0s' {1..60})\" >>cards/a-2.yaml; rm cards/fix.yaml\n"
            "exits 0 jobgate status; same \"$(grep -o 'A-[0-9]*' ~/said | xargs)\" 'A-2 A-10'\n"
            "same \"$(jq -R 'split(\"No runner\") | select(length > 1) | .[0] | length' ~/said | uniq | wc -l)\" 1");
        addStageScript("no secret",
                       "for key in title ticket owner sprint priority; do oncard \"$key: $TOKEN\"; done\n"
                       "for closed in false true; do sed -i /^closed/d cards/fix.yaml; oncard \"closed: $closed\"\n"
                       "  for format in text json html markdown csv; do exits 0 jobgate status --format $format; lacks "
                       "$TOKEN ~/said; done\n"
                       "done ");
    }

    void reports() { runScriptOfRow(); }
};

JOBGATE_TEST_SUITE(StagesTest)

} // namespace jobgate::test

#include "stages_test.moc"
