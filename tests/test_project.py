import ast
import os
import subprocess
import sys
import tomllib
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest
import yaml
from helpers import BIN, ROOT, figures, htr, write
from PIL import Image

import htrkit
from htrkit.cli import COMMANDS

LAYERS = [
    {"core"},
    {"formats", "imaging", "decoding", "metrics", "parallel", "runtime"},
    {"nn"},
    {"recognize", "layout", "search", "evaluation", "hitlists", "census", "synth", "report"},
    {"training"},
    {"collection"},
    {"api"},
    {"cli", "web"},
    {"__init__", "__main__"},
]


def imported_packages(path):
    """The parts of htrkit that a module imports, in either form and anywhere in it."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        for top, *rest in (name.split(".") for name in names):
            if top == "htrkit":
                yield rest[0] if rest else "__init__"


def test_imports_go_down_or_sideways_and_never_round():
    level = {package: number for number, layer in enumerate(LAYERS) for package in layer}
    uses = defaultdict(set)
    for path in (ROOT / "htrkit").rglob("*.py"):
        package = path.relative_to(ROOT / "htrkit").parts[0].removesuffix(".py")
        assert package in level, f"{package} is in no layer"
        for other in set(imported_packages(path)) - {package}:
            assert level[other] <= level[package], f"{path} imports {other}"
            uses[package].add(other)
    TopologicalSorter(uses).prepare()  # raises on a circle


def test_each_command_has_a_program_and_is_listed():
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]
    assert set(scripts) == {"htr", *(f"htr-{name}" for name in COMMANDS)}
    listing = subprocess.check_output([BIN / "htr"], text=True)
    assert all(f"  {name} " in listing for name in COMMANDS)


def blocking(folder, *modules):
    for module in modules:
        write(folder / f"{module}.py", f"raise RuntimeError('{module} was imported')")
    return {**os.environ, "PYTHONPATH": str(folder)}


@pytest.mark.parametrize(
    "words",
    [[name, *action.split()] for name, c in COMMANDS.items() for action in ("", *c.actions)],
)
def test_help_imports_nothing_heavy(words, tmp_path):
    shown = htr(*words, "--help", env=blocking(tmp_path, "torch", "numpy", "cv2", "lxml")).stdout
    assert all(flag in shown for flag in ("--config", "--print_config", "--json", "--jobs"))


def test_words_in_given_boxes_need_no_network_and_no_compiler(drawn, tmp_path):
    heavy = "torch", "onnxruntime", "onnx", "numba", "scipy", "matplotlib", "faiss", "jinja2"
    env, words = blocking(tmp_path, *heavy), drawn / "words.csv"
    htr("index", words, "--out", tmp_path / "index", env=env)
    assert figures("spot", tmp_path / "index", words, "--top", 1, env=env)["queries"] > 200
    assert figures("hitlists", tmp_path / "index", "--labels", words, env=env)["classes"] > 20


def test_reading_and_scoring_need_no_torch(demo, tmp_path):
    env = blocking(tmp_path / "blocked", "torch")
    htr("transcribe", demo / "test", "--model", demo / "model", "--out", tmp_path / "o", env=env)
    assert figures("eval", demo / "test", tmp_path / "o", env=env)["cer"] < 5


@pytest.mark.parametrize(
    ("name", "base", "each"), [("fig4", 5_289_236, 513), ("fig6", 1_328_052, 257)]
)
def test_the_tutorials_networks_have_their_size(name, base, each, tiny):
    """The tutorial's counts, less the convolution biases that batch norm makes redundant."""
    config = ROOT / f"configs/{name}.yaml"
    made = figures("create-model", "--config", config, "--common.model_filename", "a", "syms.txt")
    assert made["parameters"] == base + each * 6
    htr("create-model", "--preset", name, "--common.model_filename", "b", "syms.txt")
    assert (tiny / "a").read_bytes() == (tiny / "b").read_bytes()


@pytest.mark.parametrize(
    ("config", "name", "arguments"),
    [
        ("tutorial-lines", "extract-lines", ["pages", "--out", "Lines"]),
        ("tutorial-train", "train-ctc", ["s", "[Lines]", "a", "b"]),
    ],
)
def test_a_printed_config_reads_back(config, name, arguments, tmp_path):
    path = ROOT / f"configs/{config}.yaml"
    printed = htr(name, *arguments, "--config", path, "--print_config").stdout
    for key, value in yaml.safe_load(path.read_text()).items():
        shown = yaml.safe_load(printed)[key]
        assert value.items() <= shown.items() if isinstance(value, dict) else value == shown
    saved = write(tmp_path / "c.yaml", "\ufeff" + printed.replace("\n", "\r\n"))
    assert htr(name, "--config", saved, "--print_config").stdout == printed


def test_the_python_example_runs(demo, tmp_path):
    arguments = [demo / "train", demo / "test", tmp_path, "0.3"]
    script = ROOT / "examples/pages_to_text.py"
    assert "CER" in subprocess.check_output([sys.executable, script, *arguments], text=True)


def test_a_key_with_no_value_is_named(tiny):
    config = write(tiny / "c.yaml", "crnn:\n  rnn_dropout:\n")
    assert (
        "rnn_dropout is given no value"
        in htr("create-model", "--config", config, "syms.txt", status=1).stderr
    )


def test_any_command_runs_from_python(tiny):
    tables = "syms.txt", "Lines", "train.txt", "valid.txt"
    assert htrkit.run("train-ctc", *tables, trainer={"max_epochs": 2}).figures["epochs"] == 2
    rows = htrkit.run("decode", "syms.txt", "valid.lst", img_dirs="Lines").figures["rows"]
    assert rows == figures("decode", "syms.txt", "valid.lst", "--img_dirs", "[Lines]")["rows"]
    htrkit.run("synth", out="pages", pages=1, lines=1)
    htrkit.run("extract-lines", "pages", out="cut", line_height=20)
    assert Image.open("cut/page0001.l1.png").height == 20
    for name, flags in (("census", {}), ("segment", {"out": "o", "format": "doc"})):
        with pytest.raises(htrkit.HtrError, match="census fill|one of 'page', 'alto'"):
            htrkit.run(name, "pages", **flags)


def test_nothing_is_compiled_twice(demo, tmp_path):
    """The demo has run the search before."""
    flags = ["align", demo / "test", "--model", demo / "model", "--out", tmp_path / "o"]
    said = htr(*flags, "--jobs", 1, env={**os.environ, "NUMBA_DEBUG_CACHE": "1"}).stdout
    assert "data loaded" in said and "data saved" not in said
