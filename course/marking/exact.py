"""An RBM so small that all its states can be listed, which gives every right answer exactly."""

from __future__ import annotations

from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

Array = np.ndarray[Any, Any]


class Model(NamedTuple):
    W: Array
    a: Array
    b: Array

    @classmethod
    def of(cls, W: Any, a: Any, b: Any) -> Model:
        return cls(np.array(W, dtype=float), np.array(a, dtype=float), np.array(b, dtype=float))

    def transposed(self) -> Model:
        """What code sees that takes a square W for visible x hidden."""
        return Model(self.W.T, self.a, self.b)


@cache
def all_states(units: int) -> Array:
    return np.array(list(product([0.0, 1.0], repeat=units)))


def softplus(x: Array) -> Array:
    return np.logaddexp(0, x)


def sigmoid(x: Array) -> Array:
    return np.exp(-softplus(-x))


def hidden_probabilities(W: Array, a: Array, b: Array, v: Array) -> Array:
    return sigmoid(v @ W.T + b)


def visible_probabilities(W: Array, a: Array, b: Array, h: Array) -> Array:
    return sigmoid(h @ W + a)


def free_energy(W: Array, a: Array, b: Array, v: Array) -> Array:
    return -v @ a - softplus(v @ W.T + b).sum(axis=1)


def log_z(W: Array, a: Array, b: Array) -> float:
    """Lists the hidden states, and sums the visible ones out."""
    return float(np.logaddexp.reduce(-free_energy(W.T, b, a, all_states(len(b)))))


def gibbs_step(W: Array, a: Array, b: Array, v: Array, rng: np.random.Generator) -> Array:
    h = rng.binomial(1, hidden_probabilities(W, a, b, v))
    return rng.binomial(1, visible_probabilities(W, a, b, h)).astype(float)
