#!/usr/bin/env bash
# Under headless.sh: opens a table in the installed Flatpak, trains, and saves through the portal.
set -euo pipefail
app=$1
export XDG_RUNTIME_DIR=/run/user/$EUID XDG_CURRENT_DESKTOP=GNOME
unset GTK_USE_PORTAL ADW_DISABLE_PORTAL
mkdir -m 700 "$XDG_RUNTIME_DIR"
trap 'flatpak kill "$app" 2>/dev/null; kill $(jobs -p) 2>/dev/null || true' EXIT

serve() {
  "/usr/libexec/$1" >/dev/null 2>&1 &
  gdbus wait --session --timeout 30 "$2"
}

focus() {
  timeout 60 xdotool search --sync --onlyvisible --name "$1" windowactivate --sync sleep 1.5
}

choose_file() {
  focus "$1"
  # The first slash brings up the entry, which then needs time to offer its completions.
  xdotool key ctrl+a slash sleep 1 type --delay 60 "${2#/}"
  xdotool sleep 1 key Return sleep 2
}

serve xdg-permission-store org.freedesktop.impl.portal.PermissionStore
serve xdg-document-portal org.freedesktop.portal.Documents
serve xdg-desktop-portal-gtk org.freedesktop.impl.portal.desktop.gtk
serve xdg-desktop-portal org.freedesktop.portal.Desktop
cp "$(dirname "$0")/../fixtures/trees.csv" "$HOME"

if flatpak run --command=perceptrace-cli "$app" inspect "$HOME/trees.csv" 2>/dev/null; then
  echo "The sandbox can read the home folder." >&2
  exit 1
fi

flatpak run "$app" &
focus '^XOR'
xdotool key ctrl+o
choose_file '^Open$' "$HOME/trees.csv"
focus '^trees$'
xdotool key space sleep 3 key ctrl+e
focus '^Export Picture$'
xdotool key Return
choose_file '^Save$' "$HOME/sheet.png"
focus '^trees$'
xdotool key ctrl+s
choose_file '^Save$' "$HOME/trees.perceptrace"

[[ $(identify -format '%m %wx%h' "$HOME/sheet.png") == 'PNG 1600x900' ]]
flatpak run --filesystem="$HOME" --command=perceptrace-cli "$app" \
  train "$HOME/trees.perceptrace" --epochs 0 | grep -E 'Epochs completed: [1-9]|Levelled off'
echo "The Flatpak opened a table, trained, and saved a picture and an experiment on the host."
