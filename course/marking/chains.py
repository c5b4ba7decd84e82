"""Where Gibbs chains go, as exact distributions: for the right chain, and for each known way to get it wrong."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from . import mistakes
from .exact import Array, Model, all_states, hidden_probabilities, visible_probabilities
from .mistakes import Mistake


class Spread(NamedTuple):
    """The rows that a layer may hold, and the chance of each."""

    rows: Array
    chances: Array

    @classmethod
    def evenly(cls, rows: Array) -> Spread:
        return cls(rows, np.full(len(rows), 1 / len(rows)))

    def mean(self) -> Array:
        return self.chances @ self.rows


# Turns a layer's probabilities into what the chain carries on with.
Draw = Callable[[Spread], Spread]


def sample(probabilities: Spread) -> Spread:
    states = all_states(probabilities.rows.shape[1])
    p = probabilities.rows[:, None, :]
    return Spread(states, probabilities.chances @ np.where(states, p, 1 - p).prod(axis=2))


def keep(probabilities: Spread) -> Spread:
    return probabilities


def round_off(probabilities: Spread) -> Spread:
    return probabilities._replace(rows=probabilities.rows.round())


def invert(probabilities: Spread) -> Spread:
    return sample(probabilities._replace(rows=1 - probabilities.rows))


class Chain(NamedTuple):
    model: Model
    mistakes: tuple[Mistake, ...] = ()
    hidden: Draw = sample
    visible: Draw = sample
    # Some guides advise probabilities for the last visible layer alone.
    last_visible: Draw | None = None
    # How many steps it really takes when it is asked for k.
    steps: Callable[[int], int] = int

    def up(self, v: Spread) -> Spread:
        return self.hidden(v._replace(rows=hidden_probabilities(*self.model, v.rows)))

    def down(self, h: Spread, is_last: bool) -> Spread:
        draw = self.last_visible if is_last and self.last_visible else self.visible
        return draw(h._replace(rows=visible_probabilities(*self.model, h.rows)))

    def run(self, v: Spread, steps: int, is_whole: bool = True) -> Spread:
        for step in range(1, steps + 1):
            v = self.down(self.up(v), is_whole and step == steps)
        return v


def single_steps(model: Model) -> list[Chain]:
    """The right Gibbs step comes first."""
    chains = [
        Chain(model),
        Chain(model, (mistakes.PROBABILITIES,), hidden=keep),
        Chain(model, (mistakes.PROBABILITIES,), visible=keep),
        Chain(model, (mistakes.PROBABILITIES,), hidden=keep, visible=keep),
        Chain(model, (mistakes.PROBABILITIES,), last_visible=keep),
        Chain(model, (mistakes.ALL_ALIKE,), hidden=round_off, visible=round_off),
        Chain(model, (mistakes.INVERTED,), hidden=invert, visible=invert),
    ]
    is_square = len(model.a) == len(model.b)
    return [*chains, Chain(model.transposed(), (mistakes.TRANSPOSED,))] if is_square else chains


MISCOUNTS: list[tuple[Mistake, Callable[[int], int]]] = [
    (mistakes.ONE_STEP_SHORT, lambda k: k - 1),
    (mistakes.ONE_STEP_SHORT, lambda k: max(k - 1, 1)),
    (mistakes.RESTARTS, lambda k: 1),
    (mistakes.ONE_STEP_OVER, lambda k: k + 1),
]


def whole_chains(model: Model) -> list[Chain]:
    """Each kind of step with each way to count them, in order of their number of mistakes."""
    kinds = single_steps(model)
    return kinds + [
        chain._replace(mistakes=(*chain.mistakes, mistake), steps=steps)
        for chain in kinds
        for mistake, steps in MISCOUNTS
    ]
