"""check.py as a student and a teacher run it, on files as they are really handed in."""

import ast
import csv
import json
import subprocess
import sys

import pytest

from marking.verdicts import CHECKS
from submissions import ROOT, SOLUTION, changed, saved, with_body

ALL_PASS = ["pass"] * len(CHECKS)
STARTER = (ROOT / "course/starter.py").read_text("utf8")
EXPERIMENTS = """
import a_package_that_the_teacher_lacks as plt
from rbm_lab import show
data = np.load("my-digits.npy")
W = np.zeros((2, 2))
while True:
    W = cd_update(W, W[0], W[0], W, 1, 0.1, np.random.default_rng())[0]
plt.imshow(W)
show((W, W[0], W[0]), data)
np.save("litter.npy", W)
"""


def check(folder, *arguments):
    command = [sys.executable, ROOT / "course/check.py", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def marks_in(path):
    header, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
    assert header == ["file", *CHECKS]
    return {file: cells for file, *cells in rows}


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]})


def test_a_student_is_told_the_mistake_and_its_lesson(tmp_path):
    saved(tmp_path, changed("range(k)", "range(k - 1)"))
    done = check(tmp_path, "answer.py", "--page", "https://example.org/lab/#/train")
    assert done.returncode == 1
    assert "answer.py: 6 of 8 pass" in done.stdout and "runs k - 1 steps" in done.stdout
    assert "see https://example.org/lab/#/lessons/cd-k?step=4" in done.stdout
    assert check(tmp_path, ROOT / "course/solution.py").returncode == 0


def test_a_class_is_marked_into_one_file_and_each_accident_costs_one_line(tmp_path):
    sources = {
        "=李明, v2.py": SOLUTION,
        "bom.py": "\ufeff" + SOLUTION.replace("\n", "\r\n"),
        "experiments.py": SOLUTION + EXPERIMENTS,
        "notebook.ipynb": notebook(
            "%matplotlib inline\n!ls", "np.exp?", "print(from_a_later_cell)", SOLUTION, EXPERIMENTS
        ),
        "starter.py": STARTER,
        "syntax.py": SOLUTION + "def (",
        "raises.py": "raise RuntimeError('oops')\n" + SOLUTION,
        "dies.py": with_body("log_z", "import os\nos._exit(7)"),
        "asks.py": with_body("ais", "return input()"),
        "lacks.py": with_body("ais", "return special.expit(0)", SOLUTION + "from no_scipy import special\n"),
        ".ipynb_checkpoints/old.py": SOLUTION,
    }
    (tmp_path / ".ipynb_checkpoints").mkdir()
    for name, source in sources.items():
        (tmp_path / name).write_bytes(source.encode())
    before = set(tmp_path.iterdir())
    assert check(tmp_path, ".", "gone.py", "--out", "marks.csv", "--seconds", "300").returncode == 0
    assert set(tmp_path.iterdir()) - before == {tmp_path / "marks.csv"}

    marks = marks_in(tmp_path / "marks.csv")
    for name in ("'=李明, v2.py", "bom.py", "experiments.py", "notebook.ipynb"):
        assert marks.pop(name) == ALL_PASS
    assert set(marks.pop("starter.py")) == {"not written yet"}
    assert set(marks.pop("gone.py")) == {"there is no such file"}
    assert set(marks.pop("raises.py")) == {"the file crashes when it is loaded: RuntimeError: oops (line 1)"}
    assert all(f"(line {SOLUTION.count(chr(10)) + 1})" in cell for cell in marks.pop("syntax.py"))
    assert marks.pop("dies.py")[2:5] == [
        "pass",
        "it crashed Python (exit code 7)",
        "not checked, since log_z crashed Python (exit code 7)",
    ]
    for name, cause in (("asks.py", "EOFError"), ("lacks.py", "No module named 'no_scipy'")):
        *others, ais = marks.pop(name)
        assert others == ALL_PASS[1:] and cause in ais
    assert marks == {}


def test_a_hang_is_ended(tmp_path):
    saved(tmp_path, "while True:\n    pass\n")
    check(tmp_path, "answer.py", "--out", "marks.csv", "--seconds", "1")
    assert marks_in(tmp_path / "marks.csv") == {"answer.py": ["loading the file timed out after 1 seconds"] * 8}


@pytest.mark.parametrize(("out", "cause"), [("answer.py", "name of a CSV file"), ("no/marks.csv", "does not exist")])
def test_a_bad_output_is_refused_and_nothing_is_lost(out, cause, tmp_path):
    path = saved(tmp_path, SOLUTION)
    done = check(tmp_path, "--out", out, "answer.py")
    assert (done.returncode, cause in done.stderr, path.read_text("utf8")) == (2, True, SOLUTION)


def signatures_in(source):
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    return {node.name: ast.unparse(node.args) for node in functions if node.name in CHECKS}


def test_the_starter_the_notebook_and_the_solution_have_the_same_functions():
    cells = json.loads((ROOT / "course/starter.ipynb").read_text("utf8"))["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    code = "\n".join(source for source in sources if "check.py" not in source)
    assert ast.dump(ast.parse(code)) == ast.dump(ast.parse(STARTER))
    assert signatures_in(STARTER) == signatures_in(SOLUTION) and list(signatures_in(STARTER)) == list(CHECKS)
