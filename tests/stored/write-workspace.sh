#!/bin/sh
# Has a released Jobgate write one of everything that it stores, and keeps that with its answers, for
# stored_data_test. Run it once for a release, and never again:
#   tests/stored/write-workspace.sh JOBGATE tests/stored/VERSION
set -eu
jobgate=$(realpath "$1")
mkdir "$2"
out=$(realpath "$2")
top=$(mktemp -d)
trap 'rm -rf "$top"' EXIT
export HOME="$top" XDG_STATE_HOME="$top/state"
git config --global user.name Author
git config --global user.email author@example.com
git init --quiet --initial-branch main "$top/shop"
cd "$top/shop"

for name in author reviewer; do
    ssh-keygen -q -t ed25519 -N '' -C '' -f "../$name"
    echo "$name@example.com $(cat "../$name.pub")" >>signers
done
echo 'pages=2' >page.sh
# shellcheck disable=SC2016
echo '. ./page.sh; echo "$pages pages"; test "$pages" = 3' >test.sh
echo "DB_PASSWORD=$(head -c 12 /dev/urandom | base64)" >settings.sh
echo "API_TOKEN=$(head -c 12 /dev/urandom | base64)" >fixture.sh
for row in 1 2 3 4 5 6; do echo "$row,user$row@mail$row.net"; done >people.csv

"$jobgate" init
"$jobgate" policy set allowed_signers signers
"$jobgate" policy add teams_may_add allowed_hosts
job() {
    name=$1
    shift
    "$jobgate" new "$name" --goal "Work on $name" --data-class public_repo --side-effect local_write "$@"
}
for name in web/approved web/rejected web/failed unsigned guarded; do job $name --file page.sh --file test.sh --host; done
job secret --file settings.sh
job waived --file settings.sh --file people.csv
"$jobgate" new local --goal "Count the rows" --data-class restricted --side-effect none --file page.sh
"$jobgate" policy add allowed_hosts mirror.example --team web --reason "Packages" --expires 2099-01-01
echo 'exceptions:' >>jobgate.yaml
"$jobgate" scan settings.sh people.csv --format json | jq -r '.findings[] |
    "  - {rule: \(.rule), card: cards/waived.yaml, value: \"\(.fingerprint)\", reason: Made up}"' >>jobgate.yaml
"$jobgate" scan fixture.sh --format json | jq -r '.findings[].fingerprint' |
    xargs "$jobgate" policy add exceptions --rule secret-in-file --file fixture.sh --reason "Made up"
sed -i 's|^runners:.*|runners: [{name: edit, command: [sed, -i, s/2/3/, page.sh]}]|' jobgate.yaml
printf 'Issue key,Summary,Assignee,Sprint\nSHOP-1,Count the last page,author,Sprint 1\n' >../sprint.csv
"$jobgate" import ../sprint.csv --set data_class=public_repo --set files=page.sh --set context=test.sh --set test='sh test.sh'
job closed --file fixture.sh
"$jobgate" close cards/closed.yaml
echo '{forbidden_hosts: [paste.example], max_tool_calls: 200, teams_may_add: [allowed_data_classes, allowed_hosts,
  allowed_tools, exceptions, runners]}' >../company.yaml
"$jobgate" policy pull ../company.yaml --drop
git add . && git commit --quiet -m Jobs

packet() {
    echo "pages=$2" >page.sh
    git diff >../fix.diff
    git checkout --quiet page.sh
    "$jobgate" packet run "cards/$1.yaml" --diff ../fix.diff --remote-calls 1 -- sh test.sh || test "$2" != 3
}
call() {
    echo "{\"tool_name\": \"$2\", \"tool_input\": $3}" | "$jobgate" guard hook --agent claude --card "cards/$1.yaml"
}
call web/approved Read '{"file_path": "page.sh"}'
for name in approved rejected; do
    packet web/$name 3
    "$jobgate" packet sign evidence/$name --key ../author
done
"$jobgate" packet review evidence/approved --key ../reviewer --approve
"$jobgate" packet review evidence/rejected --key ../reviewer --reject --comment "Wrong fix"
packet web/failed 4
packet unsigned 3
"$jobgate" packet record cards/local.yaml
"$jobgate" trust --yes
"$jobgate" run cards/shop-1.yaml
"$jobgate" packet sign evidence/shop-1 --key ../author
"$jobgate" packet review evidence/shop-1 --key ../reviewer --approve --rerun --yes
git add . && git commit --quiet -m Evidence

rm -r "$XDG_STATE_HOME"
call guarded Read '{"file_path": "page.sh"}'
call guarded WebFetch '{"url": "https://paste.example"}' || true
"$jobgate" bundle cards/unsigned.yaml --out ../bundle

git bundle create --quiet "$out/shop.bundle" HEAD main
cp "$XDG_STATE_HOME"/jobgate/runs/*.jsonl "$out/guarded.jsonl"
cp ../bundle/jobgate-manifest.json "$out"
"$jobgate" check --format json >"$out/check.json" || true
"$jobgate" packet verify --format json >"$out/packets.json" || true
"$jobgate" status --format json >"$out/status.json"
"$jobgate" guard status --format json >"$out/guard.json"
