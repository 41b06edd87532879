#!/usr/bin/env bash
# Makes .venv in the checkout, with htrkit and its development tools. Run again, it does nothing
# unless pyproject.toml has changed. PYTHON names the interpreter, 3.11 to 3.13.
set -euo pipefail
cd "$(dirname "$0")/.."
cmp -s pyproject.toml .venv/installed.toml && exit
"${PYTHON:-python3}" -m venv .venv
.venv/bin/pip install --quiet torch==2.13.0 # the release that is tested
.venv/bin/pip install --quiet --editable '.[dev]'
cp pyproject.toml .venv/installed.toml
