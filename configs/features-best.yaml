# The default: the directions of the strokes in place of layers, under a metric that is learnt.
config_layer: []
refine: true
dimensions: 64
