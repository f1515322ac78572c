#pragma once

#include <string>

namespace jobgate::test {

/// Shell text that makes and enters the repository `shop`, whose test `t.sh` passes once `~/fix.diff` is applied.
///
/// `card FILES` rewrites the card; `change SCRIPT` makes `~/fix.diff` of what the script does, and undoes that; `run`
/// is `packet run` on that diff; `$SECRET` and `$TOKEN` are made up.
inline const std::string openPacketShop = R"sh(
SECRET=$(echo not a real one | base64)
TOKEN=ghp_$(echo nor is this a real token | base64 | tr -d =)aB3
commit() { git add --all; git commit --quiet --allow-empty --message=Change; }
card() { printf 'goal: Fix it\ndata_class: public_repo\nside_effect: local_write\nfiles: [%s]\n' "$1" >cards/fix.yaml; }
change() { eval "$1"; git add --all; git diff --cached --binary >~/fix.diff; git reset --quiet --hard; }
run() { jobgate packet run cards/fix.yaml --diff ~/fix.diff --remote-calls 1 "$@" || true; }
git init --quiet shop
cd shop
mkdir cards src
echo 'echo 1' >src/a.sh
echo 'sh src/a.sh | grep -q 2' >t.sh
echo 'max_retries: 1' >jobgate.yaml
card 'src/a.sh, t.sh'
commit
change "echo 'echo 2' >src/a.sh"
)sh";

} // namespace jobgate::test
