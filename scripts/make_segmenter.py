"""Make the segmenter that htrkit ships, from drawn pages and two CC BY 4.0 sets.

pip install '.[fonts]'
apt-get install fonts-joscelyn fonts-kristi fonts-breip fonts-kaushanscript fonts-levien-typoscript
python scripts/make_segmenter.py TIMEUS RIANT
"""

import tempfile
from pathlib import Path

import fontpkg
from jsonargparse import auto_cli

from htrkit.cli.train_segmenter import train_segmenter
from htrkit.layout.network import SHIPPED
from htrkit.synth.hands import FONTS

PACKAGED = (*FONTS, "Great Vibes", "Zeyada", "Satisfy", "Shadows Into Light", "EB Garamond")
SYSTEM = ("Joscelyn-Regular.otf", "Kristi.ttf", "Breip.ttf", "Kaushan*.otf", "TypoScript.otf")


def all_fonts() -> list[Path]:
    system = [next(Path("/usr/share/fonts").rglob(name)) for name in SYSTEM]
    return [*map(fontpkg.path, PACKAGED), *system]


def make(
    timeus: Path, riant: Path, minutes: float = 20, out: Path = SHIPPED, jobs: int = 1
) -> None:
    """Train on TIME US's training pages and the first half of the Riant register.

    Args:
        timeus: HTR-United/timeuscorpus, with splits/train.lst.
        riant: ALTO files and images from HTR-United/lectaurep-repertoires.
    """
    register = sorted(riant.glob("*.xml"))
    names = (timeus / "splits/train.lst").read_text("utf-8").splitlines()
    with tempfile.TemporaryDirectory() as folder:
        listed = Path(folder, "pages.lst")
        listed.write_text("\n".join(names + [p.stem for p in register[: len(register) // 2]]))
        flags = {"out": out, "overwrite": True, "only": listed, "minutes": minutes, "jobs": jobs}
        print(train_segmenter([timeus, riant], scratch=True, fonts=all_fonts(), **flags))


if __name__ == "__main__":
    auto_cli(make)
