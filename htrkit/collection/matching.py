"""Knowing a scan again: by its content, by its path, or by where its lines are."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath

from htrkit.collection.fit import ANOTHER_PAGE, SAME_PAGE, share_in_place
from htrkit.collection.page_list import Entry, fingerprint
from htrkit.collection.records import digest_on_disk, read_record, record_path
from htrkit.core.errors import HtrError
from htrkit.core.page import Page
from htrkit.core.text import nfc
from htrkit.formats.documents import Source, named_image, read_document
from htrkit.imaging.files import ImageFinder
from htrkit.imaging.scans import PageImage
from htrkit.layout.segmenter import Segmenter


@dataclass(eq=False)
class Input:
    """A source, with its image if that is found, and its name once it has one."""

    source: Source
    entry: Entry
    image: Path | None
    name: str | None = None


def scan_of(
    path: Path, finder: ImageFinder, images: Path | None, is_layout: bool
) -> tuple[Path | None, str]:
    """A source's image and its fingerprint. If there is none, that is reported in its turn."""
    try:
        image = finder.image(named_image(path) or "", path, images) if is_layout else path
        return image, fingerprint(image)
    except HtrError:
        return None, ""


def _first_page(source: Source) -> Page | None:
    try:
        document = read_document(source)
    except HtrError:
        return None
    return document.pages[0] if document else None


def _tail(entry: Entry, folders: int) -> tuple[object, ...]:
    """The page, the file's stem, and so many of the folders above it."""
    path = PurePosixPath(nfc(entry.source))
    return entry.number, path.stem, *path.parent.parts[::-1][:folders]


def _place(entry: Entry) -> tuple[object, ...]:
    """The page, and the whole path but for its ending."""
    return _tail(entry, len(entry.source))


class Matching:
    """Gives inputs the names that they had before, by the surest evidence first.

    `displaced` gains each edited result whose file holds another page now, with that file.
    """

    def __init__(self, folder: Path, images: Path | None, segmenter: Segmenter) -> None:
        self._folder, self._images, self._finder = folder, images, ImageFinder()
        self._segmenter = segmenter
        self._free: dict[str, Entry] = {}
        self._inputs: list[Input] = []
        self.displaced: dict[str, Input] = {}
        self._scan_now = cache(self._scan_at)
        self._result = lru_cache(256)(
            lambda name: _first_page(Source(folder / f"{name}.xml", name))
        )
        # One scan may be tried against several results in a row.
        self._given_lines = lru_cache(1)(_first_page)
        self._found_lines = lru_cache(1)(self._find_lines)

    def _scan_at(self, source: str) -> str:
        """The fingerprint of the scan that is there now; empty if there is none."""
        if not (path := self._folder / source).is_file():
            return ""
        return scan_of(path, self._finder, self._images, path.suffix.lower() == ".xml")[1]

    def _find_lines(self, image: Path, frame: int) -> Page:
        return self._segmenter.segment(PageImage(image, frame))

    def _share_in_place(self, name: str, given: Input) -> float | None:
        """Of a result's lines, on an input's scan; None if that cannot be told."""
        result = self._result(name)
        if result is None or given.image is None:
            return None
        layout = self._given_lines(given.source) if given.source.frame is None else None
        share = share_in_place(result, layout) if layout else 0.0
        if share is None or share >= SAME_PAGE:
            return share
        try:
            found = self._found_lines(
                given.image, layout.frame if layout else given.source.frame or 0
            )
        except HtrError:
            return None  # it is reported when its turn comes
        return share_in_place(result, found)

    def _is_edited(self, name: str) -> bool:
        path = self._folder / f"{name}.xml"
        record, there = read_record(record_path(self._folder, path.name)), digest_on_disk(path)
        return there is not None and (record.worked_on or record.files.get(path.name) != there)

    def _match(
        self,
        key_of_entry: Callable[[str, Entry], Hashable | None],
        key_of_input: Callable[[Input], Hashable],
        accept: Callable[[str, Input], bool] = lambda name, given: True,
    ) -> None:
        """Pair those with equal keys. An entry whose key is None takes no part."""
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
                self.displaced.pop(given.name, None)

    def _by_content(self, part: Callable[[Entry], Hashable]) -> None:
        self._match(
            lambda _, entry: (entry.scan, part(entry)) if entry.scan else None,
            lambda given: (given.entry.scan, part(given.entry)),
        )

    def _key_if_left(self, name: str, entry: Entry) -> Hashable | None:
        has_left = entry.scan and self._scan_now(entry.source) != entry.scan
        return (entry.scan, entry.number) if has_left else None

    def _is_new_scan_of(self, name: str, given: Input) -> bool:
        """The file in its place has other content, or may have. Edits go only with their lines."""
        entry = self._free[name]
        if entry.source != given.entry.source and self._scan_now(entry.source):
            return False  # its own file is still there, beside this one
        if not self._is_edited(name):
            return True
        share = self._share_in_place(name, given)
        if share is None or share >= (SAME_PAGE if entry.scan else ANOTHER_PAGE):
            return True
        self.displaced[name] = given
        return False

    def _is_lost(self, name: str, entry: Entry) -> bool:
        """Whether its scan has gone, with no fingerprint to know it by."""
        return not entry.scan and (name in self.displaced or not self._scan_now(entry.source))

    def _by_lines(self, key: Callable[[Entry], Hashable], unless_shown_wrong: bool = False) -> None:
        def accept(name: str, given: Input) -> bool:
            share = self._share_in_place(name, given)
            return unless_shown_wrong if share is None else share >= SAME_PAGE

        self._match(
            lambda name, entry: key(entry) if self._is_lost(name, entry) else None,
            lambda given: key(given.entry),
            accept,
        )

    def run(self, entries: dict[str, Entry], inputs: list[Input]) -> None:
        self._free, self._inputs = dict(entries), inputs
        self._by_content(lambda entry: entry)
        self._by_content(lambda entry: _tail(entry, 1))
        self._by_content(lambda entry: _tail(entry, 0))
        self._match(  # a layout has been made of it
            lambda name, entry: (entry.scan, name) if entry.scan else None,
            lambda given: (given.entry.scan, given.source.name),
        )
        self._match(self._key_if_left, lambda given: (given.entry.scan, given.entry.number))
        self._match(
            lambda _, entry: _place(entry), lambda given: _place(given.entry), self._is_new_scan_of
        )
        self._match(  # it is a copy of a scan whose fingerprint was never noted
            lambda _, entry: (
                None if entry.scan else (self._scan_now(entry.source), _tail(entry, 0))
            ),
            lambda given: (given.entry.scan or None, _tail(given.entry, 0)),
        )
        self._by_lines(lambda entry: _tail(entry, 1), unless_shown_wrong=True)
        self._by_lines(lambda entry: _tail(entry, 0))
        self._match(
            lambda name, entry: name if self._is_lost(name, entry) else None,
            lambda given: given.source.name,
            lambda name, given: (
                (share := self._share_in_place(name, given)) is None or share >= SAME_PAGE
            ),
        )
        # It may have been renamed. Only people's work is worth trying against a whole folder.
        if any(given.name is None for given in inputs):
            self._free = {
                n: e for n, e in self._free.items() if self._is_lost(n, e) and self._is_edited(n)
            }
            self._by_lines(lambda entry: (entry.number, PurePosixPath(entry.source).parent))
