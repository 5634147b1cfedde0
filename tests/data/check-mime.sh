#!/usr/bin/env bash
# With the given MIME package installed, an experiment is known by its name.
set -euo pipefail
share=$(mktemp -d)
trap 'rm -rf "$share"' EXIT
install -D "$1" "$share/mime/packages/perceptrace.xml"
export XDG_DATA_HOME=$share
update-mime-database "$share/mime"
echo '{}' >"$share/work.perceptrace"
gio info -a standard::content-type "$share/work.perceptrace" | grep 'application/x-perceptrace+json'
