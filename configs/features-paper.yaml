# The example of "Deep Learning on Historical Manuscripts": 49 x 1 x 10 = 490 features.
config_layer:
  - config_preprocess: {eps_1: 10, eps_2: 0.1}
    config_kmeans: {number_of_clusters: 10, number_of_iterations: 20}
    config_feature_extractor: {input_dim1: 128, input_dim2: 32, feature_dim1: 32, feature_dim2: 32}
    config_pooler: {pool_size: 2}
