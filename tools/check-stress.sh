#!/usr/bin/env bash
# The long versions of the stress tests, under the sanitizers: 100,000 random actions on the session,
# 5,000 on the window, and kills during 200 saves and 100 autosaves.
set -euo pipefail
"$(dirname "$0")/check-sanitizers.sh" "$1" --timeout-multiplier 20 --test-args='-m thorough' \
  test-session test-limits test-stress test-window
