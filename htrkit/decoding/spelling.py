"""Which sequences of the network's symbols spell which tokens of a language model."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from htrkit.core.errors import HtrError
from htrkit.core.ngrams import END, START, UNKNOWN
from htrkit.core.transcript import BLANK, SPACE
from htrkit.decoding.language_model import NO_TOKEN, LanguageModel

Lexicon = Mapping[str, Sequence[Sequence[str]]]
_Entry = tuple[int, list[int]]  # a token and the labels that spell it

# Nodes: between tokens, before the first one, and inside a word that the model lacks.
ROOT, OPENING, STRANGER = range(3)
ANY = -1  # labels the arc for all symbols that have none of their own
LABEL, TARGET, TOKEN = range(3)  # the columns of `Speller.arcs`


class Speller(NamedTuple):
    """A graph whose arcs each read one symbol and may complete a token."""

    first_arc: np.ndarray  # int64 [N + 1]: each node's range of arcs
    arcs: np.ndarray  # int64 [A, 3]: label, target and token, by node and then by label
    outlook: np.ndarray  # float64 [N]: log10 of the best unigram that a begun token can become
    space: int  # the space's label, or one past the last label if there is none
    gap: int  # a token that follows the arc's own on each space within the line
    first_node: int
    first_state: int  # of the language model
    padding: int  # a token that the model expects between the text and `end`
    end: int  # the token that ends a line


def build_speller(
    model: LanguageModel,
    symbols: Sequence[str],
    space: str,
    lexicon: Lexicon | None,
    pylaia: bool,
) -> Speller:
    """Connect `symbols` (the blank first) to `model`; `BeamSearch` explains the arguments."""
    labels = {symbol: label for label, symbol in enumerate(symbols) if label or pylaia}
    names = space, SPACE, " "
    space_label = next((labels[name] for name in names if name in labels), len(symbols))
    space_token = next((model.ids[name] for name in names if name in model.ids), NO_TOKEN)
    labels |= {name: space_label for name in names if name not in labels}
    words = [word for word in model.ids if word not in (START, END, UNKNOWN, BLANK, *names)]
    has_space = space_label < len(symbols)

    open_ended = False
    if lexicon is not None:
        entries = _listed(model, lexicon, labels)
        has_space_entry = any(spelling == [space_label] for _, spelling in entries)
        delimited = has_space and space_token == NO_TOKEN and not has_space_entry
        if space_token != NO_TOKEN and not has_space_entry and not pylaia:
            entries.append((space_token, [space_label]))
    elif _are_words(words, labels, space_token != NO_TOKEN):
        entries = _listed(model, _spell(words, symbols[1:]), labels)
        delimited = open_ended = True
    else:
        entries = [
            (model.token(s), [c]) for c, s in enumerate(symbols) if c not in (0, space_label)
        ]
        entries.append((model.unknown if space_token == NO_TOKEN else space_token, [space_label]))
        delimited = False

    if pylaia:
        arrays = _Graph(model, entries).arrays()
        return Speller(*arrays, space_label, NO_TOKEN, ROOT, model.start, NO_TOKEN, model.end)

    if delimited:
        entries = [(token, _delimit(spelling, space_label)) for token, spelling in entries]
    graph = _Graph(model, entries)
    if delimited:
        graph.add(ROOT, space_label, ROOT)
    if open_ended:
        graph.admit_strangers(space_label)
    graph.add_opening(space_label)
    state = model.start
    if model.always_opens_with(space_token):
        state = model.advance(state, space_token)[1]
    gap = space_token if delimited else NO_TOKEN
    padding = space_token if model.always_closes_with(space_token) else NO_TOKEN
    return Speller(*graph.arrays(), space_label, gap, OPENING, state, padding, model.end)


def _are_words(tokens: list[str], labels: Mapping[str, int], has_space_token: bool) -> bool:
    """Tell a word model from a character model, which may have a few long tokens too."""
    long = sum(len(token) > 1 and token not in labels for token in tokens)
    return long > len(tokens) * (0.5 if has_space_token else 0.1)


def _spell(words: list[str], symbols: Sequence[str]) -> Lexicon:
    """Cut words into the longest symbols that fit, or else into characters."""
    long = sorted((symbol for symbol in symbols if len(symbol) > 1), key=len, reverse=True)
    piece = re.compile("|".join([*map(re.escape, long), "."]), re.DOTALL)
    return {word: [piece.findall(word)] for word in words}


def _listed(model: LanguageModel, lexicon: Lexicon, labels: Mapping[str, int]) -> list[_Entry]:
    """The spellings that the network can write."""
    entries = [
        (model.token(word), [labels[symbol] for symbol in spelling])
        for word, spellings in lexicon.items()
        for spelling in spellings
        if spelling and all(symbol in labels for symbol in spelling)
    ]
    if not entries:
        raise HtrError(
            "no word of the lexicon or language model can be spelled with the network's symbols",
            fix="use files that were made for this network's alphabet",
        )
    return entries


def _delimit(spelling: list[int], space: int) -> list[int]:
    return spelling if spelling[-1] == space else [*spelling, space]


class _Graph:
    """A tree of spellings whose last arcs lead back to the root."""

    def __init__(self, model: LanguageModel, entries: list[_Entry]) -> None:
        self.model = model
        self.arcs: set[tuple[int, int, int, int]] = set()
        self.outlook = [0.0] * (STRANGER + 1)
        unigrams = model.unigrams.tolist()
        children: dict[tuple[int, int], int] = {}
        # Likeliest first, so the word that makes a node is also its best.
        for token, spelling in sorted(entries, key=lambda entry: -unigrams[entry[0]]):
            node = ROOT
            for label in spelling[:-1]:
                if (node, label) not in children:
                    children[node, label] = len(self.outlook)
                    self.add(node, label, len(self.outlook))
                    self.outlook.append(unigrams[token])
                node = children[node, label]
            self.add(node, spelling[-1], ROOT, token)

    def add(self, node: int, label: int, target: int, token: int = NO_TOKEN) -> None:
        self.arcs.add((node, label, target, token))

    def admit_strangers(self, space: int) -> None:
        """Let any word leave the tree, paying for `<unk>` once."""
        unknown = self.model.unknown
        complete = {node for node, label, _, _ in self.arcs if label == space}
        for node in (ROOT, *range(STRANGER + 1, len(self.outlook))):
            self.add(node, ANY, STRANGER, unknown)
            if node not in complete:
                self.add(node, space, ROOT, unknown)
        self.add(STRANGER, ANY, STRANGER)
        self.add(STRANGER, space, ROOT)

    def add_opening(self, space: int) -> None:
        """Copy the root to a node at which spaces are free."""
        for _, label, target, token in [arc for arc in self.arcs if arc[0] == ROOT]:
            if (label, target) != (space, ROOT):
                self.add(OPENING, label, target, token)
        self.add(OPENING, space, OPENING)

    def arrays(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        arcs = np.array(list(self.arcs), np.int64)
        arcs = arcs[np.lexsort(arcs.T[::-1])]
        first_arc = np.searchsorted(arcs[:, 0], np.arange(len(self.outlook) + 1))
        return first_arc, np.ascontiguousarray(arcs[:, 1:]), np.array(self.outlook)
