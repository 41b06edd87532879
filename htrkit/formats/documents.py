"""Finding, reading and writing the files that a user names as pages, in either XML format."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import naming
from htrkit.core.page import Document, Page, XmlFormat
from htrkit.core.text import nfc, safe_name, unique
from htrkit.formats import alto, pagexml, xml
from htrkit.formats.tables import read_list

_CODECS = {"page": pagexml, "alto": alto}
_ROOTS: dict[str, XmlFormat] = {"PcGts": "page", "alto": "alto"}


class Source(NamedTuple):
    """An XML file, with a name that no other file of the job has."""

    path: Path
    name: str
    named_by_user: bool = True


def _in_folder(folder: Path) -> list[Path]:
    """A folder's XML files; for an export, those of its `page` or else its `alto` folder."""
    with naming(folder):
        entries = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    bookkeeping = ("mets.xml", "metadata.xml", "doc.xml")
    files = [p for p in entries if p.suffix.lower() == ".xml" and p.name.lower() not in bookkeeping]
    folders = [path for path in entries if path.is_dir() and not path.is_symlink()]
    export = [path for name in ("page", "alto") for path in entries if path.name.lower() == name]
    return files or [file for path in export[:1] or folders for file in _in_folder(path)]


def find_sources(paths: Iterable[Path], failures: Failures) -> list[Source]:
    """The XML files among files and folders, each once.

    Files that share a stem are told apart by their folders: `a/1.xml` is named `a_1`.
    """
    found: dict[Path, tuple[Path, bool]] = {}
    for path in paths:
        if not path.exists():
            failures.add(HtrError("no such file or folder", path=path))
        elif not path.is_dir():
            found.setdefault(path.resolve(), (path, True))
        elif files := _in_folder(path):
            for file in files:
                found.setdefault(file.resolve(), (file, False))
        else:
            failures.add(HtrError("holds no PAGE or ALTO file", path=path))
    twins = defaultdict(list)
    for path, _ in found.values():
        twins[path.stem].append(os.path.abspath(path.parent))
    sources, taken = [], set[str]()
    for path, named in found.values():
        below = os.path.relpath(path.parent, os.path.commonpath(twins[path.stem]))
        name = "_".join([*Path(below).parts, path.stem])
        while unique(safe_name(name), taken) != safe_name(name):
            name += "_"
        sources.append(Source(path, name, named))
    return sources


def select(sources: Sequence[Source], listed_in: Path | None) -> list[Source]:
    """The sources that a list names, matched exactly by stem; with no list, all."""
    if listed_in is None:
        return list(sources)
    wanted = {nfc(name) for name in read_list(listed_in)}
    spellings = [{nfc(s.name), nfc(s.path.stem), nfc(s.path.name)} for s in sources]
    if missing := sorted(wanted.difference(*spellings)):
        raise HtrError(
            f"names {len(missing)} pages that were not given, such as {missing[0]!r}",
            path=listed_in,
            fix="list file names without their ending, one a line",
        )
    return [source for source, own in zip(sources, spellings, strict=True) if own & wanted]


def read_document(source: Source) -> Document | None:
    """None for XML of another kind that was only found in a folder."""
    root = xml.parse(source.path)
    kind = _ROOTS.get(xml.local_name(root))
    if kind is None and not source.named_by_user:
        return None
    try:
        pages = _CODECS[kind].read(root) if kind else []
    except HtrError as error:
        raise HtrError(str(error), path=source.path) from error
    if kind is None or not pages:
        raise HtrError("holds no PAGE or ALTO page", path=source.path)
    named = (
        replace(page, name=f"{source.name}_p{frame + 1}" if frame else source.name, frame=frame)
        for frame, page in enumerate(pages)
    )
    return Document(source.path, kind, tuple(named))


def updated_xml(document: Document) -> bytes:
    """The document's own file with its recognised lines put in, and all else as it was."""
    root = xml.parse(document.path)
    _CODECS[document.format].update(root, document.pages)
    return xml.serialize(root)


def new_xml(page: Page, kind: XmlFormat, date: float) -> bytes:
    """`date` is given, not taken from the clock, so that the same job gives the same file."""
    return xml.serialize(pagexml.build(page, date) if kind == "page" else alto.build(page))


def line_keys(page: Page) -> dict[str, str]:
    """For each line id, `<page>.<line>`: its name in tables and as a file."""
    taken: set[str] = set()
    return {line.id: unique(safe_name(f"{page.name}.{line.id}"), taken) for line in page.lines}
