#!/usr/bin/env bash
# Installs what is missing and builds Jobgate into build/release/bin. Then:
#
#   run.sh                opens the console on a copy of the example, or checks that copy if there is no display
#   run.sh ARGUMENT...    runs `jobgate ARGUMENT...` in the current folder
#   run.sh --build-only   stops

# shellcheck source=packaging/common.sh
source "$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")/common.sh"

bin=$root/build/release/bin
example=$root/build/storefront

install_dependencies build console
build release

if [[ $* == --build-only ]]; then
    say "The programs are in $bin"
    exit 0
fi
if (($#)); then
    exec "$bin/jobgate" "$@"
fi

if [[ -d $example/.git ]]; then
    say "Using your copy of the example in $example; delete it for a fresh one."
else
    "$bin/jobgate" init --example "$example" >&2
fi

if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
    exec "$bin/jobgate-console" "$example"
fi

say "There is no display for the console, so here is \`jobgate check\` on the example."
cd "$example" || exit
# The example has blocked and invalid jobs on purpose, so statuses 1 and 2 are no failure.
"$bin/jobgate" check || (($? <= 2)) || fail "the check did not finish"
