#!/usr/bin/env bash
# Plays on the page of the build in $1, in Chromium. Further arguments go to Node's test runner.
set -euo pipefail
DEALPROOF_BUILD=$(realpath "$1")
shift
cd "$(dirname "$0")"
if ! DEALPROOF_CHROMIUM=$(command -v chromium) || [[ ! -d ../../node_modules ]]; then
  printf 'run.sh: Skipped\nthe play page: it needs chromium on the PATH, and npm ci\n'
  exit
fi
export DEALPROOF_BUILD DEALPROOF_CHROMIUM
exec node --test --test-concurrency=1 --test-reporter=spec "$@" ./*_test.js
