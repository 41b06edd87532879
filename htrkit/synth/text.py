"""Random words, such as an old letter might have."""

from collections.abc import Iterator

import numpy as np

_TEXT = """
the of and to a in that it with as for was his be at by on not this but from they her she which
you we our your my have had will would shall may been were are all one two three when there their
so if no out up very more some such than then these upon into over after before again about under
letter paper ink seal copy account receipt ledger parish church mill bridge harbour river market
field meadow orchard garden house barn cottage window door road village county court judge clerk
brother sister mother father cousin widow friend neighbour servant master captain doctor farmer
winter summer spring autumn morning evening night week month year quarter today journey voyage
wheat barley wool linen timber salt butter wine honey horse oxen sheep wagon boat box dozen pound
received sent wrote paid owed bought sold promised asked answered arrived left kept found signed
expect hope fear wish think know believe remember require acquaint excuse enjoy thank give bring
good dear humble kind quick quiet heavy dry cold frozen early late next last great small young old
Anna Bern Clara Dover Edward Frank Geneva Henry Irene June Kent London March Norway October Paris
Quebec Rome Sunday Thomas Ulm Vienna William York Zurich
"""
_WORDS = _TEXT.split()


def random_words(rng: np.random.Generator) -> Iterator[str]:
    """Endless, with some numbers, capitals and punctuation. Earlier words are commoner."""
    while True:
        word = _WORDS[int(len(_WORDS) * rng.random() ** 1.5)]
        draw = rng.random()
        if draw < 0.05:
            word = str(rng.integers(1, 1900))
        elif draw < 0.1:
            word = word.capitalize()
        yield word + (",.;,"[rng.integers(4)] if rng.random() < 0.12 else "")
