"""The kinds of evidence that a cell's value can be proposed from."""

from typing import Literal

# `auto` weighs the next two: similarity to typed cells, and a recogniser trained on them.
Evidence = Literal["auto", "spotting", "ctc", "lavrenko"]
