"""The manual's links and reference, and the shell's completion."""

import re
import runpy
import subprocess

import pytest
from helpers import BIN, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        assert (path := page.parent / target if target else page).exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]


def test_the_reference_is_current():
    made = runpy.run_path(ROOT / "scripts/write_reference.py")
    assert made["reference"]() == made["PATH"].read_text("utf-8"), "run scripts/write_reference.py"


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("htr se", ["segment"]),
        ("htr-census ", ["cells", "fill", "evaluate"]),
        ("htr sampler next index --me", ["--method"]),
        ("htr-transcribe scans --format p", ["page", "pdf"]),
        ("htr-transcribe sc", []),
    ],
)
def test_completion_in_bash(line, offered):
    """It asks bash what it would call for this program, and calls that as bash does."""
    script = """eval "$(htr --completion)"; eval "set -- $(complete -p "${COMP_LINE%% *}")"; $5"""
    env = {"PATH": f"{BIN}:/usr/bin:/bin", "COMP_LINE": line, "COMP_POINT": str(len(line))}
    assert subprocess.check_output(["bash", "-c", script], env=env, text=True).split() == offered
