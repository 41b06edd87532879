"""The pages of each source, with the traps of its layout mended, and their cut lines."""

import csv
import io
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from htrkit.core.errors import HtrError
from htrkit.core.line_settings import LineSettings
from htrkit.core.page import Line, Page, Region, bounds, rectangle
from htrkit.formats.documents import Source, read_document
from htrkit.imaging.files import ImageFinder
from htrkit.imaging.lines import cut_page
from htrkit.imaging.scans import PageImage
from scripts.ready_made.clones import open_commit, read_list
from scripts.ready_made.convention import normalise
from scripts.ready_made.shards import CutLine

TEST_NAMES = {
    "banq-dcn/Copiste-d-un-jour": "copiste",
    "MGJamJam/htr_german_kurrent_model": "council",
    "ubtue/Ground-Truth": "tuebingen",
}
_SIDEWAYS = "ok+exif6"  # one page, whose lines come out across the writing
# Outside these, in line heights for each character, the text cannot be that of the image.
_NARROWEST, _WIDEST = 0.09, 2.5


class SourcePage(NamedTuple):
    """The image's file may be gone once the next page has been asked for."""

    name: str
    manuscript: str
    layout: Page
    image: PageImage


def _page_of(lines: Iterable[Line]) -> Page:
    return Page("", "", None, (Region("r", (), tuple(lines)),))


def _read_layout(path: Path) -> Page:
    document = read_document(Source(path, path.stem))
    assert document
    return document.pages[0]


@dataclass(frozen=True)
class CorpusSource:
    """A row of `sources.tsv`, with its rows of `files.tsv` in the order of their names."""

    repo: str
    commit: str
    use: str
    kind: str
    language: str
    files: list[dict[str, str]]

    @property
    def name(self) -> str:
        return TEST_NAMES.get(self.repo) or self.repo.replace("/", "+").replace(".", "_")

    @property
    def group(self) -> str:
        """What the mix knows it as. Cursive is mostly French, so the rest stands apart."""
        if self.kind == "cursive" and not self.language.startswith("fra"):
            return "other cursive"
        return {"cursive": "French cursive", "typescript": "print"}.get(self.kind, self.kind)

    def _manuscript(self, image: PurePosixPath) -> str:
        if "TestamentsDePoilus" in self.repo:  # its folders are batches of many people's wills
            return image.stem.rpartition("-")[0]
        return str(image.parent)

    def pages(self, clones: Path, files: list[dict[str, str]]) -> Iterator[SourcePage]:
        with (
            open_commit(clones, self.repo, self.commit) as commit,
            tempfile.TemporaryDirectory() as scratch,
        ):
            words: dict[str, str] = {}
            for file in files:
                text_path, image_path = PurePosixPath(file["text"]), PurePosixPath(file["image"])
                copy = Path(scratch, "image" + image_path.suffix)
                copy.write_bytes(commit.read(file["image"]))
                image = PageImage(copy)
                if text_path.suffix == ".xml":
                    Path(scratch, "page.xml").write_bytes(commit.read(file["text"]))
                    layout = _read_layout(Path(scratch, "page.xml"))
                    if file["size"] == "wrong page size":  # its coordinates are the image's own
                        layout = replace(layout, size=None)
                else:
                    if text_path.suffix == ".csv":
                        words = words or _word_table(commit.read(file["text"]))
                        text = words[file["image"]]
                    else:
                        text = commit.read(file["text"]).decode("utf-8-sig")
                    layout = _page_of([Line("l", rectangle(0, 0, *image.size), text=text)])
                yield SourcePage(file["image"], self._manuscript(image_path), layout, image)


def _word_table(content: bytes) -> dict[str, str]:
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    return {row["file_name"]: row["text"] for row in rows}


def read_sources(lists: Path) -> list[CorpusSource]:
    files = sorted(read_list(lists / "files.tsv"), key=lambda row: (row["text"], row["image"]))
    return [
        CorpusSource(
            row["repo"],
            row["commit"],
            row["use"],
            row["kind"],
            row["language"],
            files=[
                file for file in files if file["repo"] == row["repo"] and file["size"] != _SIDEWAYS
            ],
        )
        for row in read_list(lists / "sources.tsv")
    ]


def validation_pages(folder: Path) -> Iterator[SourcePage]:
    """Those of a set with PAGE files in `page/`, and `splits/valid.lst`."""
    finder = ImageFinder()
    for name in (folder / "splits/valid.lst").read_text("utf-8").splitlines():
        path = folder / "page" / f"{name}.xml"
        layout = _read_layout(path)
        yield SourcePage(name, folder.name, layout, PageImage(finder.page(layout, path, None)))


def word_box_pages(folder: Path) -> Iterator[SourcePage]:
    """The first half of the pages in `words.csv`. A word further left begins a new line."""
    with open(folder / "words.csv", encoding="utf-8-sig", newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: row["image"])
    pages = [(name, list(words)) for name, words in groupby(rows, lambda row: row["image"])]
    for name, words in pages[: len(pages) // 2]:
        lines: list[Line] = []
        previous_x = float("inf")
        for word in words:
            x, y, width, height = (float(word[key]) for key in ("x", "y", "width", "height"))
            box, text = rectangle(x, y, x + width, y + height), word["text"]
            if x > previous_x:
                begun = lines.pop()
                box, text = rectangle(*bounds(begun.polygon + box)), f"{begun.text} {text}"
            lines.append(Line(f"l{len(lines)}", box, text=text))
            previous_x = x
        yield SourcePage(name, folder.name, _page_of(lines), PageImage(folder / name))


def cut_pages(
    pages: Iterable[SourcePage],
    how: LineSettings,
    left_out: Counter[str],
    repo: str = "",
    medieval: bool = False,
) -> Iterator[CutLine]:
    """The usable lines, with their text in the convention. `left_out` counts the rest by cause."""
    for name, manuscript, layout, image in pages:
        try:
            _, crops = cut_page(image, layout, how, "L", Path(name))
        except HtrError:
            left_out["image does not fit"] += len(layout.lines)
            continue
        for line, crop in zip(layout.lines, crops, strict=True):
            if not line.text:
                continue
            text = normalise(line.text, repo, medieval)
            if text is None:
                left_out["text"] += 1
            elif isinstance(crop, HtrError):
                left_out["outline"] += 1
            elif not _NARROWEST < crop.image.shape[1] / how.line_height / len(text) < _WIDEST:
                left_out["width"] += 1
            else:
                yield CutLine(text, name, manuscript, crop.image)


def cut_source(
    source: CorpusSource,
    clones: Path,
    files: list[dict[str, str]],
    how: LineSettings,
    left_out: Counter[str],
) -> Iterator[CutLine]:
    pages = source.pages(clones, files)
    return cut_pages(pages, how, left_out, source.repo, source.kind == "medieval")
