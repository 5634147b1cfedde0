#!/usr/bin/env bash
# Builds, bundles, installs and uses the Flatpak on a stand-in for the GNOME runtime, which it makes
# from Debian's packages. For root on Debian 12; everything stays in the given folder.
set -euo pipefail
work=$1
tools=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tools/packages.sh
source "$tools/packages.sh"
manifest=$(echo "$tools"/../flatpak/*.yml)
export FLATPAK_USER_DIR=$work/installation

((EUID == 0)) || { echo "This check makes a root file system, so it needs root." >&2; exit 2; }
install_packages flatpak flatpak-builder elfutils mmdebstrap xdg-desktop-portal \
  xdg-desktop-portal-gtk fuse3 xvfb xauth xdotool openbox dbus at-spi2-core imagemagick

make_runtime() {
  local root=$work/root name arch packages=("${build_packages[@]/libcsv-dev/appstream-util}")
  arch=$(flatpak --default-arch)
  rm -rf "$root"
  mkdir "$root"
  mmdebstrap --quiet --variant=essential --include="${packages[*]}" bookworm "$root/system" \
    "deb $(debian_archive) bookworm main"
  mkdir -p "$root/runtime/files" "$root/system/usr/etc"
  cp -a "$root/system/etc/alternatives" "$root/system/etc/fonts" "$root/system/usr/etc"
  touch "$root/system/usr/etc/ld.so.conf"
  ln -s ../sbin/ldconfig "$root/system/usr/bin/ldconfig"
  mv "$root/system/usr" "$root/runtime/usr"
  for name in org.gnome.Sdk org.gnome.Platform; do
    printf '[Runtime]\nname=%s\nruntime=org.gnome.Platform/%s/50\nsdk=org.gnome.Sdk/%s/50\n' \
      "$name" "$arch" "$arch" >"$root/runtime/metadata"
    flatpak build-export --runtime --disable-fsync "$work/runtimes" "$root/runtime" 50
  done
  flatpak build-update-repo "$work/runtimes"
  flatpak remote-add --user --if-not-exists --no-gpg-verify stand-in "file://$work/runtimes"
  flatpak install --user --noninteractive stand-in org.gnome.Sdk//50 org.gnome.Platform//50
}

mkdir -p "$work"
flatpak info --user org.gnome.Platform//50 >/dev/null 2>&1 || make_runtime
fetch_source "$work/apt" libcsv
libcsv=$(echo "$work"/apt/libcsv_*.orig.tar.*)
# The copy lies elsewhere, so its path to the sources has to be spelled out.
sed -e "s|url: .*libcsv.*|path: $libcsv|" -e "/sha256:/d" -e "s|path: \.\.$|path: $tools/..|" \
  "$manifest" >"$work/$(basename "$manifest")"
"$tools/flatpak.sh" "$work/build" "$work/$(basename "$manifest")"

# The document portal has to be at its usual place, so the check gets a /run/user of its own.
# shellcheck disable=SC2016 # for the inner shell
unshare --mount bash -c 'mkdir -p /run/user && mount -t tmpfs tmpfs /run/user && exec "$@"' - \
  "$tools/../tests/gui/headless.sh" "$tools/../tests/gui/use-flatpak.sh" "$(basename "$manifest" .yml)"
