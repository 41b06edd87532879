"""Make the README's picture: a drawn letter, as htr-transcribe shows it. It needs Chromium.

python scripts/make_picture.py WORK
"""

import shutil
from pathlib import Path

import cv2
import numpy as np
from jsonargparse import auto_cli
from measure import enter, htr
from playwright.sync_api import sync_playwright

from htrkit.synth.hands import default_fonts
from htrkit.synth.pages import draw_page

PICTURE = Path(__file__).resolve().parents[1] / "docs/page.jpg"
LETTER = """Dear sister, the boat came in on Monday with your letter and the two barrels of flour.
The river has been so high that nobody could cross to the mill, and the bridge at the lower meadow
is gone. Mother is well again, and asks whether you will come home before the winter. I have paid
the widow her rent, and shall send you the receipt by the next post. Write soon, and tell me
everything about the town and the people that you meet there."""


def make(work: Path) -> None:
    enter(work)
    htr("synth", "--out", "train", "--pages", 30)
    htr("train", "train", "--out", "model", "--minutes", 1, "--language_model", "false")
    rng, words = np.random.default_rng(1), iter(LETTER.split())
    cv2.imwrite("letter.png", draw_page("letter", default_fonts()[1], words, 7, 1.7, rng)[0])
    htr("transcribe", "letter.png", "--model", "model", "--out", ".", "--format", "html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1300, "height": 485})
        page.goto(Path("letter.html").absolute().as_uri())
        page.hover("#t3")
        page.screenshot(path=PICTURE, quality=85)


if __name__ == "__main__":
    auto_cli(make)
