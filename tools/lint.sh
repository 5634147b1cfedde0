#!/usr/bin/env bash
# Formatting and static checks of all sources. Takes a build folder that has the tests switched on.
set -euo pipefail
build=$1
cd "$(dirname "${BASH_SOURCE[0]}")/.."

sources() { git ls-files -z --cached --others --exclude-standard "$@"; }

sources '*.c' '*.h' | xargs -0 clang-format-22 --dry-run --Werror
sources dev '*.sh' .ci/run | xargs -0 shellcheck --external-sources
tools/list-translatable.sh | diff po/POTFILES -
sources '*.py' | xargs -0 flake8 --max-line-length 100
sources '*.py' | xargs -0 mypy --ignore-missing-imports --cache-dir "$build/mypy"
if [[ -x $build/appstream/bin/appstreamcli ]]; then
  # The project has no home page to name.
  "$build/appstream/bin/appstreamcli" validate --no-net --override url-homepage-missing=pedantic \
    --strict "$build"/data/*.metainfo.xml
else
  echo "Skipped AppStream 1's validator, which needs micromamba."
fi
sources '*.c' | xargs -0 -P "$(nproc)" -n 4 clang-tidy-22 --quiet -p "$build" 2>&1 |
  { grep -v 'warnings\? generated' || true; }
echo "The sources are clean."
