# One of the paper's layers, with all that the default adds to it.
refine: true
config_layer:
  - config_preprocess: {eps_1: 400, eps_2: 0.1}
    config_kmeans: {number_of_clusters: 32, number_of_iterations: 15}
    config_feature_extractor: {feature_dim1: 6, feature_dim2: 6, method: matrix}
    config_pooler: {pool_size: 2}
