#!/usr/bin/env bash
# Install dayside and its development tools into .venv.
set -euo pipefail
cd "$(dirname "$0")/.."
version=$(cat .python-version)

if ! command -v "${CXX:-c++}" > /dev/null; then
    echo "dayside needs a C++ compiler to build george, lxmie and pyfastchem: install g++ or clang, or set CXX." >&2
    exit 1
fi
if [[ $(.venv/bin/python --version 2> /dev/null) != "Python $version."* ]]; then
    python=$(scripts/find_python.sh)
    "$python" -m venv --clear .venv
fi
.venv/bin/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
