from dataclasses import replace

from htrkit.nn.options import OptimizerOptions, Recipe, SchedulerOptions, TrainerOptions
from htrkit.training.schedule import Progress

RECIPE = Recipe(OptimizerOptions(), TrainerOptions(), batch_size=1, seed=0, patience=2)


def feed(progress, recipe, scores):
    stops = []
    for score in scores:
        progress.steps += 1000
        stops.append(progress.record({"va_cer": score, "va_loss": score}, recipe))
    return stops


def test_a_tiny_gain_is_a_gain():
    progress = Progress()
    assert feed(progress, RECIPE, [0.5, 0.49999, 0.49998, 0.6, 0.7]) == [False] * 4 + [True]
    assert progress.best == 0.49998


def test_a_plateau_cuts_the_rate():
    progress, recipe = Progress(), replace(RECIPE, scheduler=SchedulerOptions(True, patience=1))
    feed(progress, recipe, [0.5, 0.5])
    assert progress.rate_factor(recipe) == 1
    feed(progress, recipe, [0.5])
    assert progress.rate_factor(recipe) == 0.1


def test_a_stalled_run_cools_down_and_ends():
    progress, recipe = Progress(), replace(RECIPE, anneal=True)
    assert not any(feed(progress, recipe, [0.5, 0.2, 0.2, 0.2]))
    rates = []
    while not progress.annealed(recipe):
        rates.append(progress.rate_factor(recipe))
        progress.steps += 100
    assert rates[0] == 1 and rates[-1] < 0.1 and rates == sorted(rates, reverse=True)
