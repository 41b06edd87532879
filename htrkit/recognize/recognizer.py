"""A loaded model, which reads pages and lines."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from htrkit.core.calls import AnyPath, as_annotated, optional_path
from htrkit.core.crop import Crop
from htrkit.core.emissions import Emissions
from htrkit.core.errors import HtrError
from htrkit.core.model import ModelSpec
from htrkit.core.page import Author, Line, Origin, Page, Word, rectangle
from htrkit.core.probabilities import log_softmax
from htrkit.core.text import normal_text
from htrkit.imaging.files import check_line_size, read_line_image
from htrkit.imaging.lines import cut_page
from htrkit.imaging.network_input import ready_cut, scaled_size, to_ink
from htrkit.imaging.scans import AnyImage, PageImage
from htrkit.layout.segmenter import Segmenter
from htrkit.nn.options import Gpus, HardwareOptions, Precision
from htrkit.parallel import Lazy
from htrkit.recognize.decoders import decoder_of
from htrkit.recognize.loading import open_for_pages, open_network
from htrkit.recognize.words import Size, read_words
from htrkit.runtime.models import Model, fingerprint


@dataclass(frozen=True)
class PageEmissions:
    """By line id. `size` is the page's, and `errors` says why each other line has none."""

    lines: dict[str, Emissions]
    size: Size
    errors: dict[str, HtrError]


class Recognizer:
    """Reads handwriting. Threads may share one, and it can be pickled. It writes nothing.

    `load` makes one. Its network is built where it is first used, which may be on a cluster.
    """

    def __init__(
        self,
        model: Model,
        hardware: HardwareOptions = HardwareOptions(),
        language_model: bool = True,
        segmenter: Segmenter | None = None,
    ) -> None:
        self.spec: ModelSpec = model.spec
        self.name, self.digest = model.folder.resolve().name, fingerprint(model)
        self.segmenter = segmenter or Segmenter(right_to_left=model.spec.right_to_left)
        self.hardware, self.language_model = hardware, language_model
        self._network = Lazy(partial(open_network, model, hardware))
        self._decoder = Lazy(decoder_of(model, language_model))

    @classmethod
    def load(
        cls,
        model: AnyPath | None = None,
        *,
        language_model: bool = True,
        segmenter: AnyPath | None = None,
        symbols: AnyPath | None = None,
        line_height: int | None = None,
        gpus: Gpus = None,
        precision: Precision = "auto",
    ) -> "Recognizer":
        """Open a model folder: ours, PyLaia's or Teklia's. The options are htr-transcribe's."""
        if model is None:
            raise HtrError("no model is named", fix="give a model folder, as htr-train makes")
        loaded = open_for_pages(Path(model), optional_path(symbols), line_height)
        hardware = HardwareOptions(gpus, precision=as_annotated("precision", precision, Precision))
        finder = Segmenter(segmenter, right_to_left=loaded.spec.right_to_left)
        recognizer = cls(loaded, hardware, language_model, finder)
        recognizer.name = Path(model).resolve().name
        return recognizer

    def prepare(self) -> None:
        """Build the network and the decoder now, so that a fault in them is met only once."""
        self._network()
        self._decoder()

    def read(
        self, image: AnyImage, layout: Page | None = None, *, page_number: int | None = None
    ) -> Page:
        """The text of a page, with boxes and confidences.

        Args:
            image: A path, a PIL image, or an array with the shape `[H, W]` or `[H, W, RGB(A)]`.
            layout: The lines to read. By default they are found.
            page_number: Which page of a file that has several, from 1.
        """
        scan = PageImage.of(image, page_number)
        page = layout or self.segmenter.segment(scan)
        found = self.emissions(scan, page, {line.id for line in page.lines})
        if found.errors:
            raise next(iter(found.errors.values()))
        return page.map_lines(lambda line: self.decode(line, found.lines[line.id], found.size))

    def read_lines(self, images: Iterable[AnyImage]) -> list[Line]:
        """A line for each image of one. Its words' boxes are in that image's pixels."""
        lines = []
        for number, image in enumerate(images, 1):
            crop, size = self._line_crop(image)
            (emissions,) = self._run([crop])
            lines.append(self.decode(Line(f"l{number}", rectangle(0, 0, *size)), emissions, size))
        return lines

    def _line_crop(self, image: AnyImage) -> tuple[Crop, Size]:
        scan, cut_with = PageImage.of(image), None
        check_line_size(*scan.size, scan.path)
        if scan.is_file:
            pixels, cut_with = read_line_image(scan.path, self.spec.color_mode)
        else:
            pixels = scan.scan(mode=self.spec.color_mode).image
        return ready_cut(pixels, cut_with, self.spec), scan.size

    def _run(self, crops: list[Crop]) -> list[Emissions]:
        outputs = self._network()([to_ink(crop.image, self.spec) for crop in crops])
        vertical = self.spec.architecture.vertical
        return [
            Emissions(log_softmax(logits), crop, vertical)
            for logits, crop in zip(outputs, crops, strict=True)
        ]

    def emissions(
        self, image: PageImage, page: Page, wanted: Container[str], source: Path | None = None
    ) -> PageEmissions:
        """Run the network on the lines whose ids are `wanted`. Errors name `source`."""
        assert self.spec.lines, "a model for pages knows how to cut lines"
        if not any(line.id in wanted for line in page.lines):
            return PageEmissions({}, page.size or image.size, {})
        source = source or image.path
        scan, crops = cut_page(image, page, self.spec.lines, self.spec.color_mode, source)
        usable, errors = {}, {}
        for line, crop in zip(page.lines, crops, strict=True):
            if line.id in wanted and isinstance(crop, HtrError):
                errors[line.id] = crop
            elif line.id in wanted and isinstance(crop, Crop):
                try:
                    scaled_size(crop.image.shape, self.spec)
                    usable[line.id] = crop
                except HtrError as error:
                    errors[line.id] = HtrError(f"line {line.id!r}: {error}", path=source)
        lines = dict(zip(usable, self._run(list(usable.values())), strict=True))
        return PageEmissions(lines, page.size or scan.size, errors)

    def decode(self, line: Line, emissions: Emissions | None, page_size: Size) -> Line:
        """The line with this model's text in the place of its own; with no emissions, empty."""
        words, confidence = tuple[Word, ...](), 0.0
        if emissions:
            hypothesis = self._decoder()(emissions.log_probs)
            words, confidence = read_words(
                emissions, hypothesis, self.spec, page_size, line.right_to_left
            )
        return replace(
            line,
            text=normal_text(" ".join(word.text for word in words)),
            words=words,
            origin=Origin(Author.MODEL, self.digest[:16], confidence),
            stale_words=False,
        )

    def align(
        self, line: Line, emissions: Emissions, page_size: Size, tolerance: float | None = None
    ) -> tuple[Word, ...]:
        """The words of the line's own text, with their glyphs; none if that does not fit."""
        from htrkit.recognize.alignment import aligned_words  # numba is slow to import

        return aligned_words(line, emissions, self.spec, page_size, tolerance)
