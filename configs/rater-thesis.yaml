# htr-rater train as in the thesis. It gives no epochs or batch size. For its other rater, set
# network to inception. Its folds share words, which is what leaky repeats.
network: custom
features: inception
mosaics: 15000
folds: 10
epochs: 20
batch_size: 32
fillers: random
leaky: true
