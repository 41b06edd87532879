"""The labelling page's routes."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from htrkit.core.errors import Failures, HtrError
from htrkit.core.files import locked
from htrkit.hitlists.export import export_labels
from htrkit.hitlists.session import Change, Conflict, Rejection, Session
from htrkit.imaging.boxes import cut_box
from htrkit.imaging.draw import COLOURS
from htrkit.imaging.scans import PageImage
from htrkit.parallel import cores
from htrkit.report.sheets import thumbnail
from htrkit.search.index import open_index
from htrkit.web.server import listen, serve

_PAGES_KEPT, _TILES_KEPT, _TILE_HEIGHT = 48, 5000, 72


@dataclass
class Action:
    changes: list[Change] = field(default_factory=list)
    rejections: list[Rejection] = field(default_factory=list)


@dataclass
class Skipped:
    words: list[int]


def _add_images(app: FastAPI, session: Session) -> None:
    index = session.index

    @lru_cache(_PAGES_KEPT)
    def page_pixels(page: int) -> tuple[np.ndarray, float]:
        first, last = np.searchsorted(index.words["page"], [page, page + 1])
        spare = np.median(index.words["box"][first:last, 3]) / 36
        scan = PageImage(index.image(page), index.entries[page].frame).scan(spare=spare)
        return scan.image, scan.reduction

    def located(word: int) -> tuple[np.ndarray, list[int]]:
        if not 0 <= word < len(index):
            raise HTTPException(404)
        pixels, reduction = page_pixels(int(index.words["page"][word]))
        return pixels, np.ceil(index.words["box"][word] / reduction).astype(int).tolist()

    @lru_cache(_TILES_KEPT)
    def tile(word: int) -> bytes:
        return thumbnail(cut_box(*located(word)), _TILE_HEIGHT)

    @app.get("/words/{word}.jpg")
    def word_image(word: int) -> Response:
        return Response(tile(word), media_type="image/jpeg")

    @app.get("/lines/{word}.jpg")
    def line_image(word: int) -> Response:
        pixels, (x, y, width, height) = located(word)
        left, top = max(x - 8 * height, 0), max(y - height // 2, 0)
        around = pixels[top : y + 3 * height // 2, left : x + width + 8 * height]
        shown = cv2.cvtColor(around, cv2.COLOR_GRAY2RGB)
        cv2.rectangle(shown, (x - left, y - top, width, height), COLOURS[1], max(height // 25, 2))
        return Response(thumbnail(shown, 400), media_type="image/jpeg")


def make_app(session: Session, jobs: int | None) -> FastAPI:
    app, lock = FastAPI(openapi_url=None), threading.Lock()

    @app.exception_handler(HtrError)
    def refuse(request: Request, error: HtrError) -> Response:
        return JSONResponse({"detail": str(error)}, 409 if isinstance(error, Conflict) else 400)

    def answer(work: Callable[[], Any]) -> Response:
        with lock:
            session.refresh()
            return JSONResponse({"result": work(), "progress": session.progress()})

    @app.post("/api/next")
    def next_word(skipped: Skipped) -> Response:
        return answer(lambda: session.next_word(skipped.words))

    @app.get("/api/list")
    def hit_list(text: str, labelled: bool = False, start: int = 0) -> Response:
        return answer(lambda: session.hit_list(text, labelled, max(start, 0)))

    @app.get("/api/search")
    def search(text: str) -> Response:
        return answer(lambda: session.search(text))

    @app.post("/api/labels")
    def label(action: Action) -> Response:
        return answer(lambda: session.apply(action.changes, action.rejections))

    @app.post("/api/export")
    def export() -> Response:
        def write() -> dict[str, Any]:
            path, failures = session.labels.path.absolute(), Failures()
            folders = (path.with_name(f"{path.stem}-export-{number}") for number in count(1))
            folder = next(each for each in folders if not each.exists())
            rows = [row for row in session.labels.rows.values() if row.text]
            lines = export_labels(rows, folder, failures, jobs)
            return {"folder": str(folder), "lines": lines, "failures": failures.messages}

        return answer(write)

    _add_images(app, session)
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def serve_labelling(
    folder: Path, labels: Path, port: int, on_ready: Callable[[str], None], jobs: int | None = None
) -> dict[str, int]:
    """Serve the page for the index in `folder` until Ctrl-C, and keep `labels` up to date.

    `on_ready` is given the page's address. Returns how many words and classes are then labelled.
    """
    index = open_index(folder)
    with listen(port) as listener, locked(labels.with_name(f".{labels.name}.lock")):
        session = Session(index, labels, cores(jobs))
        serve(make_app(session, jobs), listener, on_ready)
    return session.progress()
