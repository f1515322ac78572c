#!/usr/bin/env bash
# Installs what is missing, builds into build/test and runs every test. Arguments go to CTest, as in `test.sh -R policy`.

# shellcheck source=packaging/common.sh
source "$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")/common.sh"

# The copy of the lock file is made last, so it also says that the installation was completed.
install_mcp_packages() {
    local from=$root/tests/mcp to=$root/build/mcp
    cmp -s "$from/package-lock.json" "$to/installed.json" && return
    say "Installing the official MCP packages into build/mcp"
    mkdir -p "$to"
    cp "$from/package.json" "$from/package-lock.json" "$to"
    (cd "$to" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error) </dev/null >&2 ||
        fail "npm could not install the packages that tests/mcp needs"
    cp "$from/package-lock.json" "$to/installed.json"
}

install_dependencies build test
install_mcp_packages
build test

# Tests that need a window bring their own display, and must not take over the desktop.
unset DISPLAY WAYLAND_DISPLAY QT_QPA_PLATFORM
cd "$root" || exit
exec ctest --preset test --parallel "$jobs" "$@"
