#!/usr/bin/env bash
# Runs the tests under AddressSanitizer and UndefinedBehaviorSanitizer. Arguments after the build
# folder are for `meson test`.
set -euo pipefail
work=$1
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}"
choose_compiler
[[ -f $work/build.ninja ]] ||
  meson setup -Dtests=true -Db_sanitize=address,undefined -Doptimization=1 "$work" "$root"
export G_SLICE=always-malloc UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1
export LSAN_OPTIONS=suppressions=$root/tools/leaks.supp:print_suppressions=0
meson test -C "$work" --print-errorlogs --timeout-multiplier 3 --no-suite gui "${@:2}"
# GTK does not free all that it holds at exit.
ASAN_OPTIONS=detect_leaks=0 meson test -C "$work" --print-errorlogs --suite gui "${@:2}"
