"""htrkit's notes on a whole file: lines of PAGE's comments, or of a processing step in ALTO."""

import re
from collections.abc import Sequence

from htrkit.formats import xml
from htrkit.formats.xml import Element

CREDIT = re.compile(r"(Read with htrkit, )?model .* \(sha256 (\w+)\)")
_ALTO_NOTES = "{*}processingStepDescription", "{*}processingStepSettings"


def _our_steps(root: Element) -> list[Element]:
    names = root.iterfind("{*}Description//{*}processingSoftware/{*}softwareName")
    return [name.getparent().getparent() for name in names if name.text == "htrkit"]


def read_notes(root: Element) -> list[str]:
    """In PAGE, other people's comments are among them."""
    if xml.is_alto(root):
        texts = [note.text for step in _our_steps(root) for note in step.iter(*_ALTO_NOTES)]
    else:
        texts = (root.findtext("{*}Metadata/{*}Comments") or "").split("\n")
    return [text.strip() for text in texts if text]


def alto_description(root: Element) -> Element:
    description = root.find("{*}Description")
    if description is None:
        root.insert(0, description := xml.add(root, "Description"))
        xml.add(description, "MeasurementUnit", "pixel")
    return description


def add_alto_step(root: Element) -> Element:
    description, name = alto_description(root), xml.Ids(root, "ID").new("processing")
    if xml.is_alto_4(root):
        step = xml.add(description, "Processing", ID=name)
    else:
        step = xml.add(xml.add(description, "OCRProcessing", ID=name), "ocrProcessingStep")
    xml.add(xml.add(step, "processingSoftware"), "softwareName", "htrkit")
    return step


def _replace_in_alto(root: Element, kind: re.Pattern[str], texts: Sequence[str]) -> None:
    steps = _our_steps(root)
    for step in steps:
        for note in list(step.iterchildren(*_ALTO_NOTES)):
            if kind.fullmatch((note.text or "").strip()):
                step.remove(note)
    if texts:
        step = steps[0] if steps else add_alto_step(root)
        before = next(step.iterchildren("{*}processingStepSettings", "{*}processingSoftware"))
        for text in texts:
            before.addprevious(xml.add(step, "processingStepDescription", text))
        xml.indent(alto_description(root))


def _replace_in_page(root: Element, kind: re.Pattern[str], texts: Sequence[str]) -> None:
    metadata, comments = root.find("{*}Metadata"), root.find("{*}Metadata/{*}Comments")
    if comments is None and not texts:
        return
    if metadata is None:
        root.insert(0, metadata := xml.add(root, "Metadata"))
    if comments is None:
        first = metadata.iterchildren("{*}Creator", "{*}Created", "{*}LastChange")
        metadata.insert(len(list(first)), comments := xml.add(metadata, "Comments"))
        xml.indent(metadata)
    old = comments.text.split("\n") if comments.text else []
    kept = [line for line in old if not kind.fullmatch(line.strip())]
    comments.text = "\n".join([*kept, *texts]) or None


def replace_notes(root: Element, kind: re.Pattern[str], texts: Sequence[str]) -> None:
    """Put `texts` in the place of the notes that match `kind`."""
    if xml.is_alto(root):
        _replace_in_alto(root, kind, texts)
    else:
        _replace_in_page(root, kind, texts)


def credit(root: Element, model: str) -> None:
    """Record which model read the page last."""
    replace_notes(root, CREDIT, [f"Read with htrkit, {model}"])
