"""htr-label."""

import socket
from contextlib import suppress
from pathlib import Path

from htrkit.core.errors import Failures, HtrError, cause_of
from htrkit.core.files import locked
from htrkit.core.result import Result
from htrkit.formats.boxes import read_boxes
from htrkit.parallel import cores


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
        from htrkit.hitlists.export import export_labels

        failures = Failures()
        rows = [row for row in failures.sift(read_boxes(labels, ["text"])) if row.text]
        lines = export_labels(rows, export, failures, jobs)
        text = f"{len(rows)} words as {lines} lines in {export}"
        return Result({"words": len(rows), "lines": lines}, text, failures.messages)
    import uvicorn

    from htrkit.hitlists.session import Session
    from htrkit.search.index import open_index
    from htrkit.web.labelling import make_app

    opened = open_index(index)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        fix = "choose another --port"
        raise HtrError(f"cannot listen on port {port}: {cause_of(error)}", fix=fix) from error
    with listener, locked(labels.with_name(f".{labels.name}.lock")):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms
        session, port = Session(opened, labels, cores(jobs)), listener.getsockname()[1]
        config = uvicorn.Config(make_app(session, port, jobs), log_level="warning", lifespan="off")
        print(f"Open http://127.0.0.1:{port}/ to label words. Ctrl-C stops.", flush=True)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
    figures = session.progress()
    return Result(figures, f"{figures['labelled']} words are labelled in {labels}")
