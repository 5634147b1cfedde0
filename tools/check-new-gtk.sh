#!/usr/bin/env bash
# Builds without warnings on conda-forge's latest GTK, and runs the end-to-end tests there.
set -euo pipefail
work=$1
root=$(cd "$(dirname "$0")/.." && pwd)
prefix=${PT_GTK_PREFIX:-$work/prefix}
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}"
choose_compiler
[[ -d $prefix ]] || micromamba create -y -q -p "$prefix" -c conda-forge 'gtk4>=4.22' libadwaita glib \
  json-glib zlib libpng expat liblzma-devel libxml2-devel libarchive adwaita-icon-theme
# GTK's file dialog aborts without its schemas.
"$prefix/bin/glib-compile-schemas" "$prefix/share/glib-2.0/schemas"
export GSETTINGS_SCHEMA_DIR=$prefix/share/glib-2.0/schemas
export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig:$prefix/share/pkgconfig

# libarchive.pc names static libraries that conda-forge does not ship, and that nothing here needs.
mkdir -p "$work/pkgconfig"
grep -v '\.private' "$prefix/lib/pkgconfig/libarchive.pc" >"$work/pkgconfig/libarchive.pc"
export PKG_CONFIG_PATH=$work/pkgconfig

[[ -f $work/build/build.ninja ]] || LDFLAGS="-Wl,-rpath,$prefix/lib" \
  meson setup -Dwerror=true -Dtests=true "$work/build" "$root"
meson compile -C "$work/build"
meson test -C "$work/build" --print-errorlogs --suite gui --suite plot
