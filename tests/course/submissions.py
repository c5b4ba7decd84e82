"""Submissions for the tests, most of them made by changing the solution."""

import re
from pathlib import Path

from marking.submission import Submission
from marking.verdicts import CHECKS, mark

ROOT = Path(__file__).parents[2]
SOLUTION = (ROOT / "course/solution.py").read_text("utf8")
RIGHT_ANSWERS = [ROOT / "course/solution.py", *sorted((ROOT / "tests/course/answers").glob("*.py"))]


def changed(*replacements, source=SOLUTION):
    for old, new in zip(replacements[::2], replacements[1::2]):
        assert old in source
        source = source.replace(old, new)
    return source


def with_body(name, body, source=SOLUTION):
    """The same file, in which that function has another body. The right one is still there as `right`."""
    parameters = ", ".join(re.findall(r"(\w+):", re.search(rf"def {name}\(([^)]*)\)", SOLUTION)[1]))
    lines = "".join(f"    {line}\n" for line in body.splitlines())
    return f"{source}\nright = {name}\ndef {name}({parameters}):\n{lines}"


def marks_of(path, seed=1):
    """What is wrong with each function that fails."""
    verdicts = mark(Submission(path, CHECKS), seed)
    return {name: "; ".join(mistake.words for mistake in verdict) for name, verdict in verdicts if verdict}


def saved(folder, source, name="answer.py"):
    (folder / name).write_text(source, "utf8")
    return folder / name
