"""How features are learnt. dim1 is a width, and dim2 a height."""

import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass, is_dataclass
from typing import Any, Literal

from htrkit.core.errors import HtrError
from htrkit.core.ranges import check_range

USUAL_PAGES = 40  # to learn from


def _within(options: object, **ranges: tuple[float, float]) -> None:
    for name, (low, high) in ranges.items():
        if (value := getattr(options, name)) is not None:
            check_range(name, value, low, high)


@dataclass(frozen=True)
class Preprocess:
    """Each patch is normalised, and then whitened by ZCA.

    Args:
        eps_1: Added to a patch's variance. Pixels run from 0 to 255.
        eps_2: Added to the eigenvalues.
    """

    eps_1: float = 10.0
    eps_2: float = 0.1

    def __post_init__(self) -> None:
        _within(self, eps_1=(1e-6, 1e9), eps_2=(1e-6, 1e9))


@dataclass(frozen=True)
class KMeans:
    number_of_clusters: int = 10
    number_of_iterations: int = 20

    def __post_init__(self) -> None:
        _within(self, number_of_clusters=(1, 4096), number_of_iterations=(1, 10_000))


@dataclass(frozen=True)
class Autoencoder:
    """A sparse autoencoder.

    Args:
        number_of_units: Hidden units, each of which becomes a filter.
        number_of_iterations: Of L-BFGS.
        sparsity: The mean activation that each unit is drawn to.
        sparsity_weight: How strongly.
        weight_decay: The penalty on squared weights.
    """

    number_of_units: int = 32
    number_of_iterations: int = 60
    sparsity: float = 0.05
    sparsity_weight: float = 3.0
    weight_decay: float = 0.003

    def __post_init__(self) -> None:
        _within(self, number_of_units=(1, 4096), number_of_iterations=(1, 10_000))
        _within(self, sparsity=(1e-4, 0.5), sparsity_weight=(0, 1e4), weight_decay=(0, 10))


@dataclass(frozen=True)
class Extractor:
    """Applying the filters.

    Args:
        input_dim1: The width that words are scaled to. Later layers take what they are given.
        input_dim2: Their height.
        feature_dim1: A filter's width.
        feature_dim2: Its height.
        method: By default FFT convolution in the first layer, and matrix products after it.
        nonlinearity: By default abs after k-means, and the sigmoid after an autoencoder.
    """

    input_dim1: int | None = None
    input_dim2: int | None = None
    feature_dim1: int = 8
    feature_dim2: int = 8
    method: Literal["fft", "matrix"] | None = None
    nonlinearity: Literal["abs", "sigmoid"] | None = None

    def __post_init__(self) -> None:
        _within(self, input_dim1=(1, 512), input_dim2=(1, 256))
        _within(self, feature_dim1=(1, 512), feature_dim2=(1, 256))


@dataclass(frozen=True)
class Pooler:
    """Max pooling over blocks that do not overlap. A block that is cut short still counts.

    Args:
        pool_size: A block's side.
        pool_size2: Its height, if that differs from its width.
    """

    pool_size: int = 2
    pool_size2: int | None = None

    def __post_init__(self) -> None:
        _within(self, pool_size=(1, 512), pool_size2=(1, 512))


@dataclass(frozen=True)
class Layer:
    """With neither k-means nor an autoencoder, a layer only pools."""

    config_pooler: Pooler
    config_preprocess: Preprocess | None = None
    config_kmeans: KMeans | None = None
    config_autoencoders: Autoencoder | None = None
    config_feature_extractor: Extractor = Extractor()

    def __post_init__(self) -> None:
        if self.config_kmeans and self.config_autoencoders:
            raise HtrError("a layer takes config_kmeans or config_autoencoders, not both")

    @classmethod
    def of(cls, given: Any) -> "Layer":
        """From itself, its JSON, or its parsed YAML."""
        fields = asdict(given) if is_dataclass(given) and not isinstance(given, type) else given
        fields = fields.as_dict() if hasattr(fields, "as_dict") else fields
        return cls(**{key: _PARTS[key](**part) for key, part in fields.items() if part is not None})

    @property
    def filters(self) -> int:
        if self.config_autoencoders:
            return self.config_autoencoders.number_of_units
        return self.config_kmeans.number_of_clusters if self.config_kmeans else 0


_PARTS: dict[str, Any] = {
    "config_pooler": Pooler,
    "config_preprocess": Preprocess,
    "config_kmeans": KMeans,
    "config_autoencoders": Autoencoder,
    "config_feature_extractor": Extractor,
}
_MOST_PATCH_VALUES, _MOST_FEATURES = 4096, 100_000


@dataclass(frozen=True)
class Design:
    """With no layers, the maps are of the strokes' directions.

    `refine` levels each word, pools in zones, learns a metric, and re-ranks hits by alignment.
    """

    layers: tuple[Layer, ...] = ()
    refine: bool = True
    dimensions: int = 64

    def __post_init__(self) -> None:
        check_range("--dimensions", self.dimensions, 2, 256)
        (width, height), depth = self.input_size, 1
        for number, layer in enumerate(self.layers, 1):
            extractor, pool = layer.config_feature_extractor, layer.config_pooler
            if layer.filters:
                if extractor.feature_dim1 > width or extractor.feature_dim2 > height:
                    raise HtrError(f"layer {number}'s filters exceed its {width} x {height} input")
                if extractor.feature_dim1 * extractor.feature_dim2 * depth > _MOST_PATCH_VALUES:
                    raise HtrError(
                        f"layer {number}'s patches have over {_MOST_PATCH_VALUES} values"
                    )
                width, height = (
                    width - extractor.feature_dim1 + 1,
                    height - extractor.feature_dim2 + 1,
                )
            width = math.ceil(width / pool.pool_size)
            height = math.ceil(height / (pool.pool_size2 or pool.pool_size))
            depth = layer.filters or depth
        if width * height * depth > _MOST_FEATURES:
            raise HtrError(f"these layers give over {_MOST_FEATURES} features", fix="pool more")

    @classmethod
    def of(cls, layers: Iterable[Any], refine: bool | None, dimensions: int) -> "Design":
        """From layers as `Layer.of` takes them. Unless told, it refines only if there are none."""
        parsed = tuple(map(Layer.of, layers))
        return cls(parsed, not parsed if refine is None else refine, dimensions)

    @property
    def input_size(self) -> tuple[int, int]:
        first = self.layers[0].config_feature_extractor if self.layers else Extractor()
        return first.input_dim1 or 96, first.input_dim2 or 32
