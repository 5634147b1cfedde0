#!/usr/bin/env bash
# Runs a command on a display, a session bus and a home folder of its own.
set -euo pipefail

if [[ -z ${PT_HEADLESS:-} ]]; then
  home=$(mktemp -d)
  trap 'rm -rf "$home"' EXIT
  mkdir -m 700 "$home/run"
  mkdir -p "$home/.config/gtk-4.0"
  printf '[Settings]\ngtk-font-name=Cantarell 11\n' >"$home/.config/gtk-4.0/settings.ini"
  unset WAYLAND_DISPLAY XDG_CONFIG_HOME XDG_CACHE_HOME XDG_DATA_HOME XDG_STATE_HOME
  # Software GL would add 150 ms to every frame. Without -noreset, Xvfb turns programs away for a
  # moment whenever its last one has left.
  PT_HEADLESS=1 HOME=$home XDG_RUNTIME_DIR=$home/run LC_ALL=C.UTF-8 GSK_RENDERER=cairo \
    GSETTINGS_BACKEND=memory GIO_USE_VFS=local GTK_USE_PORTAL=0 ADW_DISABLE_PORTAL=1 \
    xvfb-run -a -s "-noreset -screen 0 ${PT_SCREEN:-1280x720}x24" \
    dbus-run-session --config-file "$(dirname "$0")/bus.conf" -- "$0" "$@"
  exit
fi

openbox >/dev/null 2>&1 &
/usr/libexec/at-spi-bus-launcher --launch-immediately >/dev/null 2>&1 &
trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
gdbus wait --session --timeout 20 org.a11y.Bus
# This fails until the window manager is there.
timeout 20 sh -c 'until xdotool get_num_desktops >/dev/null 2>&1; do sleep 0.02; done'
"$@"
