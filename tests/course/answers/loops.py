"""A right answer as a beginner writes it: one row at a time, with sampled hidden units in the statistics."""

import itertools
import math

import numpy as np


def hidden_probabilities(W, a, b, v):
    return [1 / (1 + np.exp(-(W.dot(row) + b))) for row in v]


def visible_probabilities(W, a, b, h):
    return [1 / (1 + np.exp(-(W.T.dot(row) + a))) for row in h]


def free_energy(W, a, b, v):
    return [-a.dot(row) - sum(max(x, 0) + math.log1p(math.exp(-abs(x))) for x in W.dot(row) + b) for row in v]


def log_z(W, a, b):
    total = 0
    for v in itertools.product([0, 1], repeat=len(a)):
        for h in itertools.product([0, 1], repeat=len(b)):
            total += math.exp(np.dot(h, W.dot(v)) + a.dot(v) + b.dot(h))
    return math.log(total)


def draw(probabilities, rng):
    return np.array([1 if rng.random() < p else 0 for p in probabilities])


def step_one(W, a, b, row, rng):
    h = draw(hidden_probabilities(W, a, b, [row])[0], rng)
    return draw(visible_probabilities(W, a, b, [h])[0], rng)


def gibbs_step(W, a, b, v, rng):
    return np.array([step_one(W, a, b, row, rng) for row in v])


def pcd_update(W, a, b, v, chains, k, rate, rng):
    dW, da, db = np.zeros_like(W), np.zeros_like(a), np.zeros_like(b)
    for i, row in enumerate(v):
        for _ in range(k):
            chains[i] = step_one(W, a, b, chains[i], rng)
        h_data, h_model = (draw(p, rng) for p in hidden_probabilities(W, a, b, [row, chains[i]]))
        dW += np.outer(h_data, row) - np.outer(h_model, chains[i])
        da += row - chains[i]
        db += h_data - h_model
    W += rate * dW / len(v)
    a += rate * da / len(v)
    b += rate * db / len(v)
    return W, a, b, chains


def cd_update(W, a, b, v, k, rate, rng):
    return pcd_update(W, a, b, v, v.copy(), k, rate, rng)[:3]


def ais(W, a, b, steps, runs, rng):
    """From a uniform base, with the hidden units in the weights too."""
    weights = []
    for _ in range(runs):
        v, h, log_weight = rng.integers(2, size=len(a)), rng.integers(2, size=len(b)), 0
        for step in range(1, steps + 1):
            log_weight += (h.dot(W.dot(v)) + a.dot(v) + b.dot(h)) / steps
            c = step / steps
            h = draw(hidden_probabilities(c * W, c * a, c * b, [v])[0], rng)
            v = draw(visible_probabilities(c * W, c * a, c * b, [h])[0], rng)
        weights.append(math.exp(log_weight))
    return math.log(sum(weights) / runs) + (len(a) + len(b)) * math.log(2)
