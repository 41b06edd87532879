"""The labelling page, in a real browser, and its server."""

import http.client
import json
import subprocess
from contextlib import contextmanager

import pytest
from helpers import chromium, command, figures, htr, read_page, rows_of, write

from htrkit.formats.boxes import read_boxes


@contextmanager
def serving(index, labels):
    """The server's address. It is killed at the end, with no chance to tidy up."""
    flags = command("label", index, "--labels", labels, "--port", 0)
    with subprocess.Popen(flags, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split("/")[2]
        finally:
            server.kill()


def ask(address, path, body=None, **headers):
    connection = http.client.HTTPConnection(address)
    headers = {"Content-Type": "application/json"} | {
        k.replace("_", "-"): v for k, v in headers.items()
    }
    connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    return response.status, response.read()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        page.locator("body[aria-busy=false]").wait_for(state="attached")


def opened(page, address):
    page.goto(f"http://{address}/")
    page.locator("#text:focus").wait_for()
    return page


def texts(path):
    return [row.text for row in read_boxes(path)]


def test_labelling_by_keyboard_alone(word_index, tmp_path):
    labels, requests = tmp_path / "labels.csv", []
    with serving(word_index, labels) as address, chromium() as page:
        page.on("request", lambda request: requests.append(request.url))
        first = opened(page, address).get_attribute("#line", "src")
        press(page, "Escape")
        assert page.get_attribute("#line", "src") != first
        press(page, "Control+z")
        assert page.get_attribute("#line", "src") == first
        page.keyboard.type("<b>x")
        press(page, "Enter")
        assert texts(labels) == ["<b>x"] and page.inner_text("#class") == "<b>x"
        assert page.locator("#grid button").count() == 24 and not page.locator("b").count()
        press(page, "n", "ArrowRight", "ArrowRight", "u", "ArrowDown", "Space", "Enter")
        assert texts(labels) == ["<b>x"] * 5 and len(texts(tmp_path / "labels.rejected.csv")) == 20
        assert page.inner_text("#progress").startswith("5 of") and page.is_visible("#word")
        press(page, "Control+z")
        assert texts(labels) == ["<b>x"] and not texts(tmp_path / "labels.rejected.csv")
        press(page, "n", "Space", "Enter")
        page.keyboard.type("=1+1")
        press(page, "Enter", "Escape", "Control+k")
        page.keyboard.type("<B")
        page.keyboard.press("Enter")
        page.locator("#list:visible #class", has_text="<b>x").wait_for()
        press(page, "l")
        assert page.locator("#grid [aria-pressed=true]").count() == 2
        press(page, "Space", "Enter")
        assert all(url.startswith(f"http://{address}/") for url in requests)
    assert texts(labels) == ["<b>x", "=1+1"] and ",'=1+1" in labels.read_text()
    with serving(word_index, labels) as address:
        assert json.loads(ask(address, "/api/search?text=%3D1")[1])["result"] == [
            {"text": "=1+1", "labelled": 1}
        ]


def test_two_tabs_lose_nothing(word_index, tmp_path):
    labels = tmp_path / "labels.csv"
    with serving(word_index, labels) as address, chromium() as page:
        tabs = opened(page, address), opened(page.context.browser.new_page(), address)
        for tab, text in zip(tabs, ("one", "two"), strict=True):
            tab.keyboard.type(text)
            press(tab, "Enter")
        assert "labelled 'one' elsewhere" in tabs[1].inner_text("#status") and texts(labels) == [
            "one"
        ]
        tabs[1].keyboard.type("two")
        press(tabs[1], "Enter")
        press(tabs[0], "Control+z")
        assert texts(labels) == ["two"]
        assert (
            "another htrkit"
            in htr("label", word_index, "--labels", labels, "--port", 0, status=1).stderr
        )


def test_the_server_answers_only_its_own_page(word_index, tmp_path):
    change = {"changes": [{"word": 0, "text": "a", "was": ""}]}
    with serving(word_index, tmp_path / "l.csv") as address:
        assert address.startswith("127.0.0.1:") and ask(address, "/words/0.jpg")[0] == 200
        assert ask(address, "/", Host="example.org")[0] == 403
        assert ask(address, "/api/labels", change, Origin="http://example.org")[0] == 403
        assert ask(address, "/words/0.jpg", Sec_Fetch_Site="same-site")[0] == 403
        for path in (
            "/words/-1.jpg",
            "/lines/99999.jpg",
            "/../server.py",
            "/%2e%2e/server.py",
            "/docs",
        ):
            assert ask(address, path)[0] == 404
        assert (
            ask(address, "/api/labels", {"changes": [{"word": -1, "text": "a", "was": ""}]})[0]
            == 400
        )
    assert not (tmp_path / "l.csv").exists()


def test_a_users_own_file_keeps_its_rows_and_follows_their_edits(drawn, word_index, tmp_path):
    first = (drawn / "words.csv").read_text().splitlines()[1].replace("scans", str(drawn / "scans"))
    rows = [
        "My labels",
        "Image,x,y,width,height,Text,who",
        f"{first},me",
        "gone.png,1,1,5,5,kept,you",
    ]
    labels = write(tmp_path / "l.csv", saved := "\r\n".join(rows).replace(",", ";"))
    with serving(word_index, labels) as address:
        assert (
            ask(address, "/api/labels", {"changes": [{"word": 1, "text": "b", "was": ""}]})[0]
            == 200
        )
        labels.write_text(labels.read_text().replace(",kept,", ",edited,"))
        ask(address, "/api/labels", {"changes": [{"word": 2, "text": "c", "was": ""}]})
    assert [row["who"] for row in rows_of(labels.read_text())] == ["me", "you", "", ""]
    assert texts(labels)[1:] == ["edited", "b", "c"]
    assert (tmp_path / "l-original.csv").read_bytes() == saved.encode()


@pytest.mark.parametrize("from_page", [False, True])
def test_labels_export_as_training_data(from_page, drawn, word_index, tmp_path):
    rows = (drawn / "words.csv").read_text().replace("scans/", f"{drawn}/scans/").splitlines(True)
    labels, out = write(tmp_path / "l.csv", "".join(rows[:30])), tmp_path / "l-export-1"
    if from_page:
        with serving(word_index, labels) as address, chromium() as page:
            opened(page, address).click("#export")
            page.locator("#status", has_text=str(out)).wait_for()
    else:
        htr("label", word_index, "--labels", labels, "--export", out)
    lines = read_page(out / "page/page0001.xml").lines
    assert sorted(word.text for line in lines for word in line.words) == sorted(texts(labels))
    assert len(lines) < 22 and texts(out / "labels.csv") == texts(labels)
    assert figures("extract-lines", out, "--out", tmp_path / "cut")["transcribed"] == len(lines)
    keys = [row.split()[0] for row in (out / "Transcripts.txt").read_text().splitlines()]
    assert sorted(keys) == sorted(path.stem for path in (out / "Lines").iterdir())
