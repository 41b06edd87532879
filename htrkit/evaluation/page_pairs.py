"""Finding the page of a reading that belongs to each page of its reference.

Names decide, except where several pages have images of one name, such as `box1/0001.jpg` and
`box2/0001.jpg`. Which of those is called `0001` depends on the folder's history, so their images
decide.
"""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from htrkit.core.errors import HtrError, log
from htrkit.core.text import nfc
from htrkit.evaluation.texts import PageText

_SAMPLE_BYTES = 1 << 16


class _Clues(NamedTuple):
    """`content` is None if the image is not found. `full_name` is such as `box1_0001`."""

    name: str
    content: tuple[int, bytes, int] | None
    full_name: tuple[str, int]
    file_name: tuple[str, int]


def _image_name(page: PageText) -> tuple[str, int]:
    stem = PureWindowsPath(page.image_name or "").stem or page.source.path.stem
    return nfc(stem), page.frame if page.has_layout else page.number


def _full_name(page: PageText, image: Path | None = None) -> tuple[str, int]:
    stem, frame = _image_name(page)
    if image is None:
        image = page.source.path.parent / PureWindowsPath(page.image_name or stem).as_posix()
    folder = Path(os.path.abspath(image)).parent
    if folder.name.lower() in ("page", "alto", "txt"):  # an export's folder for one format
        folder = folder.parent
    return nfc(f"{folder.name}_{stem}"), frame


def _fingerprint(image: Path, frame: int) -> tuple[int, bytes, int]:
    """The same for copies of an image. A piece from the middle spares reading whole archives."""
    size = image.stat().st_size
    with open(image, "rb") as file:
        file.seek(max(size - _SAMPLE_BYTES, 0) // 2)
        return size, hashlib.sha256(file.read(_SAMPLE_BYTES)).digest(), frame


def _clues(pages: Sequence[PageText]) -> list[_Clues]:
    from htrkit.imaging.files import ImageFinder  # slow to import, and seldom needed

    finder, clues = ImageFinder(), []
    for page in pages:
        image = content = None
        if page.image_name is not None:
            with suppress(HtrError, OSError):
                image = finder.image(page.image_name, page.source.path, None)
                content = _fingerprint(image, page.frame)
        file_name = nfc(page.source.path.stem), page.number
        clues.append(_Clues(page.name, content, _full_name(page, image), file_name))
    return clues


def _by_clues(references: Sequence[PageText], hypotheses: Sequence[PageText]) -> dict[str, str]:
    """From the surest clue to the weakest, each pairing the pages that it singles out."""
    left, right = ({clue.name: clue for clue in _clues(p)} for p in (references, hypotheses))
    partners: dict[str, str] = {}
    Key = Callable[[_Clues], Hashable]

    def pair_by(key: Key, other_key: Key | None = None) -> list[tuple[_Clues, _Clues]]:
        sides: dict[Hashable, tuple[list[_Clues], list[_Clues]]] = defaultdict(lambda: ([], []))
        for clue in left.values():
            sides[key(clue)][0].append(clue)
        for clue in right.values():
            sides[(other_key or key)(clue)][1].append(clue)
        sides.pop(None, None)
        return [(a[0], b[0]) for a, b in sides.values() if len(a) == len(b) == 1]

    def accept(pairs: list[tuple[_Clues, _Clues]]) -> None:
        for reference, hypothesis in pairs:
            partners[reference.name] = hypothesis.name
            del left[reference.name], right[hypothesis.name]

    accept(pair_by(lambda clue: clue.content and (clue.content, clue.name)))
    accept(pair_by(lambda clue: clue.content))
    accept(pair_by(lambda clue: clue.full_name))
    accept(pair_by(lambda clue: clue.full_name, lambda clue: clue.file_name))
    by_name = pair_by(lambda clue: clue.name)
    accept(by_name)
    accept([(a, b) for a, b in pair_by(lambda c: c.file_name) if not (a.content and b.content)])
    if unsure := [a.name for a, b in by_name if a.content and b.content]:
        log.warning("%d pages such as %r share a name but not an image", len(unsure), unsure[0])
    return partners


def pair_pages(
    references: Sequence[PageText], hypotheses: Sequence[PageText]
) -> dict[str, PageText]:
    """The hypothesis for the name of each reference page that has one."""
    by_name = {page.name: page for page in hypotheses}
    image_names = [[_image_name(page) for page in side] for side in (references, hypotheses)]
    in_reference, in_hypothesis = map(Counter, image_names)
    doubted, partners = [], {}
    for page, image in zip(references, image_names[0], strict=True):
        has_twins = in_reference[image] > 1 or in_hypothesis[image] > 1
        is_renamed = page.name not in by_name and in_hypothesis[image] > 0
        full_name = _full_name(page)[0]
        if has_twins or is_renamed or (full_name != page.name and full_name in by_name):
            doubted.append(page)
        elif page.name in by_name:
            partners[page.name] = by_name[page.name]
    if doubted:
        images = {_image_name(page) for page in doubted}
        names = {name for page in doubted for name in (page.name, _full_name(page)[0])}
        candidates = [
            page
            for page, image in zip(hypotheses, image_names[1], strict=True)
            if page.name not in partners and (image in images or page.name in names)
        ]
        for name, other in _by_clues(doubted, candidates).items():
            partners[name] = by_name[other]
    return partners
