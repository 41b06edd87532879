"""The HTML report of htr-eval."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from htrkit.core.errors import HtrError, log
from htrkit.core.line_settings import LineSettings
from htrkit.core.page import Region
from htrkit.evaluation.pairs import Pair
from htrkit.formats.documents import read_document
from htrkit.imaging.files import ImageFinder, png_bytes, read_line_image
from htrkit.imaging.lines import PageCutter
from htrkit.metrics import Errors, confusions, differences
from htrkit.parallel import catching, parallel_map
from htrkit.report.html import data_url, render

_CONFUSIONS, _WORST_LINES = 30, 30
_LOOK = LineSettings(stretch=False, momentnorm=False, line_height=72, padding=0)


def evaluation_report(
    pairs: Sequence[Pair],
    errors: Sequence[Errors],
    figures: dict[str, Any],
    reference: Path,
    hypothesis: Path,
    images: Path | None,
    jobs: int | None,
) -> bytes:
    """Without `images`, the lines of a table are looked for in `Lines`."""
    finder, cutter = ImageFinder(), PageCutter(_LOOK, images)
    folders = (
        [images]
        if images
        else [p / "Lines" for p in (reference.parent, reference.parent.parent, Path())]
    )

    def picture(pair: Pair) -> np.ndarray:
        if pair.place is None:
            return read_line_image(finder.line(pair.key, folders))[0]
        source, number, line_id = pair.place
        document = read_document(source)
        assert document
        page = document.pages[number]
        alone = Region("", (), tuple(line for line in page.lines if line.id == line_id))
        (crop,) = cutter.cut(source.path, replace(page, regions=(alone,)))[1]
        if isinstance(crop, HtrError):
            raise crop
        return crop.image

    wrong = [(pair, own) for pair, own in zip(pairs, errors, strict=True) if own.edits]
    # A line that has no hypothesis at all says nothing about the recogniser.
    wrong.sort(key=lambda item: (item[0].hypothesis is None, -item[1].edits))
    shown = wrong[:_WORST_LINES]
    pictures = list(parallel_map(catching(picture), [pair for pair, _ in shown], jobs))
    if missing := [picture for picture in pictures if isinstance(picture, HtrError)]:
        log.warning("%d lines of the report have no image: %s", len(missing), missing[0])
    worst = [
        {
            "key": pair.key,
            "errors": own,
            "image": None if isinstance(image, HtrError) else data_url(png_bytes(image)),
            "parts": [
                ("".join(a), "".join(b))
                for a, b in differences(pair.reference, pair.hypothesis or "")
            ],
        }
        for (pair, own), image in zip(shown, pictures, strict=True)
    ]
    counts = confusions((pair.reference, pair.hypothesis or "") for pair, _ in wrong)
    return render(
        "evaluation.html",
        figures=figures,
        reference=reference,
        hypothesis=hypothesis,
        confusions=counts.most_common(_CONFUSIONS),
        worst=worst,
    )
