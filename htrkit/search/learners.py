"""Learning a layer's filters. Every step is a sum over the parts, so no patch leaves its part."""

from functools import partial

import numpy as np

from htrkit.core.errors import HtrError
from htrkit.core.probabilities import sigmoid
from htrkit.parallel.sharded import Sharded, Sums
from htrkit.search.layers import Learnt, normalized, windows
from htrkit.search.options import Autoencoder, KMeans, Layer
from htrkit.search.words import unit


def moments(rows: np.ndarray) -> Sums:
    return len(rows), rows.sum(axis=0, dtype=float), (rows.T @ rows).astype(float)


def mean_and_covariance(sums: Sums) -> tuple[np.ndarray, np.ndarray]:
    count, first, second = sums
    mean = first / count
    return mean, second / count - np.outer(mean, mean)


def whitening(covariance: np.ndarray, epsilon: float) -> np.ndarray:
    """ZCA: of the matrices that whiten, the one that changes the data least."""
    values, vectors = np.linalg.eigh(covariance)
    return ((vectors / np.sqrt(values.clip(0) + epsilon)) @ vectors.T).astype(np.float32)


def _whitened(rows: np.ndarray, mean: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    return (rows - mean) @ matrix


def some_patches(
    maps: np.ndarray, layer: Layer, count: int, rng: np.random.Generator
) -> np.ndarray:
    """Random patches of one word's maps, as rows; the blank ones are left out."""
    every = windows(maps, layer)
    rows = every[tuple(rng.integers(every.shape[:2], size=(count, 2)).T)].reshape(count, -1)
    return normalized(rows[rows.std(axis=1) > 0.3 * maps.std()], layer)


def _assigned(rows: np.ndarray, centres: np.ndarray) -> Sums:
    nearest = (rows @ centres.T).argmax(axis=1)
    return ((nearest == np.arange(len(centres))[:, None]).astype(np.float32) @ rows,)


def k_means(
    parts: Sharded[np.ndarray], size: int, options: KMeans, rng: np.random.Generator
) -> np.ndarray:
    """Centres of unit length, from random directions, with Coates and Ng's damped update."""
    centres = unit(rng.standard_normal((options.number_of_clusters, size), np.float32))
    for _ in range(options.number_of_iterations):
        centres = unit(centres + parts.sum(partial(_assigned, centres=centres))[0])
    return centres


def _unpacked(flat: np.ndarray, size: int) -> list[np.ndarray]:
    """The encoder's and the decoder's weights, `[units, size]`, and their biases."""
    units = (len(flat) - size) // (2 * size + 1)
    first, second, *biases = np.split(flat, np.cumsum([units * size, units * size, units]))
    return [first.reshape(units, size), second.reshape(units, size), *biases]


def autoencoder_loss(rows: np.ndarray, flat: np.ndarray, options: Autoencoder) -> Sums:
    """The count, and the summed loss and gradient. Sparsity is judged within each part."""
    if not len(rows):
        return 0, 0.0, 0.0
    encoder, decoder, bias, offset = _unpacked(flat.astype(rows.dtype), rows.shape[1])
    hidden = sigmoid(rows @ encoder.T + bias)
    error = hidden @ decoder + offset - rows
    wanted, active = options.sparsity, hidden.mean(axis=0).clip(1e-6, 1 - 1e-6)
    surprise = wanted * np.log(wanted / active) + (1 - wanted) * np.log((1 - wanted) / (1 - active))
    pull = options.sparsity_weight * ((1 - wanted) / (1 - active) - wanted / active)
    back = (error @ decoder.T + pull) * hidden * (1 - hidden)
    decay = len(rows) * options.weight_decay
    loss = (
        np.square(error).sum(dtype=float) / 2 + len(rows) * options.sparsity_weight * surprise.sum()
    )
    loss += decay * (np.square(encoder).sum() + np.square(decoder).sum()) / 2
    parts = back.T @ rows + decay * encoder, hidden.T @ error + decay * decoder
    gradient = np.concatenate([*map(np.ravel, parts), back.sum(axis=0), error.sum(axis=0)])
    return len(rows), loss, gradient.astype(float)


def autoencoder(
    parts: Sharded[np.ndarray], size: int, options: Autoencoder, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The encoder's weights and bias."""
    from scipy.optimize import minimize

    def objective(flat: np.ndarray) -> tuple[float, np.ndarray]:
        count, loss, gradient = parts.sum(partial(autoencoder_loss, flat=flat, options=options))
        return loss / count, gradient / count

    units = options.number_of_units
    start = np.r_[rng.normal(0, 0.5 / size**0.5, 2 * units * size), [-2] * units, np.zeros(size)]
    limit = {"maxiter": options.number_of_iterations}
    found = minimize(objective, start, jac=True, method="L-BFGS-B", options=limit).x
    encoder, _, bias, _ = _unpacked(found.astype(np.float32), size)
    return encoder, bias


def learn_layer(
    patches: Sharded[np.ndarray], layer: Layer, rng: np.random.Generator
) -> tuple[Learnt, np.ndarray]:
    """The layer, and its filters as they look before whitening, for drawing."""
    sums = patches.sum(moments)
    if sums[0] < 2:
        raise HtrError("there is no writing in these words to learn from")
    mean, covariance = mean_and_covariance(sums)
    mean, size = mean.astype(np.float32), len(mean)
    if layer.config_preprocess:
        matrix = whitening(covariance, layer.config_preprocess.eps_2)
    else:  # only scaled, so that a sigmoid is not saturated
        matrix = np.eye(size, dtype=np.float32) / np.float32(np.sqrt(covariance.trace() / size))
    white = patches.map(partial(_whitened, mean=mean, matrix=matrix))
    if layer.config_autoencoders:
        weights, bias = autoencoder(white, size, layer.config_autoencoders, rng)
    else:
        assert layer.config_kmeans
        weights, bias = k_means(white, size, layer.config_kmeans, rng), np.zeros(1, np.float32)
    filters, extractor = weights @ matrix, layer.config_feature_extractor
    shape = len(filters), extractor.feature_dim2, extractor.feature_dim1, -1
    looks = filters @ covariance
    return Learnt(layer, filters.reshape(shape), bias - filters @ mean), looks.reshape(shape)
