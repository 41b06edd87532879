"""Sheets of words' crops in groups, each of which can lead to its place on its page."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from htrkit.core.errors import Failures
from htrkit.core.files import refuse_foreign, write_bytes
from htrkit.formats.boxes import BoxRow
from htrkit.imaging.boxes import cut_box
from htrkit.imaging.files import jpeg_bytes
from htrkit.imaging.scans import PageImage
from htrkit.parallel import catching, parallel_map
from htrkit.report.html import SIGNATURE, data_url, render

_TILE_HEIGHT, _PAGE_SIDE, _MOST_PAGES = 64, 1400, 200


@dataclass
class Tile:
    """`url` is filled in when the sheet is written."""

    place: BoxRow
    caption: str = ""
    linked: bool = False
    marked: bool = False
    url: str = ""


@dataclass
class Group:
    title: str
    tiles: list[Tile]
    picture: bytes = b""


def thumbnail(crop: np.ndarray, height: int = _TILE_HEIGHT) -> bytes:
    zoom = min(height / len(crop), 12 * height / crop.shape[1], 1)
    size = [max(round(side * zoom), 1) for side in crop.shape[1::-1]]
    return jpeg_bytes(cv2.resize(crop, size, interpolation=cv2.INTER_AREA), 75)


def fill_in(tiles: Sequence[Tile], failures: Failures, jobs: int | None) -> list[dict[str, Any]]:
    """Give the tiles their pictures, and return the pages that they lead to."""
    by_page = defaultdict(list)
    for tile in tiles:
        by_page[tile.place.image, tile.place.frame].append(tile)
    led_to = [key for key, on_page in by_page.items() if any(tile.linked for tile in on_page)]
    shown = set(led_to[:_MOST_PAGES])

    def page(key: tuple[Path, int]) -> dict[str, Any] | None:
        image, on_page = PageImage(*key), by_page[key]
        grey = image.scan().image
        for tile in on_page:
            tile.url = data_url(thumbnail(cut_box(grey, tile.place.box)))
            tile.linked &= key in shown
        if key not in shown:
            return None
        scan = jpeg_bytes(image.at_zoom(min(_PAGE_SIDE / max(image.size), 1))[0], 60)
        name = f"{image.path.name}, page {image.frame + 1}" if image.frame else image.path.name
        linked = [tile for tile in on_page if tile.linked]
        return {"name": name, "size": image.size, "scan": data_url(scan), "tiles": linked}

    return list(filter(None, failures.sift(parallel_map(catching(page), by_page, jobs))))


def write_sheet(
    path: Path,
    title: str,
    groups: Sequence[Group],
    total: int,
    failures: Failures,
    overwrite: bool,
    jobs: int | None,
) -> None:
    """`total` is how many groups there are, of which these are the first."""
    refuse_foreign(path, SIGNATURE, overwrite)
    tiles = [tile for group in groups for tile in group.tiles]
    pages, numbers = fill_in(tiles, failures, jobs), {id(t): n for n, t in enumerate(tiles)}
    values = {"groups": groups, "total": total, "pages": pages, "data_url": data_url}
    write_bytes(path, render("sheets.html", title=title, number=lambda t: numbers[id(t)], **values))
