#!/usr/bin/env bash
# Run the tests of the server and of a threaded import under ThreadSanitizer. Options go to ctest.
# shellcheck source=scripts/lib.sh
source scripts/lib.sh

need_lists build test-runners test-web
# This build also tests DEJAFAIL_LINK_LIBRARIES, which saves CI a build of its own for that option.
build build-tsan dejafail -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-O1 -DDEJAFAIL_SANITIZE=thread \
  -DDEJAFAIL_LINK_LIBRARIES=ON

# GCC 12's runtime cannot start under the wide address randomisation of newer kernels.
launcher=()
build-tsan/dejafail --version >/dev/null 2>&1 || launcher=(setarch --addr-no-randomize)
cd build-tsan
"${launcher[@]}" ctest --output-on-failure --no-tests=error \
  --tests-regex '^e2e_(server|remote|large_import|libraries)' "$@"
