"""What a parent has learnt. One of 0.3.0's keeps no record, so its files have to tell."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.files import naming
from htrkit.core.text import safe_name
from htrkit.formats.corpus import in_image_order, read_texts
from htrkit.formats.documents import find_sources, read_document, select
from htrkit.formats.tables import page_of, read_rows
from htrkit.runtime.models import LANGUAGE_MODEL, SPEC, load_ngrams
from htrkit.training.output import ARGUMENTS
from htrkit.training.passages import passages_of
from htrkit.training.record import History, Record, load_history, phrases_of, short_digest
from htrkit.training.run_folder import last_progress

_MOST_GENERATIONS = 20  # a folder may name itself, if it has since taken its parent's place
_UNKNOWN = Record(complete=False)


def read_arguments(folder: Path) -> dict[str, Any]:
    """The flags of the command that made a model; none if Python made it."""
    with suppress(HtrError, yaml.YAMLError), naming(folder / ARGUMENTS):
        flags = yaml.safe_load((folder / ARGUMENTS).read_text("utf-8"))
        return flags if isinstance(flags, dict) else {}
    return {}


def named_paths(value: object, folder: Path) -> list[Path]:
    """The paths of a flag, if all can be found. Where the command ran is not recorded."""
    names = [Path(str(name)) for name in (value if isinstance(value, list) else [value]) if name]
    for base in (*folder.absolute().parents[:2], Path()):
        if all((base / name).exists() for name in names):
            return [base / name for name in names]
    return []


def _pages_in_flags(flags: dict[str, Any], folder: Path) -> dict[str, list[list[str]]]:
    """The text of each page that the command may have trained on, as its files now are."""
    pages = defaultdict(list)
    for table in named_paths(flags.get("tr_txt_table"), folder):
        for row in read_rows(table):
            pages[page_of(row.id)].append(row.tokens)
    sources = find_sources(named_paths(flags.get("pages"), folder), Failures(quiet=True))
    for listing in named_paths(flags.get("valid"), folder):
        sources = sorted(set(sources) - set(select(sources, listing)))
    for listing in named_paths(flags.get("train"), folder) if "pages" in flags else ():
        sources = select(sources, listing)
    for document in filter(None, map(read_document, sources)):
        for page in document.pages:
            lines = [in_image_order(line.text) for line in page.lines if line.text]
            pages[safe_name(page.name)] = lines
    return pages


def _spliced_pages(folder: Path) -> set[str]:
    """A checkpoint names the lines that its run has cut into words, if it got so far."""
    with suppress(HtrError):
        return set(map(page_of, last_progress(folder).cuts))
    return set()


def spliced_in(folder: Path) -> Record:
    """The pages that the run in `folder` has certainly learnt from, by name."""
    return Record(names=np.array([*map(short_digest, _spliced_pages(folder))], np.uint32))


def _without_a_language_model(flags: dict[str, Any], folder: Path) -> Record:
    names, pages = _spliced_pages(folder), {}
    with suppress(HtrError):
        pages = _pages_in_flags(flags, folder)
    texts = [Record.of_text(lines) for name, lines in pages.items() if name in names or not names]
    return Record.joined([*texts, spliced_in(folder)]) if texts or names else _UNKNOWN


def _parent_in_flags(flags: dict[str, Any]) -> object:
    train, common = flags.get("train"), flags.get("common")
    if isinstance(train, dict) and train.get("pretrain") and isinstance(common, dict):
        return common.get("checkpoint") or "a checkpoint of PyLaia's"
    return flags.get("from")


def _worked_out(folder: Path, generation: int) -> Iterator[Record]:
    flags = read_arguments(folder)
    if (folder / LANGUAGE_MODEL).is_file():
        yield Record(phrases=phrases_of(load_ngrams(folder)))
        texts = read_texts(named_paths(flags.get("text"), folder), Failures(quiet=True))
        yield Record(passages=passages_of(list(texts)))
    else:
        yield _without_a_language_model(flags, folder)
    yield learnt_by_parents(folder, generation)


def learnt_by_parents(folder: Path, generation: int = 0) -> Record:
    """Of a model that keeps no record, as far as its flags lead back."""
    parent = _parent_in_flags(read_arguments(folder))
    if not parent:
        return Record()
    found = named_paths(parent, folder)
    if not found or generation >= _MOST_GENERATIONS:
        return _UNKNOWN
    home = found[0].parent if found[0].is_file() else found[0]
    if (home / "experiment" / SPEC).is_file():
        home /= "experiment"
    return history_of(home, generation + 1).learnt


def history_of(folder: Path, generation: int = 0) -> History:
    """Of the model whose files are in `folder`."""
    return load_history(folder) or History(Record.joined(_worked_out(folder, generation)))


def warn_of_unknown_parent() -> None:
    log.warning(
        "the model to start from, or one before it, does not record what it learnt from: "
        "the validation figure holds only if these pages were new to it"
    )
