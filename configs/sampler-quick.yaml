# htr-sampler experiment on a few pages.
lists: 6
fewest: 5
steps: 5000
iterations: 8
fit_share: 0.4
budget: 20
starts: 2
