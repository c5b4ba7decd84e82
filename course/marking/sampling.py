"""Checks the Gibbs step, CD and PCD, by comparing the mean over many rows with its exact expectation.

So the order of the random draws does not matter, nor whether the statistics use sampled hidden units.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from . import mistakes
from .calling import Function, call, unexpected
from .chains import Chain, Spread, single_steps, whole_chains
from .exact import Array, Model
from .expectations import Rule, rules
from .mistakes import Mistake, Wrong

ROWS = 5000
RATE = 0.01
# A row's statistic lies between -1 and 1. By Hoeffding's inequality, a right mean is further off than this less than
# once in a million times, and a file has some 150 means to compare.
TOLERANCE = 5.4 / np.sqrt(ROWS)


class Trial(NamedTuple):
    model: Model
    data: Array
    chains: Array
    ks: tuple[int, ...]


# This model mixes slowly. A search chose it so that every known mistake moves some mean by twice the tolerance.
SLOW = Trial(
    Model.of([[2.9, -6.2, 0.6], [-6.4, 0.5, -8.2], [-2.1, 0.5, -2.4]], [-5.5, 4.9, 2.7], [2.3, 6.9, 4.0]),
    data=np.array([[0.0, 0, 1]]),
    chains=np.array([[1.0, 1, 1]]),
    ks=(1, 3),
)
# Its layers differ in size, and its rows differ from each other.
MIXED = Trial(
    Model.of([[4.0, -4.0, 0.5, -1.0], [-3.0, 3.5, -1.0, 1.5]], [-0.5, 0.3, 0.8, -1.2], [0.2, -0.4]),
    data=np.array([[1.0, 0, 0, 1], [0, 1, 1, 0]]),
    chains=np.array([[0.0, 0, 0, 1], [1, 1, 1, 1]]),
    ks=(2,),
)

# What a part of the update may have been multiplied by.
FACTORS: list[tuple[float, tuple[Mistake, ...]]] = [
    (1, ()),
    (-1, (mistakes.UPDATE_SIGN,)),
    (ROWS, (mistakes.SUMMED,)),
    (1 / ROWS, (mistakes.DIVIDED_TWICE,)),
    (1 / RATE, (mistakes.NO_RATE,)),
    (-ROWS, (mistakes.UPDATE_SIGN, mistakes.SUMMED)),
    (ROWS / RATE, (mistakes.SUMMED, mistakes.NO_RATE)),
]


def fits(came: Array, expected: Array) -> bool:
    return bool(np.all(np.abs(came - expected) <= TOLERANCE))


def repeated(rows: Array) -> Array:
    return np.tile(rows, (ROWS // len(rows), 1))


def shares_of(rows: Array, chances: Array | None = None) -> Array:
    """How much of the probability each state has, with the states in binary order."""
    units = rows.shape[1]
    states = (rows @ 2 ** np.arange(units)[::-1]).astype(int)
    return np.bincount(states, chances, minlength=2**units) / (len(rows) if chances is None else 1)


def is_binary(rows: Array) -> bool:
    return bool(np.isin(rows, (0, 1)).all())


def ends_fit(chain: Chain, start: Array, ends: dict[int, Array]) -> bool:
    """`ends` has the rows that came back for each k."""
    for k, rows in ends.items():
        expected = chain.run(Spread.evenly(start), chain.steps(k))
        if not is_binary(expected.rows) or not fits(shares_of(rows), shares_of(*expected)):
            return False
    return True


def check_ends(known: list[Chain], start: Array, ends: dict[int, Array]) -> None:
    """The first of the `known` chains is the right one."""
    k, rows = list(ends.items())[-1]
    if not all(map(is_binary, ends.values())):
        if ((rows >= 0) & (rows <= 1)).all():
            raise Wrong(mistakes.PROBABILITIES)
        raise unexpected("the values of units", [0, 1], np.unique(rows)[:4], mistakes.GIBBS_SAMPLING)
    chain = next((chain for chain in known if ends_fit(chain, start, ends)), None)
    if chain and chain.mistakes:
        raise Wrong(*chain.mistakes)
    if chain:
        return
    if len(np.unique(rows, axis=0)) <= len(start) and not np.array_equal(rows, repeated(start)):
        raise Wrong(mistakes.ALL_ALIKE)
    k, rows = next((k, rows) for k, rows in ends.items() if not ends_fit(known[0], start, {k: rows}))
    what = f"the shares of the visible states, in binary order, at k = {k} from {start.astype(int).tolist()}"
    expected = shares_of(*known[0].run(Spread.evenly(start), k))
    raise unexpected(what, expected, shares_of(rows), mistakes.GIBBS_SAMPLING, digits=2)


def check_gibbs_step(function: Function, rng: np.random.Generator) -> None:
    for model, data, chains, _ in (SLOW, MIXED):
        for start in (data, chains):
            v = repeated(start)
            (came,) = call(function, *model, v, rng, returns={"v": v.shape})
            check_ends(single_steps(model), start, {1: came})


def check_cd_update(function: Function, rng: np.random.Generator) -> None:
    for trial in (SLOW, MIXED):
        check_update(trial, update(function, trial, (repeated(trial.data),), rng), is_persistent=False)


def check_pcd_update(function: Function, rng: np.random.Generator) -> None:
    for trial in (SLOW, MIXED):
        model, data, chains, _ = trial
        results = update(function, trial, (repeated(data), repeated(chains)), rng)
        check_update(trial, results, is_persistent=True)
        ends = {k: result[3] for k, result in results.items()}
        if all(np.array_equal(rows, repeated(chains)) for rows in ends.values()):
            raise Wrong(mistakes.OLD_CHAINS)
        if all(np.array_equal(rows, repeated(data)) for rows in ends.values()):
            raise Wrong(mistakes.NOT_PERSISTENT)
        check_ends(whole_chains(model), chains, ends)


def update(
    function: Function, trial: Trial, rows: tuple[Array, ...], rng: np.random.Generator
) -> dict[int, list[Array]]:
    """What comes back for each k."""
    returns = {name: part.shape for name, part in trial.model._asdict().items()}
    if len(rows) > 1:
        returns["chains"] = rows[1].shape
    results = {}
    for k in trial.ks:
        try:
            results[k] = call(function, *trial.model, *rows, k, RATE, rng, returns=returns)
        except UnboundLocalError as error:
            if k != 1:
                raise
            # A loop of k - 1 steps leaves its variables unset at k = 1. If that is the cause, k = 2 will show it.
            twice = call(function, *trial.model, *rows, 2, RATE, rng, returns=returns)
            short = Rule(Chain(trial.model, steps=lambda k: k - 1))
            is_short = diagnose(short, trial, {2: twice}, is_persistent=len(rows) > 1) is not None
            raise (Wrong(mistakes.ONE_STEP_SHORT) if is_short else error) from None
    return results


def gradients(rule: Rule, trial: Trial, ks: list[int], is_persistent: bool) -> list[Array]:
    """For each of W, a and b, its expected gradient at each k."""
    data = Spread.evenly(trial.data)
    start = Spread.evenly(trial.chains) if is_persistent else data
    return [np.array(part) for part in zip(*(rule.gradient(data, start, k) for k in ks))]


def changes(trial: Trial, results: dict[int, list[Array]]) -> list[Array]:
    """For each of W, a and b, how far it moved at each k, over the rate."""
    return [(np.array(after) - before) / RATE for before, after in zip(trial.model, zip(*results.values()))]


def diagnose(rule: Rule, trial: Trial, results: dict[int, list[Array]], is_persistent: bool) -> list[Mistake] | None:
    """The mistakes with which this rule gives those results, or None if it cannot give them."""
    parts_by_mistake: dict[Mistake, list[str]] = {}
    expectations = gradients(rule, trial, list(results), is_persistent)
    for name, came, expected in zip(Model._fields, changes(trial, results), expectations):
        found = diagnose_part(name, came, expected)
        if found is None:
            return None
        for mistake in found:
            parts_by_mistake.setdefault(mistake, []).append(name)
    return [*rule.mistakes, *(located(mistake, parts) for mistake, parts in parts_by_mistake.items())]


def diagnose_part(name: str, came: Array, expected: Array) -> tuple[Mistake, ...] | None:
    if not came.any() and not np.allclose(expected, 0):
        return (mistakes.NO_WEIGHT_UPDATE if name == "W" else mistakes.NO_BIAS_UPDATE,)
    # Where next to nothing is expected, any large factor would seem to fit.
    for factor, found in FACTORS if np.abs(expected).max() > 2 * TOLERANCE else FACTORS[:1]:
        if fits(came / factor, expected):
            return found
    if name == "W" and came.shape[1] == came.shape[2] and fits(came.swapaxes(1, 2), expected):
        return (mistakes.TRANSPOSED,)
    return None


def located(mistake: Mistake, parts: list[str]) -> Mistake:
    if len(parts) == len(Model._fields) or mistake in (mistakes.TRANSPOSED, mistakes.NO_WEIGHT_UPDATE):
        return mistake
    return mistake._replace(words=f"{mistake.words} (in {' and '.join(parts)})")


def check_update(trial: Trial, results: dict[int, list[Array]], is_persistent: bool) -> None:
    moved = changes(trial, results)
    if not any(part.any() for part in moved):
        raise Wrong(Mistake("W, a and b are returned as they came", mistakes.UPDATE_RULE))
    right, *wrong = rules(trial.model, is_persistent)
    found = diagnose(right, trial, results, is_persistent)
    if found == []:
        return
    # Only the slow model tells the chain's mistakes apart.
    for rule in wrong if trial is SLOW else []:
        found = found or diagnose(rule, trial, results, is_persistent)
    if found:
        raise Wrong(*found)
    for name, came, expected in zip(Model._fields, moved, gradients(right, trial, list(results), is_persistent)):
        for k, came_at_k, expected_at_k in zip(results, came, expected):
            if not fits(came_at_k, expected_at_k):
                what = f"the change in {name} over the rate, at k = {k}"
                raise unexpected(what, expected_at_k, came_at_k, mistakes.ALGORITHM, digits=2)
