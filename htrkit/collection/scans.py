"""What users name as scans: images, PDF files, and layouts with their images."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import file_digest, list_folder, relative
from htrkit.core.page import Document, Page
from htrkit.core.text import nfc
from htrkit.formats.documents import (
    Source,
    find_files,
    named_image,
    named_sources,
    page_name,
    read_document,
    unused_name,
    xml_files,
)
from htrkit.imaging.files import EXTENSIONS, ImageFinder
from htrkit.imaging.scans import PageImage, frames_of


def is_image(path: Path) -> bool:
    return path.suffix.lower() in EXTENSIONS


def _image_files(folder: Path, leave_out: Path | None) -> list[Path]:
    """A folder's own; or else those of its subfolders."""
    files, folders = list_folder(folder, leave_out)
    images = list(filter(is_image, files))
    return images or [file for path in folders for file in _image_files(path, leave_out)]


def _claimed(layouts: dict[Path, str], images: Path | None) -> dict[Path, list[Path]]:
    """Each image's layouts, by its path without its ending. `layouts` has their names for it."""
    finder, claimed = ImageFinder(), defaultdict(list)
    for path, name in layouts.items():
        stems = {_stem(folder / path.name) for folder in path.absolute().parents[:2]}
        with suppress(HtrError):  # it is reported when the page's turn comes
            stems.add(_stem(finder.image(name, path, images)))
        for stem in stems:
            claimed[stem].append(path)
    return claimed


def _frames(source: Source) -> list[Source]:
    try:
        frames = frames_of(source.path)
    except HtrError:
        frames = [0]  # it is reported when its turn comes
    return [
        source._replace(name=page_name(source.name, number), frame=frame, number=number)
        for number, frame in enumerate(frames)
    ]


def _without_layouts(image: Source, layouts: Sequence[Path]) -> list[Source]:
    """The pages of a file of several that none of its layouts is for."""
    if len(pages := _frames(image)) == 1:
        return []
    marked = set[int]()
    for path in layouts:
        with suppress(HtrError):  # it is reported when its turn comes
            document = read_document(Source(path, path.stem))
            marked.update(page.frame for page in (document.pages if document else ()))
    return [page for page in pages if page.frame not in marked] if marked else []


def is_result(source: Source, folder: Path) -> bool:
    """Whether the source is itself one of the folder's XML files."""
    return source.frame is None and relative(source.path, folder) == source.path.name


def _stem(path: Path) -> Path:
    return path.parent.resolve() / nfc(path.stem).casefold()


def find_scans(
    paths: Sequence[Path],
    failures: Failures,
    images: Path | None = None,
    out: Path | None = None,
    layouts: bool = True,
) -> list[Source]:
    """Each layout, and each page of an image that has none. A subfolder `out` is left out."""

    def listing(folder: Path) -> list[Path]:
        return (xml_files(folder, out) if layouts else []) + _image_files(folder, out)

    files = find_files(paths, failures, listing, "image, PDF, PAGE or ALTO")
    xml = [path for path in files if not is_image(path)]
    remainders = []
    if 0 < len(xml) < len(files):
        named = {path: name for path in xml if (name := named_image(path)) is not None}
        claimed = _claimed(named, images)
        for path, by_user in list(files.items()):
            if is_image(path) and (its_layouts := claimed.get(_stem(path))):
                remainders += _without_layouts(Source(path, path.stem, by_user), its_layouts)
                del files[path]
            elif not (is_image(path) or by_user or path in named):
                del files[path]
    sources, taken = named_sources(files), set[str]()
    pages = [page for s in sources for page in (_frames(s) if is_image(s.path) else [s])]
    return [page._replace(name=unused_name(page.name, taken)) for page in pages + remainders]


@dataclass(frozen=True)
class OpenScan:
    """A source's pages with their images. A bare scan has no document, and an empty page."""

    source: Source
    document: Document | None
    pages: list[tuple[Page, PageImage]]

    @classmethod
    def of(
        cls, source: Source, finder: ImageFinder, images: Path | None, words: bool = False
    ) -> "OpenScan":
        if source.frame is not None:
            page = Page(source.name, source.path.name, None, (), source.frame)
            return cls(source, None, [(page, PageImage(source.path, source.frame))])
        document = read_document(source, words)
        pages = document.pages if document else ()
        found = (PageImage(finder.page(page, source.path, images), page.frame) for page in pages)
        return cls(source, document, list(zip(pages, found, strict=True)))

    @property
    def is_bare(self) -> bool:
        """Whether its lines are still to be found."""
        return self.document is None and self.source.frame is not None

    def with_pages(self, pages: Sequence[Page]) -> "OpenScan":
        images = [image for _, image in self.pages]
        return replace(self, pages=list(zip(pages, images, strict=True)))

    @cached_property
    def image_digests(self) -> list[tuple[str, int]]:
        return [(file_digest(image.path), image.frame) for _, image in self.pages]
