#!/usr/bin/env bash
# Builds the Flatpak in the given folder, bundles it, and installs the bundle for this user.
# A second argument names another manifest, whose runtime must be installed already.
set -euo pipefail
out=$1
root=$(cd "$(dirname "$0")/.." && pwd)
original=${2:-$(echo "$root"/flatpak/*.yml)}
manifest=$out/$(basename "$original")
builder_options=() bundle_options=()

if (($# < 2)); then
  flathub=https://dl.flathub.org/repo/flathub.flatpakrepo
  flatpak remote-add --user --if-not-exists flathub "$flathub"
  builder_options=(--install-deps-from=flathub)
  bundle_options=(--runtime-repo="$flathub")
fi

mkdir -p "$out"
# The copy lies elsewhere, so its path to the sources has to be spelled out.
sed "s|path: \.\.$|path: $root|" "$original" >"$manifest"
# flatpak-builder 1.2 runs appstream-compose inside the SDK, which no longer has it.
if ! printf '%s\n' 1.4 "$(flatpak-builder --version | grep -o '[0-9.]*$')" | sort -CV; then
  echo 'appstream-compose: false' >>"$manifest"
fi
flatpak-builder --user --force-clean --disable-rofiles-fuse "${builder_options[@]}" \
  --state-dir="$out/state" --repo="$out/repo" "$out/app" "$manifest"
flatpak build-bundle "${bundle_options[@]}" "$out/repo" "$out/perceptrace.flatpak" \
  "$(basename "$manifest" .yml)"
flatpak install --user --noninteractive --reinstall --bundle "$out/perceptrace.flatpak"
echo "Installed. To hand it to others: $out/perceptrace.flatpak"
