"""Marks one file, in the process that check.py has started for it."""

from __future__ import annotations

import json
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from . import annealing, exact, formulas, sampling
from .calling import Function
from .mistakes import NOT_WRITTEN, Mistake, Wrong
from .submission import Submission

# No mistakes is a pass.
Verdict = tuple[Mistake, ...]

CHECKS: dict[str, Callable[[Function, np.random.Generator], None]] = {
    "hidden_probabilities": lambda function, _: formulas.check_hidden_probabilities(function),
    "visible_probabilities": lambda function, _: formulas.check_visible_probabilities(function),
    "free_energy": lambda function, _: formulas.check_free_energy(function),
    "log_z": lambda function, _: formulas.check_log_z(function),
    "gibbs_step": sampling.check_gibbs_step,
    "cd_update": sampling.check_cd_update,
    "pcd_update": sampling.check_pcd_update,
    "ais": annealing.check_ais,
}
MAX_BYTES = 4 * 2**30


def judge(name: str, submission: Submission, seed: int) -> Verdict:
    function = submission.names.get(name)
    if not callable(function):
        return (Mistake(f"{NOT_WRITTEN.words}: {submission.unavailable.get(name, 'there is no such function')}"),)
    # Some students draw from NumPy's global generator. With this their marks, too, are the same every time.
    np.random.seed(seed)
    try:
        CHECKS[name](function, np.random.default_rng(seed))
    except Wrong as wrong:
        return wrong.mistakes
    except NotImplementedError:
        return (NOT_WRITTEN,)
    except (Exception, SystemExit) as error:
        return (Mistake(f"it crashes: {submission.describe(error)}"),)
    return ()


def judge_alone(name: str, failed: list[str], submission: Submission, seed: int) -> tuple[Verdict, list[str]]:
    """Its verdict with right functions in place of those that have failed, and which of them it called."""
    called: dict[str, None] = {}

    def stand_in(other: str) -> Function:
        def right(*arguments: Any, **named: Any) -> Any:
            called[other] = None
            return getattr(exact, other)(*arguments, **named)

        return right

    own = submission.names.copy()
    submission.names.update({other: stand_in(other) for other in failed if hasattr(exact, other)})
    verdict = judge(name, submission, seed)
    submission.names.clear()
    submission.names.update(own)
    return verdict, list(called)


def mark(submission: Submission, seed: int) -> Iterator[tuple[str, Verdict]]:
    failed: dict[str, Verdict] = {}
    for name in CHECKS:
        verdict = judge(name, submission, seed)
        if verdict and failed:
            alone, called = judge_alone(name, list(failed), submission, seed)
            if called:
                words, step = failed[called[0]][0]
                verdict = alone or (Mistake(f"it calls {called[0]}, so mend that first: {words}", step),)
        if verdict:
            failed[name] = verdict
        yield name, verdict


def main(path: Path, report: Path, seed: int) -> None:
    """Writes a line of JSON as each verdict is reached, so that a hang or a crash loses only the later ones."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))
    warnings.simplefilter("ignore")
    sys.path.insert(0, str(path.parent))
    with report.open("w", buffering=1) as lines:
        try:
            submission = Submission(path, CHECKS)
        except Wrong as wrong:
            verdicts: Iterable[tuple[str, Verdict]] = dict.fromkeys(CHECKS, wrong.mistakes).items()
        else:
            print(json.dumps(["loaded", []]), file=lines)
            verdicts = mark(submission, seed)
        for verdict in verdicts:
            print(json.dumps(verdict), file=lines)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
