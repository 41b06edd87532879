"""htr-synth."""

from pathlib import Path

from htrkit.core.errors import Failures
from htrkit.core.result import Result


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
        fonts: Font files to take turns, as in '[a.ttf,b.otf]'; three handwriting fonts by default.
        roughness: How unsteady the hand is; 0 is print.
    """
    from htrkit.synth.folder import PageDrawer, read_words
    from htrkit.synth.hands import default_fonts

    words, failures = read_words(text) if text else [], Failures()
    drawer = PageDrawer(out, fonts or default_fonts(), words, lines, roughness, seed, overwrite)
    done = drawer.run(pages, failures, jobs)
    figures = {"pages": done, "lines": done * lines}
    return Result(figures, f"{done} pages in {out}", failures.messages)
