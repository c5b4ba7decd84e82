"""The exact mean of an update, for the right rule and for each known wrong one."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from . import mistakes
from .chains import Chain, Spread, whole_chains
from .exact import Array, Model, hidden_probabilities
from .mistakes import Mistake


def statistics(h: Spread, v: Array) -> Model:
    """The means of h v, v and h, which have the shapes of W, a and b. Row i of `v` goes with row i of `h`."""
    return Model((h.rows.T * h.chances) @ v, h.chances @ v, h.mean())


def phase(model: Model, v: Spread) -> Model:
    return statistics(v._replace(rows=hidden_probabilities(*model, v.rows)), v.rows)


def after_each(given: Spread, go_on: Callable[[Spread], Spread]) -> Array:
    """For each of the rows, the mean of where `go_on` leads from it."""
    return np.array([go_on(Spread.evenly(row[None])).mean() for row in given.rows])


def own_hidden(chain: Chain, start: Spread, data: Spread, steps: int) -> Model:
    return phase(chain.model, chain.run(start, steps))


def hidden_of_data(chain: Chain, start: Spread, data: Spread, steps: int) -> Model:
    h = data._replace(rows=hidden_probabilities(*chain.model, data.rows))
    return statistics(h, after_each(start, lambda v: chain.run(v, steps)))


def first_hidden_sample(chain: Chain, start: Spread, data: Spread, steps: int) -> Model:
    h = chain.up(start)
    return statistics(h, after_each(h, lambda row: chain.run(chain.down(row, steps == 1), steps - 1)))


def last_hidden_sample(chain: Chain, start: Spread, data: Spread, steps: int) -> Model:
    h = chain.up(chain.run(start, steps - 1, is_whole=False))
    return statistics(h, after_each(h, lambda row: chain.down(row, True)))


def last_hidden_probabilities(chain: Chain, start: Spread, data: Spread, steps: int) -> Model:
    before = chain.run(start, steps - 1, is_whole=False)
    return hidden_of_data(chain, before, before, 1)


class Rule(NamedTuple):
    chain: Chain
    own_mistakes: tuple[Mistake, ...] = ()
    negative_phase: Callable[[Chain, Spread, Spread, int], Model] = own_hidden
    negative_sign: int = -1
    starts_at_data: bool = False

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        return self.chain.mistakes + self.own_mistakes

    def gradient(self, data: Spread, start: Spread, k: int) -> Model:
        positive = phase(self.chain.model, data)
        negative = self.negative_phase(self.chain, data if self.starts_at_data else start, data, self.chain.steps(k))
        return Model(*(ours + self.negative_sign * theirs for ours, theirs in zip(positive, negative)))


def rules(model: Model, is_persistent: bool) -> list[Rule]:
    """The right rule, then those with one mistake, then those with two."""
    found = []
    for chain in whole_chains(model):
        found += [
            Rule(chain),
            Rule(chain, (mistakes.DATAS_HIDDEN,), hidden_of_data),
            Rule(chain, (mistakes.STALE_HIDDEN if is_persistent else mistakes.DATAS_HIDDEN,), first_hidden_sample),
            Rule(chain, (mistakes.STALE_HIDDEN,), last_hidden_sample),
            Rule(chain, (mistakes.STALE_HIDDEN,), last_hidden_probabilities),
            Rule(chain, (mistakes.NO_NEGATIVE_PHASE,), negative_sign=0),
            Rule(chain, (mistakes.PHASES_ADDED,), negative_sign=1),
        ]
        if is_persistent:
            found.append(Rule(chain, (mistakes.NOT_PERSISTENT,), starts_at_data=True))
    if is_persistent:
        found.append(Rule(Chain(model, steps=lambda k: 0), (mistakes.CHAINS_USED_EARLY,)))
    return sorted((rule for rule in found if len(rule.mistakes) <= 2), key=lambda rule: len(rule.mistakes))
