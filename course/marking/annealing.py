"""Checks annealed importance sampling. The student may choose any base and any schedule."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from . import exact, mistakes
from .calling import Function, call, unexpected
from .exact import Model, softplus
from .mistakes import Mistake, Wrong


class Trial(NamedTuple):
    model: Model
    steps: int
    runs: int
    tolerance: float


# Half of this model's states are all but impossible, and none stands out. So the weights are bounded and their mean is
# steady, while their logs lie far apart, and the mean of the logs is far too low.
SHORT = Trial(Model.of([[-30, 1, 0.8], [1, -1, 0.5]], [0.3, 0.5, -0.4], [15, 0.6]), steps=3, runs=4000, tolerance=0.2)

# These 40 pixels nearly always show one picture, which static never hits. Only runs that really cool can find it.
PICTURE = np.resize([1.0, -1.0, -1.0], 40)
LONG = Trial(Model.of(np.outer([1, 0.8, 1.2], PICTURE), np.zeros(40), [2, 1, 0]), steps=300, runs=30, tolerance=1)


def estimate(function: Function, trial: Trial, rng: np.random.Generator) -> float:
    return float(call(function, *trial.model, trial.steps, trial.runs, rng, returns={"log Z": ()})[0])


def base_terms(model: Model) -> list[float]:
    """The log Z of each usual base, and of each of its layers: either uniform, or with the model's own biases."""
    visible, hidden = ([0.0, len(bias) * np.log(2), softplus(bias).sum()] for bias in (model.a, model.b))
    return [one + other for one in visible for other in hidden][1:]


def offset_in(came: float, trial: Trial) -> tuple[Mistake, ...] | None:
    """The mistakes that move the estimate by a fixed amount, or None if they do not explain it."""
    error = came - exact.log_z(*trial.model)
    offsets: list[tuple[float, tuple[Mistake, ...]]] = [(0, ()), (np.log(trial.runs), (mistakes.WEIGHTS_SUMMED,))]
    offsets += [(-term, (mistakes.NO_BASE,)) for term in base_terms(trial.model)]
    return next((found for offset, found in offsets if abs(error - offset) <= trial.tolerance), None)


def check_ais(function: Function, rng: np.random.Generator) -> None:
    short = estimate(function, SHORT, rng)
    if abs(short - exact.log_z(*SHORT.model)) < 1e-10:
        raise Wrong(mistakes.NOT_AN_ESTIMATE)
    long = estimate(function, LONG, rng)
    of_short, of_long = offset_in(short, SHORT), offset_in(long, LONG)
    if of_short == of_long == ():
        return
    if of_short == ():
        # Plain importance sampling is right on the small model too, and far too low on the other.
        raise Wrong(mistakes.NO_ANNEALING) if long < exact.log_z(*LONG.model) - 5 else missed(long, LONG)
    if short > 0 and long > 0 and offset_in(np.log(short), SHORT) == offset_in(np.log(long), LONG) == ():
        raise Wrong(mistakes.NO_LOG)
    # With one run the two means are the same, so single runs give the log-weights, which can be averaged both ways.
    singles = np.array([estimate(function, SHORT._replace(runs=1), rng) for _ in range(SHORT.runs // 2)])
    of_singles = offset_in(float(np.logaddexp.reduce(singles) - np.log(len(singles))), SHORT)
    is_their_mean = abs(short - singles.mean()) <= 6 * singles.std() / np.sqrt(len(singles))
    if is_their_mean and of_singles is not None:
        raise Wrong(mistakes.MEAN_OF_LOGS, *of_singles)
    if of_short and of_short == of_long:
        raise Wrong(*of_short)
    raise missed(short, SHORT)


def missed(came: float, trial: Trial) -> Wrong:
    what = f"log Z by {trial.runs} runs of {trial.steps} steps"
    return unexpected(what, exact.log_z(*trial.model), came, mistakes.MEAN_WEIGHT, digits=2)
