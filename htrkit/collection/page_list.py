"""Which scan has which name in a folder of results: `.htrkit/pages.json`.

Results that the list lacks, such as those of htrkit 0.3.0, are added to it from their own files.
"""

import hashlib
import json
import os
import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from htrkit.collection.records import read_record
from htrkit.core.errors import refuse_newer
from htrkit.core.files import list_folder, naming, write_bytes
from htrkit.formats.documents import named_image
from htrkit.formats.results_v1 import RECORDS

VERSION, FILE = 1, "pages.json"
_SAMPLES, _SAMPLE_BYTES = 16, 4096


class Entry(NamedTuple):
    """`source` is a path from the folder, and `number` a page of it from 0.

    `scan` is the image's fingerprint; empty if that is not known.
    """

    source: str
    number: int
    scan: str


def fingerprint(path: Path) -> str:
    """From the file's size and some samples, so that a large archive need not be read twice."""
    with naming(path), open(path, "rb", buffering=0) as file:
        size = os.fstat(file.fileno()).st_size
        digest = hashlib.sha256(str(size).encode())
        for sample in range(_SAMPLES):
            file.seek(size * sample // _SAMPLES)
            digest.update(file.read(_SAMPLE_BYTES))
    return digest.hexdigest()[:24]


def read_entries(folder: Path) -> dict[str, Entry]:
    """By name. Nothing if the list is missing or damaged: the results themselves then tell."""
    path = folder / RECORDS / FILE
    try:
        fields = json.loads(path.read_bytes())
        refuse_newer("page list", fields["version"], VERSION, path)
        rows = fields["pages"].items()
        entries = {name: Entry(str(s), int(n), str(scan)) for name, (s, n, scan) in rows}
        return {name: entry for name, entry in entries.items() if Path(name).name == name}
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return {}


def write_entries(folder: Path, entries: dict[str, Entry]) -> None:
    fields = {"kind": "pages", "version": VERSION, "pages": entries}
    write_bytes(folder / RECORDS / FILE, json.dumps(fields).encode(), durable=True)


def _records(folder: Path) -> list[tuple[str, Path]]:
    return [(Path(path.stem).stem, path) for path in sorted((folder / RECORDS).glob("*.*.json"))]


def unlisted(folder: Path, entries: dict[str, Entry]) -> dict[str, Entry]:
    """Entries for the results that have none, from their records or else from their XML."""
    sources = {}
    for name, path in _records(folder):
        source = "" if name in entries else read_record(path).source
        if source and source.lower() != f"{name}.xml".lower():
            sources[name] = source
    for path in list_folder(folder)[0]:
        if path.suffix.lower() == ".xml" and path.stem not in entries and path.stem not in sources:
            sources[path.stem] = named_image(path) or ""
    found = {}
    for name, source in sources.items():
        later = re.search(r"_p(\d{1,9})_*$", name.removeprefix(PurePosixPath(source).stem))
        has_pages = Path(source).suffix.lower() in (".pdf", ".tif", ".tiff")
        found[name] = Entry(source, int(later[1]) - 1 if later and has_pages else 0, "")
    return found


def abandoned(folder: Path) -> set[str]:
    """The names whose results were made, and have all been deleted."""
    files = [path.name for path in list_folder(folder)[0]]
    present = {name[: stop.start()] for name in files for stop in re.finditer(r"\.", name)}
    return {name for name, _ in _records(folder)} - present
