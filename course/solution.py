"""One right answer to the homework. README.md has the formulas."""

from __future__ import annotations

from itertools import product

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[np.float64]


def softplus(x: Array) -> Array:
    """log(1 + exp(x)), with no overflow."""
    return np.logaddexp(0, x)


def sigmoid(x: Array) -> Array:
    return np.exp(-softplus(-x))


def sample(p: Array, rng: Generator) -> Array:
    return (rng.random(p.shape) < p).astype(float)


def hidden_probabilities(W: Array, a: Array, b: Array, v: Array) -> Array:
    return sigmoid(v @ W.T + b)


def visible_probabilities(W: Array, a: Array, b: Array, h: Array) -> Array:
    return sigmoid(h @ W + a)


def free_energy(W: Array, a: Array, b: Array, v: Array) -> Array:
    return -v @ a - softplus(v @ W.T + b).sum(axis=1)


def log_z(W: Array, a: Array, b: Array) -> float:
    # The energy treats the two layers alike, so they can change places, and only the smaller one is listed.
    if len(b) < len(a):
        W, a, b = W.T, b, a
    states = np.array(list(product([0.0, 1.0], repeat=len(a))))
    return float(np.logaddexp.reduce(-free_energy(W, a, b, states)))


def gibbs_step(W: Array, a: Array, b: Array, v: Array, rng: Generator) -> Array:
    h = sample(hidden_probabilities(W, a, b, v), rng)
    return sample(visible_probabilities(W, a, b, h), rng)


def contrast(W: Array, a: Array, b: Array, v: Array, fantasy: Array, rate: float) -> tuple[Array, Array, Array]:
    """The positive phase minus the negative one. CD and PCD differ only in where `fantasy` comes from."""
    p_data = hidden_probabilities(W, a, b, v)
    p_fantasy = hidden_probabilities(W, a, b, fantasy)
    W = W + rate * (p_data.T @ v - p_fantasy.T @ fantasy) / len(v)
    a = a + rate * (v - fantasy).mean(axis=0)
    b = b + rate * (p_data - p_fantasy).mean(axis=0)
    return W, a, b


def cd_update(
    W: Array, a: Array, b: Array, v: Array, k: int, rate: float, rng: Generator
) -> tuple[Array, Array, Array]:
    fantasy = v
    for _ in range(k):
        fantasy = gibbs_step(W, a, b, fantasy, rng)
    return contrast(W, a, b, v, fantasy, rate)


def pcd_update(
    W: Array, a: Array, b: Array, v: Array, chains: Array, k: int, rate: float, rng: Generator
) -> tuple[Array, Array, Array, Array]:
    for _ in range(k):
        chains = gibbs_step(W, a, b, chains, rng)
    return (*contrast(W, a, b, v, chains, rate), chains)


def ais(W: Array, a: Array, b: Array, steps: int, runs: int, rng: Generator) -> float:
    # At coldness c the model is (c W, a, c b). At 0 its units are independent, so its Z is a product.
    log_z_base = softplus(a).sum() + len(b) * np.log(2)
    v = sample(np.tile(sigmoid(a), (runs, 1)), rng)
    log_weights = np.zeros(runs)
    coldness = np.linspace(0, 1, steps + 1)
    for before, c in zip(coldness, coldness[1:]):
        log_weights += free_energy(before * W, a, before * b, v) - free_energy(c * W, a, c * b, v)
        v = gibbs_step(c * W, a, c * b, v, rng)
    return float(log_z_base + np.logaddexp.reduce(log_weights) - np.log(runs))
