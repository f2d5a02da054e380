#!/usr/bin/env bash
# Print the path of an interpreter of the version in .python-version. If none is installed, obtain one with uv.
set -euo pipefail
cd "$(dirname "$0")/.."
version=$(cat .python-version)

for candidate in ${PYTHON:+"$PYTHON"} "python$version" python3; do
    if "$candidate" -c "import sys, ensurepip; assert sys.version.startswith('$version.'); print(sys.executable)" 2> /dev/null; then
        exit
    fi
done

echo "Python $version is not on PATH. Obtaining it with uv." >&2
uv=$(command -v uv || echo .uv/bin/uv)
if [ ! -x "$uv" ]; then
    python3 -m pip install --quiet --target .uv uv >&2
fi
if ! "$uv" python find --system "$version" 2> /dev/null; then
    "$uv" python install --no-bin "$version" >&2
    "$uv" python find --system "$version"
fi
