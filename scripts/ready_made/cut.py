"""Filling the store with the sources' lines."""

import time
from collections import Counter
from functools import partial
from pathlib import Path

from htrkit.core.line_settings import LineSettings
from htrkit.parallel import parallel_map, spaced
from scripts.ready_made.shards import STORED, line_settings, write_shard
from scripts.ready_made.sources import (
    CorpusSource,
    cut_pages,
    cut_source,
    read_sources,
    validation_pages,
    word_box_pages,
)

# Of the first half of each test source. More would only make scoring slower.
_DEVELOPMENT_FILES = {"copiste": 32, "council": 400, "tuebingen": 12}


def _cut_one(clones: Path, folder: Path, source: CorpusSource) -> str:
    began, left_out = time.process_time(), Counter[str]()
    lines = cut_source(source, clones, source.files, STORED, left_out)
    count = write_shard(folder / f"{source.name}.json", source.group, STORED, lines)
    seconds = time.process_time() - began
    return f"{source.repo}: {count} lines in {seconds:.0f} s; left out: {dict(left_out)}"


def cut(clones: Path, lists: Path, store: Path, jobs: int | None = None) -> None:
    """Cut the sources that are not yet in the store.

    Args:
        clones: Holds a clone of each source, as OWNER+NAME or OWNER/NAME.
        lists: Holds sources.tsv and files.tsv.
        store: The folder of cut lines.
    """
    folder = store / "train"
    wanted = [
        source
        for source in read_sources(lists)
        if source.use == "train" and not (folder / f"{source.name}.json").exists()
    ]
    for report in parallel_map(partial(_cut_one, clones, folder), wanted, jobs, forked=True):
        print(report, flush=True)


def development_folder(store: Path, how: LineSettings) -> Path:
    return store / f"development-{how.line_height}{'' if how.deslant else '-slanted'}"


def cut_development(
    clones: Path, lists: Path, data: Path, store: Path, height: int = 40, deslant: bool = True
) -> None:
    """Cut the lines on which designs are compared, just as a model of this height would.

    Args:
        clones: Holds a clone of each source.
        lists: Holds sources.tsv and files.tsv.
        data: Holds gwalther, timeus and washington.
        store: The folder of cut lines.
    """
    how, left_out = line_settings(height, deslant), Counter[str]()
    sets = {
        "gwalther": cut_pages(validation_pages(data / "gwalther"), how, left_out),
        "timeus": cut_pages(validation_pages(data / "timeus"), how, left_out),
        "washington": cut_pages(word_box_pages(data / "washington"), how, left_out),
    }
    for source in read_sources(lists):
        if source.use == "test":
            first_half = source.files[: len(source.files) // 2]
            files = spaced(first_half, _DEVELOPMENT_FILES[source.name])
            sets[source.name] = cut_source(source, clones, files, how, left_out)
    for name, lines in sets.items():
        index = development_folder(store, how) / f"{name}.json"
        if not index.exists():
            count = write_shard(index, "development", how, lines)
            print(f"{name}: {count} lines; left out: {dict(left_out)}", flush=True)
            left_out.clear()
