"""Random sequences of all that can happen to a folder of results lose no line of a person's."""

import os
import random
import shutil
import signal
from pathlib import Path

import pytest
from editing import edit_line, edit_word, lines_in

import htrkit
from htrkit import Author

STEPS = 30


class Sitting:
    def __init__(self, seed, recognizers):
        self.random, self.recognizers = random.Random(seed), recognizers
        self.results, self.scans = htrkit.Collection("read", jobs=1), Path("scans")
        self.typed, self.count = {}, 0
        kind = ("page", "alto")[seed % 2]
        self.results.transcribe(self.scans, recognizers[0], format=kind)

    def _new_word(self):
        self.count += 1
        return f"é<{self.count}&"

    def _some_line(self):
        name = self.random.choice(self.results.names())
        return name, self.random.choice(self.results[name].lines)

    def correct_a_line(self):
        name, line = self._some_line()
        words = [*line.text.split()[self.random.randrange(3) :], self._new_word()]
        self.typed[name, line.id] = " ".join(words) if self.random.random() < 0.9 else ""
        edit_line(f"read/{name}.xml", line.id, self.typed[name, line.id])

    def correct_a_word(self):
        name, line = self._some_line()
        if line.words and not line.stale_words:
            place = self.random.randrange(len(line.words))
            self.typed[name, line.id] = edit_word(
                f"read/{name}.xml", line.id, place, self._new_word()
            )

    def read(self):
        given = self.random.choice([self.scans, self.scans, "read"])
        kind = self.random.choice([None, None, "page", "alto"])
        flags = {"format": kind, "keep_text": self.random.random() < 0.3}
        assert not self.results.transcribe(
            given, self.random.choice(self.recognizers), **flags
        ).failures

    def align(self):
        assert not self.results.align("read", self.recognizers[0]).failures

    def segment(self):
        assert not self.results.segment(self.scans).failures

    def export(self):
        kind = self.random.choice(["txt", "txt", "html", "pdf"])
        done = self.results.transcribe(self.scans, self.recognizers[0], format=kind)
        # A kill may have left a file without its record, and such a file is not replaced.
        assert all("already exists" in failure for failure in done.failures)
        for (name, _), text in self.typed.items() if kind == "txt" and not done.failures else ():
            assert text in Path(f"read/{name}.txt").read_text("utf-8").split("\n")

    def kill(self):
        """A job dies just before or just after one of its files takes its place."""
        job, moment = (
            self.random.choice([self.read, self.align, self.export]),
            self.random.randrange(6),
        )
        if (child := os.fork()) == 0:
            moments, replace = iter(range(10**6)), os.replace

            def dying(*paths):
                for step in (lambda: replace(*paths), lambda: None):
                    if next(moments) == moment:
                        os.kill(os.getpid(), signal.SIGKILL)
                    step()

            os.replace = dying
            try:
                job()
            finally:
                os._exit(0)
        os.waitpid(child, 0)

    def move_the_scans(self):
        self.scans = Path(shutil.move(self.scans, f"moved{self._new_word()}"))
        assert not self.results.transcribe(self.scans, self.recognizers[0]).failures

    def lose_the_records(self):
        for path in Path("read/.htrkit").glob("*.json"):
            path.unlink()

    def check(self):
        assert self.results.names() == ["1", "2"]
        found = {
            (name, line.id): line.text
            for name in self.results.names()
            for line in lines_in(f"read/{name}.xml").values()
            if line.author is not Author.MODEL
        }
        assert found == self.typed


@pytest.mark.parametrize("seed", range(6))
def test_every_line_of_a_person_stays_and_no_other_becomes_one(seed, slips, recognizer, demo):
    other = htrkit.Recognizer.load(demo / "model", language_model=False, precision=32)
    sitting = Sitting(seed, [recognizer, other])
    weights = {
        "correct_a_line": 2, "correct_a_word": 2, "read": 4, "align": 2, "segment": 1, "export": 2,
        "kill": 3, "move_the_scans": 1, "lose_the_records": 1,
    }  # fmt: skip
    for step in sitting.random.choices(list(weights), list(weights.values()), k=STEPS):
        print(step)
        getattr(sitting, step)()
        sitting.check()
    assert sitting.typed
