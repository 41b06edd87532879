"""The names of a collection's pages, which never change, however its scans' folders do."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from htrkit.collection.matching import Input, Matching, scan_of
from htrkit.collection.page_list import Entry, abandoned, read_entries, unlisted, write_entries
from htrkit.collection.scans import is_result
from htrkit.core.errors import log
from htrkit.core.files import locked, relative, write_bytes
from htrkit.core.text import safe_name
from htrkit.formats.documents import Source, page_name, read_document, unused_name, updated_xml
from htrkit.formats.results_v1 import RECORDS
from htrkit.imaging.files import ImageFinder
from htrkit.layout.segmenter import Segmenter


def _inputs(sources: Sequence[Source], folder: Path, images: Path | None) -> Iterator[Input]:
    finder = ImageFinder()
    for path, group in groupby(sources, lambda source: source.path):
        pages, place = list(group), relative(path, folder)
        image, scan = scan_of(path, finder, images, is_layout=pages[0].frame is None)
        yield from (Input(source, Entry(place, source.number, scan), image) for source in pages)


def _new_name(given: Input, first_name: str | None, taken: set[str]) -> str:
    """Its own if that is free; else with its folders' names in front, as its first page has."""
    if first_name is not None:
        return unused_name(page_name(first_name, given.entry.number), taken)
    path = Path(os.path.abspath(given.source.path))
    folders, stem = path.parent.parts[1:], page_name(path.stem, given.entry.number)
    longer = ("_".join([*folders[-count:], stem]) for count in (1, 2, 3))
    free = (n for n in (given.source.name, *longer) if safe_name(n).casefold() not in taken)
    return unused_name(next(free, given.source.name), taken)


def _detach(result: Path, image: Path) -> None:
    """Keep a result's text from being cut from, or learnt with, the page that took its place."""
    document = read_document(Source(result, result.stem))
    assert document
    pages = [replace(page, image_name=f"{result.stem} (replaced)") for page in document.pages]
    write_bytes(result, updated_xml(document, pages), durable=True)
    log.warning(
        "%s has other lines than %s, which keeps its text but has no scan now", image, result
    )


def _name_all(
    folder: Path, listed: dict[str, Entry], inputs: list[Input], matching: Matching
) -> dict[str, Entry]:
    """Set each input's name, and return the list with them in it."""
    entries = listed | unlisted(folder, listed)
    results = [given for given in inputs if is_result(given.source, folder)]
    others = [given for given in inputs if not is_result(given.source, folder)]
    # A result that is given as the input is its own page, unless its scan is found elsewhere.
    own_pages = {given.source.path.stem for given in results if given.image}
    deleted = abandoned(folder) & entries.keys() if others else set()
    for group in (entries.keys() - deleted - own_pages, deleted):
        matching.run({name: entry for name, entry in entries.items() if name in group}, others)
    claimed = {given.name for given in others if given.name is not None}
    for given in results:
        given.name = None if given.source.path.stem in claimed else given.source.path.stem
    if any(given.name is None for given in others):
        for name in deleted - claimed:
            del entries[name]
    taken = {safe_name(name).casefold() for name in [*entries, *own_pages]}
    first_names: dict[Path, str] = {}
    for given in others:
        if given.name is None:
            given.name = _new_name(given, first_names.get(given.source.path), taken)
        if not given.entry.number:
            first_names[given.source.path] = given.name
        if given.entry.scan or given.name not in entries:
            entries[given.name] = given.entry
    return entries


def with_lasting_names(
    sources: Sequence[Source], folder: Path, images: Path | None, segmenter: Segmenter
) -> list[Source]:
    """The sources under the names that they have in `folder`. New ones are listed there.

    `segmenter` finds the lines of a scan that only they can tell.
    """
    if not sources:
        return []
    inputs, matching = list(_inputs(sources, folder, images)), Matching(folder, images, segmenter)
    with locked(folder / RECORDS / "lock", wait=True):
        listed = read_entries(folder)
        entries = _name_all(folder, listed, inputs, matching)
        for name, given in matching.displaced.items():
            _detach(folder / f"{name}.xml", given.source.path)
            entries[name] = entries[name]._replace(source=f"{entries[name].source} (replaced)")
        if entries != listed:
            write_entries(folder, entries)
    return [given.source._replace(name=given.name) for given in inputs if given.name is not None]
