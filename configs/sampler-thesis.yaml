# htr-sampler experiment as in the thesis. Add --rater, from rater-thesis.yaml.
features: inception
lists: 114
fewest: 50
iterations: 115
