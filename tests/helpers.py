"""Running the real commands, and building small inputs."""

import csv
import io
import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from lxml import etree

from htrkit.formats.documents import Source, read_document

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
GOLDEN = SHARED / "pylaia/golden"
BIN = Path(sys.executable).parent
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the ../shared folder is absent")

PAGE_2019 = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"
# A network that trains in moments.
TINY = [
    *("--crnn.cnn_num_features", "[8,16]", "--crnn.cnn_batchnorm", "[true,true]"),
    *("--crnn.rnn_layers", "1", "--crnn.rnn_units", "32", "--adaptive_pooling", "avgpool-4"),
    *("--crnn.rnn_dropout", "0.1", "--crnn.lin_dropout", "0"),
]


def command(name, *arguments):
    return [str(BIN / f"htr-{name}"), *map(str, arguments)]


def htr(name, *arguments, status=0, **options):
    done = subprocess.run(
        command(name, *arguments), capture_output=True, encoding="utf-8", timeout=400, **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


def figures(name, *arguments, **options):
    def refuse(constant):
        raise AssertionError(f"{constant} is not strict JSON")

    return json.loads(htr(name, *arguments, "--json", **options).stdout, parse_constant=refuse)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def text_line(name, points="10,10 190,10 190,50 10,50", text="abc", inside=""):
    coords = f'<Coords points="{points}"/>' if points else ""
    reading = f"<TextEquiv><Unicode>{text}</Unicode></TextEquiv>" if text is not None else ""
    return f'<TextLine id="{name}">{coords}{inside}{reading}</TextLine>'


def page_xml(lines, image="p.png", size=(200, 100), before="", namespace=PAGE_2019):
    date = "2020-01-01T00:00:00"
    body = lines if "TextRegion" in lines else (
        f'<TextRegion id="r"><Coords points="0,0 9,0 9,9"/>{lines}</TextRegion>'
    )  # fmt: skip
    return (
        f'<PcGts xmlns="{namespace}"><Metadata><Creator/><Created>{date}</Created>'
        f"<LastChange>{date}</LastChange></Metadata>"
        f'<Page imageFilename="{image}" imageWidth="{size[0]}" imageHeight="{size[1]}">'
        f"{before}{body}</Page></PcGts>"
    )


class _Xlink(etree.Resolver):
    def resolve(self, url, public_id, context):
        if "xlink" in url:
            return self.resolve_filename(str(SHARED / "data/schemas/xlink.xsd"), context)
        return None


def schema(name):
    parser = etree.XMLParser(no_network=True)
    parser.resolvers.add(_Xlink())
    return etree.XMLSchema(etree.parse(SHARED / f"data/schemas/{name}.xsd", parser))


def read_page(path):
    return read_document(Source(path, path.stem), words=True).pages[0]


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def in_chromium(page, script):
    """What `script`, a function's body, returns once the page has loaded in a real browser."""
    with chromium() as browser:
        browser.goto(page.as_uri())
        return browser.evaluate(f"() => {{{script}}}")


@contextmanager
def chromium():
    """A browser's page, which must raise no error."""
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        page, errors = playwright.chromium.launch(executable_path=program).new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert not errors
