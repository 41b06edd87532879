# k-means by FFT, and then a sparse autoencoder by matrix products.
config_layer:
  - config_preprocess: {eps_1: 400, eps_2: 0.1}
    config_kmeans: {number_of_clusters: 24, number_of_iterations: 15}
    config_feature_extractor: {input_dim1: 96, input_dim2: 32, feature_dim1: 6, feature_dim2: 6}
    config_pooler: {pool_size: 3}
  - config_preprocess: {eps_1: 0.1, eps_2: 1.0}
    config_autoencoders: {number_of_units: 48, number_of_iterations: 40}
    config_feature_extractor: {feature_dim1: 2, feature_dim2: 2}
    config_pooler: {pool_size: 4}
