"""What the validation lines say of other pages, and of what would make the model better."""

import math
from typing import Any, Literal

import numpy as np

Help = Literal["pages", "minutes", "both"]
_Z = 1.96
# What is usual, for when there are too few lines or pages to tell, and how many it counts for.
_USUAL_CLUMPING, _USUAL_CLUMPING_LINES = 2.5, 10  # the variance of a line's errors over their mean
_USUAL_SPREAD, _USUAL_SPREAD_PAGES = 0.4, 4  # the deviation of the log of a page's CER
_OTHER_PAGES, _OTHER_CHARACTERS = 5, 5000  # the interval is for so many; more vary less
_TUNING_OPTIMISM = 0.5  # in standard errors
_SAME_PAGE_OPTIMISM = 0.25  # of the log of the CER, if other lines of those pages were learnt
_NOT_YET_LEARNT, _LEARNT_BY_HEART = 0.6, 0.2  # training CER, as a share of validation CER
_HARDLY_READS = 30.0  # CER


def _clumping(edits: np.ndarray, expected: np.ndarray, freedom: int) -> float:
    """Errors come in bursts, so they vary more than a Poisson count does."""
    scatter = float(((edits - expected) ** 2).sum() / max(expected.mean(), 1e-9))
    freedom = min(freedom, int(edits.sum()))
    observed = scatter / max(len(edits) - 1, 1)
    usual = _USUAL_CLUMPING * _USUAL_CLUMPING_LINES
    return max((observed * freedom + usual) / (freedom + _USUAL_CLUMPING_LINES), 1.0)


def _page_variance(edits: np.ndarray, lengths: np.ndarray, clumping: float) -> float:
    """Of the log of a page's CER, beyond what chance alone gives. Each argument is by page."""
    expected = (edits.sum() + 0.5) * lengths / lengths.sum()
    excess = ((edits - expected) ** 2 - clumping * expected).sum() / (expected**2).sum()
    # A page with few errors says little about its rate.
    signal = _USUAL_SPREAD**2 * expected.mean()
    freedom = (len(edits) - 1) * (signal / (signal + clumping)) ** 2
    usual = _USUAL_SPREAD**2 * _USUAL_SPREAD_PAGES
    return float((max(excess, 0) * freedom + usual) / (freedom + _USUAL_SPREAD_PAGES))


def cer_interval(
    edits: np.ndarray, lengths: np.ndarray, pages: np.ndarray, whole_pages: bool
) -> tuple[float, float]:
    """The 95% interval, in percent, of the CER on a handful of other pages of the same kind.

    `edits`, `lengths` and `pages` have each validation line's errors, characters and page number.
    Three doubts add up: chance in so few errors, the difference between pages, and the optimism of
    having chosen the epoch and the language model's weight on these lines.
    """
    _, pages = np.unique(pages, return_inverse=True)
    lengths = np.maximum(lengths, 1)
    page_edits, page_lengths = np.bincount(pages, edits), np.bincount(pages, lengths)
    total, rate = lengths.sum(), edits.sum() / lengths.sum()
    clumping = _clumping(edits, rate * lengths, len(edits) - 1)
    bursts = edits.sum() / clumping
    # Limits for a Poisson count, which hold down to none at all.
    fewest, most = max(math.sqrt(bursts) - _Z / 2, 0) ** 2, (math.sqrt(bursts + 1) + _Z / 2) ** 2
    centre = max(bursts, 0.5)
    sampling = ((page_lengths / total) ** 2).sum() + 1 / _OTHER_PAGES
    variance = _page_variance(page_edits, page_lengths, clumping) * sampling
    between = _Z * math.sqrt(variance + total / centre / _OTHER_CHARACTERS)
    chance = math.log(most / centre)
    upwards = math.hypot(chance, between) + _TUNING_OPTIMISM * chance / _Z
    if not whole_pages:
        upwards += _SAME_PAGE_OPTIMISM
    low = rate / math.exp(math.hypot(math.log(bursts / fewest), between)) if fewest else 0.0
    high = centre * clumping / total * math.exp(upwards)
    return 100 * float(low), 100 * float(min(high, max(1.25 * rate, 1.0)))


def what_would_help(
    train_cer: float, valid_cer: float | None, cut_short: bool, still_gaining: bool
) -> tuple[Help, str]:
    """Both rates are in percent, on undistorted lines and with no language model.

    `cut_short` says that a limit ended the run, and not its having learnt what it could.
    """
    known = f"it reads its training lines with a CER of {train_cer:.1f}%"
    if valid_cer is None:
        if cut_short and train_cer > _HARDLY_READS:
            return "both", f"More pages and more minutes would both help: {known}."
        return "pages", "More pages would help most, and would give a figure."
    gap = f"{known}, and unseen ones with {valid_cer:.1f}% before any language model"
    if not cut_short:
        return (
            "pages",
            f"More pages would help; more minutes would not: {gap}.",
        )
    if train_cer > _NOT_YET_LEARNT * valid_cer:
        return "minutes", f"More minutes would help most: {gap}."
    if still_gaining and train_cer > _LEARNT_BY_HEART * valid_cer:
        return "both", f"More pages would help most, and more minutes a little: {gap}."
    return "pages", f"More pages would help more than more minutes: {gap}."


def summary(figures: dict[str, Any]) -> str:
    """What `htr-train` ends by saying."""
    if figures["cer"] is None:
        score = "no figure for its CER: there are too few lines that it has not learnt"
    else:
        pages, (low, high) = len(figures["validated_on"]), figures["cer_interval"]
        kind = "unseen" if figures["whole_pages"] else "partly learnt"
        where = f"{pages} {kind} {'page' if pages == 1 else 'pages'}"
        score = (
            f"validation CER {figures['cer']:.2f}% (95% interval {low:.1f} to {high:.1f}), "
            f"on {figures['valid_lines']} lines of {where}"
        )
    lines = [f"{figures['model']}: {score}"]
    if figures["kept_parent"]:
        lines.append("This is the model that training started from, which it did not beat.")
    return "\n".join([*lines, figures["advice"]])
