#!/usr/bin/env bash
# From clones to the model, in the checkout's root: make.sh CLONES LISTS DATA WORK [flags of train]
# Run again, it carries on where it stopped. PYTHON names the interpreter.
set -euo pipefail
clones=$1 lists=$2 data=$3 work=$4
shift 4
here=$(dirname "$0")
store=$work/store
step() { "${PYTHON:-python}" -m scripts.ready_made "$@"; }

[[ -s $work/fonts/kurrent/GL-GermanCursive.ttf ]] || "$here/fonts.sh" "$clones" "$work/fonts"
step cut "$clones" "$lists" "$store"
step cut-development "$clones" "$lists" "$data" "$store"
step draw "$clones" "$work/fonts" "$store"
[[ -f $work/short/design.json ]] || step begin "$work/short" --config "$here/short.yaml"
step train "$work/short" "$store"
step splice "$clones" "$work/short/model" "$store"
[[ -f $work/final/design.json ]] || step begin "$work/final"
exec "${PYTHON:-python}" -m scripts.ready_made train "$work/final" "$store" "$@"
