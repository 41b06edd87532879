"""A beam search over single paths, which reads as PyLaia does.

Paths compete instead of adding up. A token's last symbol cannot be held for a second frame,
and between tokens a space may pass unseen by the language model. PyLaia's text often is not
the best under these rules, so the beam must also lose the same paths: it keeps the best one
for each history of tokens, node of the speller and label of the last frame.
"""

from collections.abc import Iterator

import numba
import numpy as np

from htrkit.decoding.greedy import spans_of
from htrkit.decoding.language_model import NO_TOKEN, Trie, advance
from htrkit.decoding.prefix_search import Reading, Settings, make_room, ranking
from htrkit.decoding.spelling import LABEL, ROOT, TARGET, TOKEN, Speller

STEP = np.dtype(
    [
        ("previous", np.int64),  # rank in the frame before
        ("label", np.int64),
        ("node", np.int64),  # of the speller
        ("state", np.int64),  # of the language model
        ("history", np.int64),  # a hash of the completed tokens
        ("score", np.float64),
        ("skipped", np.bool_),  # the frame is a plain blank, not a blank listed as a token
    ],
    align=True,
)
_BLANK, _HOLD = -2, -1  # the moves that follow no arc


def search_paths(
    log_probs: np.ndarray, trie: Trie, speller: Speller, settings: Settings, width: int
) -> Iterator[Reading]:
    """The readings of finite `log_probs`, `[T, C]`, that a beam of `width` finds, best first."""
    steps = np.zeros((len(log_probs) + 1, width + 1), STEP)
    beam = _run(log_probs, trie, speller, settings, steps)
    previous_of, label_of = steps["previous"].item, steps["label"].item
    for last in ranking(beam["score"], beam["node"] == ROOT):
        path, rank = np.empty(len(log_probs), np.int64), last
        for t in range(len(path), 0, -1):
            path[t - 1], rank = label_of(t, rank), previous_of(t, rank)
        yield tuple(span.label for span in spans_of(path, log_probs)), beam["score"].item(last)


@numba.njit(cache=True, nogil=True)
def _run(
    log_probs: np.ndarray, trie: Trie, speller: Speller, settings: Settings, steps: np.ndarray
) -> np.ndarray:
    """Return the last beam, with the scores of whole lines.

    `steps`, zeroed `STEP [T + 1, B + 1]` for a beam of B, receives every frame's beam.
    """
    weight, bonus, margin, _ = settings
    first_arc, arcs, outlook = speller.first_arc, speller.arcs, speller.outlook
    width = steps.shape[1] - 1
    steps[0, 0].label, steps[0, 0].state = speller.space, speller.first_state
    size = 1
    for t in range(len(log_probs)):
        beam, fresh = steps[t], steps[t + 1]
        count, cutoff = 0, -np.inf
        for i in range(size):
            old = beam[i]
            refund = weight * outlook[old.node]
            first = first_arc[old.node]
            for move in range(_BLANK, first_arc[old.node + 1] - first):
                label, node, token, arc = 0, old.node, NO_TOKEN, first + move
                if move == _HOLD:
                    label = speller.space if node == ROOT else old.label
                elif move != _BLANK:
                    label, node, token = arcs[arc, LABEL], arcs[arc, TARGET], arcs[arc, TOKEN]
                    if label == old.label and (old.node == ROOT or node != ROOT):
                        continue
                if label >= log_probs.shape[1]:  # the network has no space
                    continue
                score = old.score - refund + log_probs[t, label]
                if label and label != old.label:
                    score += bonus
                if score <= cutoff:
                    continue
                cost, state = advance(trie, old.state, token)
                score += weight * (cost + outlook[node])
                if score <= cutoff:
                    continue
                history = old.history
                if token != NO_TOKEN:
                    history = (history + arc + 1) * 0x5851F42D4C957F2D
                rival = 0
                while rival < count and not (
                    fresh[rival].history == history
                    and fresh[rival].label == label
                    and fresh[rival].node == node
                    and fresh[rival].skipped == (move == _BLANK)
                ):
                    rival += 1
                if rival == count:
                    count = min(count + 1, width)
                elif fresh[rival].score >= score:
                    continue
                new = fresh[make_room(fresh, rival, score)]
                new.previous, new.label, new.node, new.skipped = i, label, node, move == _BLANK
                new.state, new.history, new.score = state, history, score
                cutoff = max(cutoff, score - margin)
                if count == width:
                    cutoff = max(cutoff, fresh[width - 1].score)
        size = count
        while fresh[size - 1].score < fresh[0].score - margin:
            size -= 1
    beam = steps[len(log_probs), :size]
    for step in beam:
        step.score += weight * advance(trie, step.state, speller.end)[0]
    return beam
