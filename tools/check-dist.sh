#!/usr/bin/env bash
# Installs from `meson dist`'s tarball and from a clone, removes the sources, and runs each.
set -euo pipefail
work=$1
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}" git xz-utils
choose_compiler
rm -rf "$work"
git clone -q "file://$root" "$work/clone"
meson setup "$work/clone/build" "$work/clone" >/dev/null
meson dist -C "$work/clone/build" --no-tests >/dev/null
mkdir "$work/tarball"
tar -xf "$work"/clone/build/meson-dist/*.tar.xz -C "$work/tarball" --strip-components=1

for origin in tarball clone; do
  prefix=$work/from-$origin
  meson setup --prefix="$prefix" "$work/$origin/installing" "$work/$origin" >/dev/null
  meson install -C "$work/$origin/installing" >/dev/null
  rm -rf "${work:?}/$origin"
  "$prefix/bin/perceptrace-cli" train example:or --save "$work/or.perceptrace" | grep Converged
  # Opening the file as a file manager does finds the program by its MIME type.
  # shellcheck disable=SC2016 # for the inner shell
  PATH=$prefix/bin:$PATH XDG_DATA_DIRS=$prefix/share:/usr/share "$root/tests/gui/headless.sh" bash -c \
    'gio open "$0" && timeout 30 xdotool search --sync --name "^OR with"' "$work/or.perceptrace"
  echo "Installed from the $origin, it runs without its sources."
done
