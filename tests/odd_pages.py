"""One small page, saved in each of the ways that users' archives have it."""

import unicodedata
from dataclasses import replace

import numpy as np
from helpers import PAGE_2019, read_page, write
from lxml import etree
from PIL import Image

from htrkit.core.page import Region, bounds
from htrkit.formats.documents import new_xml

LINES = 3


def plain_page(drawn):
    """The top of a drawn page in pure black and white, which every encoding holds exactly."""
    page = read_page(drawn / "marked/page0001.xml")
    lines = [replace(line, words=()) for line in page.lines[:LINES]]
    lines[0] = replace(lines[0], text=lines[0].text.replace("e", "é", 1))
    grey = np.asarray(Image.open(drawn / "marked/page0001.jpg"))
    grey = grey[: int(bounds(lines[-1].polygon)[3]) + 2]
    image = Image.fromarray(np.where(grey < 150, 0, 255).astype(np.uint8))
    return replace(page, size=image.size, regions=(Region("r", (), tuple(lines)),)), image


def save_encodings(image, folder, stem=""):
    """Returns the files' names."""
    folder.mkdir(parents=True, exist_ok=True)
    pixels, turned = np.asarray(image), Image.Exif()
    turned[0x0112] = 6
    clear = np.dstack([np.zeros((*pixels.shape, 3), np.uint8), 255 - pixels])
    files = {
        "plain.png": (image, {}),
        "deep.TIF": (Image.fromarray(pixels.astype(np.uint16) * 257), {}),
        "clear.png": (Image.fromarray(clear), {}),
        "cmyk.tiff": (image.convert("CMYK"), {}),
        "bits.tif": (image.convert("1"), {"compression": "group4"}),
        "turned.png": (image.rotate(90, expand=True), {"exif": turned}),
    }
    for name, (own, options) in files.items():
        own.save(folder / f"{stem}{name}", **options)
    return [stem + name for name in files]


def _xml(page, image_name, kind="page"):
    return new_xml(replace(page, image_name=image_name), kind, 0).decode()


def _edited(text, change):
    change(root := etree.fromstring(text.encode()))
    return etree.tostring(root, encoding="unicode")


def _as_points(root):
    for element in root.iter("{*}Coords", "{*}Baseline"):
        for x, y in (pair.split(",") for pair in element.attrib.pop("points").split()):
            etree.SubElement(element, f"{{{PAGE_2019}}}Point", x=x, y=y)


def _as_table(root):
    region = root.find(".//{*}TextRegion")
    region.tag = f"{{{PAGE_2019}}}TableRegion"
    for row, line in enumerate(region.findall("{*}TextLine")):
        cell = etree.SubElement(region, f"{{{PAGE_2019}}}TableCell", row=str(row), col="0")
        cell.set("id", f"c{row}")
        cell.extend([etree.fromstring(etree.tostring(line.find("{*}Coords"))), line])


def _second_page(root):
    page = root.find(".//{*}Page")
    page.addnext(etree.fromstring(etree.tostring(page)))


def _line_ids(*names):
    def change(root):
        for line, name in zip(root.iter("{*}TextLine"), names, strict=True):
            line.set("id", name) if name else line.attrib.pop("id")

    return change


def _dialects(page):
    """By stem, a function from the image's name to the XML."""
    width, height = page.size
    rival = '<TextEquiv index="1"><Unicode>wrong</Unicode></TextEquiv><TextEquiv index="0">'

    def changed(change):
        return lambda name: change(_xml(page, name))

    return {
        "resized": lambda name: _xml(page.resized(2 * width, 2 * height), name),
        "mm10": lambda name: _xml(page.resized(4 * width, 4 * height), name, "alto").replace(
            ">pixel<", ">mm10<"
        ),
        "https": changed(lambda text: text.replace("http://schema", "https://schema")),
        "prefixed": changed(
            lambda text: (
                text.replace("<", "<pc:").replace("<pc:/", "</pc:").replace("<pc:?", "<?")
            ).replace("xmlns=", "xmlns:pc=")
        ),
        "points": changed(lambda text: _edited(text, _as_points)),
        "table": changed(lambda text: _edited(text, _as_table)),
        "ranked": changed(lambda text: text.replace("<TextEquiv>", rival)),
        "plaintext": changed(lambda text: text.replace("Unicode>", "PlainText>")),
        "decomposed": changed(lambda text: unicodedata.normalize("NFD", text)),
        "windows": changed(lambda text: "\ufeff" + text.replace("\n", "\r\n")),
        "odd ids": changed(lambda text: _edited(text, _line_ids("../../up", "../../up", ""))),
    }


def write_archive(drawn, folder):
    """Fill `folder/odd` and `folder/more`, and return the names of all their pages."""
    page, image = plain_page(drawn)
    odd, (width, height) = folder / "odd", page.size
    for name in save_encodings(image, odd):
        write(odd / f"{name.partition('.')[0]}.xml", _xml(page, name))
    (odd / "stored.png").write_bytes((odd / "turned.png").read_bytes())
    stored = page.map_points(lambda points: tuple((y, width - x) for x, y in points))
    write(odd / "stored.xml", _xml(replace(stored, size=(height, width)), "stored.png"))
    for stem, make in _dialects(page).items():
        image.save(odd / f"{stem}.png")
        write(odd / f"{stem}.xml", make(f"{stem}.png"))
    image.save(odd / "book.tif", save_all=True, append_images=[image])
    write(odd / "book.xml", _edited(_xml(page, "book.tif", "alto"), _second_page))
    write(odd / "METS.xml", '<mets xmlns="http://www.loc.gov/METS/"/>')
    write(odd / "notes.xml", "<notes/>")
    for twin in (odd, folder / "more"):
        write(twin / "0001.xml", _xml(page, "0001.png"))
        image.save(twin / "0001.png")
    stems = {path.stem for path in odd.glob("*.xml")} - {"METS", "notes", "0001"}
    return sorted(stems | {"book_p2", "odd_0001", "more_0001"})
