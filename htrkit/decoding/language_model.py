"""An n-gram model as a state machine that compiled code can step through."""

from typing import NamedTuple

import numba
import numpy as np

from htrkit.core.ngrams import END, NEVER, START, UNKNOWN, Grams, NGrams

NO_TOKEN = -1
# The columns of `Trie.links` and `Trie.weights`. A lookup reads them together.
_TOKEN, _FIRST_CHILD, _SUFFIX = range(3)
_LOG_PROB, _BACKOFF = range(2)


class Trie(NamedTuple):
    """Every n-gram and context, by order and then by tokens, so that siblings are adjacent.

    Node 0 is the empty context and node 1 + i is token i. A state is the node of the longest
    end of the text so far. A last row closes the last node's range of children.
    """

    links: np.ndarray  # int32 [N + 1, 3]: last token, first child, longest proper suffix
    weights: np.ndarray  # float32 [N + 1, 2]: log10 probability, log10 back-off


@numba.njit(cache=True, nogil=True)
def advance(trie: Trie, state: int, token: int) -> tuple[float, int]:
    """log10 P(`token` | `state`), and the state after it. `NO_TOKEN` changes nothing."""
    links, weights = trie
    cost = 0.0
    if token == NO_TOKEN:
        return cost, state
    while state:
        low, end = links[state, _FIRST_CHILD], links[state + 1, _FIRST_CHILD]
        high = end
        while low < high:
            middle = (low + high) >> 1
            if links[middle, _TOKEN] < token:
                low = middle + 1
            else:
                high = middle
        if low < end and links[low, _TOKEN] == token:
            return cost + weights[low, _LOG_PROB], low
        cost += weights[state, _BACKOFF]
        state = links[state, _SUFFIX]
    return cost + weights[1 + token, _LOG_PROB], 1 + token


@numba.njit(cache=True, nogil=True)
def surprises(trie: Trie, state: int, tokens: np.ndarray) -> np.ndarray:
    """Minus the log10 probability of each token in turn, from `state` on."""
    result = np.empty(len(tokens))
    for index, token in enumerate(tokens):
        log_prob, state = advance(trie, state, token)
        result[index] = -log_prob
    return result


class LanguageModel:
    """Token ids and the trie of `ngrams`. Tokens that the model lacks count as `unk`."""

    def __init__(self, ngrams: NGrams, unk: str = UNKNOWN) -> None:
        self.ids = {token: i for i, token in enumerate(ngrams.vocabulary)}
        self.unknown = self.ids.get(unk, self.ids.get(UNKNOWN, len(self.ids)))
        self.unigrams = np.append(ngrams.orders[0].log_probs, np.float32(NEVER))  # log10, by id
        if self.unigrams[self.unknown] <= NEVER:
            # A closed vocabulary must not make a symbol unreadable: it is ten times rarer
            # than the rarest token.
            self.unigrams[self.unknown] = self.unigrams[self.unigrams > NEVER].min(initial=0) - 1
        tokens = np.arange(len(self.unigrams))[:, None]
        unigrams = Grams(tokens, self.unigrams, np.append(ngrams.orders[0].backoffs, 0))
        self.trie = _build([unigrams, *ngrams.orders[1:]])
        self.start = 1 + self.ids[START] if START in self.ids else 0
        self.end = self.ids.get(END, NO_TOKEN)
        self._bigrams = ngrams.orders[1].tokens if ngrams.order > 1 else np.empty((0, 2))

    def token(self, name: str) -> int:
        return self.ids.get(name, self.unknown)

    def advance(self, state: int, token: int) -> tuple[float, int]:
        return advance(self.trie, state, token)

    def always_opens_with(self, token: int) -> bool:
        """Whether most sentences of the model's text began with `token`."""
        return token != NO_TOKEN and 10 ** self.advance(self.start, token)[0] > 0.5

    def always_closes_with(self, token: int) -> bool:
        """Whether `token` is all that the model's text had before the end of a sentence."""
        return self._bigrams[self._bigrams[:, 1] == self.end, 0].tolist() == [token]


def _build(orders: list[Grams]) -> Trie:
    size = len(orders[0].tokens)
    nodes = [np.zeros(len(grams.tokens), np.int64) for grams in orders]  # of each row's prefix
    keys, weights = [np.array([-1])], [np.zeros((1, 2), np.float32)]
    count = 1
    for n, grams in enumerate(orders):
        wanted = [nodes[k] * size + orders[k].tokens[:, n] for k in range(n, len(orders))]
        level, places = _number(wanted)
        nodes[n:] = [count + place for place in places]
        values = np.zeros((len(level), 2), np.float32)
        values[:, _LOG_PROB] = np.nan  # stays for the contexts that pruning removed
        values[places[0], _LOG_PROB] = grams.log_probs
        if n + 1 < len(orders):
            values[places[0], _BACKOFF] = grams.backoffs
        keys.append(level)
        weights.append(values)
        count += len(level)
    parents, tokens = np.divmod(np.concatenate(keys), size)
    links = np.zeros((count + 1, 3), np.int32)
    links[:-1, _TOKEN] = tokens
    links[:, _FIRST_CHILD] = np.cumsum(np.bincount(parents + 1, minlength=count + 1))
    trie = Trie(links, np.concatenate([*weights, weights[0]]))
    _link_suffixes(trie, parents)
    return trie


def _number(groups: list[np.ndarray]) -> tuple[np.ndarray, list[np.ndarray]]:
    """The sorted distinct keys of all `groups`, and where each group's keys are among them."""
    keys = np.sort(groups[0])
    places = [np.searchsorted(keys, group) for group in groups]
    # Unless the model was pruned, the first group has every key, which saves a long sort.
    padded = np.append(keys, -1)
    missing = np.concatenate([g[padded[p] != g] for g, p in zip(groups, places, strict=True)])
    if len(missing):
        keys = np.union1d(keys, missing)
        places = [np.searchsorted(keys, group) for group in groups]
    return keys, places


@numba.njit(cache=True, nogil=True)
def _link_suffixes(trie: Trie, parents: np.ndarray) -> None:
    """Find each node's suffix, and give unlisted contexts their backed-off probability."""
    links, weights = trie
    for node in range(1, len(parents)):
        parent = parents[node]
        if parent:
            state, token = np.int64(links[parent, _SUFFIX]), np.int64(links[node, _TOKEN])
            log_prob, links[node, _SUFFIX] = advance(trie, state, token)  # type: ignore[arg-type]
            if np.isnan(weights[node, _LOG_PROB]):
                weights[node, _LOG_PROB] = weights[parent, _BACKOFF] + log_prob
