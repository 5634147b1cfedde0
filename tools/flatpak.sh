#!/usr/bin/env bash
# Builds the Flatpak in the given folder, bundles it, and installs the bundle for this user.
# A second argument names another manifest, whose runtime must be installed already.
set -euo pipefail
out=$1
manifest=${2:-$(echo "$(dirname "$0")"/../flatpak/*.yml)}
builder_options=() bundle_options=()

if (($# < 2)); then
  flathub=https://dl.flathub.org/repo/flathub.flatpakrepo
  flatpak remote-add --user --if-not-exists flathub "$flathub"
  builder_options=(--install-deps-from=flathub)
  bundle_options=(--runtime-repo="$flathub")
fi

mkdir -p "$out"
flatpak-builder --user --force-clean --disable-rofiles-fuse "${builder_options[@]}" \
  --state-dir="$out/state" --repo="$out/repo" "$out/app" "$manifest"
flatpak build-bundle "${bundle_options[@]}" "$out/repo" "$out/perceptrace.flatpak" \
  "$(basename "$manifest" .yml)"
flatpak install --user --noninteractive --reinstall --bundle "$out/perceptrace.flatpak"
echo "Installed. To hand it to others: $out/perceptrace.flatpak"
