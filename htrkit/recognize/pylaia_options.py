"""The options of PyLaia's steps. Nothing here is slow to import, so that `--help` stays quick."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from htrkit.core.errors import log
from htrkit.core.messages import redirect_log
from htrkit.core.model import ColorMode
from htrkit.core.transcript import BLANK, SPACE
from htrkit.nn.options import Monitor, at_least
from htrkit.parallel import process_rank

Level = Literal["NOTSET", "DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"]


@dataclass(frozen=True)
class CommonOptions:
    """Where the model is.

    Args:
        seed: Seed of whatever is random.
        train_path: The model's folder.
        model_filename: The network's description, in that folder.
        experiment_dirname: The folder of checkpoints and the trained model, in that folder.
        monitor: The figure that decides which epoch is the best.
        checkpoint: A checkpoint to use: a path or a glob, in the experiment's folder.
    """

    seed: int = 74565
    train_path: Path = Path()
    model_filename: str = "model"
    experiment_dirname: str = "experiment"
    monitor: Monitor = "va_cer"
    checkpoint: str | None = None

    @property
    def experiment(self) -> Path:
        return self.train_path / self.experiment_dirname


@dataclass(frozen=True)
class DataOptions:
    """The line images.

    Args:
        batch_size: Lines in a training batch, for each GPU. It makes no difference to decoding.
        color_mode: The model's own by default.
        num_workers: Accepted and ignored: see --jobs.
        reading_order: RTL reorders text between files and images. The model's own by default.
    """

    batch_size: int = 8
    color_mode: ColorMode | None = None
    num_workers: int | None = None
    reading_order: Literal["LTR", "RTL"] | None = None

    def __post_init__(self) -> None:
        at_least(self, batch_size=1)


@dataclass(frozen=True)
class DecodeOptions:
    """Decoding, and what is printed.

    Args:
        include_img_ids: Start each row with its id.
        separator: What follows the id and the confidence.
        join_string: What goes between symbols; null prints a list.
        use_symbols: Print symbols, not their indices.
        convert_spaces: Print input_space as output_space.
        input_space: The symbol for a space.
        output_space: What to print for it.
        segmentation: Print boxes as (text, x1, y1, x2, y2), counted from 1, ends included.
        temperature: Divides the logits.
        print_line_confidence_scores: Print the mean probability of the line's symbols.
        print_word_confidence_scores: Print that of each word's symbols.
        use_language_model: By default, the model's own is used if it has one.
        language_model_path: An ARPA file to use instead; it may be gzipped.
        language_model_weight: How much its log10 probability counts.
        language_model_bonus: What each symbol earns, against a liking for short texts.
        tokens_path: PyLaia's list of symbols, which is checked against the model's.
        lexicon_path: PyLaia's lexicon. With one, the search is PyLaia's, and so is the text.
        unk_token: The language model's name for what it does not know.
        blank_token: The blank's name in tokens_path.
        n_best: Rows for each line, best first; more than 1 needs a language model.
    """

    include_img_ids: bool = True
    separator: str = " "
    join_string: str | None = " "
    use_symbols: bool = True
    convert_spaces: bool = False
    input_space: str = SPACE
    output_space: str = " "
    segmentation: Literal["char", "word"] | None = None
    temperature: float = 1.0
    print_line_confidence_scores: bool = False
    print_word_confidence_scores: bool = False
    use_language_model: bool | None = None
    language_model_path: Path | None = None
    language_model_weight: float | None = None
    language_model_bonus: float | None = None
    tokens_path: Path | None = None
    lexicon_path: Path | None = None
    unk_token: str = "<unk>"
    blank_token: str = BLANK
    n_best: int = 1

    def __post_init__(self) -> None:
        at_least(self, temperature=1e-3, n_best=1)


@dataclass(frozen=True)
class NetoutOptions:
    """What is written.

    Args:
        output_transform: What to apply to the logits, if anything.
        matrix: A file for binary Kaldi matrices, in the experiment's folder.
        lattice: A file for Kaldi text lattices, in the experiment's folder.
        digits: Significant digits in a lattice.
    """

    output_transform: Literal["softmax", "log_softmax"] | None = None
    matrix: Path | None = None
    lattice: Path | None = None
    digits: int = 10

    def __post_init__(self) -> None:
        at_least(self, digits=1)


@dataclass(frozen=True)
class LoggingOptions:
    """The log.

    Args:
        fmt: The format of a record, as Python's logging takes it.
        level: The least level to log.
        filepath: A log file, in the experiment's folder.
        overwrite: Start that file anew, rather than add to it.
        to_stderr_level: With a log file, the least level that also goes to stderr.
    """

    fmt: str | None = None
    level: Level = "INFO"
    filepath: Path | None = None
    overwrite: bool = False
    to_stderr_level: Level = "ERROR"

    def apply(self, common: CommonOptions) -> None:
        if process_rank():
            log.setLevel("CRITICAL")  # the first process says it all
            return
        file = common.experiment / self.filepath if self.filepath else None
        redirect_log(self.level, self.fmt, file, self.overwrite, self.to_stderr_level)
