"""Everything that needs torch: the network, its training, and the GPU backend."""
