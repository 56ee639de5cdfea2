#!/usr/bin/env bash
# Installs Windows' Python in .envs/windows, with what `pip install .` would give it there, and makes
# a Wine prefix. It needs wine and micromamba.
set -euo pipefail
cd "$(dirname "$0")/../.."
folder=$PWD/.envs/windows
rm -rf "$folder"
mkdir -p "$folder"

micromamba create --yes --quiet --platform win-64 --override-channels --channel conda-forge \
    --prefix "$folder/python" python=3.11

# pip would judge the dependencies' markers by this system, and so hide one that Windows lacks.
"${PYTHON:-python3}" -m venv "$folder/uv"
"$folder/uv/bin/pip" install --quiet uv
mkdir "$folder/source"
cp -r README.md pyproject.toml setup.cfg gamelobby twisted "$folder/source"
"$folder/uv/bin/uv" pip install --quiet --python "$folder/uv/bin/python" --compile-bytecode \
    --python-platform windows --python-version 3.11 \
    --target "$folder/python/Lib/site-packages" "$folder/source"
# The tests run today's source instead.
rm -r "$folder/source" "$folder/uv" "$folder/python/Lib/site-packages/gamelobby"

# A prefix links to the whole disk, so it stays out of the way of tools that search the checkout.
export WINEPREFIX="$HOME/.cache/gamelobby-wine"
mkdir -p "$WINEPREFIX"
# Wine wants pipes for its streams, and would offer to download .NET and a browser engine.
export WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe="
: | wine winecfg -v win10 2>&1 | cat
touch "$folder/installed"
