# The thesis's network, only to see that it runs.
network: custom
mosaics: 96
folds: 2
epochs: 2
fillers: random
