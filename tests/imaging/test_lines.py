import math
from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from htrkit.core.crop import Crop
from htrkit.core.errors import HtrError
from htrkit.core.line_settings import LineSettings
from htrkit.core.page import Line, Page, Region, rectangle
from htrkit.imaging import ink
from htrkit.imaging.lines import PageCutter, cut_lines
from htrkit.imaging.scans import Scan

BOX = rectangle(20, 60, 580, 130)
PLAIN = LineSettings.plain(0)


def writing(slant=0.0):
    image = np.full((200, 600), 255, np.uint8)
    for x in range(50, 550, 17):
        rise = 25 if x % 5 == 0 else 10
        cv2.line(image, (round(x - slant * 10), 105), (round(x + slant * rise), 95 - rise), 0, 3)
    return image


def cut(image, how, polygon=BOX, baseline=()):
    return cut_lines(Scan.of(image), [Line("l", polygon, baseline)], how)[0]


def from_file(folder, name, size=(600, 200), polygon=BOX, frame=0):
    page = Page("p", name, size, (Region("r", (), (Line("l", polygon),)),), frame)
    return PageCutter(LineSettings.plain(70)).cut(folder / "p.xml", page)[1][0].image.astype(int)


def test_a_plain_box_is_the_pages_own_pixels():
    assert np.array_equal(cut(writing(), PLAIN).image, writing()[60:130, 20:580])


@settings(max_examples=40)
@given(
    st.floats(-0.2, 0.2),
    st.floats(0.1, 0.9),
    st.builds(
        LineSettings,
        deslope=st.booleans(),
        deslant=st.booleans(),
        momentnorm=st.booleans(),
        line_height=st.sampled_from([0, 48, 128]),
        squeeze=st.sampled_from([0, 0.3]),
        stretch=st.just(False),
    ),
)
def test_a_crop_maps_back_to_its_page(angle, share, how):
    turn = cv2.getRotationMatrix2D((300, 100), math.degrees(angle), 1)
    image = cv2.cvtColor(
        cv2.warpAffine(writing(0.5), turn, (600, 200), borderValue=255), cv2.COLOR_GRAY2RGB
    )
    dot = (turn @ (20 + 560 * share, 90, 1)).round().astype(int)
    cv2.circle(image, dot.tolist(), 3, (255, 0, 0), -1)
    polygon = tuple(map(tuple, np.c_[BOX, np.ones(4)] @ turn.T))
    crop = cut(image, how, polygon)
    red = (crop.image[:, :, 0].astype(int) - crop.image[:, :, 1]).clip(0)
    centre = np.array([(red * axis).sum() for axis in np.indices(red.shape)[::-1]]) / red.sum()
    assert np.abs(crop.to_page([centre + 0.5])[0] - (dot + 0.5)).max() < 1


def test_slope_and_slant_are_removed():
    turn = cv2.getRotationMatrix2D((300, 100), 5, 1)
    image = cv2.warpAffine(writing(0.6), turn, (600, 200), borderValue=255)
    crop = cut(
        image, LineSettings(deslant=True, momentnorm=False, mask=False), rectangle(0, 20, 600, 180)
    )
    inked = (255 - crop.image).astype(np.float32)
    assert abs(ink.slope(inked)) < 0.01
    assert abs(ink.SLANTS[ink.slant_scores(inked).argmax()]) < 0.11


def test_sizes_and_channels():
    assert cut(writing(), LineSettings(line_height=40)).image.shape[0] == 40
    assert cut(writing(), LineSettings(enh=True, enh_prm=(0.05, 0.2, 0.5))).image.shape[2] == 3
    assert cut(writing(), replace(PLAIN, padding=7)).image.shape[1] == 560 + 14
    body = (cut(writing(), LineSettings(line_height=0, x_height=44)).image < 128).mean(axis=1)
    assert abs((body > body.max() / 2).sum() - 44) <= 4


def test_sauvola_evens_out_a_shadow():
    shaded = (writing() * np.linspace(0.4, 1, 600)).astype(np.uint8)
    clean = cut(shaded, replace(PLAIN, enh=True)).image > 128
    assert (clean == (writing()[60:130, 20:580] > 128)).mean() > 0.99


def test_the_mask_hides_what_is_outside():
    left = ((20, 60), (300, 60), (580, 61), (300, 62), (300, 130), (20, 130))
    assert cut(writing(), PLAIN, left).image[10:, 290:].min() == 255
    assert cut(writing(), replace(PLAIN, mask=False), left).image[10:, 290:].min() == 0


@pytest.mark.parametrize(
    ("polygon", "baseline"),
    [
        (((20, 60), (580, 130), (580, 60), (20, 130)), ()),
        (rectangle(-40.5, 60.2, 900, 130), ()),
        (((20, 60), (580, 130)), ()),
        (((5, 5),), ((20, 108), (580, 108))),
        (BOX, ((580, 108), (20, 108))),
    ],
    ids=["crossed", "off the page", "two corners", "baseline only", "baseline backwards"],
)
def test_broken_outlines_are_repaired(polygon, baseline):
    crop = cut(writing(), replace(PLAIN, deslope=True), polygon, baseline)
    assert (crop.image < 128).sum() > 0.9 * (writing() < 128).sum()
    assert crop.rails[0, 0, 0] < crop.rails[0, -1, 0]


@given(st.lists(st.tuples(st.floats(-50, 700), st.floats(-50, 250)), max_size=5), st.integers(0, 5))
def test_any_outline_gives_a_crop_or_an_error(points, split):
    result = cut(
        writing(), LineSettings(deslant=True), tuple(points[:split]), tuple(points[split:])
    )
    assert isinstance(result, HtrError) or (isinstance(result, Crop) and len(result.image) == 128)


ENCODINGS = {
    "16 bits.TIF": lambda grey: Image.fromarray(grey.astype(np.uint16) * 257),
    "alpha.png": lambda grey: Image.fromarray(np.dstack([0 * grey] * 3 + [255 - grey])),
    "cmyk.tiff": lambda grey: Image.fromarray(grey).convert("CMYK"),
    "one bit.Png": lambda grey: Image.fromarray(grey).convert("1"),
    "palette.gif": lambda grey: Image.fromarray(grey).convert("P"),
}


@pytest.mark.parametrize("name", ENCODINGS)
def test_encodings_give_the_same_line(name, tmp_path):
    ENCODINGS[name](writing()).save(tmp_path / name)
    assert np.array_equal(from_file(tmp_path, name.lower()), writing()[60:130, 20:580])


@pytest.mark.parametrize("name", ["p.png", "p.tif", "p.jpg"])
def test_the_layouts_size_decides_about_a_turned_photo(name, tmp_path):
    exif = Image.Exif()
    exif[274] = 6
    Image.fromarray(np.rot90(writing())).save(
        tmp_path / name, exif=exif, quality=100 if "j" in name else None
    )
    stored = tuple((y, 600 - x) for x, y in BOX)
    for crop in (from_file(tmp_path, name), from_file(tmp_path, name, (200, 600), stored)):
        assert np.abs(crop - writing()[60:130, 20:580]).max() < 8


def test_a_resized_image_and_a_second_frame(tmp_path):
    frames = [Image.new("L", (600, 200)), Image.fromarray(writing())]
    frames[0].save(tmp_path / "p.tif", save_all=True, append_images=frames[1:])
    doubled = tuple((2 * x, 2 * y) for x, y in BOX)
    crop = from_file(tmp_path, "p.tif", (1200, 400), doubled, frame=1)
    assert np.array_equal(crop, writing()[60:130, 20:580])
    with pytest.raises(HtrError, match="is 600 x 200, but its XML file says 600 x 300"):
        from_file(tmp_path, "p.tif", (600, 300))
