"""Checks the four functions that draw nothing."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from . import exact, mistakes
from .calling import Function, call, unexpected
from .exact import Array, Model, all_states, sigmoid, softplus
from .mistakes import Mistake, Wrong

# The square one comes first. There a transposed W gives numbers that can be recognised, and not an error.
MODELS = (
    Model.of([[1.5, -0.5, 0.3], [0.8, 2.0, -1.2], [-1.7, 0.4, 0.9]], [0.3, -0.6, 1.1], [-0.9, 0.2, 0.5]),
    Model.of([[0.7, -1.1, 0.2, 1.6], [-0.4, 0.9, 1.3, -2.0]], [-0.2, 0.5, -1.0, 0.1], [0.6, -0.3]),
)
# exp() of its inputs is beyond float64.
STEEP = Model(MODELS[1].W * 1000, MODELS[1].a, MODELS[1].b)

Slips = Iterable[tuple[Mistake, "Array | float"]]


def agree(came: Array, expected: Array | float) -> bool:
    """Loosely enough for float32."""
    return bool(np.allclose(came, expected, rtol=1e-4, atol=1e-4))


def compare(came: Array, expected: Array | float, slips: Slips, what: str, step: str) -> None:
    """`slips` has what each known mistake would give."""
    if agree(came, expected):
        return
    for mistake, result in slips:
        if agree(came, result):
            raise Wrong(mistake)
    raise unexpected(what, expected, came, step)


def check_hidden_probabilities(function: Function) -> None:
    for model in MODELS:
        check_conditional(function, model, model.W.T, model.b, model.a, "P(h = 1 | v)")


def check_visible_probabilities(function: Function) -> None:
    for model in MODELS:
        check_conditional(function, model, model.W, model.a, model.b, "P(v = 1 | h)")


def check_conditional(function: Function, model: Model, W: Array, bias: Array, other_bias: Array, name: str) -> None:
    """`W` has a row for each unit of the given layer."""
    given = all_states(len(W))[-4:]
    total = given @ W + bias
    (came,) = call(function, *model, given, returns={name: total.shape})
    slips = [
        (mistakes.INPUT_SIGN, sigmoid(-total)),
        (mistakes.INPUT_SIGN, sigmoid(given @ W - bias)),
        (mistakes.INPUT_SIGN, sigmoid(bias - given @ W)),
        (mistakes.BIAS_LEFT_OUT, sigmoid(given @ W)),
        (mistakes.NO_SIGMOID, total),
    ]
    if len(bias) == len(other_bias):
        slips.append((mistakes.TRANSPOSED, sigmoid(given @ W.T + bias)))
        slips.append((mistakes.OTHER_BIAS, sigmoid(given @ W + other_bias)))
    compare(came, sigmoid(total), slips, f"{name}, given {given.astype(int).tolist()}", mistakes.CONDITIONALS)


def check_free_energy(function: Function) -> None:
    for model in (*MODELS, STEEP):
        W, a, b = model
        v = all_states(len(a))[-5:]
        try:
            (came,) = call(function, *model, v, returns={"F(v)": (len(v),)})
        except OverflowError:
            raise Wrong(mistakes.SOFTPLUS_OVERFLOWS) from None
        # The others were right, so large inputs are the cause, also where they have been clipped.
        if model is STEEP and not agree(came, exact.free_energy(*model, v)):
            raise Wrong(mistakes.SOFTPLUS_OVERFLOWS)
        linear, soft = v @ a, softplus(v @ W.T + b).sum(axis=1)
        slips = [
            (mistakes.ENERGY_SIGN, linear + soft),
            (mistakes.ENERGY_SIGN, linear - soft),
            (mistakes.ENERGY_SIGN, soft - linear),
            (mistakes.NO_VISIBLE_TERM, -soft),
            (mistakes.BIAS_LEFT_OUT, exact.free_energy(W, a, 0 * b, v)),
        ]
        if len(a) == len(b):
            slips.append((mistakes.TRANSPOSED, exact.free_energy(*model.transposed(), v)))
            slips.append((mistakes.OTHER_BIAS, exact.free_energy(W, b, a, v)))
        compare(came, -linear - soft, slips, f"F(v) of {v.astype(int).tolist()}", mistakes.FREE_ENERGY)


def check_log_z(function: Function) -> None:
    for model in MODELS:
        W, a, b = model
        (came,) = call(function, *model, returns={"log Z": ()})
        expected = exact.log_z(*model)
        free_energies = exact.free_energy(*model, all_states(len(a)))
        slips = [
            (mistakes.NO_LOG, np.exp(expected)),
            (mistakes.LOG_Z_SIGN, -expected),
            (mistakes.LOG_Z_SIGN, np.logaddexp.reduce(free_energies)),
            (mistakes.LOG_Z_SIGN, exact.log_z(-W, -a, -b)),
        ]
        if len(a) == len(b):
            slips.append((mistakes.TRANSPOSED, exact.log_z(*model.transposed())))
        compare(came, expected, slips, f"log Z with {len(a)} visible units", mistakes.PARTITION_FUNCTION)
