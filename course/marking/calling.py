"""Calls a student's function, and makes sure that what comes back can be compared at all."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from .exact import Array
from .mistakes import NOT_WRITTEN, Mistake, Wrong

Function = Callable[..., Any]
Shape = tuple[int, ...]


def call(function: Function, *arguments: Any, returns: dict[str, Shape]) -> list[Array]:
    """Gives an array for each name in `returns`. The function gets copies, which it is free to change."""
    result = function(*(given.copy() if isinstance(given, np.ndarray) else given for given in arguments))
    if result is None:
        raise Wrong(Mistake(f"{NOT_WRITTEN.words}: it returns None"))
    if len(returns) == 1:
        result = [result]
    elif not isinstance(result, (tuple, list)) or len(result) != len(returns):
        came = f"{len(result)} values" if isinstance(result, (tuple, list)) else "one value"
        raise Wrong(Mistake(f"expected it to return {', '.join(returns)}, and got {came}"))
    return [as_array(value, name, shape) for value, (name, shape) in zip(result, returns.items())]


def as_array(value: Any, name: str, shape: Shape) -> Array:
    try:
        array = np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        raise Wrong(Mistake(f"expected numbers for {name}, and got a {type(value).__name__}")) from None
    if array.shape != shape:
        expected = f"of shape {shape}" if shape else "as one number"
        raise Wrong(Mistake(f"expected {name} {expected}, and got shape {array.shape}"))
    return array


def unexpected(what: str, expected: Any, came: Any, step: str, digits: int = 4) -> Wrong:
    """For a mistake that has no name."""
    expected, came = ((np.round(numbers, digits) + 0.0).tolist() for numbers in (expected, came))
    return Wrong(Mistake(f"expected {expected} for {what}, and got {came}", step))
