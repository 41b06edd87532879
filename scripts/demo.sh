#!/usr/bin/env bash
# Sets htrkit up if need be, and runs htr-demo with the arguments given.
set -euo pipefail
"$(dirname "$0")/setup.sh"
exec "$(dirname "$0")/../.venv/bin/htr-demo" "$@"
