"""What htr-transcribe and htr-align share: pages in, the same pages with words out."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import write_new
from htrkit.core.page import Document, Line, Page
from htrkit.core.progress import track
from htrkit.formats.documents import Source, new_xml, read_document, updated_xml
from htrkit.parallel import catching, parallel_map
from htrkit.recognize.pages import PageReader, PageResult, Seen


@dataclass(frozen=True)
class Output:
    """Where and how pages are written. With no `format`, each keeps its own."""

    folder: Path
    format: Literal["page", "alto", "txt"] | None
    overwrite: bool

    def write(self, source: Source, document: Document, results: Sequence[PageResult]) -> None:
        pages = tuple(result.page for result in results)
        if self.format == "txt":
            texts = ("".join(f"{line.text}\n" for line in page.lines) for page in pages)
            files = {f"{source.name}.txt": "\f".join(texts).encode()}
        elif self.format is None or self.format == document.format:
            files = {f"{source.name}.xml": updated_xml(replace(document, pages=pages))}
        else:
            date = os.path.getmtime(source.path)
            in_pixels = [
                replace(r.page.resized(*r.image_size), image_name=r.image.name) for r in results
            ]
            files = {f"{page.name}.xml": new_xml(page, self.format, date) for page in in_pixels}
        for name, content in files.items():
            write_new(self.folder / name, content, self.overwrite)


def process_pages(
    sources: Sequence[Source],
    reader: PageReader,
    change: Callable[[Seen], Line],
    output: Output,
    failures: Failures,
    jobs: int | None,
    before: Callable[[Line], Line] = lambda line: line,
) -> Iterator[Page]:
    """Put each line through `before`, and then through `change` if it can be cut. Streams."""

    def process(source: Source) -> list[PageResult]:
        document = read_document(source)
        if document is None:
            return []
        results = [reader.read(source.path, p.map_lines(before), change) for p in document.pages]
        output.write(source, document, results)
        return results

    outcomes = parallel_map(catching(process), sources, jobs)
    found = False
    for results in failures.sift(track(outcomes, "Reading", len(sources))):
        for result in results:
            found = True
            failures.add(*result.errors)
            yield result.page
    if not found and not failures.messages:
        raise HtrError("no PAGE or ALTO page was given")
