"""From pages to a tuned model: what `htrkit.train` does."""

import logging
import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch

from htrkit.core.errors import Failures, HtrError, log
from htrkit.core.model import ModelSpec
from htrkit.core.page import Author
from htrkit.core.transcript import BLANK
from htrkit.formats.corpus import read_texts
from htrkit.formats.documents import Source, find_sources, select
from htrkit.imaging.lines import PageCutter
from htrkit.nn.devices import choose_gpus
from htrkit.parallel import cores, process_rank
from htrkit.recognize.loading import open_for_pages
from htrkit.runtime.models import Model, load_ngrams
from htrkit.training import ancestry, passages, split
from htrkit.training.events import LinesChosen, StageBegan, Watcher
from htrkit.training.fitting import Run, checked, fit_and_tune
from htrkit.training.gather import CutPage, gather_pages
from htrkit.training.language import language_model_for
from htrkit.training.output import Output, claimed
from htrkit.training.presets import PRESETS, choose_preset
from htrkit.training.recipe import (
    FEW_LINES,
    Budget,
    Pace,
    fine_tuning_pace,
    fitted_spec,
    recipe_for,
    usual_pace,
)
from htrkit.training.record import History, Record, load_history, logical_text
from htrkit.training.run_folder import has_checkpoint, last_progress, latest_checkpoint
from htrkit.training.settings import Hardware, Settings, load_settings, resumed, save_settings
from htrkit.training.store import LineStore, scratch_stores

_COMMAND = "htr-train"


def _settings_of_0_3_0(folder: Path) -> dict[str, Any]:
    flags = ancestry.read_arguments(folder)
    if "pages" not in flags:
        return {}
    plain = ("minutes", "preset", "language_model", "line_height", "precision", "seed")
    stored = {name: flags[name] for name in plain if name in flags}
    stored["freeze"] = tuple(flags.get("freeze") or ())
    stored["text"] = tuple(ancestry.named_paths(flags.get("text"), folder))
    for name, flag in (("train",) * 2, ("valid",) * 2, ("images",) * 2, ("parent", "from")):
        if value := flags.get(flag):
            stored[name] = (ancestry.named_paths(value, folder) or [Path(str(value))])[0]
    return stored


def _resumed_settings(given: Settings, output: Output) -> Settings:
    stored = load_settings(output.folder, output.out, _COMMAND)
    if stored is None:
        latest_checkpoint(output.folder)  # refuses a folder with no run in it
        stored = _settings_of_0_3_0(output.folder)
        if last_progress(output.folder).share and not (given.minutes or stored.get("minutes")):
            cause = "its run had a time limit, but did not record it"
            raise HtrError(cause, path=output.folder, fix="give the flags that it began with")
    return resumed(given, stored, Settings())


def _open_parent(settings: Settings, is_needed: bool) -> Model | None:
    if settings.parent is None:
        return None
    if not is_needed and not settings.parent.exists():
        log.warning("%s is gone, so the run cannot be compared with it", settings.parent)
        return None
    parent = open_for_pages(settings.parent, settings.symbols, settings.line_height)
    if settings.language_model:
        return parent
    return replace(parent, spec=replace(parent.spec, language_model=None))


def _in_lists(sources: list[Source], settings: Settings) -> tuple[list[Source], list[Source]]:
    """The pages to train on, shuffled, and those of `--valid`."""
    listed = select(sources, settings.valid) if settings.valid else []
    others = select(sources, settings.train)
    if settings.train and (both := sorted(set(others) & set(listed))):
        cause = f"{both[0].name!r} is in this list and in {settings.valid}"
        raise HtrError(cause, path=settings.train)
    others = sorted(set(others) - set(listed))
    random.Random(settings.seed).shuffle(others)
    return others, listed


def _count_authors(authors: Counter[Author], has_lines: bool) -> None:
    log.info(
        "lines with text: %d by people, %d by a model, %d that may be either's; "
        "only people's are used",
        *(authors[author] for author in (Author.PERSON, Author.MODEL, Author.UNKNOWN)),
    )
    if has_lines:
        return
    if authors[Author.PERSON] or not authors.total():
        raise HtrError("there is no line to train on", fix="give pages with transcribed lines")
    cause = (
        f"there is no line to train on: none of the {authors.total()} lines with text is known "
        "to be a person's, and a model would only learn its own errors from them"
    )
    raise HtrError(cause, fix="correct some lines first")


def _lines_of(store: LineStore, masks: split.Masks) -> LineStore:
    return store.subset([n for page, mask in masks.items() for n in np.array(page.lines)[mask]])


def _page_numbers(masks: split.Masks) -> np.ndarray:
    return np.repeat(np.arange(len(masks)), [int(mask.sum()) for mask in masks.values()])


@dataclass
class _Training:
    """One sitting of a run, in one of its processes."""

    settings: Settings
    output: Output
    gpus: list[int]
    jobs: int | None
    budget: Budget
    watcher: Watcher
    failures: Failures
    authors: Counter[Author] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        settings, folder = self.settings, self.output.folder
        core_minutes = settings.minutes and settings.minutes * cores(self.jobs)
        self.preset = PRESETS[settings.preset or choose_preset(core_minutes, bool(self.gpus))]
        # A run that was stopped before its first step starts again.
        carries_on = self.output.resumes and has_checkpoint(folder)
        self.checkpoint = latest_checkpoint(folder) if carries_on else None
        stored = load_settings(folder, self.output.out, _COMMAND) if carries_on else None
        self.earlier_pace = Pace(*stored["pace"]) if stored and stored.get("pace") else None
        self.parent = self.start = _open_parent(settings, is_needed=not carries_on)
        if self.checkpoint:
            self.start = open_for_pages(self.checkpoint, settings.symbols, settings.line_height)
        from_nothing = replace(self.preset.spec((BLANK,)), lines=self.preset.lines)
        self.spec: ModelSpec = self.start.spec if self.start else from_nothing
        self.history = ancestry.history_of(self.parent.folder) if self.parent else History()

    def save_settings(self, pace: Pace | None = None) -> None:
        if self.output.writes:
            self.output.begin()
            stored = asdict(self.settings) | {"pace": pace or self.earlier_pace}
            save_settings(self.output.folder, self.output.out, _COMMAND, stored)

    def cut(self, sources: Sequence[Source], store: LineStore, share: float) -> list[CutPage]:
        """Until `share` of the time is gone."""
        how = self.spec.lines or self.preset.lines
        cutter = PageCutter(how, self.settings.images, self.spec.color_mode)
        # Every process of a run must have the same lines, so only a lone one may stop at a time.
        deadline = self.budget.at(share) if len(self.gpus) < 2 else None
        pages = []
        for found in gather_pages(sources, cutter, store, self.failures, self.jobs, deadline):
            pages += found.pages
            self.authors += found.authors
            if self.watcher.cancelled:
                self.save_settings()
                self.watcher.stop_if_cancelled()
        return pages

    def choose_lines(self, pages: list[CutPage], listed: list[CutPage]) -> split.Split:
        earlier = load_history(self.output.folder) if self.checkpoint else None
        if earlier:
            learnt = Record.joined([self.history.learnt, earlier.learnt])
            self.history = History(learnt, earlier.held_out)
        elif self.checkpoint and self.settings.parent and not self.parent:
            self.history = History(Record(complete=False))
        if not self.history.learnt.complete:
            ancestry.warn_of_unknown_parent()
        if self.settings.valid:
            return split.as_listed(listed, pages, self.history.learnt)
        if earlier:
            return split.as_before(pages, self.history)
        if self.checkpoint:
            # The pages may no longer be the same, and then its checkpoint still tells.
            learnt = Record.joined([self.history.learnt, ancestry.spliced_in(self.output.folder)])
            return split.as_in_0_3_0(pages, learnt)
        return split.set_aside(pages, self.history, self.settings.seed)

    def pace(self, training: split.Masks, store: LineStore) -> Pace:
        if self.earlier_pace:
            return self.earlier_pace
        lines = split.count(training)
        if self.checkpoint or not self.parent or lines >= FEW_LINES:
            return usual_pace(self.preset, has_parent=bool(self.settings.parent))
        new_lines = _lines_of(store, split.unlearnt(training, self.history.learnt))
        return fine_tuning_pace(self.parent, lines, new_lines, self.jobs)

    def more_text(self, valid: LineStore) -> list[str]:
        """Validation text must stay unseen, or the model would be scored on what it has read."""
        if not self.settings.language_model or not self.settings.text:
            return []
        texts = list(read_texts(self.settings.text, self.failures))
        kept = passages.without(texts, [logical_text(sample.symbols) for sample in valid])
        if cut := sum(map(len, texts)) - sum(map(len, kept)):
            log.info("%d characters of --text are left out: the validation lines have them", cut)
        return kept

    def run(
        self, sources: list[Source], store: LineStore, listed_store: LineStore
    ) -> dict[str, Any]:
        settings, watcher = self.settings, self.watcher
        others, in_valid_list = _in_lists(sources, settings)
        watcher.tell(StageBegan("cutting"))
        listed = self.cut(in_valid_list, listed_store, 0.25)
        pages = self.cut(others, store, 0.5)
        _count_authors(self.authors, bool(pages))

        chosen = self.choose_lines(pages, listed)
        training = chosen.training(pages)
        lines = _lines_of(store, training)
        valid = _lines_of(listed_store if settings.valid else store, chosen.valid)
        if unused := len(store) - len(lines) - (0 if settings.valid else len(valid)):
            cause = "they repeat a validation page, or are on one and may have been learnt"
            log.info("%d lines are left out: %s", unused, cause)
        if not self.checkpoint:
            reordered = any(page.reordered for page in pages)
            spec = fitted_spec(self.spec, lines, reordered, has_parent=self.parent is not None)
        elif not lines.alphabet <= set((spec := self.spec).symbols):
            fix = "use --from instead"
            raise HtrError("these pages have new characters", path=self.output.out, fix=fix)
        data = checked(lines, valid, spec)
        names = [page.name for page in training]
        trained_on = sorted({names[number] for number in _page_numbers(training)[data.usable]})
        validated_on = sorted(page.name for page in chosen.valid)
        watcher.tell(LinesChosen(len(data.usable), len(valid), (*trained_on,), (*validated_on,)))

        more, ngrams = self.more_text(valid), None
        if settings.language_model:
            inherits = self.parent and self.parent.spec.language_model
            parents = load_ngrams(self.parent.folder) if self.parent and inherits else None
            ngrams = language_model_for(lines, valid, more, parents)
        learnt = split.record_of(training), Record(passages=passages.passages_of(more))
        pace = self.pace(training, store)
        self.save_settings(pace)
        figures = fit_and_tune(
            Run(
                spec,
                data,
                recipe_for(settings, pace, data, self.gpus, self.jobs, self.budget),
                self.output,
                self.start,
                self.checkpoint,
                self.parent,
                History(
                    Record.joined([self.history.learnt, *learnt]), split.record_of(chosen.valid)
                ),
                _page_numbers(chosen.valid),
                chosen.whole_pages,
                ngrams,
                self.budget.end_of_tuning(len(valid) / cores(self.jobs)),
                watcher,
            )
        )
        return figures and figures | {
            "trained_on": trained_on,
            "validated_on": validated_on,
            "whole_pages": chosen.whole_pages,
            "lines_by": {str(author): self.authors[author] for author in Author},
        }


def train_on_pages(
    pages: Sequence[Path],
    out: Path,
    settings: Settings,
    hardware: Hardware,
    failures: Failures,
    *,
    resume: bool = False,
    overwrite: bool = False,
    watcher: Watcher = Watcher(),
    began: float | None = None,
) -> dict[str, Any]:
    """The figures of the model in `out`; none in any process of a run but the first.

    The time limit counts from `began`, on `time.monotonic`.
    """
    began = began or time.monotonic()
    if settings.parent and settings.parent.resolve().is_relative_to(out.resolve()):
        raise HtrError("holds the model to start from", path=out, fix="choose another --out")
    if (out / "model").is_file():
        raise HtrError("holds a model of another kind", path=out, fix="choose another --out")
    gpus = choose_gpus(
        min(torch.cuda.device_count(), 1) if hardware.gpus is None else hardware.gpus
    )
    is_first = len(gpus) < 2 or not process_rank()
    if not is_first:
        log.setLevel(logging.CRITICAL)  # the first process says it all
    with claimed(out, resume, overwrite, is_first) as output, scratch_stores(out, 2) as stores:
        if resume:
            settings = _resumed_settings(settings, output)
        budget = Budget(began, settings.minutes)
        training = _Training(settings, output, gpus, hardware.jobs, budget, watcher, failures)
        return training.run(find_sources(pages, failures), *stores)
