"""htr-synth."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import naming, text_lines, write_new
from htrkit.core.progress import track
from htrkit.core.result import Result
from htrkit.core.text import normal_text
from htrkit.parallel import catching, parallel_map


def synth(
    *,
    out: Path,
    pages: int = 20,
    lines: int = 20,
    text: Path | None = None,
    fonts: list[Path] | None = None,
    roughness: float = 1.0,
    overwrite: bool = False,
    seed: int = 0,
    jobs: int | None = None,
) -> Result:
    """Draw pages that look handwritten, each with a PAGE file of its lines and words.

    Args:
        out: The folder for the images and XML files.
        pages: How many pages.
        lines: Lines on a page.
        text: A text to take the words from; random English words by default.
        fonts: Font files to take turns, as in [a.ttf,b.otf]; three handwriting fonts by default.
        roughness: How unsteady the hand is; 0 is print.
    """
    import cv2
    import numpy as np

    from htrkit.formats.documents import new_xml
    from htrkit.synth.hands import default_fonts
    from htrkit.synth.pages import draw_page
    from htrkit.synth.text import random_words

    if pages < 1 or not 1 <= lines <= 200 or not 0 <= roughness <= 5:
        raise HtrError("draw at least 1 page, of 1 to 200 lines, with a roughness from 0 to 5")
    own = (
        [word[:100] for line in text_lines(text) for word in normal_text(line).split()]
        if text
        else []
    )
    if text and not own:
        raise HtrError("has no words", path=text)
    faces = fonts or default_fonts()

    def draw(number: int) -> None:
        rng = np.random.default_rng([abs(seed), number])
        words: Iterator[str] = random_words(rng)
        if own:
            words = (own[index % len(own)] for index in count(int(rng.integers(len(own)))))
        with naming(font := faces[number % len(faces)]):
            image, page = draw_page(f"page{number + 1:04}", font, words, lines, roughness, rng)
        write_new(out / page.image_name, cv2.imencode(".jpg", image)[1].tobytes(), overwrite)
        write_new(out / f"{page.name}.xml", new_xml(page, "page", date=0), overwrite)

    failures = Failures()
    results = track(parallel_map(catching(draw), range(pages), jobs, forked=True), "Drawing", pages)
    done = sum(1 for _ in failures.sift(results))
    return Result(
        {"pages": done, "lines": done * lines}, f"{done} pages in {out}", failures.messages
    )
