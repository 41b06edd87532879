"""ARPA n-gram files, plain or (if the name ends in `.gz`) gzipped."""

import codecs
import gzip
import re
import zlib
from array import array
from collections.abc import Iterator
from contextlib import nullcontext
from io import BufferedIOBase, BufferedReader
from pathlib import Path

import numpy as np

from htrkit.core.errors import HtrError, cause_of
from htrkit.core.files import atomic_write, naming
from htrkit.core.ngrams import NEVER, Grams, NGrams

_COUNT = re.compile(rb"ngram\s+(\d{1,9})\s*=\s*(\d{1,18})")
_ROUNDING = 1e-3  # some tools write log10(1) as a tiny positive number
_ROWS_PER_WRITE = 1 << 16


def read_arpa(path: Path) -> NGrams:
    """Read a model. Missing back-offs are 0; `<unk>` and contexts need not be listed."""
    with naming(path), BufferedReader(_open(path)) as file:
        reader = _Reader(path, file)
        try:
            return reader.read()
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise reader.fault(f"damaged gzip data: {cause_of(error)}") from error


def _open(path: Path) -> BufferedIOBase:
    return gzip.open(path) if path.suffix == ".gz" else open(path, "rb")


class _Reader:
    """Splits bytes, not text, as tokens may hold Unicode spaces such as U+00A0."""

    def __init__(self, path: Path, file: BufferedIOBase) -> None:
        self.path = path
        self.file = file
        self.number = 0  # of the line read last
        self.heading = b""  # the line that ended the last section; empty at the end of the file
        self.ids: dict[bytes, int] = {}
        self.vocabulary: list[str] = []

    def fault(self, cause: str, fix: str | None = None) -> HtrError:
        return HtrError(cause, path=self.path, line=max(self.number, 1), fix=fix)

    def read(self) -> NGrams:
        self.skip_preamble()
        orders = []
        for n, count in enumerate(self.counts(), 1):
            self.expect(f"\\{n}-grams:")
            orders.append(self.section(n, count))
        self.expect("\\end\\")
        if not self.vocabulary:
            raise self.fault("the model has no 1-grams")
        self.file.read()  # gzip compares its checksum only at the very end
        return NGrams(tuple(self.vocabulary), tuple(orders))

    def skip_preamble(self) -> None:
        while (line := self.file.readline(1 << 20)) and b"\0" not in line:
            self.number += 1
            if line.removeprefix(codecs.BOM_UTF8).strip() == b"\\data\\":
                return
        raise self.fault(
            "not an ARPA file: no \\data\\ line",
            "give UTF-8 ARPA text, not a binary model; a gzipped one must be named *.gz",
        )

    def counts(self) -> list[int]:
        counts: list[int] = []
        for line in self.file:
            self.number += 1
            line = line.strip()
            if counts and line.startswith(b"\\"):
                self.heading = line
                break
            if line:
                match = _COUNT.fullmatch(line)
                if not match or int(match[1]) != len(counts) + 1:
                    raise self.fault(f"expected 'ngram {len(counts) + 1}=COUNT', not {_show(line)}")
                counts.append(int(match[2]))
        return counts

    def expect(self, heading: str) -> None:
        if not self.heading:
            raise self.fault(f"the file ends before {heading}", "copy or build it again")
        if self.heading != heading.encode():
            raise self.fault(f"expected {heading}, not {_show(self.heading)}")

    def section(self, n: int, count: int) -> Grams:
        tokens, log_probs, backoffs, numbers = array("i"), array("f"), array("f"), array("q")
        id_of = self.ids.__getitem__ if n > 1 else self.new_token
        self.heading = b""
        for line in self.file:
            self.number += 1
            fields = line.split()
            if not n < len(fields) <= n + 2:
                if not fields:
                    continue
                if fields[0].startswith(b"\\"):
                    self.heading = line.strip()
                    break
                raise self.fault(f"expected a number, {n} token(s) and at most one more number")
            try:
                log_probs.append(float(fields[0]))
                backoffs.append(float(fields[-1]) if len(fields) > n + 1 else 0.0)
                tokens.extend(map(id_of, fields[1 : n + 1]))
            except KeyError as error:
                raise self.fault(f"{_show(error.args[0])} is not among the 1-grams") from None
            except UnicodeDecodeError:
                raise self.fault("not UTF-8 text", "save it as UTF-8") from None
            except ValueError:
                raise self.fault(f"a {n}-gram has a bad number: {_show(line.strip())}") from None
            numbers.append(self.number)
        if self.heading and len(numbers) != count:
            raise self.fault(f"the header promises {count} {n}-grams, but there are {len(numbers)}")
        grams = Grams(
            np.asarray(tokens).reshape(-1, n),
            np.maximum(log_probs, NEVER),
            np.maximum(backoffs, NEVER),
        )
        for cause, rows in _bad_rows(grams):
            if len(rows):
                raise HtrError(cause, path=self.path, line=numbers[rows.min()])
        return grams

    def new_token(self, token: bytes) -> int:
        if token not in self.ids:
            self.ids[token] = len(self.vocabulary)
            self.vocabulary.append(token.decode())
        return self.ids[token]


def _show(text: bytes) -> str:
    return f"'{text[:60].decode(errors='replace')}'"


def _bad_rows(grams: Grams) -> Iterator[tuple[str, np.ndarray]]:
    yield "a log10 probability must be 0 or less", np.flatnonzero(~(grams.log_probs <= _ROUNDING))
    yield "a back-off must be a finite number", np.flatnonzero(~np.isfinite(grams.backoffs))
    # Sorting one hash a row is far quicker than sorting rows; equal hashes are then compared.
    hashes = np.zeros(len(grams.tokens), np.int64)
    for column in grams.tokens.T:
        hashes = (hashes + column) * 0x5851F42D4C957F2D
    ordered = np.sort(hashes)
    suspects = np.flatnonzero(np.isin(hashes, ordered[1:][ordered[1:] == ordered[:-1]]))
    _, firsts = np.unique(grams.tokens[suspects], axis=0, return_index=True)
    yield "this n-gram is listed twice", np.delete(suspects, firsts)


def write_arpa(path: Path, ngrams: NGrams) -> None:
    """Write a model, whole or not at all. The same model always gives the same bytes."""
    for token in ngrams.vocabulary:
        if token.encode().split() != [token.encode()]:
            raise HtrError(
                f"the token {token!r} is empty or holds white space, which ARPA cannot store",
                path=path,
                fix="spell the space as <space>",
            )
    with (
        atomic_write(path) as raw,
        gzip.GzipFile("", "wb", compresslevel=4, fileobj=raw, mtime=0)
        if path.suffix == ".gz"
        else nullcontext(raw) as file,
    ):
        for text in _arpa_text(ngrams):
            file.write(text.encode())


def _arpa_text(ngrams: NGrams) -> Iterator[str]:
    yield "\\data\\\n"
    for n, grams in enumerate(ngrams.orders, 1):
        yield f"ngram {n}={len(grams.tokens)}\n"
    vocabulary = np.array(ngrams.vocabulary, dtype=object)
    for n, grams in enumerate(ngrams.orders, 1):
        yield f"\n\\{n}-grams:\n"
        row = "%.6f\t" + " ".join(["%s"] * n)
        columns = [grams.log_probs, vocabulary[grams.tokens]]
        if n < ngrams.order:
            row += "\t%.6f"
            columns.append(grams.backoffs)
        for start in range(0, len(grams.tokens), _ROWS_PER_WRITE):
            block = np.column_stack([column[start : start + _ROWS_PER_WRITE] for column in columns])
            yield f"{row}\n" * len(block) % tuple(block.ravel().tolist())
    yield "\n\\end\\\n"
