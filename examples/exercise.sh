#!/usr/bin/env bash
# The tutorial's exercise: the network of Fig. 6, trained on 30% of the lines.
#
#   examples/exercise.sh WORK [more flags for htr-train-ctc]
#
# WORK is the folder that examples/tutorial.sh has filled.
set -euo pipefail
configs=$(cd "$(dirname "$0")/../configs" && pwd)
cd "$1"
shift

awk 'NR % 10 < 3' train_gt.txt >train_30_gt.txt
htr-create-model --config "$configs/fig6.yaml" --common.train_path exercise symbols.txt
htr-train-ctc --config "$configs/tutorial-train.yaml" --common.train_path exercise "$@" \
  symbols.txt '[Lines]' train_30_gt.txt valid_gt.txt
htr-decode --common.train_path exercise --img_dirs '[Lines]' symbols.txt TestLines.lst \
  >exercise_hypotheses.txt
htr-eval test_gt.txt exercise_hypotheses.txt --mode strict
