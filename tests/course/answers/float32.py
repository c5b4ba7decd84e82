"""A right answer in float32, with booleans for units, NumPy's global generator, and its chain kept as hidden states."""

import numpy as np


def sigmoid(x):
    return (0.5 + 0.5 * np.tanh(x / 2)).astype(np.float32)


def flip(p):
    return np.random.rand(*p.shape) < p


def hidden_probabilities(W, a, b, v):
    return sigmoid(np.einsum("ij,nj->ni", W, v) + b)


def visible_probabilities(W, a, b, h):
    return sigmoid(np.einsum("ij,ni->nj", W, h) + a)


def free_energy(W, a, b, v):
    x = (v @ W.T + b).astype(np.float32)
    return -(v @ a + np.where(x > 30, x, np.log(1 + np.exp(x))).sum(1))


def log_z(W, a, b):
    minus_f = -free_energy(W, a, b, (np.arange(2 ** len(a))[:, None] >> np.arange(len(a))) & 1)
    return minus_f.max() + np.log(np.exp(minus_f - minus_f.max()).sum())


def gibbs_step(W, a, b, v, rng):
    return flip(visible_probabilities(W, a, b, flip(hidden_probabilities(W, a, b, v))))


def learn(W, a, b, v, h, k, rate):
    for _ in range(k):
        p = visible_probabilities(W, a, b, h)
        fantasy = flip(p)
        h = flip(hidden_probabilities(W, a, b, fantasy))
    h0, hk = hidden_probabilities(W, a, b, v), h.astype(float)
    gradients = (h0.T @ v - hk.T @ fantasy) / len(v), (v - p).mean(0), (h0 - hk).mean(0)
    return [(part + rate * gradient).astype(np.float32) for part, gradient in zip((W, a, b), gradients)] + [fantasy]


def cd_update(W, a, b, v, k, rate, rng):
    return learn(W, a, b, v, flip(hidden_probabilities(W, a, b, v)), k, rate)[:3]


def pcd_update(W, a, b, v, chains, k, rate, rng):
    return learn(W, a, b, v, flip(hidden_probabilities(W, a, b, chains)), k, rate)


def ais(W, a, b, steps, runs, rng):
    """Anneals the weights alone, and counts both ends among its steps."""
    betas = np.linspace(0, 1, steps) ** 2
    v, log_w = flip(np.tile(sigmoid(a), (runs, 1))), 0
    for i in range(1, steps):
        log_w = log_w + free_energy(betas[i - 1] * W, a, b, v) - free_energy(betas[i] * W, a, b, v)
        v = gibbs_step(betas[i] * W, a, b, v, rng)
    base = np.log1p(np.exp(a)).sum() + np.log1p(np.exp(b)).sum()
    return np.array(base + log_w.max() + np.log(np.mean(np.exp(log_w - log_w.max()))))
