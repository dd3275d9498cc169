#!/usr/bin/env bash
# Record what is derived from our own examples, after a change to data/ or to the version in data/derivation.json.
# shellcheck source=scripts/lib.sh
source scripts/lib.sh

need_lists build
build build dejafail >&2
exec python3 -B tests/e2e/golden.py build/dejafail
