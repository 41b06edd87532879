#!/usr/bin/env bash
# Sets htrkit up if need be, and runs pytest with the arguments given.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/setup.sh
exec .venv/bin/python -m pytest --numprocesses 2 --dist worksteal "$@"
