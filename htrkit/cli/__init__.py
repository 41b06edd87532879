"""The commands. Each is one typed function in a module of its own, listed here."""

from typing import NamedTuple


class Command(NamedTuple):
    job: str
    module: str  # and its function, unless it has actions, which are then its functions
    summary: str
    actions: tuple[str, ...] = ()


_WORDS, _LISTS, _TABLES = "Words, without transcripts", "Hit lists", "Registers and censuses"
_PAGES, _STEPS = "From pages to text", "Step by step, with PyLaia's arguments"
COMMANDS = {
    "demo": Command(_PAGES, "cli.demo", "Run the whole job on drawn pages"),
    "train": Command(_PAGES, "api.train", "Train a recogniser on transcribed pages"),
    "transcribe": Command(_PAGES, "api.transcribe", "Read scans into text"),
    "segment": Command(_PAGES, "api.segment", "Find the lines and words on scans"),
    "train-segmenter": Command(_PAGES, "cli.train_segmenter", "Teach the segmenter your layouts"),
    "eval": Command(_PAGES, "api.evaluate", "Score a transcription: CER and WER"),
    "align": Command(_PAGES, "api.align", "Give transcripts word boxes, and flag misfits"),
    "lm": Command(_PAGES, "cli.lm", "Build an n-gram language model"),
    "synth": Command(_PAGES, "cli.synth", "Draw pages with ground truth"),
    "extract-lines": Command(_STEPS, "cli.pylaia.extract_lines", "Cut line images from pages"),
    "prepare": Command(_STEPS, "cli.pylaia.prepare", "Make the tables, lists and symbols"),
    "dataset-validate": Command(
        _STEPS, "cli.pylaia.dataset_validate", "Check tables and their images"
    ),
    "create-model": Command(_STEPS, "cli.pylaia.create_model", "Describe a network"),
    "train-ctc": Command(_STEPS, "cli.pylaia.train_ctc", "Train it on line images"),
    "decode": Command(_STEPS, "cli.pylaia.decode", "Read line images"),
    "netout": Command(
        _STEPS, "cli.pylaia.netout", "Write its outputs as Kaldi matrices or lattices"
    ),
    "visualize": Command(_STEPS, "cli.pylaia.visualize", "Draw decoded boxes on their lines"),
    "patches": Command(_WORDS, "cli.research.patches", "Cut patches from inside the lines"),
    "learn-features": Command(
        _WORDS, "cli.research.learn_features", "Learn features from the pages"
    ),
    "index": Command(_WORDS, "api.index", "Index the pages' words"),
    "spot": Command(_WORDS, "api.spot", "Find a word's other occurrences"),
    "eval-spotting": Command(_WORDS, "cli.research.eval_spotting", "Score that search: mAP"),
    "cluster": Command(_WORDS, "cli.research.cluster", "Group the words that recur"),
    "hitlists": Command(_LISTS, "cli.research.hitlists", "Classify all words from a few labels"),
    "rater": Command(
        _LISTS, "cli.research.rater", "Judge how good hit lists are", ("train", "rate")
    ),
    "sampler": Command(
        _LISTS, "cli.research.sampler", "Choose what to label", ("next", "fit", "experiment")
    ),
    "label": Command(_LISTS, "cli.label", "Label words in a browser"),
    "census": Command(_TABLES, "cli.census", "Fill in a table", ("cells", "fill", "evaluate")),
}
