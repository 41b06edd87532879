"""Finding, loading and saving models: ours, PyLaia's and Teklia's."""

import dataclasses
import glob
import hashlib
import json
import re
import zipfile
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from htrkit.core.architecture import Architecture
from htrkit.core.errors import HtrError, log
from htrkit.core.files import naming, write_bytes
from htrkit.core.line_settings import LineSettings
from htrkit.core.model import LanguageModelUse, ModelSpec, Weights
from htrkit.core.ngrams import Grams, NGrams
from htrkit.formats import pylaia
from htrkit.formats.arrays import read_fields
from htrkit.formats.tables import read_symbols
from htrkit.runtime.integrity import check_weights, damaged, read_checked, with_checksum

VERSION = 2
SPEC, WEIGHTS, LANGUAGE_MODEL = "model.json", "weights.safetensors", "ngrams.safetensors"
# While a new model takes an old one's place, it is whole in this subfolder, and is read from there.
REPLACEMENT = ".replacement"


@dataclass(frozen=True)
class Model:
    """A loaded model. A PyLaia model's symbols are empty strings until they are supplied."""

    spec: ModelSpec
    weights: Weights
    folder: Path
    source: Path = Path()  # the file of its weights


def spec_bytes(spec: ModelSpec) -> bytes:
    """In the oldest version that can hold it, so that 0.3.0 opens most models."""
    fields = {"version": VERSION, "kind": "recognizer", **asdict(spec)}
    if not spec.mixed_directions:
        fields["version"] = 1
        del fields["mixed_directions"]
    return json.dumps(fields, indent=1, ensure_ascii=False).encode() + b"\n"


def _calibration(fields: dict[str, Any]) -> dict[str, Any]:
    return {"calibration": tuple(map(float, fields["calibration"]))}


def _check_numbers(part: Any) -> None:
    """That each number in a dataclass, and in those that it holds, is of its kind."""
    for field in dataclasses.fields(part) if dataclasses.is_dataclass(part) else ():
        value = getattr(part, field.name)
        kinds = {int: (int,), float: (int, float)}.get(field.type)  # type: ignore[arg-type]
        if kinds and not (type(value) in kinds and abs(value) < 1e9):
            raise ValueError(f"its {field.name} is {value!r}")
        for inner in value if isinstance(value, tuple) else [value]:
            _check_numbers(inner)


def read_spec(path: Path) -> ModelSpec:
    """A network's description: our JSON, or PyLaia's `model` file."""
    if zipfile.is_zipfile(path):
        network, outputs = pylaia.read_architecture(path)
        if not 0 < outputs < 10**6:
            raise HtrError(f"has an impossible number of outputs, {outputs}", path=path)
        fixed = network.smallest(network.rows, axis=0) if network.pooling == "none" else 0
        return ModelSpec(network, ("",) * outputs, height=fixed)
    fields = read_fields(path, "recognizer", VERSION)
    try:
        lines, use = fields.pop("lines"), fields.pop("language_model")
        spec = ModelSpec(
            Architecture.from_dict(fields.pop("architecture")),
            tuple(map(str, fields.pop("symbols"))),
            lines=LineSettings(**lines) if lines else None,
            language_model=LanguageModelUse(**use | _calibration(use)) if use else None,
            **fields | _calibration(fields),
        )
        _check_numbers(spec)
        return spec
    except (ValueError, KeyError, TypeError, AttributeError, HtrError) as error:
        cause = f"no {error} in it" if isinstance(error, KeyError) else error
        raise HtrError(f"cannot use this model file: {cause}", path=path) from error


def fingerprint(model: Model) -> str:
    """A digest of all that decides what a model reads."""
    digest = hashlib.sha256(spec_bytes(model.spec))
    for name in sorted(model.weights):
        digest.update(np.ascontiguousarray(model.weights[name]).data)
    if model.spec.language_model:
        with naming(path := model.folder / LANGUAGE_MODEL):
            digest.update(path.read_bytes())
    return digest.hexdigest()


def save_spec(folder: Path, spec: ModelSpec) -> None:
    write_bytes(folder / SPEC, spec_bytes(spec), durable=True)


def save_weights(folder: Path, weights: Weights) -> None:
    write_bytes(folder / WEIGHTS, with_checksum(weights), durable=True)


def save_ngrams(folder: Path, ngrams: NGrams) -> None:
    """As arrays, which load many times faster than ARPA text."""
    small = np.min_scalar_type(len(ngrams.vocabulary))
    arrays = {"vocabulary": np.frombuffer("\n".join(ngrams.vocabulary).encode(), np.uint8)}
    for n, grams in enumerate(ngrams.orders, 1):
        parts = grams._replace(tokens=grams.tokens.astype(small))._asdict()
        arrays |= {f"{n}.{name}": np.ascontiguousarray(part) for name, part in parts.items()}
    write_bytes(folder / LANGUAGE_MODEL, with_checksum(arrays), durable=True)


def load_ngrams(folder: Path) -> NGrams:
    arrays = read_checked(folder / LANGUAGE_MODEL)
    try:
        vocabulary = tuple(arrays["vocabulary"].tobytes().decode().split("\n"))
        orders = []
        for n in range(1, max(len(arrays) // 3, 1) + 1):
            tokens, log_probs, backoffs = (arrays[f"{n}.{name}"] for name in Grams._fields)
            # The search indexes with these unchecked.
            shapes = (len(vocabulary) if n == 1 else len(log_probs), n), log_probs.shape
            if (tokens.shape, backoffs.shape) != shapes or tokens.dtype.kind != "u":
                raise ValueError(f"its {n}-grams have the wrong shape")
            if tokens.max(initial=0) >= len(vocabulary):
                raise ValueError(f"its {n}-grams have unknown tokens")
            # Both are log10s: of a probability, and of a weight that is seldom above 1.
            if not ((abs(log_probs + 50) < 50.01).all() and (abs(backoffs) < 100).all()):
                raise ValueError(f"its {n}-grams have impossible probabilities")
            orders.append(Grams(tokens.astype(np.int32), log_probs, backoffs))
    except (KeyError, ValueError) as error:
        raise damaged(str(error), folder / LANGUAGE_MODEL) from error
    return NGrams(vocabulary, tuple(orders))


def _natural(path: Path) -> list[str | int]:
    return [int(p) if i % 2 else p for i, p in enumerate(re.split(r"([0-9]+)", str(path)))]


def named_checkpoint(experiment: Path, pattern: str) -> Path:
    """The last match, in natural order, under the experiment's folder or else the current one."""
    for folder in (experiment, Path()):
        if (folder / pattern).exists():
            return folder / pattern
        if matches := [folder / name for name in glob.glob(pattern, root_dir=folder)]:
            return max(matches, key=_natural)
    raise HtrError(f"no checkpoint matches {pattern!r}", path=experiment)


def _best_checkpoint(folders: list[Path], monitor: str) -> Path:
    """PyLaia's last checkpoint records the best one's score, so it only wins if it is alone."""
    for pattern in (f"*lowest_{monitor}*.ckpt", "*lowest_*.ckpt", "weights.ckpt", "*.ckpt"):
        for folder in folders:
            if len(found := sorted(folder.glob(pattern))) > 1:
                return min(found, key=pylaia.stored_rank)
            if found:
                return found[0]
    raise HtrError("holds no trained weights", path=folders[0], fix="train the model first")


def _read_weights(path: Path, spec: ModelSpec) -> Weights:
    if path.suffix == ".safetensors":
        weights = read_checked(path)
    else:
        weights = pylaia.read_weights(path, spec.architecture)
    shapes = spec.architecture.shapes(len(spec.symbols))
    for name in sorted(shapes.keys() | weights.keys()):
        found = weights[name].shape if name in weights else None
        if found != shapes.get(name):
            cause = f"does not fit the network: {name} is {found}, not {shapes.get(name)}"
            raise HtrError(cause, path=path)
    check_weights(weights, path)
    return {name: array.astype(np.float32, copy=False) for name, array in weights.items()}


def load_model(
    folder: Path,
    *,
    filename: str = "model",
    experiment: str = "experiment",
    checkpoint: Path | None = None,
    monitor: str = "va_cer",
) -> Model:
    """The model in `folder` or in its experiment folder, with its best weights or `checkpoint`.

    `folder` may also be a checkpoint inside a model's folder. Nothing is written.
    """
    if folder.is_file():
        folder, checkpoint = folder.parent, folder
    places = [folder / experiment, folder]
    for place in places:
        if not checkpoint and (place / REPLACEMENT / SPEC).is_file():
            place = place / REPLACEMENT
        if (place / SPEC).is_file():
            spec = read_spec(place / SPEC)
            source = checkpoint or place / WEIGHTS
            spec = replace(spec, int8=spec.int8 and not checkpoint)  # it was tried on the best only
            return Model(spec, _read_weights(source, spec), place, source)
    # PyLaia keeps its `model` file one folder above the checkpoints.
    homes = [folder, folder / ".."] if any(folder.glob("*.ckpt")) else [folder]
    home = next((home for home in homes if (home / filename).is_file()), None)
    if home is None:
        raise HtrError(f"not a model folder: it has neither {SPEC} nor {filename}", path=folder)
    spec = read_spec(home / filename)
    source = checkpoint or _best_checkpoint(places, monitor)
    return Model(spec, _read_weights(source, spec), home, source)


def with_symbols(spec: ModelSpec, path: Path) -> ModelSpec:
    """`spec` with the symbols in `path`, which must be the model's own."""
    symbols = read_symbols(path)
    fix = "use the symbols file that the model was made with"
    if len(symbols) != len(spec.symbols):
        cause = f"has {len(symbols)} symbols, but the model has {len(spec.symbols)}"
        raise HtrError(cause, path=path, fix=fix)
    for index, (given, known) in enumerate(zip(symbols, spec.symbols, strict=True)):
        if known and known != given:
            cause = f"symbol {index} is {given!r}, the model's {known!r}"
            raise HtrError(cause, path=path, fix=fix)
    return replace(spec, symbols=symbols)


def complete(model: Model, symbols: Path | None = None) -> Model:
    """Give a PyLaia model the symbols in `symbols`, or those in or beside its folder."""
    if symbols is None and not all(model.spec.symbols):
        names = ("syms.txt", "symbols.txt")
        nearby = (model.folder / place / name for place in (".", "..") for name in names)
        symbols = next((path for path in nearby if path.is_file()), None)
        if symbols is None:
            cause = "has no syms.txt or symbols.txt in it or beside it"
            raise HtrError(cause, path=model.folder, fix="name the file with --symbols")
        log.info("the model's symbols are taken from %s", symbols)
    return replace(model, spec=with_symbols(model.spec, symbols)) if symbols else model
