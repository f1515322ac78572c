#pragma once

#include "support/cli/shell_shop.h"

namespace jobgate::test {

/// Shell text that opens the packet shop with the allowed signers `ann` and `bob`, whose keys are in the home folder.
///
/// `good` and `bad` make a packet of `~/fix.diff` whose test passes or fails; `signer KEY NAMES` allows a key;
/// `approve PACKET KEY` and `reject PACKET KEY` review `evidence/PACKET`; `say` prints a command's exit status after
/// it; `yearsPass` adds over 20,000 commits to `main`.
inline const std::string openReviewShop = openPacketShop + R"sh(
good() { run "$@" -- true >/dev/null 2>&1; }
bad() { run "$@" -- false >/dev/null 2>&1; }
signer() { [ -e ~/$1 ] || ssh-keygen -q -t ed25519 -N '' -f ~/$1; echo "$2 $(cat ~/$1.pub)" >>signers; }
approve() { jobgate packet review evidence/$1 --key ~/$2 --approve >/dev/null 2>&1; }
reject() { jobgate packet review evidence/$1 --key ~/$2 --reject --comment No >/dev/null; }
say() { "$@" && echo "exit 0" || echo "exit $?"; }
yearsPass() {
    { printf 'reset refs/heads/main\nfrom %s\n' $(git rev-parse HEAD)
      printf 'commit refs/heads/main\ncommitter A <a@corp.example> '$(date +%s)' +0000\ndata 0\n%.0s' $(seq 20100)
    } | git fast-import --quiet
}
signer ann ann@corp.example
signer bob bob@corp.example
echo 'allowed_signers: signers' >>jobgate.yaml
commit
)sh";

} // namespace jobgate::test
