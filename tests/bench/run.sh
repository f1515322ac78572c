#!/usr/bin/env bash
# Installs what is missing, builds the release and times it. Name parts to run only those; `run.sh --help` lists them.

# shellcheck source=packaging/common.sh
source "$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")/../../packaging/common.sh"

install_dependencies build console test bench
install_mcp_packages
build release benchmarks
exec python3 -B "$root/tests/bench/bench.py" "$@"
