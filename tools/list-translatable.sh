#!/usr/bin/env bash
# Prints what po/POTFILES should hold.
set -euo pipefail
cd "$(dirname "$0")/.."
grep -rlE '\bN?_\(|pt_plural\(|translatable=|^Comment=|<summary>' src ui data | LC_ALL=C sort
