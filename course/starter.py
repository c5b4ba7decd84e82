# %% [markdown]
# # Write a restricted Boltzmann machine
#
# Fill in the eight functions. `README.md` has the formulas. To be told what is wrong with them, save your work and run
# `python check.py starter.py`, or in the notebook the cell after them.
#
# `W` is hidden × visible, `a` holds the visible biases and `b` the hidden ones. `v` and `h` hold one example in each
# row, as 0.0 and 1.0. Draw your random numbers from `rng`.

# %%
from __future__ import annotations

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[np.float64]


# %%
def hidden_probabilities(W: Array, a: Array, b: Array, v: Array) -> Array:
    """P(h = 1 | v): a row for each row of v, and a column for each hidden unit."""
    raise NotImplementedError


def visible_probabilities(W: Array, a: Array, b: Array, h: Array) -> Array:
    """P(v = 1 | h): a row for each row of h, and a column for each visible unit."""
    raise NotImplementedError


# %%
def free_energy(W: Array, a: Array, b: Array, v: Array) -> Array:
    """F(v): one number for each row of v. It must not overflow, however large W is."""
    raise NotImplementedError


def log_z(W: Array, a: Array, b: Array) -> float:
    """The exact log Z of a small model."""
    raise NotImplementedError


# %%
def gibbs_step(W: Array, a: Array, b: Array, v: Array, rng: Generator) -> Array:
    """Samples h from each row of v, and returns a new v that is sampled from h."""
    raise NotImplementedError


# %%
def cd_update(
    W: Array, a: Array, b: Array, v: Array, k: int, rate: float, rng: Generator
) -> tuple[Array, Array, Array]:
    """One update of CD-k on the batch v. Returns the new W, a and b."""
    raise NotImplementedError


def pcd_update(
    W: Array, a: Array, b: Array, v: Array, chains: Array, k: int, rate: float, rng: Generator
) -> tuple[Array, Array, Array, Array]:
    """One update of PCD-k. `chains` has the shape of v. Returns the new W, a and b, and the chains after k steps."""
    raise NotImplementedError


# %%
def ais(W: Array, a: Array, b: Array, steps: int, runs: int, rng: Generator) -> float:
    """An estimate of log Z, from `runs` runs that each cool in `steps` steps."""
    raise NotImplementedError


# %% [markdown]
# ## Watch your own model
#
# Once `pcd_update` passes, this trains it on handwritten digits for a few seconds, and shows its dreams.

# %%
if __name__ == "__main__":
    from rbm_lab import digits, show

    data, rng = digits(), np.random.default_rng(1)
    ink = data.mean(axis=0).clip(0.001, 0.999)
    W, a, b = rng.normal(0, 0.01, (64, 784)), np.log(ink / (1 - ink)), np.zeros(64)
    chains = data[:64]
    for rate in np.linspace(0.1, 0, 5000):
        W, a, b, chains = pcd_update(W, a, b, data[rng.integers(len(data), size=64)], chains, 1, rate, rng)
    show((W, a, b), "mnist", "play?view=dream")
