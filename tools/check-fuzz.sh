#!/usr/bin/env bash
# Runs libFuzzer on each reader, with AddressSanitizer and UndefinedBehaviorSanitizer.
# PT_FUZZ_SECONDS (600) is the time for each, and PT_FUZZ_READERS picks some.
set -euo pipefail
work=$1
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}" clang-22 libclang-rt-22-dev llvm-22
[[ -f $work/build.ninja ]] ||
  CC=clang-22 CFLAGS=-fsanitize=fuzzer-no-link meson setup -Dtests=true -Db_lundef=false \
    -Db_sanitize=address,undefined -Doptimization=1 "$work" "$root"
meson compile -C "$work" fuzz

fuzz() {
  mkdir -p "$work/corpus/$1"
  PT_FUZZ=$1 "$work/tests/fuzz" -max_total_time="${PT_FUZZ_SECONDS:-600}" -max_len=8192 -timeout=30 \
    -artifact_prefix="$work/$1-" "$work/corpus/$1" "$root/tests/fuzz/seeds/$1" 2>"$work/$1.log" ||
    { echo "$1 FAILED; see $work/$1.log"; return 1; }
  echo "$1: $(tail -1 "$work/$1.log")"
}
export -f fuzz
export work root G_SLICE=always-malloc UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1
export LSAN_OPTIONS=suppressions=$root/tools/leaks.supp:print_suppressions=0
# shellcheck disable=SC2016
echo "${PT_FUZZ_READERS:-$(ls "$root/tests/fuzz/seeds")}" |
  xargs -n 1 -P "$(nproc)" bash -c 'fuzz "$1"' -
