#!/usr/bin/env bash
# Measure speed and memory beside grep and plain FTS5. See ./dev bench --help.
# shellcheck source=scripts/lib.sh
source scripts/lib.sh

need_lists build bench
build build dejafail >&2
build build dejafail_no_early_derive >&2
exec python3 -B bench/speed.py "$@"
