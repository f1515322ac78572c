#include "running/script_rows.h"

namespace jobgate::test {

/// A diff is a stranger's code, and an honest project's tests still have to pass.
class TestSandboxTest : public QObject {
    Q_OBJECT

private slots:
    void keepsTheUsersThingsOut_data()
    {
        QTest::addColumn<QString>("script");
        addScript("the home folder and the environment",
                  "echo keep >~/notes; mkdir ~/.ssh; echo marker >~/.ssh/key; export MINE=marker\n"
                  "run -- sh -c 'echo gone >~/notes; cat ~/.ssh/key; env; sh t.sh'\n"
                  "exits 0 jobgate packet verify --rerun --yes\n"
                  "lacks marker ~/said evidence/fix/test-output.log; has keep ~/notes");
        addScript("untracked files, history, stashes and git's settings",
                  "echo marker >old; commit; git rm -q old; commit; git remote add origin ../marker\n"
                  "echo marker >stashed; git stash -qu; echo .env >.gitignore; commit; echo marker | tee .env >notes\n"
                  "run -- sh -c 'cat .env notes .git/config; git cat-file --batch --batch-all-objects | strings; git "
                  "log --oneline'\n"
                  "has 'Change' evidence/fix/test-output.log; lacks marker evidence/fix/test-output.log");
        addScript("the checkout and its hooks",
                  "run -- sh -c 'rm t.sh; mkdir -p .git/hooks; touch .git/hooks/post-commit; git commit -qam x; git "
                  "branch y'\n"
                  "has '\"exit_status\": 0' evidence/fix/statement.json\n"
                  "same \"$(git status --short; git branch --format='%(refname)')\" $'?? evidence/\\nrefs/heads/main'\n"
                  "[ ! -e .git/hooks/post-commit ]");
        addScript(
            "a toolchain until it is accepted, and its credentials after that",
            "mkdir ~/kit; echo tool >~/kit/a; echo marker >~/kit/credentials; policy 'toolchains: [~/kit]'; commit\n"
            "exits 0 run -- sh -c 'cat ~/kit/*'; says 'jobgate trust'; lacks 'tool' <(grep -v jobgate "
            "evidence/fix/test-output.log)\n"
            "exits 1 jobgate packet verify --rerun --yes\n"
            "exits 1 jobgate trust; says '~/kit'; exits 0 jobgate trust --yes\n"
            "exits 0 run -- sh -c 'cat ~/kit/*; rm ~/kit/a'; has tool evidence/fix-2/test-output.log; lacks marker "
            "evidence; [ -e ~/kit/a ]");
        addScript(
            "what lies beside a toolchain in /var/tmp",
            "top=$(mktemp -d -p /var/tmp); trap 'rm -r $top' EXIT; mkdir $top/kit\n"
            "echo 'the tool' >$top/kit/a; echo marker >$top/b; policy \"toolchains: [$top/kit]\"\n"
            "commit; exits 0 jobgate trust --yes; PATH=$PATH:/var/tmp; exits 0 run -- sh -c \"cat $top/kit/a $top/b\"\n"
            "has 'the tool' evidence/fix/test-output.log; lacks marker evidence");
        addScript(
            "the copy of the repository, after SIGKILL",
            "mkdir ~/tmp; TMPDIR=~/tmp jobgate packet run cards/fix.yaml --diff ~/fix.diff --remote-calls 1 -- sh -c "
            "\"chmod 0 src; sleep 600.$$\" &\n"
            "await pgrep -fx \"sleep 600.$$\"; kill -KILL $!; await rmdir ~/tmp; exits 1 pgrep -fx \"sleep 600.$$\"");
        addScript("sources that lie among the system's folders",
                  "bwrap --dev-bind / / --tmpfs /usr/src --dir /usr/src/marker --dir /usr/src/googletest jobgate "
                  "packet run cards/fix.yaml --diff ~/fix.diff --remote-calls 1 -- ls /usr/src\n"
                  "same \"$(cat evidence/fix/test-output.log)\" googletest");
        addScript(
            "what may not leave, from a test that can reach a host",
            "echo marker >.env; echo \"marker $TOKEN\" | tee src/key >twin; echo shown >.env.example; card src/\n"
            "policy 'working_directory: [.]' 'timezone: [UTC]' \"allowed_hosts: ['localhost:9']\"; commit\n"
            "look='(cat .env* src/* twin; git cat-file --batch --batch-all-objects) | grep -aoE \"^(marker|shown)\" | "
            "sort -u; git diff --cached --quiet || sh t.sh'\n"
            "run -- sh -c \"$look\"; has marker evidence/fix/test-output.log; rm -r evidence\n"
            "oncard \"plan: {job_class: a, working_directory: ., timezone: UTC, retries: 0, egress_hosts: "
            "['localhost:9']}\"; commit\n"
            "exits 0 jobgate packet run cards/fix.yaml --diff ~/fix.diff --remote-calls 1 -- sh -c \"$look\"\n"
            "says 'does not have `.env`, `src/key`, `twin`'; has shown evidence/fix/test-output.log; lacks marker "
            "evidence/fix/test-output.log");
        addScript(
            "internal code and secrets off the card, from a test that can reach a host",
            "mkdir core; echo marker >core/a; echo \"marker $TOKEN\" >notes; printf 'shown\\n\\0\\1\\2' >image.png\n"
            "echo marker >.env; tar cf old.tar .env; rm .env; echo 'shown too' >plain; card src/\n"
            "policy 'working_directory: [.]' 'timezone: [UTC]' \"allowed_hosts: ['localhost:9']\" 'internal_files: "
            "[core/]'\n"
            "oncard \"plan: {job_class: a, working_directory: ., timezone: UTC, retries: 0, egress_hosts: "
            "['localhost:9']}\"; commit\n"
            "change \"echo 'echo 2' >src/a.sh; echo added >src/new\"; log=evidence/fix/test-output.log\n"
            "look() { rm -rf evidence; run -- sh -c \"$1\" >~/said 2>&1; }\n"
            "look '(cat core/a notes old.tar; git cat-file --batch --batch-all-objects) | grep -ao marker; ls "
            "image.png src/new; git show HEAD:plain'\n"
            "says 'does not have `core/a`, `notes`, `old.tar`,'; says 'An exception gives'; lacks marker $log\n"
            "has 'shown too' $log; grep -qx image.png $log; grep -qx src/new $log\n"
            "jobgate policy add exceptions core/a --rule internal-file --card cards/fix.yaml --reason Public\n"
            "jobgate policy add exceptions $(jobgate scan notes --format json | jq -r 'first(.. | .fingerprint? // "
            "empty)') --rule secret-in-file --file notes --reason Sample\n"
            "commit; look 'grep -c marker core/a notes'; has core/a:1 $log; has notes:1 $log\n");
        addScript("secret files among the dependencies, from a test and from an agent",
                  "printf '%s\\n' node_modules .env >.gitignore; mkdir -p node_modules/x; /usr/bin/python3 -m venv "
                  "--without-pip .env\n"
                  "echo A=marker | tee node_modules/x/.env >.env/prod.env; echo \"marker $TOKEN\" "
                  ">node_modules/x/secrets.json\n"
                  "printf 'marker\\0\\1\\2' >node_modules/x/a.p12; echo shown | tee "
                  "node_modules/x/{a.key,.env.example} >node_modules/x/b\n"
                  "echo \"shown $TOKEN\" >.env/sample.py; commit; log=evidence/fix/test-output.log\n"
                  "look='grep -raoE \"marker|shown\" node_modules .env'\n"
                  "run -- sh -c \"$look; rm node_modules/x/.env; $look; false\" >~/said 2>&1; lacks marker $log\n"
                  "for name in a.key .env.example sample.py; do has $name:shown $log; done; says 'An exception for "
                  "`sensitive-file`'\n"
                  "rm -r evidence; agent \"$look | sed 's/^/# /' >>src/a.sh\" 'toolchains: true, data_classes: "
                  "[public_repo, internal_code]'\n"
                  "outcome; has a.key:shown evidence; lacks :marker evidence; rm -r evidence; has marker "
                  "node_modules/x/.env\n"
                  "jobgate policy add exceptions node_modules/x/.env --rule sensitive-file --card cards/fix.yaml "
                  "--reason Sample; commit\n"
                  "run -- sh -c \"$look\"; same \"$(grep marker $log)\" node_modules/x/.env:marker\n");
        addScript(
            "those of a virtual environment that is active or linked",
            "/usr/bin/python3 -m venv --without-pip ~/envs/a; echo A=marker >~/envs/a/.env\n"
            "(. ~/envs/a/bin/activate; run -- cat ~/envs/a/{.env,pyvenv.cfg}); has home evidence/fix/test-output.log\n"
            "ln -s ~/envs/a .venv; run -- cat {~/envs/a,.venv}/{.env,pyvenv.cfg}; has home "
            "evidence/fix-2/test-output.log; lacks marker evidence\n");
        addScript("more of those than bubblewrap takes arguments",
                  "echo node_modules >.gitignore; commit; mkdir node_modules; for i in $(seq 10000); do echo A=marker "
                  ">node_modules/$i.env; done\n"
                  "run -- sh -c 'ls node_modules | wc -l; cat node_modules/*'; same \"$(cat "
                  "evidence/fix/test-output.log)\" 10000\n");
        addScript("the last of the disk",
                  "mkdir ~/small; TMPDIR=~/small exits 1 bwrap --dev-bind / / --size 100000000 --tmpfs ~/small jobgate "
                  "packet run cards/fix.yaml --diff ~/fix.diff --remote-calls 1 --timeout 60 -- sh -c 'while head -c "
                  "2M /dev/zero >>big; do sleep 0.05; done'\n"
                  "says 'the disk is nearly full'; lacks 'No space' ~/said");
        addScript("a secret that the plan refers to",
                  "policy 'working_directory: [.]' 'timezone: [UTC]' 'secret_names: [DEPLOY]'; export DEPLOY=marker\n"
                  "oncard 'plan: {job_class: a, working_directory: ., timezone: UTC, retries: 0, argv: [env], env: "
                  "{A_TOKEN: \"${DEPLOY}\"}}'\n"
                  "commit; exits 0 jobgate packet run cards/fix.yaml --diff ~/fix.diff --remote-calls 1; says HOME=; "
                  "lacks marker evidence ~/said");
    }

    void keepsTheUsersThingsOut() { runScriptOfRow(); }

    void givesTestsWhatTheyNeed_data()
    {
        QTest::addColumn<QString>("script");
        addScript(
            "an editable install leads to the patch",
            "mkdir src/shop; echo 'n = 1' >src/shop/__init__.py; echo _version.py >.gitignore; card "
            "src/shop/__init__.py\n"
            "oncard \"test: python -c 'import shop, shop._version; assert shop.n == 2'\"; commit\n"
            "change \"echo 'n = 2' >src/shop/__init__.py\"; touch src/shop/_version.py\n"
            "/usr/bin/python3 -m venv --without-pip .venv; echo $PWD/src >$(echo .venv/lib/*/site-packages)/shop.pth\n"
            "exits 0 jobgate packet run cards/fix.yaml --diff ~/fix.diff --remote-calls 1; has 'n = 1' src/shop");
        addScript(
            "a virtual environment in the home folder, active or linked",
            "/usr/bin/python3 -m venv --without-pip ~/envs/a; touch $(echo ~/envs/a/lib/*/site-packages)/mine.py\n"
            "(. ~/envs/a/bin/activate; run -- python3 -c 'import mine'); has '\"exit_status\": 0' "
            "evidence/fix/statement.json\n"
            "printf \"#!$HOME/envs/a/bin/python\\nimport mine\" >~/envs/a/bin/check; chmod +x ~/envs/a/bin/check; ln "
            "-s ~/envs/a .venv\n"
            "run -- check; has '\"exit_status\": 0' evidence/fix-2/statement.json");
        addScript("the user's own program and no other of its name, or the way to allow it",
                  "mkdir -p ~/kit/bin; printf '#!/bin/sh\\nexit 7' >~/kit/bin/nproc; chmod +x ~/kit/bin/nproc; "
                  "PATH=~/kit/bin:$PATH\n"
                  "oncard 'test: nproc'; agent \"$FIX\"; same \"$(outcome)\" 'could-not-run none'; says \"policy add "
                  "toolchains '~/kit'\"\n"
                  "jobgate policy add toolchains '~/kit'; exits 0 run -- sh -c 'nproc && true'; says 'jobgate trust'; "
                  "lacks 'policy add' ~/said\n"
                  "jobgate trust --yes; same \"$(outcome)\" 'finished failed'; has '\"exit_status\": 7' "
                  "evidence/fix/statement.json");
        addScript(
            "a word on what a failed test lacked",
            "mkdir node_modules; touch node_modules/a src/new; echo node_modules >.gitignore; git add .gitignore; git "
            "commit -qm a\n"
            "exits 0 run -- cat src/new; says 'did not have `src/new`'; run -- cat node_modules/a; rm -r node_modules\n"
            "exits 1 jobgate packet verify evidence/fix-2 --rerun --yes; says unfinished; says \"install the project's "
            "dependencies\"");
        addScript("node_modules at any depth, and writes to it are thrown away",
                  "mkdir -p node_modules/.bin src/node_modules; echo node_modules >.gitignore; commit; echo 1 "
                  ">src/node_modules/a\n"
                  "printf '#!/bin/sh\\ngrep 1 src/node_modules/a && rm src/node_modules/a && sh t.sh' "
                  ">node_modules/.bin/check; chmod +x node_modules/.bin/*\n"
                  "run -- check; exits 0 jobgate packet verify --rerun --yes; [ -e src/node_modules/a ]");
        addScript("a runtime in the home folder, and the name of its mirror",
                  "mkdir -p ~/.cargo/bin; printf '#!/bin/sh\\ncat ~/.cargo/*.toml' >~/.cargo/bin/cargo; chmod +x "
                  "~/.cargo/bin/cargo\n"
                  "echo \"token = '$SECRET'\" | tee ~/.cargo/credentials.toml >~/.cargo/config.toml; echo "
                  "\"replace-with = 'near'\" >>~/.cargo/config.toml\n"
                  "PATH=~/.cargo/bin:$PATH exits 0 jobgate packet run cards/fix.yaml --diff ~/fix.diff --remote-calls "
                  "1 -- cargo\n"
                  "says near; lacks \"$SECRET\" evidence");
        addScript("a repository of its own, with the diff staged",
                  "run -- sh -c 'git status --short; git log --format=%s; git diff HEAD --stat | wc -l'\n"
                  "same \"$(cat evidence/fix/test-output.log)\" $'M  src/a.sh\\nChange\\n2' ");
        addScript("a submodule that the card does not list",
                  "git clone -q . ../lib; git submodule -q add ../lib; commit; run -- cat lib/t.sh; exits 0 jobgate "
                  "packet verify --rerun --yes");
        addScript("the plan's directory, variables, timezone, locale and umask",
                  "policy 'working_directory: [src]' 'timezone: [Asia/Tokyo]' 'locale: [C]' 'umask: [\"027\"]'\n"
                  "echo 'echo $(basename $PWD) $MODE $(date +%Z) $LC_ALL $(umask)' >src/show.sh\n"
                  "oncard 'plan: {job_class: a, working_directory: src, timezone: Asia/Tokyo, locale: C, umask: "
                  "\"027\", retries: 0,' '  env: {MODE: ci}, argv: [sh, show.sh]}'\n"
                  "commit; run; has 'src ci JST C 0027' evidence/fix/test-output.log; exits 0 jobgate packet verify "
                  "--rerun --yes; says 'src ci JST'\n"
                  "run -- sh -c 'cd src && sh show.sh'; exits 0 jobgate packet verify evidence/fix-2 --rerun --yes");
        addScript("the exception for a made-up secret that a test prints",
                  "echo \"echo $TOKEN\" >show.sh; commit; exits 0 run -- sh show.sh; says 'No runner saw it'; lacks "
                  "rotate ~/said\n"
                  "eval \"$(grep -o 'jobgate policy add exceptions [^`]*' ~/said)\"; run -- sh show.sh\n"
                  "exits 0 jobgate packet verify --accept-attested; says '1 superseded'");
        addScript("another command than the card's leaves the packet unfinished",
                  "oncard 'test: sh t.sh'; commit; exits 0 run -- true; says unfinished; says 'tested by `sh t.sh`' ");
        addScript("the plan's hosts and no others",
                  "mkdir ~/site; echo hello >~/site/a; cd ~/site; /usr/bin/python3 -um http.server -b 127.0.0.1 0 "
                  ">~/server 2>&1 & cd ~/shop\n"
                  "await has port ~/server; port=$(grep -oP 'port \\K\\d+' ~/server); trap 'kill $(jobs -p)' EXIT\n"
                  "run -- curl -sS 127.0.0.1:$port/a; lacks hello evidence/fix/test-output.log\n"
                  "policy 'working_directory: [.]' 'timezone: [UTC]' \"allowed_hosts: ['localhost:$port']\"\n"
                  "oncard \"plan: {job_class: a, working_directory: ., timezone: UTC, retries: 0, egress_hosts: "
                  "['localhost:$port']}\"; commit\n"
                  "run -- sh -c \"curl -sS localhost:$port/a; curl -sS --noproxy '' localhost:1/a || true\"; has hello "
                  "evidence/fix-2/test-output.log\n"
                  "has \"$port sent\" evidence/fix-2/test-connections.log; has 'localhost:1 refused' "
                  "evidence/fix-2/test-connections.log\n"
                  "sed -i /allowed_hosts/d jobgate.yaml; exits 1 jobgate packet verify evidence/fix-2 --rerun --yes; "
                  "lacks hello ~/said");
    }

    void givesTestsWhatTheyNeed() { runScriptOfRow(); }

    void stopsWithoutASandbox_data()
    {
        QTest::addColumn<QString>("script");
        addScript("with the cause, unless told otherwise",
                  "run -- sh t.sh; mkdir -p ~/bin; printf '#!/bin/sh\\n[ \"$1\" = --help ] && echo --tmp-overlay' "
                  ">~/bin/bwrap; chmod +x ~/bin/bwrap\n"
                  "exits 2 jobgate packet verify --rerun --yes; says 'cannot make a sandbox'; says namespace\n"
                  "exits 0 jobgate packet verify --rerun --yes --unconfined\n"
                  "exits 2 jobgate packet run cards/fix.yaml --diff ~/fix.diff --remote-calls 1 -- sh t.sh; [ ! -e "
                  "evidence/fix-2 ]\n"
                  "exits 0 jobgate packet run cards/fix.yaml --diff ~/fix.diff --remote-calls 1 --unconfined -- sh "
                  "t.sh; says unconfined\n"
                  "has unconfined evidence/fix-2/statement.json; lacks unconfined evidence/fix");
        addScript(
            "and then does not take the checkout's result for the diff's",
            "mkdir src/shop; echo 'n = 1' >src/shop/__init__.py; card src/shop/; commit; change \"echo 'n = 0' "
            ">src/shop/__init__.py\"\n"
            "/usr/bin/python3 -m venv --without-pip ~/env; echo $PWD/src >$(echo ~/env/lib/*/site-packages)/shop.pth\n"
            "tests() { jobgate packet run cards/fix.yaml --diff ~/fix.diff --remote-calls 1 --unconfined -- "
            "~/env/bin/python -c 'import shop; assert shop.n'; }\n"
            "for _ in source compiled; do exits 2 tests; says '`src/shop/__init__.py` was read'; [ ! -e evidence ]; "
            "done\n"
            "PYTHONPATH=src exits 1 tests; says AssertionError\n"
            "exits 2 jobgate packet verify --rerun --yes --unconfined; says 'was read during the test'");
        addScript("nor when the diff only adds a file",
                  "card src/; commit; echo false >src/new.sh; git add src; git diff --cached >~/fix.diff; git reset -q "
                  "--hard\n"
                  "tests() { jobgate packet run cards/fix.yaml --diff ~/fix.diff --remote-calls 1 --unconfined -- sh "
                  "-c \"$1\"; }\n"
                  "exits 2 tests \"cat $PWD/src/*\"; says 'new files, was listed'; says 'an editor or a search'; [ ! "
                  "-e evidence ]\n"
                  "exits 0 tests \"cat $PWD/src/a.sh\"; exits 0 tests \"ls $PWD/src; cat src/*\"");
        addScript("and an agent never runs unconfined",
                  "agent \"touch $HOME/ran\"; mkdir -p ~/bin; printf '#!/bin/sh\\nexit 1' >~/bin/bwrap; chmod +x "
                  "~/bin/bwrap\n"
                  "same \"$(outcome)\" 'no-sandbox none'; exits 2 jobgate run cards/fix.yaml; [ ! -e ~/ran ]\n"
                  "exits 1 jobgate doctor; says 'too old' ");
        addScript("where the kernel makes no more namespaces",
                  "exits 1 unshare --user --map-root-user sh -c 'echo 0 >/proc/sys/user/max_user_namespaces; jobgate "
                  "doctor'; says 'switched off' ");
    }

    void stopsWithoutASandbox() { runScriptOfRow(); }
};

JOBGATE_TEST_SUITE(TestSandboxTest)

} // namespace jobgate::test

#include "test_sandbox_test.moc"
