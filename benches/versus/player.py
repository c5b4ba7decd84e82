"""What the Python contestants share. Their methods are those of `Player` in contestant.ts."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

PIXELS = 784
PROBE_ROWS = 64


def read(name: str, dtype: type) -> np.ndarray:
    """One of the files that the benchmark has laid out, in the folder that it names."""
    return np.fromfile(Path(sys.argv[1], name), dtype)


def read_digits() -> np.ndarray:
    return read("digits.bytes", np.uint8).reshape(-1, PIXELS).astype(np.float32)


def probe_of(digits: Any) -> Any:
    """Takes an array or a tensor, as `batches_of` does."""
    return digits[np.arange(PROBE_ROWS) * len(digits) // PROBE_ROWS]


def batches_of(digits: Any, batch: int) -> Iterator[Any]:
    while True:
        for first in range(0, len(digits) - batch + 1, batch):
            yield digits[first : first + batch]


def serve(player: object) -> None:
    """Answers each line [method, ...arguments] of standard input with a line of JSON."""
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        print(json.dumps(getattr(player, method)(*arguments)), flush=True)
