#!/usr/bin/env bash
# Training on two nodes of four GPUs. Submit it with sbatch from a folder that all nodes share,
# after htr-prepare and htr-create-model. Submitted again, it carries on where it stopped.
#SBATCH --job-name=htr-train
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=8
#SBATCH --time=04:00:00
#SBATCH --signal=TERM@120
set -euo pipefail

resume=false
compgen -G 'model/experiment/epoch=*-last*.ckpt' >/dev/null && resume=true

srun htr-train-ctc --config configs/tutorial-train.yaml --common.train_path model \
  --trainer.num_nodes "$SLURM_JOB_NUM_NODES" --trainer.gpus "$SLURM_NTASKS_PER_NODE" \
  --train.resume "$resume" symbols.txt '[Lines]' train_gt.txt valid_gt.txt
