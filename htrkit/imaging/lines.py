"""Cutting normalised lines from a page.

A line is first copied, level, into a strip, where its ink is measured. One more resampling then
centres, scales and shears it. The writing's size and slant are judged over the whole page, because
one line's own ascenders and neighbours make its estimates much noisier.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from htrkit.core.crop import Crop, unsqueeze
from htrkit.core.errors import HtrError
from htrkit.core.line_settings import LineSettings
from htrkit.core.page import Line, Page, Points, bounds, rectangle
from htrkit.imaging import ink as inks
from htrkit.imaging.files import MAX_LINE_WIDTH, ImageFinder
from htrkit.imaging.scans import PageImage, Scan

_SPREADS_TO_EDGE = 4.2
_COARSE = 2  # ink is measured at half the strip's resolution


@dataclass(frozen=True)
class _Strip:
    image: np.ndarray
    paper: int
    to_layout: np.ndarray  # [2, 3]
    centre: np.ndarray  # the row of the ink's middle, for each column of the coarse ink
    spread: float
    x_height: float
    slant_scores: np.ndarray


def _apply(matrix: np.ndarray, points: Points | np.ndarray) -> np.ndarray:
    return np.asarray(points, float).reshape(-1, 2) @ matrix[:, :2].T + matrix[:, 2]


def outline_thickness(outline: np.ndarray) -> float:
    """The mean height of a line's outline, whichever way it runs."""
    if len(outline) < 3:
        return 0.0
    points = outline.astype(np.float32)
    area = max(cv2.contourArea(points), cv2.contourArea(cv2.convexHull(points)) / 2)
    return area / max(*cv2.minAreaRect(points)[1], 1)


def _usual_thickness(outlines: Sequence[np.ndarray], baselines: Sequence[np.ndarray]) -> float:
    """The median over the outlines; with none, the distance between baselines; else 0."""
    if known := [
        thickness for outline in outlines if (thickness := outline_thickness(outline)) >= 1
    ]:
        return float(np.median(known))
    drawn = [baseline for baseline in baselines if len(baseline) > 1]
    length = float(np.median([np.hypot(*np.ptp(b, axis=0)) for b in drawn] or [0]))
    gaps = np.diff(np.sort([baseline[:, 1].mean() for baseline in drawn]))
    gaps = gaps[gaps > length / 60]  # not between neighbouring columns
    return min(float(np.median(gaps)), length / 3) if len(gaps) else length / 12


def _repaired(outline: np.ndarray, baseline: np.ndarray, thickness: float) -> np.ndarray:
    """An outline with an area, made from the baseline or from two corners if need be."""
    if outline_thickness(outline) >= 1:
        return outline
    if len(baseline) > 1:
        along = baseline[-1] - baseline[0]
        along *= (-1 if along[0] < -abs(along[1]) else 1) / max(np.hypot(*along), 1e-6)
        up = np.array([along[1], -along[0]]) * thickness
        return np.vstack([baseline + 0.75 * up, baseline[::-1] - 0.3 * up])
    if len(outline) > 1:
        return np.array(rectangle(*bounds(outline.tolist())))
    raise HtrError("has neither an outline nor a baseline")


def _angle(outline: np.ndarray, baseline: np.ndarray) -> float | None:
    """The direction of the writing, from a baseline long enough to tell."""
    if len(baseline) < 2 or np.hypot(*(along := baseline[-1] - baseline[0])) < outline_thickness(
        outline
    ):
        return None
    above = (outline.mean(0) - baseline.mean(0)) @ [along[1], -along[0]]
    if along[0] < 0 and above < 0:  # drawn from right to left, under upright writing
        along = -along
    # The median over pairs of points is not led astray by a jump to a word in the margin.
    points = baseline[:: len(baseline) // 20 + 1] @ [1, 1j] / complex(*along)
    steps = (points[:, None] - points).ravel()
    turns = np.angle(steps[steps.real > 0.1])
    return math.atan2(along[1], along[0]) + (float(np.median(turns)) if len(turns) else 0)


def _copy_level(
    image: np.ndarray, outline: np.ndarray, angle: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The outline's box turned by `angle`, its mask, and the matrix from there to `image`."""
    cos, sin = math.cos(angle), math.sin(angle)
    turn = np.array([[cos, sin], [-sin, cos]])
    turned = outline @ turn.T
    corner = np.floor(turned.min(0) + 1e-6)
    width, height = np.maximum(np.ceil(turned.max(0) - 1e-6 - corner), _COARSE).astype(int)
    if max(width, height) > MAX_LINE_WIDTH:
        raise HtrError(f"is longer than the limit of {MAX_LINE_WIDTH} pixels")
    back = np.c_[turn.T, turn.T @ corner]
    box = _apply(back, rectangle(0, 0, width, height))
    left, top = np.maximum(box.min(0) - 1, 0).astype(int)
    right, bottom = box.max(0).astype(int) + 2
    # OpenCV counts from the middle of a pixel.
    centred = np.c_[turn.T, turn.T @ (corner + 0.5) - 0.5 - (left, top)]
    flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
    part = image[top:bottom, left:right]
    strip = cv2.warpAffine(part, centred, (width, height), flags=flags, borderMode=border)
    mask = np.zeros((height, width), np.uint8)
    polygon = (turned - corner - 0.01).astype(np.int32)
    cv2.fillPoly(mask, [polygon], 255)
    if cv2.countNonZero(mask) > 1.1 * cv2.contourArea(polygon) + cv2.arcLength(polygon, True):
        cv2.fillPoly(mask, [cv2.convexHull(polygon)], 255)  # the outline crosses itself
    return strip, mask, back


def _coarse_ink(strip: np.ndarray, mask: np.ndarray) -> tuple[np.ndarray, int, np.ndarray]:
    """Ink without the paper's grain, the paper's level, and the table that stretches contrast."""
    grey = strip if strip.ndim == 2 else cv2.cvtColor(strip, cv2.COLOR_RGB2GRAY)
    paper, table = inks.contrast(grey, mask)
    ink = cv2.LUT(grey, 191 - np.minimum(table, 191)) & mask
    height, width = (side // _COARSE for side in ink.shape)
    even = ink[: height * _COARSE, : width * _COARSE]
    coarse = cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA)
    return coarse.astype(np.float32), paper, table


def _strip(
    scan: Scan, outline: np.ndarray, baseline: np.ndarray, usual: float, how: LineSettings
) -> _Strip:
    """`usual` is the thickness of the page's lines."""
    outline = _repaired(outline, baseline, usual).clip(0, scan.image.shape[1::-1])
    thickness = outline_thickness(outline)
    if thickness < 1:
        raise HtrError("has no area on the page")
    angle = _angle(outline, baseline) if how.deslope else 0.0
    if angle is None:
        angle = inks.slope(_coarse_ink(*_copy_level(scan.image, outline, 0)[:2])[0])
    image, mask, back = _copy_level(scan.image, outline, angle)
    ink, paper, table = _coarse_ink(image, mask)
    if how.stretch:
        image, paper = cv2.LUT(image, table), 255
    if how.enh:
        grey = image if image.ndim == 2 else cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
        ks = how.enh_prm if isinstance(how.enh_prm, tuple) else (how.enh_prm,)
        image, paper = inks.sauvola(grey, int(how.enh_win / scan.reduction) | 1, ks), 255
    if how.mask:
        image = cv2.copyTo(image, mask, np.full_like(image, paper))
    # An outline that is much thicker than the others has often caught a neighbouring line.
    thickness, guess = min(thickness, 1.5 * usual or thickness), None
    if len(baseline) > 1:
        xs, ys = _apply(cv2.invertAffineTransform(back), baseline).T / _COARSE
        order = np.argsort(xs)
        heights = np.interp(np.arange(ink.shape[1]), xs[order], ys[order])
        guess = (heights - 0.17 * thickness / _COARSE).astype(np.float32)
    centre = inks.centre_line(ink, thickness / _COARSE, guess)
    spread = inks.spread(ink, centre, 0.7 * thickness / _COARSE) * _COARSE or thickness / 7
    return _Strip(
        image,
        paper,
        to_layout=cv2.invertAffineTransform(scan.matrix) @ np.vstack([back, [0, 0, 1]]),
        centre=(centre + 0.5) * _COARSE,
        spread=max(spread, thickness / 25),
        x_height=inks.x_height(ink, centre) * _COARSE if how.x_height else 0.0,
        slant_scores=inks.slant_scores(ink) if how.deslant else np.zeros(len(inks.SLANTS)),
    )


def _on_page(measure: float, usual: float) -> float:
    """A line's measure, which counts for more the further it is from the page's."""
    ratio = math.log(measure / usual)
    return usual * math.exp(0.15 * ratio + 0.7 * (ratio - min(max(ratio, -0.6), 0.9)))


def _render(
    strip: _Strip, how: LineSettings, spread: float, x_height: float, slant_scores: np.ndarray
) -> Crop:
    """The crop of a strip, given the measures of an average line on its page."""
    slant = float(inks.SLANTS[np.argmax(strip.slant_scores + slant_scores)]) if how.deslant else 0
    rows, columns = strip.image.shape[:2]
    half = _SPREADS_TO_EDGE * _on_page(strip.spread, spread) if how.momentnorm else rows / 2
    # Pixels of the strip for each pixel in the middle of the crop.
    step = 2 * half * (1 - how.squeeze) / how.line_height if how.line_height else 1.0
    if how.x_height:
        step = _on_page(strip.x_height, x_height) / how.x_height
    height = how.line_height or max(round(2 * half * (1 - how.squeeze) / step), 1)
    half = height * step / (1 - how.squeeze) / 2
    margin = how.padding * step + abs(slant) * half / 2
    width = max(round((columns + 2 * margin) / step), 1)
    if width > MAX_LINE_WIDTH:
        raise HtrError(f"would be longer than the limit of {MAX_LINE_WIDTH} pixels")

    def locate(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Strip coordinates, each `[len(y), len(x)]`, of a grid in the crop."""
        along = x * step - margin
        middle = np.full_like(along, rows / 2)
        if how.momentnorm or how.x_height:
            middle = np.interp(along / _COARSE, np.arange(len(strip.centre)), strip.centre)
        down = (half * unsqueeze(2 * y / height - 1, how.squeeze)).astype(np.float32)[:, None]
        return along.astype(np.float32) - slant * down, middle.astype(np.float32) + down

    source = strip.image if step < 1.2 else cv2.GaussianBlur(strip.image, (0, 0), 0.4 * step)
    xs, ys = locate(np.arange(width) + 0.5 - 0.5 / step, np.arange(height) + 0.5)
    ys -= 0.5
    paper = (strip.paper,) * 4
    image = cv2.remap(source, xs, ys, cv2.INTER_LINEAR, borderValue=paper)
    ends = locate(np.linspace(0, width, 2 * width // height + 2), np.array([0.0, height]))
    rails = _apply(strip.to_layout, np.stack(ends, axis=-1)).reshape(2, -1, 2)
    return Crop(image, rails, how.squeeze)


def cut_lines(scan: Scan, lines: Sequence[Line], how: LineSettings) -> list[Crop | HtrError]:
    """A crop for each of a page's lines, or the reason why it has none."""
    outlines = [_apply(scan.matrix, line.polygon) for line in lines]
    baselines = [_apply(scan.matrix, line.baseline) for line in lines]
    thickness = _usual_thickness(outlines, baselines)
    strips: list[_Strip | HtrError] = []
    for outline, baseline in zip(outlines, baselines, strict=True):
        try:
            strips.append(_strip(scan, outline, baseline, thickness, how))
        except HtrError as error:
            strips.append(error)
    good = [strip for strip in strips if isinstance(strip, _Strip)]
    spread, x_height = np.median([(s.spread, s.x_height) for s in good] or [(0, 0)], 0).tolist()
    slants = np.mean([s.slant_scores for s in good] or [inks.SLANTS], axis=0)

    def render(strip: _Strip | HtrError) -> Crop | HtrError:
        if isinstance(strip, HtrError):
            return strip
        try:
            return _render(strip, how, spread, x_height, slants)
        except HtrError as error:
            return error

    return list(map(render, strips))


def spare_resolution(thickness: float, how: LineSettings) -> float:
    """How many times finer than they need to be lines of this thickness are."""
    return (
        thickness / max(0.75 * how.line_height, 40) if how.line_height and not how.x_height else 1
    )


def cut_page(
    image: PageImage, page: Page, how: LineSettings, mode: str, source: Path
) -> tuple[Scan, list[Crop | HtrError]]:
    """The image is decoded at no more resolution than the lines need. Errors name `source`."""
    thickness = _usual_thickness([np.array(line.polygon) for line in page.lines], [])
    scan = image.scan(page.size, mode, spare_resolution(thickness, how))
    return scan, [
        HtrError(f"line {line.id!r} {crop}", path=source) if isinstance(crop, HtrError) else crop
        for line, crop in zip(page.lines, cut_lines(scan, page.lines, how), strict=True)
    ]


@dataclass(frozen=True)
class PageCutter:
    """Finds each page's image, in `images` or beside its XML file, and cuts its lines."""

    settings: LineSettings
    images: Path | None = None
    mode: str = "L"
    finder: ImageFinder = field(default_factory=ImageFinder)

    def cut(self, xml: Path, page: Page) -> tuple[Scan, list[Crop | HtrError]]:
        image = PageImage(self.finder.page(page, xml, self.images), page.frame)
        return cut_page(image, page, self.settings, self.mode, xml)
