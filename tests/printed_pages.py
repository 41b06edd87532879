"""Small pages of printed nonsense words, for tests of training that need no skill in reading."""

import numpy as np
from helpers import page_xml, text_line, write
from PIL import Image, ImageDraw, ImageFont

PITCH, WIDTH = 36, 320


def texts_of(seed, count):
    rng = np.random.default_rng(seed)
    words = ["".join(rng.choice(list("abcdefgh"), rng.integers(4, 7))) for _ in range(4 * count)]
    return [" ".join(words[4 * n : 4 * n + 4]) for n in range(count)]


def write_layout(path, texts, image, prefix="l"):
    """A line whose text is None is not transcribed."""
    lines = ""
    for n, text in enumerate(texts):
        top, bottom = PITCH * n + 2, PITCH * (n + 1) - 2
        points = f"2,{top} {WIDTH - 2},{top} {WIDTH - 2},{bottom} 2,{bottom}"
        lines += text_line(f"{prefix}{n}", points, text)
    return write(path, page_xml(lines, image, (WIDTH, PITCH * len(texts))))


def write_page(path, seed, lines=6, transcribed=None):
    """`transcribed` has the numbers of the lines that get their text; by default all do."""
    texts, font = texts_of(seed, lines), ImageFont.load_default(20)
    image = Image.new("L", (WIDTH, PITCH * lines), 255)
    for n, text in enumerate(texts):
        ImageDraw.Draw(image).text((8, PITCH * n + 6), text, 0, font)
    shown = [t if transcribed is None or n in transcribed else None for n, t in enumerate(texts)]
    write_layout(path, shown, f"{path.stem}.png")
    image.save(path.with_suffix(".png"))
    return texts


def write_pages(folder, seeds, **options):
    return {f"p{seed}": write_page(folder / f"p{seed}.xml", seed, **options) for seed in seeds}
