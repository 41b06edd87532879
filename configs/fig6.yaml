# htr-create-model: the network of Fig. 6 in Toselli and Sánchez's PyLaia tutorial (2022).
fixed_input_height: 0
adaptive_pooling: avgpool-16
crnn:
  cnn_num_features: [12, 24, 48]
  cnn_kernel_size: [3, 3, 3]
  cnn_stride: [1, 1, 1]
  cnn_dilation: [1, 1, 1]
  cnn_batchnorm: [true, true, true]
  cnn_activation: [LeakyReLU, LeakyReLU, LeakyReLU]
  cnn_dropout: [0, 0, 0.5]
  cnn_poolsize: [2, 2, 2]
  rnn_type: LSTM
  rnn_layers: 2
  rnn_units: 128
  rnn_dropout: 0.5
  lin_dropout: 0.5
