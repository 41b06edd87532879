"""The commands. Each is one typed function in a module of its own, listed here."""

from typing import NamedTuple


class Command(NamedTuple):
    job: str  # the heading that it is listed under
    module: str  # and its function, unless it has actions, which are then its functions
    summary: str
    actions: tuple[str, ...] = ()


_MAIN, _PAGES, _WORDS = "From scans to text", "More for pages", "Words and registers"
_STEPS, _PAPERS = "The tutorial's steps, with PyLaia's arguments", "The papers' experiments"
COMMANDS = {
    "transcribe": Command(_MAIN, "api.transcribe", "Read scans into text"),
    "train": Command(_MAIN, "api.train", "Train a model on transcribed or corrected pages"),
    "eval": Command(_MAIN, "api.evaluate", "Score a reading against the right text"),
    "demo": Command(_MAIN, "cli.demo", "See all three at work, on pages that it draws"),
    "segment": Command(_PAGES, "api.segment", "Find the lines and words on scans"),
    "train-segmenter": Command(_PAGES, "cli.train_segmenter", "Teach the segmenter your layouts"),
    "align": Command(_PAGES, "api.align", "Give transcripts word boxes, and flag misfits"),
    "lm": Command(_PAGES, "cli.lm", "Build an n-gram language model"),
    "synth": Command(_PAGES, "cli.synth", "Draw pages with ground truth"),
    "index": Command(_WORDS, "api.index", "Index the pages' words, with no transcript"),
    "spot": Command(_WORDS, "api.spot", "Find a word's other occurrences"),
    "label": Command(_WORDS, "cli.label", "Label words in a browser"),
    "census": Command(_WORDS, "cli.census", "Fill in a register", ("cells", "fill", "evaluate")),
    "extract-lines": Command(_STEPS, "cli.pylaia.extract_lines", "Cut line images from pages"),
    "prepare": Command(_STEPS, "cli.pylaia.prepare", "Make the tables, lists and symbols"),
    "dataset-validate": Command(_STEPS, "cli.pylaia.dataset_validate", "Check tables and images"),
    "create-model": Command(_STEPS, "cli.pylaia.create_model", "Describe a network"),
    "train-ctc": Command(_STEPS, "cli.pylaia.train_ctc", "Train it on line images"),
    "decode": Command(_STEPS, "cli.pylaia.decode", "Read line images"),
    "netout": Command(_STEPS, "cli.pylaia.netout", "Write the network's output for Kaldi"),
    "visualize": Command(_STEPS, "cli.pylaia.visualize", "Draw decoded boxes on their lines"),
    "patches": Command(_PAPERS, "cli.research.patches", "Cut patches from inside the lines"),
    "learn-features": Command(_PAPERS, "cli.research.learn_features", "Learn features from pages"),
    "eval-spotting": Command(_PAPERS, "cli.research.eval_spotting", "Score word spotting: mAP"),
    "cluster": Command(_PAPERS, "cli.research.cluster", "Group the words that recur"),
    "hitlists": Command(_PAPERS, "cli.research.hitlists", "Classify all words from a few labels"),
    "rater": Command(_PAPERS, "cli.research.rater", "Judge hit lists", ("train", "rate")),
    "sampler": Command(
        _PAPERS, "cli.research.sampler", "Choose what to label", ("next", "fit", "experiment")
    ),
}
EXAMPLES = """\
htr-transcribe scans/ --model model --out read
htr-train transcribed/ --out model --minutes 5
htr-eval corrected/ read/ --html report.html
htr-demo --out demo
htr-segment scans/ --out layout --overlays
htr-train-segmenter marked/ --out mine.safetensors --minutes 2
htr-align transcribed/ --model model --out aligned
htr-lm letters.txt --out lm.arpa.gz
htr-synth --out drawn --pages 5
htr-index scans/ --out index
htr-spot index word.png --top 25 --html hits.html
htr-label index --labels labels.csv
htr-census cells register/ --columns name,age,_,sum --out cells.csv
htr-census fill cells.csv --html check.html --out proposed.csv
htr-census evaluate cells.csv --out charts
htr-extract-lines transcribed/ --out Lines --transcripts Transcripts.txt
htr-prepare Transcripts.txt --train train.lst --valid valid.lst --out .
htr-dataset-validate symbols.txt '[Lines]' train_gt.txt valid_gt.txt
htr-create-model symbols.txt --preset fig6
htr-train-ctc symbols.txt '[Lines]' train_gt.txt valid_gt.txt
htr-decode symbols.txt TestLines.lst --img_dirs '[Lines]' --out read.txt
htr-netout TestLines.lst --img_dirs '[Lines]' --netout.matrix test.ark
htr-visualize Lines OutSeg wordSeg_info.txt
htr-patches scans/ --out patches --sizes '[32,64]'
htr-learn-features scans/ --out features
htr-eval-spotting index words.csv --plot precision.png
htr-cluster index --html clusters.html --out clusters.csv
htr-hitlists index --labels labels.csv --html lists.html
htr-rater train index --labels words.csv --out rater
htr-rater rate index --labels labels.csv --rater rater
htr-sampler next index --labels labels.csv --count 50
htr-sampler fit index --labels words.csv --out sampler
htr-sampler experiment index --labels words.csv --out experiment
""".splitlines()
