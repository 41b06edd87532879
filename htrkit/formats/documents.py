"""Finding, reading and writing the files that a user names as pages, in either XML format."""

import mimetypes
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import list_folder, whole_path
from htrkit.core.page import Document, Line, Page, XmlFormat
from htrkit.core.text import nfc, safe_name, unique
from htrkit.formats import alto, alto_writer, notes, pagexml, pagexml_writer, results_v1, xml
from htrkit.formats.tables import read_list

_READERS = {"page": pagexml.read, "alto": alto.read}
_UPDATERS = {"page": pagexml_writer.update, "alto": alto_writer.update}
_ROOTS: dict[str, XmlFormat] = {"PcGts": "page", "alto": "alto"}
_MOST_DEPTH = 4


class Source(NamedTuple):
    """An XML file, or a `frame` of an image file, with a name that no other of the job has."""

    path: Path
    name: str
    named_by_user: bool = True
    frame: int | None = None
    number: int = 0  # among the file's pages; some frames are only thumbnails

    def __str__(self) -> str:
        return f"{self.path}: page {self.name!r}"


def _is_bookkeeping(path: Path) -> bool:
    """An export's own files. A page may happen to have one of their names."""
    return path.stem.lower() in ("mets", "metadata", "doc") and not named_image(path)


def xml_files(folder: Path, leave_out: Path | None = None) -> list[Path]:
    """A folder's XML files; for an export, those of its `page` or else its `alto` folder."""
    entries, folders = list_folder(folder, leave_out)
    files = [
        path for path in entries if path.suffix.lower() == ".xml" and not _is_bookkeeping(path)
    ]
    export = [path for name in ("page", "alto") for path in folders if path.name.lower() == name]
    return files or [file for path in export[:1] or folders for file in xml_files(path, leave_out)]


def find_files(
    paths: Iterable[Path], failures: Failures, listing: Callable[[Path], list[Path]], kinds: str
) -> dict[Path, bool]:
    """The files among files and folders, each once, and whether the user named it."""
    found: dict[Path, tuple[Path, bool]] = {}
    for path in paths:
        if not path.exists():
            failures.add(HtrError("no such file or folder", path=path))
        elif not path.is_dir():
            found.setdefault(whole_path(path), (path, True))
        elif files := listing(path):
            for file in files:
                found.setdefault(whole_path(file), (file, False))
        else:
            failures.add(HtrError(f"holds no {kinds} file", path=path))
    return dict(found.values())


def unused_name(name: str, taken: set[str]) -> str:
    while unique(safe_name(name), taken) != safe_name(name):
        name += "_"
    return name


def named_sources(files: Mapping[Path, bool]) -> list[Source]:
    """Files that share a stem are told apart by their folders: `a/1.xml` is named `a_1`."""
    twins = defaultdict(list)
    for path in files:
        twins[path.stem].append(os.path.abspath(path.parent))
    common = {stem: os.path.commonpath(folders) for stem, folders in twins.items()}
    sources, taken = [], set[str]()
    for path, named in files.items():
        below = Path(os.path.relpath(path.parent, common[path.stem]))
        sources.append(Source(path, unused_name("_".join([*below.parts, path.stem]), taken), named))
    return sources


def find_sources(paths: Iterable[Path], failures: Failures) -> list[Source]:
    """The XML files among files and folders. Their images may be named too, as by `pages/*`."""
    files = find_files(paths, failures, xml_files, "PAGE or ALTO")
    named = [path for path, by_user in files.items() if by_user and path.suffix.lower() != ".xml"]
    images = [path for path in named if (mimetypes.guess_type(path)[0] or "").startswith("image/")]
    for image in images:
        del files[image]
    stems = {path.stem for path in files}
    for image in (image for image in images if image.stem not in stems):
        failures.add(HtrError("is an image", path=image, fix="give its PAGE or ALTO file"))
    return named_sources(files)


def page_name(name: str, index: int) -> str:
    """The name of one of a file's pages."""
    return f"{name}_p{index + 1}" if index else name


def named_image(path: Path) -> str | None:
    """The image that a layout names, from the start of its file; None for XML of another kind."""
    try:
        for count, element in enumerate(xml.starts(path)):
            name = xml.local_name(element)
            if not count and name not in _ROOTS:
                return None
            if name == "Page":
                root = element.getroottree()
                return element.get("imageFilename") or root.findtext(".//{*}fileName", "").strip()
    except HtrError:
        pass  # it is reported when the file is read
    return ""


def select(sources: Sequence[Source], listed_in: Path | None) -> list[Source]:
    """The sources that a list names, matched exactly by stem; with no list, all."""
    if listed_in is None:
        return list(sources)
    return select_names(sources, listed_names(listed_in), listed_in)


def listed_names(path: Path) -> set[str]:
    return {nfc(name) for name in read_list(path)}


def select_names(sources: Sequence[Source], wanted: set[str], listed_in: Path) -> list[Source]:
    spellings = [{nfc(s.name), nfc(s.path.stem), nfc(s.path.name)} for s in sources]
    if missing := sorted(wanted.difference(*spellings)):
        raise HtrError(
            f"names {len(missing)} pages that were not given, such as {missing[0]!r}",
            path=listed_in,
            fix="list file names without their ending, one a line",
        )
    return [source for source, names in zip(sources, spellings, strict=True) if names & wanted]


def _lines_by_id(path: Path, depth: int) -> dict[str, Line]:
    try:
        document = (
            read_document(Source(path, path.stem), depth=depth) if depth <= _MOST_DEPTH else None
        )
    except HtrError:
        return {}
    return {line.id: line for page in (document.pages if document else ()) for line in page.lines}


def read_document(source: Source, words: bool = False, depth: int = 0) -> Document | None:
    """With its lines' `words`, if asked. None for other XML that was only found in a folder.

    `depth` counts the results of 0.3.0 that were followed back to reach this one.
    """
    content = xml.read_content(source.path)
    root = xml.parse(source.path, content)
    kind = _ROOTS.get(xml.local_name(root))
    if kind is None and not source.named_by_user:
        return None
    xml.settle_line_ids(root)
    if kind and results_v1.migrate(
        root, source.path, content, partial(_lines_by_id, depth=depth + 1)
    ):
        content = xml.serialize(root)
    try:
        pages = _READERS[kind](root, words) if kind else []
    except HtrError as error:
        raise HtrError(str(error), path=source.path) from error
    if kind is None or not pages:
        raise HtrError("holds no PAGE or ALTO page", path=source.path)
    named = (
        replace(page, name=page_name(source.name, index), frame=page.frame or index)
        for index, page in enumerate(pages)
    )
    return Document(source.path, kind, tuple(named), content)


def _finished(root: xml.Element, pages: Sequence[Page], model: str) -> bytes:
    if model and any(line.is_read for page in pages for line in page.lines):
        notes.credit(root, model)
    return xml.serialize(root)


def updated_xml(document: Document, pages: Sequence[Page], model: str = "") -> bytes:
    """The document's own file, with its lines' text and words as `pages` have them."""
    root = xml.parse(document.path, document.content)
    xml.settle_line_ids(root)
    before = xml.serialize(root) if tuple(pages) == document.pages else None
    _UPDATERS[document.format](root, document.pages, pages)
    if before and before == xml.serialize(root):  # then not even its spacing changes
        return document.content
    return _finished(root, pages, model)


def new_xml(page: Page, kind: XmlFormat, date: float, model: str = "") -> bytes:
    """`date` is given, not taken from the clock, so that the same job gives the same file."""
    root = pagexml_writer.build(page, date) if kind == "page" else alto_writer.build(page)
    return _finished(root, [page], model)


def line_keys(page: Page) -> dict[str, str]:
    """For each line id, `<page>.<line>`: its name in tables and as a file."""
    taken: set[str] = set()
    return {line.id: unique(safe_name(f"{page.name}.{line.id}"), taken) for line in page.lines}
