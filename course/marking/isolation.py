"""Gives each file a process of its own, a scratch folder and a time limit. This stops accidents, and not attacks."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from .mistakes import Mistake
from .verdicts import CHECKS, Verdict

ENVIRONMENT = {
    "PYTHONPATH": os.pathsep.join(filter(None, [str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH")])),
    "PYTHONDONTWRITEBYTECODE": "1",
    # A plot's window would wait for someone to close it.
    "MPLBACKEND": "Agg",
    # The files are marked side by side, one to a core.
    "OMP_NUM_THREADS": "1",
}


def mark_file(path: Path, seconds: float, seed: int) -> dict[str, Verdict]:
    if not path.is_file():
        return dict.fromkeys(CHECKS, (Mistake("there is no such file"),))
    with TemporaryDirectory() as folder:
        report = Path(folder, "verdicts.jsonl")
        report.touch()
        arguments = ["-m", "marking.verdicts", str(path.resolve()), str(report), str(seed)]
        ending = run([sys.executable, *arguments], folder, seconds)
        lines = report.read_text().splitlines()
    reached = {name: tuple(Mistake(*mistake) for mistake in found) for name, found in map(json.loads, lines)}
    unreached = [name for name in CHECKS if name not in reached]
    if "loaded" not in reached:
        reached.update(dict.fromkeys(unreached, (Mistake(f"loading the file {ending}"),)))
    elif unreached:
        reached.update(dict.fromkeys(unreached, (Mistake(f"not checked, since {unreached[0]} {ending}"),)))
        reached[unreached[0]] = (Mistake(f"it {ending}"),)
    return {name: reached[name] for name in CHECKS}


def run(command: list[str], folder: str, seconds: float) -> str:
    """Says how the process ended, for the case that it had not finished marking."""
    nothing, environment = subprocess.DEVNULL, {**os.environ, **ENVIRONMENT}
    process = subprocess.Popen(
        command, cwd=folder, env=environment, stdin=nothing, stdout=nothing, stderr=nothing, start_new_session=True
    )
    try:
        return f"crashed Python (exit code {process.wait(seconds)})"
    except subprocess.TimeoutExpired:
        return f"timed out after {seconds:g} seconds"
    finally:
        process.kill()
        if sys.platform != "win32":
            # Whatever the student's code has started ends with it.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
