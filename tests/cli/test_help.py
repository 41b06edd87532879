"""The list of commands, their help, and what they say of a wrong flag."""

import re
import shlex
import subprocess

import pytest
from helpers import BIN, htr, write

from htrkit.cli.calling import command_names
from htrkit.cli.help import examples
from htrkit.cli.parsing import build_parser

PYTHON = r"Optional|Literal|Union|Sequence|\bPath\b|\bNone\b|type:|: null|<class|list\[|--\S+\+"


def test_the_front_page_starts_with_where_to_begin_and_the_main_commands():
    begin, main, *others = subprocess.check_output([BIN / "htr"], text=True).split("\n\n")
    assert "htr demo" in begin and "\n" not in begin
    assert re.findall(r"(?m)^  (\S+)", main) == ["transcribe", "train", "eval", "demo"]
    assert {"The tutorial's", "The papers'"} < {" ".join(part.split()[:2]) for part in others}


@pytest.mark.parametrize("name", command_names())
def test_help_has_an_example_that_parses_and_no_python(name):
    parser = build_parser(name)
    shown = parser.format_help()
    (example,) = examples(name)
    assert example in shown and not re.search(r"(?<!')\[", example)
    parser.function_arguments(parser.parse_command_line(shlex.split(example)[len(name.split()) :]))
    assert not re.search(PYTHON, shown)
    assert shown.index("Example:") < shown.index("\nGeneral:") < shown.index("  --config FILE")
    members = [member for flag in parser.flags for member in flag.members()]
    assert all(member.help and f"\n  {member.name}" in shown for member in members)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("eval a b --mode x", "error: --mode takes all|strict|present, not 'x'"),
        ("decode a b --img_dirs Lines", "error: --img_dirs takes '[PATH,...]', not 'Lines'"),
        ("decode a b --config c.yaml", "c.yaml:2: --decode.n_best takes INTEGER, not 'x'"),
        ("learn-features a --out b --config_layer [{x:1}]", "--config_layer: Option 'x:1' is not"),
        ("lm a --out b --jobs x", "error: --jobs takes INTEGER, not 'x'"),
        ("prepare --train a --valid b", "required: TRANSCRIPTS, --out"),
    ],
)
def test_a_wrong_flag_is_named_with_what_it_may_be(line, said, tmp_path):
    write(tmp_path / "c.yaml", "decode:\n  n_best: x\n")
    error = htr(*line.split(), status=2, cwd=tmp_path).stderr
    assert said in error and not re.search(PYTHON, error) and len(error.splitlines()) == 3
