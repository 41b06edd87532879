#!/usr/bin/env bash
# Toselli and Sánchez's PyLaia tutorial, from pages to word boxes.
#
#   examples/tutorial.sh DATA WORK [more flags for htr-train-ctc]
#
# DATA holds the pages, and splits/{train,valid,test}.lst. The tutorial's settings take hours on
# a GPU: add --trainer.gpus 1, or shorten the run with --trainer.max_epochs.
set -euo pipefail
configs=$(cd "$(dirname "$0")/../configs" && pwd)
data=$(cd "$1" && pwd)
mkdir -p "$2" && cd "$2"
shift 2

# Section 5: lines, transcripts and symbols.
htr-extract-lines "$data" --config "$configs/tutorial-lines.yaml" \
  --out Lines --transcripts Transcripts.txt
htr-prepare Transcripts.txt --out . \
  --train "$data/splits/train.lst" --valid "$data/splits/valid.lst" --test "$data/splits/test.lst"

# Section 6: the network of Fig. 4. Lines that are too narrow for it are named, and left out.
htr-create-model --config "$configs/fig4.yaml" --common.train_path model symbols.txt
htr-dataset-validate --common.train_path model \
  symbols.txt '[Lines]' train_gt.txt valid_gt.txt test_gt.txt || true
htr-train-ctc --config "$configs/tutorial-train.yaml" --common.train_path model \
  --logging.filepath train-crnn.log --logging.to_stderr_level INFO "$@" \
  symbols.txt '[Lines]' train_gt.txt valid_gt.txt

# Section 7: decoding and scoring.
htr-decode --common.train_path model --img_dirs '[Lines]' symbols.txt TestLines.lst >hypotheses.txt
htr-eval test_gt.txt hypotheses.txt --mode strict --html report.html

# Section 8: word boxes.
htr-decode --common.train_path model --img_dirs '[Lines]' --decode.segmentation word \
  symbols.txt TestLines.lst >wordSeg_info.txt
htr-visualize Lines OutSeg <(head -n 10 wordSeg_info.txt)
