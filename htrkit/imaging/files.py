"""Finding, decoding and encoding images."""

import io
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

import cv2
import numpy as np
from PIL import Image, ImageOps, PngImagePlugin, UnidentifiedImageError

from htrkit.core.crop import Crop
from htrkit.core.errors import HtrError, cause_of, refuse_newer
from htrkit.core.line_settings import LineSettings
from htrkit.core.page import Page
from htrkit.core.text import nfc

EXTENSIONS = [
    ".jpg", ".jpeg", ".png", ".pbm", ".pgm", ".ppm", ".bmp", ".tif", ".tiff", ".jp2", ".webp",
    ".gif", ".pdf",
]  # fmt: skip
VERSION = 1  # of the record in a line image
MAX_PIXELS, MAX_LINE_PIXELS, MAX_LINE_WIDTH = 400_000_000, 12_000_000, 30_000
Image.MAX_IMAGE_PIXELS = MAX_PIXELS  # Pillow's own limit is below what archives scan

_TOO_LARGE = f"over the limit of {MAX_PIXELS // 10**6} megapixels"


def check_size(pixels: float, path: Path) -> None:
    if pixels > MAX_PIXELS:
        raise HtrError(_TOO_LARGE, path=path)


@contextmanager
def decoding(path: Path) -> Iterator[None]:
    """Turn what Pillow raises for a bad image into an error that names it."""
    try:
        yield
    except Image.DecompressionBombError as error:
        raise HtrError(_TOO_LARGE, path=path) from error
    except UnidentifiedImageError as error:
        raise HtrError("not an image, or an empty or damaged one", path=path) from error
    except (OSError, ValueError, SyntaxError, EOFError, TypeError) as error:
        raise HtrError(f"cannot read the image: {cause_of(error)}", path=path) from error


@contextmanager
def opened(path: Path) -> Iterator[Image.Image]:
    # Given a path, Pillow maps a raw TIFF into memory and gets its orientation wrong.
    with decoding(path), open(path, "rb") as file, Image.open(file) as image:
        check_size(image.width * image.height, path)
        yield image


def _as_bytes(values: np.ndarray) -> np.ndarray:
    """The largest value tells what white is: 1, 255, or the top of 12 or 16 bits."""
    peak = values.max()
    white = next((top for top in (1, 255, 4095) if peak <= top), max(65535, peak))
    scaled = values * np.float32(255 / white) + np.float32(0.5)
    return scaled.clip(0, 255).astype(np.uint8)


def from_array(values: np.ndarray) -> Image.Image:
    if values.ndim == 3 and values.shape[2] == 1:
        values = values[:, :, 0]
    if values.ndim != 2 and (values.ndim != 3 or values.shape[2] not in (3, 4)):
        raise HtrError(f"an image's shape is [H, W], [H, W, 3] or [H, W, 4], not {values.shape}")
    return Image.fromarray(values if values.dtype == np.uint8 else _as_bytes(values))


def eight_bit(image: Image.Image, mode: str) -> Image.Image:
    """Upright, on white paper, in colour mode `mode`."""
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        image = Image.fromarray(_as_bytes(np.asarray(image)))
    elif image.has_transparency_data and mode != "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == mode else image.convert(mode)


def check_line_size(width: int, height: int, path: Path | None = None) -> None:
    if max(width, height) > MAX_LINE_WIDTH or width * height > MAX_LINE_PIXELS:
        limits = f"{MAX_LINE_WIDTH} pixels long and {MAX_LINE_PIXELS // 10**6} megapixels"
        cause = f"at {width} x {height} this is over the limits for a line, {limits}"
        raise HtrError(cause, path=path)


def _record(image: Image.Image, path: Path) -> tuple[LineSettings, np.ndarray] | None:
    """How a line was cut, and its rails, if it says."""
    if "htrkit" not in image.info:
        return None
    try:
        note = json.loads(image.info["htrkit"])
        refuse_newer("line image", note["version"], VERSION, path)
        return LineSettings(**note["settings"]), np.array(note["rails"], float)
    except (ValueError, TypeError, KeyError) as error:
        raise HtrError(f"its record of line settings is unreadable: {error}", path=path) from error


def read_line_image(path: Path, mode: str = "L") -> tuple[np.ndarray, LineSettings | None]:
    """The pixels, and the settings that the line was cut with if it records them."""
    with opened(path) as image:
        check_line_size(*image.size, path)
        record = _record(image, path)
        return np.asarray(eight_bit(image, mode)), record[0] if record else None


def read_crop(path: Path) -> Crop:
    """A line that `htr-extract-lines` wrote, with its map back to the page."""
    with opened(path) as image:
        if not (record := _record(image, path)):
            raise HtrError("does not record where it was cut from", path=path)
        return Crop(np.asarray(image), record[1], record[0].squeeze)


def png_bytes(image: np.ndarray, note: dict[str, object] | None = None) -> bytes:
    """OpenCV encodes twice as fast as Pillow, but has no way to add text."""
    png = cv2.imencode(".png", image if image.ndim == 2 else image[:, :, ::-1])[1].tobytes()
    if note is None:
        return png
    buffer, after_header = io.BytesIO(), 33
    text = json.dumps(note, separators=(",", ":")).encode()
    PngImagePlugin.putchunk(buffer, b"tEXt", b"htrkit\0" + text)
    return png[:after_header] + buffer.getvalue() + png[after_header:]


def jpeg_bytes(image: np.ndarray, quality: int = 85) -> bytes:
    pixels = image if image.ndim == 2 else image[:, :, ::-1]
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def crop_bytes(crop: Crop, page: str, line: str, settings: LineSettings) -> bytes:
    """A PNG file that also records how and where it was cut."""
    where = {"page": page, "line": line, "rails": crop.rails.round(1).tolist()}
    return png_bytes(crop.image, {"version": VERSION, "settings": vars(settings), **where})


class ImageFinder:
    """Looks for images by name, with or without an extension, which may be in any case."""

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, str]] = {}

    def find(self, name: str, folders: Sequence[Path], any_case: bool = False) -> Path | None:
        # A folder is listed only after a miss, since it may hold a million lines.
        for folder in folders:
            for ending in (*EXTENSIONS, ""):
                if os.path.isfile(path := f"{folder / name}{ending}"):
                    return Path(path)
        for wanted in (folder / name for folder in folders):
            listing = self._listing(wanted.parent)
            for ending in (*EXTENSIONS, ""):
                found = listing.get(_folded(name_in_full := wanted.name + ending))
                if found and (any_case or nfc(Path(found).stem) == nfc(Path(name_in_full).stem)):
                    return wanted.parent / found
        return None

    def _listing(self, folder: Path) -> dict[str, str]:
        if folder not in self._listings:
            files = next(os.walk(folder), (None, None, []))[2]
            self._listings[folder] = {_folded(name): name for name in sorted(files)}
        return self._listings[folder]

    def line(self, key: str, folders: Sequence[Path]) -> Path:
        """The image of a table's id: in one of `folders`, or else the id is a path."""
        path = self.find(key, folders) or self.find(key, [Path()])
        if path is None:
            places = ", ".join(map(str, folders)) or "the current folder"
            raise HtrError(f"no image for {key!r} in {places}")
        return path

    def page(self, page: Page, xml: Path, images: Path | None = None) -> Path:
        return self.image(page.image_name, xml, images)

    def image(self, name: str, xml: Path, images: Path | None) -> Path:
        """The image that a layout names, or else one named like the XML file."""
        beside = Path(os.path.abspath(xml.parent))
        folders = [images] if images else [beside, beside.parent]
        given = PureWindowsPath(name)  # reads either kind of slash
        names = [given.name, given.stem, xml.stem]
        if not given.anchor and not images:
            names.insert(0, given.as_posix())
        for each in names:
            path = self.find(each, folders, any_case=True) if each.strip(".") else None
            if path and path.suffix.lower() != ".xml":
                return path
        places = " or ".join(map(str, folders))
        cause = f"its image {given.name or xml.stem!r} is not in {places}"
        raise HtrError(cause, path=xml, fix="name the folder with --images")


def _folded(name: str) -> str:
    return nfc(name).casefold()
