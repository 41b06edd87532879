"""The names of a collection's pages, which never change.

`.htrkit/pages.json` says which scan has which name. A scan is known again by its content, and
failing that by its path, so its folder may grow, move or be renamed. Results that the list lacks,
such as those of htrkit 0.3.0, are added to it from their own files.
"""

import hashlib
import json
import os
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from htrkit.collection.fit import ANOTHER_PAGE, SAME_PAGE, share_in_place
from htrkit.collection.records import digest_on_disk, read_record, record_path
from htrkit.core.errors import HtrError, log, refuse_newer
from htrkit.core.files import list_folder, locked, naming, relative, write_bytes
from htrkit.core.page import Page
from htrkit.core.text import nfc, safe_name
from htrkit.formats.documents import Source, named_image, page_name, read_document, unused_name
from htrkit.formats.results_v1 import RECORDS
from htrkit.imaging.files import ImageFinder
from htrkit.imaging.scans import PageImage
from htrkit.layout.segmenter import Segmenter

VERSION, LIST = 1, "pages.json"
_SAMPLES, _SAMPLE_BYTES = 16, 4096


class Entry(NamedTuple):
    """`source` is a path from the folder, `number` a page of it from 0, `scan` its fingerprint."""

    source: str
    number: int
    scan: str


@cache
def _segmenter() -> Segmenter:
    return Segmenter()


@lru_cache(4)
def _found_layout(image: Path, frame: int, fingerprint: str) -> Page:
    """One scan may be tried against several results in a row."""
    return _segmenter().segment(PageImage(image, frame))


@dataclass
class _Input:
    source: Source
    entry: Entry
    image: Path | None
    name: str | None = None

    @cached_property
    def _given_layout(self) -> Page | None:
        document = read_document(self.source) if self.source.frame is None else None
        return document.pages[0] if document else None

    def share_in_place(self, result: Path) -> float | None:
        """Of a result's lines, on this scan; None if that cannot be told."""
        try:
            document = read_document(Source(result, result.stem))
            if document is None or self.image is None:
                return None
            page, given = document.pages[0], self._given_layout
            share = share_in_place(page, given) if given else 0.0
            if share is None or share >= SAME_PAGE:
                return share
            frame = given.frame if given else self.source.frame or 0
            return share_in_place(page, _found_layout(self.image, frame, self.entry.scan))
        except HtrError:
            return None  # it is reported when its turn comes


def _fingerprint(path: Path) -> str:
    """From the file's size and some samples, so that a large archive need not be read twice."""
    with naming(path), open(path, "rb", buffering=0) as file:
        size = os.fstat(file.fileno()).st_size
        digest = hashlib.sha256(str(size).encode())
        for sample in range(_SAMPLES):
            file.seek(size * sample // _SAMPLES)
            digest.update(file.read(_SAMPLE_BYTES))
    return digest.hexdigest()[:24]


def _inputs(sources: Sequence[Source], folder: Path, images: Path | None) -> Iterator[_Input]:
    finder = ImageFinder()
    for path, pages in groupby(sources, lambda source: source.path):
        of_file, image, scan = list(pages), None, ""
        try:
            is_layout = of_file[0].frame is None
            image = finder.image(named_image(path) or "", path, images) if is_layout else path
            scan = _fingerprint(image)
        except HtrError:
            pass  # it is reported when its turn comes
        place = relative(path, folder)
        for number, source in enumerate(of_file):
            yield _Input(source, Entry(place, number, scan), image)


def _read_list(path: Path) -> dict[str, Entry]:
    """Nothing if it is missing or damaged: the results themselves then tell."""
    try:
        fields = json.loads(path.read_bytes())
        refuse_newer("page list", fields["version"], VERSION, path)
        rows = fields["pages"].items()
        entries = {name: Entry(str(s), int(n), str(scan)) for name, (s, n, scan) in rows}
        return {name: entry for name, entry in entries.items() if Path(name).name == name}
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return {}


def _unlisted(folder: Path, entries: dict[str, Entry]) -> dict[str, Entry]:
    """For the results that have no entry, from their records or else from their XML."""
    sources = {}
    for path in sorted((folder / RECORDS).glob("*.*.json")):
        if (name := Path(path.stem).stem) not in entries:
            source = read_record(path).source
            if source not in ("", f"{name}.xml"):
                sources[name] = source
    for path in list_folder(folder)[0]:
        if path.suffix == ".xml" and path.stem not in entries and path.stem not in sources:
            sources[path.stem] = named_image(path) or ""
    found = {}
    for name, source in sources.items():
        later = re.search(r"_p(\d{1,9})_*$", name.removeprefix(PurePosixPath(source).stem))
        of_many = later and Path(source).suffix.lower() in (".pdf", ".tif", ".tiff")
        found[name] = Entry(source, int(later[1]) - 1 if later and of_many else 0, "")
    return found


def _tail(entry: Entry, folders: int) -> tuple[object, ...]:
    """The page, the file's stem, and so many of the folders above it."""
    path = PurePosixPath(nfc(entry.source))
    return entry.number, path.stem, *path.parent.parts[::-1][:folders]


class _Matching:
    """Gives each input the name that it had before, by the surest evidence first."""

    def __init__(self, folder: Path, entries: dict[str, Entry], inputs: list[_Input]) -> None:
        self._folder, self._inputs, self._free = folder, inputs, dict(entries)

    def _match(
        self,
        key_of_entry: Callable[[str, Entry], Hashable],
        key_of_input: Callable[[_Input], Hashable],
        accept: Callable[[str, _Input], bool] = lambda name, given: True,
    ) -> None:
        waiting = [given for given in self._inputs if given.name is None]
        candidates = defaultdict(list)
        for name, entry in self._free.items() if waiting else ():
            candidates[key_of_entry(name, entry)].append(name)
        for given in waiting:
            names = candidates.get(key_of_input(given), [])
            given.name = next((name for name in names if accept(name, given)), None)
            if given.name is not None:
                names.remove(given.name)
                del self._free[given.name]

    def _match_by(
        self, key: Callable[[Entry], Hashable], accept: Callable[[str, _Input], bool]
    ) -> None:
        self._match(lambda _, entry: key(entry), lambda given: key(given.entry), accept)

    def _has_scan(self, name: str, given: _Input) -> bool:
        return bool(given.entry.scan)

    def _has_left(self, name: str, given: _Input) -> bool:
        """Whether the scan that had this name is no longer where it was."""
        entry = self._free[name]
        try:
            return bool(entry.scan) and _fingerprint(self._folder / entry.source) != entry.scan
        except HtrError:
            return bool(entry.scan)

    def _is_new_scan_of(self, name: str, given: _Input) -> bool:
        """The file has other content now. Corrections stay with it only if it has their lines."""
        result = self._folder / f"{name}.xml"
        written = read_record(record_path(self._folder, result.name)).files.get(result.name)
        if written and written == digest_on_disk(result):
            return True
        share = given.share_in_place(result)
        if share is None or share >= ANOTHER_PAGE:
            return True
        log.warning("%s is no longer the scan of %s, which is left as it is", given.image, result)
        return False

    def _was_moved(self, name: str, given: _Input) -> bool:
        """For a result whose scan's fingerprint is not known."""
        entry = self._free[name]
        if entry.scan:
            return False
        share = given.share_in_place(self._folder / f"{name}.xml")
        if share is None:
            return name == given.source.name and not (self._folder / entry.source).is_file()
        return share >= SAME_PAGE

    def run(self) -> None:
        for given in self._inputs:  # a result that is given as the input is its own page
            if given.entry.source == f"{given.source.path.stem}.xml" and given.image:
                given.name = given.source.path.stem
                self._free.pop(given.name, None)
        self._match_by(lambda entry: entry, self._has_scan)
        self._match_by(lambda entry: (entry.scan, _tail(entry, 1)), self._has_scan)
        self._match_by(lambda entry: (entry.scan, _tail(entry, 0)), self._has_scan)
        self._match(  # a layout has been made of it
            lambda name, entry: (entry.scan, name),
            lambda given: (given.entry.scan, given.source.name),
            self._has_scan,
        )
        self._match_by(lambda entry: (entry.scan, entry.number), self._has_left)
        self._match_by(lambda entry: (entry.source, entry.number), self._is_new_scan_of)
        self._match_by(lambda entry: _tail(entry, 1), self._was_moved)
        self._match_by(lambda entry: _tail(entry, 0), self._was_moved)
        self._match(lambda name, _: name, lambda given: given.source.name, self._was_moved)


def _abandoned(folder: Path, entries: dict[str, Entry]) -> set[str]:
    """The names whose results were made, and have all been deleted."""
    recorded = {Path(path.stem).stem for path in (folder / RECORDS).glob("*.*.json")}
    files = [path.name for path in list_folder(folder)[0]]
    present = {name[: stop.start()] for name in files for stop in re.finditer(r"\.", name)}
    return (recorded - present) & entries.keys()


def _new_name(given: _Input, first_name: str | None, taken: set[str]) -> str:
    """Its own if that is free; else with the names of its folders in front."""
    if first_name is not None:
        return unused_name(page_name(first_name, given.entry.number), taken)
    path = Path(os.path.abspath(given.source.path))
    folders = path.parent.parts[1:]
    longer = ("_".join([*folders[-count:], path.stem]) for count in (1, 2, 3))
    free = (n for n in (given.source.name, *longer) if safe_name(n).casefold() not in taken)
    return unused_name(next(free, given.source.name), taken)


def _name_all(folder: Path, listed: dict[str, Entry], inputs: list[_Input]) -> dict[str, Entry]:
    """Set each input's name, and return the list with them in it."""
    entries = listed | _unlisted(folder, listed)
    _Matching(folder, entries, inputs).run()
    claimed = {given.name for given in inputs}
    if None in claimed:
        for name in _abandoned(folder, entries) - claimed:
            del entries[name]
    taken = {safe_name(name).casefold() for name in [*entries, *claimed] if name is not None}
    first_name = None
    for given in inputs:
        stem = given.source.path.stem
        if given.entry.source == f"{stem}.xml" and not given.image:
            # If its scan was found elsewhere, that stands for it. If not, it is reported.
            given.name = None if stem in claimed else stem
            continue
        if given.name is None:
            given.name = _new_name(given, first_name if given.entry.number else None, taken)
        if not given.entry.number:
            first_name = given.name
        old = entries.get(given.name)
        entries[given.name] = given.entry._replace(
            scan=given.entry.scan or (old.scan if old else "")
        )
    return entries


def with_lasting_names(
    sources: Sequence[Source], folder: Path, images: Path | None
) -> list[Source]:
    """The sources under the names that they have in `folder`. New ones are listed there."""
    if not sources:
        return []
    inputs, path = list(_inputs(sources, folder, images)), folder / RECORDS / LIST
    with locked(folder / RECORDS / "lock", wait=True):
        listed = _read_list(path)
        entries = _name_all(folder, listed, inputs)
        if entries != listed:
            fields = {"kind": "pages", "version": VERSION, "pages": entries}
            write_bytes(path, json.dumps(fields).encode(), durable=True)
    return [given.source._replace(name=given.name) for given in inputs if given.name is not None]
