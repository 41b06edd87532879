"""Mixing two n-gram models into one, so that a fine-tuned model keeps its parent's language."""

from itertools import pairwise

import numpy as np

from htrkit.core.ngrams import NEVER, Grams, NGrams, row_digests


def _context_rows(model: NGrams) -> list[np.ndarray]:
    """For each order, where each n-gram without its last token is in the order below."""
    found = [np.zeros(len(model.vocabulary), np.int64)]
    for below, grams in pairwise(model.orders):
        digests = row_digests(below.tokens)
        order = np.argsort(digests)
        places = np.searchsorted(digests[order], row_digests(grams.tokens[:, :-1]))
        found.append(order[places.clip(max=len(order) - 1)])
    return found


def mix(first: NGrams, second: NGrams, share: float) -> NGrams:
    """Each n-gram of either gets `share` of its probability from `second`, the rest from `first`.

    Both must be unpruned, as those of `estimate` are. The back-off weights are worked out anew.
    """
    vocabulary = tuple(dict.fromkeys(first.vocabulary + second.vocabulary))
    ids, size = {token: number for number, token in enumerate(vocabulary)}, len(vocabulary)
    models = [(m, np.array([ids[token] for token in m.vocabulary])) for m in (first, second)]
    shares = np.array([1 - share, share])
    keys: list[np.ndarray] = []  # for each order: the row of the context, and the last token
    orders: list[Grams] = []
    # For the order below, with a row for each model. A token that one lacks gets nothing from it.
    lower, lower_backoffs = np.zeros((2, 1)), np.ones((2, 1))
    tokens, suffixes = np.zeros((1, 0), np.int32), np.zeros(1, np.int64)
    contexts_of = [_context_rows(model) for model, _ in models]
    places = [np.zeros(1, np.int64)] * 2  # where each model's n-grams of the order below now are
    for n in range(max(first.order, second.order)):
        listed = {
            which: places[which][contexts_of[which][n]] * size + new_ids[m.orders[n].tokens[:, -1]]
            for which, (m, new_ids) in enumerate(models)
            if n < m.order
        }
        keys.append(np.unique(np.concatenate(list(listed.values()))))
        contexts, last = np.divmod(keys[n], size)
        tokens = np.column_stack([tokens[contexts], last.astype(np.int32)])
        if n:
            wanted = suffixes[contexts] * size + last
            suffixes = np.searchsorted(keys[n - 1], wanted).clip(max=len(keys[n - 1]) - 1)
        else:
            suffixes = np.zeros(size, np.int64)
        probabilities = lower_backoffs[:, contexts] * lower[:, suffixes]
        backoffs = np.ones_like(probabilities)
        for which, its_keys in listed.items():
            grams = models[which][0].orders[n]
            places[which] = np.searchsorted(keys[n], its_keys)
            probabilities[which, places[which]] = 10.0 ** grams.log_probs.astype(float)
            backoffs[which, places[which]] = 10.0 ** grams.backoffs.astype(float)
        mixed = shares @ probabilities
        if n:  # what a context leaves over goes to the tokens that it does not list
            count = len(keys[n - 1])
            left = 1 - np.bincount(contexts, mixed, count)
            unlisted = 1 - np.bincount(contexts, (shares @ lower)[suffixes], count)
            orders[-1].backoffs[:] = np.log10(left.clip(1e-9) / unlisted.clip(1e-9))
        log_probs = np.log10(mixed.clip(10**NEVER, 1)).astype(np.float32)
        orders.append(Grams(tokens, log_probs, np.zeros_like(log_probs)))
        lower, lower_backoffs = probabilities, backoffs
    return NGrams(vocabulary, tuple(orders))
