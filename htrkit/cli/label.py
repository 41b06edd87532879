"""htr-label."""

from pathlib import Path

from htrkit.core.errors import Failures
from htrkit.core.result import Result


def label(
    index: Path,
    *,
    labels: Path,
    port: int = 8765,
    export: Path | None = None,
    jobs: int | None = None,
) -> Result:
    """Serve a page on this machine for labelling words, until Ctrl-C.

    Args:
        labels: A CSV file of boxes with their text. It is made if need be, and kept up to date.
        port: 0 takes any free one.
        export: Serve nothing, but write the labels to this folder as CSV, PAGE and line images.
    """
    if export:
        from htrkit.hitlists.export import export_label_file

        failures = Failures()
        words, lines = export_label_file(labels, export, failures, jobs)
        text = f"{words} words as {lines} lines in {export}"
        return Result({"words": words, "lines": lines}, text, failures.messages)
    from htrkit.web.labelling import serve_labelling

    def announce(address: str) -> None:
        print(f"Open {address} to label words. Ctrl-C stops.", flush=True)

    figures = serve_labelling(index, labels, port, announce, jobs)
    return Result(figures, f"{figures['labelled']} words are labelled in {labels}")
