json: false
pages:
- pages
out: run
minutes: 0.7
from: parent
freeze:
- conv
language_model: true
resume: false
overwrite: false
precision: auto
tensorboard: false
seed: 3
jobs: 1
