# htr-train-ctc: the training run of the PyLaia tutorial.
data:
  batch_size: 32
  color_mode: L
optimizer:
  name: Adam
  learning_rate: 0.0003
train:
  augment_training: true
  delimiters: [<space>]
  early_stopping_patience: 20
