#!/usr/bin/env bash
# Runs benchmarks from a build folder: training, files, window, actions or endurance.
# By default it runs all but the last.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$1
parts=("${@:2}")
((${#parts[@]} > 0)) || parts=(training files window actions)

export PT_CLI=$build/src/cli/perceptrace-cli
[[ ! -x $build/peers/bin/python ]] || export PT_PEERS="$build/peers/bin/python $here/peers.py"

in_window() {
  # shellcheck disable=SC2016
  PT_SCREEN=1600x1000 GSETTINGS_SCHEMA_DIR=$build/src/app:${GSETTINGS_SCHEMA_DIR:-} \
    "$here/../gui/headless.sh" \
    bash -c 'sleep 1; PT_STARTED_MS=$(date +%s%3N) exec "$@"' - "$build/tests/bench-$1" "${@:2}"
}

for part in "${parts[@]}"; do
  case $part in
  window | actions) in_window "$part" ;;
  endurance) in_window window --endure ;;
  *) "$build/tests/bench-$part" ;;
  esac
  echo
done
