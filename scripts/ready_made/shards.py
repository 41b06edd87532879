"""Cut lines on disk. A shard is NAME.jpegs, one image after another, and its index NAME.json.

The index is written last, so a shard that has one is whole, and need not be made again.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from htrkit.core.files import write_bytes
from htrkit.core.line_settings import LineSettings

_JPEG_QUALITY = 85


def line_settings(height: int, deslant: bool = True) -> LineSettings:
    return LineSettings(deslant=deslant, line_height=height, squeeze=0.33, padding=height // 5)


# Training lines are kept upright, and as high as any network may want them.
STORED = line_settings(48)


class CutLine(NamedTuple):
    text: str
    page: str
    manuscript: str
    image: np.ndarray


class Entry(NamedTuple):
    """`start` and `end` are those of the line's bytes."""

    text: str
    page: str
    manuscript: str
    width: int
    start: int
    end: int


@dataclass(frozen=True)
class Shard:
    name: str
    group: str
    entries: list[Entry]
    jpegs: np.ndarray

    @classmethod
    def read(cls, index: Path) -> "Shard":
        fields = json.loads(index.read_bytes())
        entries = [Entry(*values) for values in fields["lines"]]
        jpegs = np.memmap(index.with_suffix(".jpegs"), mode="r") if entries else np.zeros(0)
        return cls(index.stem, fields["group"], entries, jpegs)

    def image(self, entry: Entry) -> np.ndarray:
        image = cv2.imdecode(self.jpegs[entry.start : entry.end], cv2.IMREAD_GRAYSCALE)
        assert image is not None, f"{self.name}.jpegs is damaged"
        return image


def read_shards(folder: Path) -> list[Shard]:
    return [Shard.read(index) for index in sorted(folder.glob("*.json"))]


def write_shard(index: Path, group: str, how: LineSettings, lines: Iterable[CutLine]) -> int:
    """Returns the number of lines. `group` is what the mix knows them as."""
    entries, jpegs = [], bytearray()
    for text, page, manuscript, image in lines:
        start = len(jpegs)
        jpegs += cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()
        entries.append(Entry(text, page, manuscript, image.shape[1], start, len(jpegs)))
    write_bytes(index.with_suffix(".jpegs"), bytes(jpegs))
    fields = {"group": group, "settings": asdict(how), "lines": entries}
    write_bytes(index, json.dumps(fields, ensure_ascii=False).encode())
    return len(entries)


def contact_sheet(shards: list[Shard], lines_each: int, width: int = 1800) -> np.ndarray:
    """Lines from all through each shard, side by side, each over its text."""
    import matplotlib
    from PIL import Image, ImageDraw, ImageFont

    font = ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf"), 13)
    columns, row_height = 3, STORED.line_height + 18
    rows_each = -(-lines_each // columns)
    sheet = Image.new("L", (width, len(shards) * rows_each * row_height), 225)
    for number, shard in enumerate(shards):
        count = min(lines_each, len(shard.entries))
        for place in range(count):
            entry = shard.entries[(2 * place + 1) * len(shard.entries) // (2 * count)]
            row, column = divmod(place, columns)
            x, y = column * width // columns, (number * rows_each + row) * row_height
            sheet.paste(Image.fromarray(shard.image(entry)[:, : width // columns - 8]), (x, y))
            label = entry.text[:70] if place else f"[{shard.name[-24:]}] {entry.text[:50]}"
            ImageDraw.Draw(sheet).text((x, y + row_height - 18), label, 0, font)
    return np.asarray(sheet)
