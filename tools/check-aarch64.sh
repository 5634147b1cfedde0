#!/usr/bin/env bash
# Builds everything for aarch64 against Debian's libraries, and runs the engine's tests in QEMU.
# Debian 12 has no GCC 16 for that, so the compiler is clang.
set -euo pipefail
work=$1
root=$(cd "$(dirname "$0")/.." && pwd)
sysroot=$work/sysroot
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

install_packages "${build_packages[@]}" "${test_packages[@]}" clang-22 \
  binutils-aarch64-linux-gnu qemu-user mmdebstrap
mkdir -p "$work"
if [[ ! -d $sysroot ]]; then
  libraries=$(printf '%s\n' "${build_packages[@]}" libfann-dev libgcc-12-dev |
    grep -e '-dev$' | paste -sd,)
  mmdebstrap --quiet --variant=extract --architectures=arm64 --include="$libraries" bookworm \
    "$sysroot" "deb $(debian_archive) bookworm main"
  # Links from the root would lead out of the folder.
  find "$sysroot" -type l -lname '/*' -print0 | while IFS= read -r -d '' link; do
    ln -sfn "$sysroot$(readlink "$link")" "$link"
  done
fi

cat >"$work/cross.ini" <<END
[binaries]
c = ['clang-22', '--target=aarch64-linux-gnu', '--sysroot=$sysroot']
ar = 'aarch64-linux-gnu-ar'
pkgconfig = 'pkg-config'
exe_wrapper = ['qemu-aarch64', '-L', '$sysroot']
[properties]
sys_root = '$sysroot'
pkg_config_libdir = ['$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig', '$sysroot/usr/share/pkgconfig']
[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
END
[[ -f $work/build/build.ninja ]] ||
  meson setup --cross-file "$work/cross.ini" -Dwerror=true -Dtests=true "$work/build" "$root"
meson compile -C "$work/build"
meson test -C "$work/build" --print-errorlogs --suite engine
