"""Gets the functions out of a student's file, which may be a notebook and may have experiments at its top level."""

from __future__ import annotations

import ast
import json
import sys
import traceback
from collections.abc import Collection
from pathlib import Path
from types import FrameType, ModuleType

from .mistakes import Mistake, Wrong


class Experiment(BaseException):
    """Ends a statement at the top level that has begun to use the homework, such as a long training run."""


class Submission:
    """Runs the file one statement at a time, as an import would.

    It passes over experiments, and over whatever needs a package or a file that only the student has. Any other error
    at the top level of a script is the verdict on the whole file.
    """

    def __init__(self, path: Path, homework: Collection[str]) -> None:
        self.path, self.homework = path, homework
        module = sys.modules["submission"] = ModuleType("submission")
        module.__file__ = str(path)
        self.names = vars(module)
        # A notebook's cells are run in any order, so from the top down some of them fail.
        self.is_forgiving = path.suffix == ".ipynb"
        # For each name whose statement was passed over, why.
        self.unavailable: dict[str, str] = {}
        try:
            for source, tree in notebook_cells(path) if path.suffix == ".ipynb" else [whole_file(path)]:
                for statement in tree.body:
                    self.run(statement, source)
        except SyntaxError as error:
            where = self.place(error.filename or "", error.lineno)
            raise Wrong(Mistake(f"the file cannot be read: {error.msg} ({where})")) from None
        except (Exception, SystemExit) as error:
            raise Wrong(Mistake(f"the file crashes when it is loaded: {self.describe(error)}")) from None

    def run(self, statement: ast.stmt, source: str) -> None:
        # It inherits this module's lazy annotations, so a file that asks for those in a statement of its own gets them.
        code = compile(ast.Module([statement], []), source, "exec")
        sys.settrace(self.stop_experiments)
        try:
            exec(code, self.names)
        except (Experiment, Exception) as error:
            # Once a statement has been passed over, any later one may fail for want of it.
            if not self.is_forgiving and not isinstance(error, (Experiment, ImportError, OSError)):
                raise
            self.is_forgiving = True
            self.unavailable.update(dict.fromkeys(names_given_by(statement), self.describe(error)))
        finally:
            sys.settrace(None)

    def stop_experiments(self, frame: FrameType, event: str, argument: object) -> None:
        """Python calls this whenever a function begins."""
        name, module = frame.f_code.co_name, frame.f_globals.get("__name__")
        if name in self.homework or (module == "rbm_lab" and name != "<module>"):
            raise Experiment(f"{name} is not run while the file is loaded")

    def describe(self, error: BaseException) -> str:
        """The error, with the last of the student's lines that led to it."""
        for name, cause in self.unavailable.items():
            if isinstance(error, NameError) and f"'{name}'" in str(error):
                return cause
        frames = traceback.extract_tb(error.__traceback__)
        places = [self.place(at.filename, at.lineno) for at in frames if at.filename.startswith(str(self.path))]
        return f"{type(error).__name__}: {str(error)[:200].strip()}" + (f" ({places[-1]})" if places else "")

    def place(self, source: str, line: int | None) -> str:
        return f"{source.removeprefix(str(self.path))} line {line}".strip()


def names_given_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return {statement.name}
    nodes = list(ast.walk(statement))
    assigned = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return assigned | {(node.asname or node.name).split(".")[0] for node in nodes if isinstance(node, ast.alias)}


def whole_file(path: Path) -> tuple[str, ast.Module]:
    return str(path), ast.parse(path.read_bytes(), str(path))


def notebook_cells(path: Path) -> list[tuple[str, ast.Module]]:
    cells = []
    for number, cell in enumerate(json.loads(path.read_bytes())["cells"], 1):
        lines = "".join(cell["source"]).splitlines() if cell["cell_type"] == "code" else []
        code = "\n".join("" if line.startswith(("%", "!")) else line for line in lines)
        source = f"{path} cell {number},"
        try:
            cells.append((source, ast.parse(code, source)))
        except SyntaxError:
            # A cell may hold IPython's own syntax. That matters only if it defines something.
            if "def " in code:
                raise
    return cells
