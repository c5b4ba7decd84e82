"""Checks the homework's functions, and names what is wrong with them. This runs the code in the files."""

from __future__ import annotations

import argparse
import csv
import os
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from marking.isolation import mark_file
from marking.mistakes import Mistake
from marking.verdicts import CHECKS, Verdict
from rbm_lab import OFFLINE_FILE, find_page

KINDS = (".py", ".ipynb")


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a .py file, a notebook, or a folder of them"
    )
    parser.add_argument("--out", type=Path, metavar="FILE.csv", help="write a line for each file")
    parser.add_argument("--seconds", type=float, default=30, help="the time limit for each file (30)")
    parser.add_argument("--seed", type=int, default=1, help="fixes the random draws (1)")
    parser.add_argument("--page", metavar="URL", help="where rbm-lab is hosted, for the links to its lessons")
    arguments = parser.parse_args()
    out = arguments.out
    # `--out *.py` would otherwise write over the first student's work.
    if out and out.suffix in KINDS:
        parser.error(f"--out needs the name of a CSV file, and got {out}")
    if out and (out.is_dir() or not out.parent.is_dir()):
        parser.error(f"cannot write {out}: " + ("it is a folder" if out.is_dir() else "its folder does not exist"))
    if not arguments.seconds > 0 or not 0 <= arguments.seed < 2**32:
        parser.error("--seconds must be above 0, and --seed from 0 to 4294967295")
    arguments.files = [file for path in arguments.files for file in files_in(path)]
    if not arguments.files:
        parser.error("there is no .py file or notebook in that folder")
    return arguments


def files_in(path: Path) -> list[Path]:
    """Leaves out what Jupyter and macOS put beside a student's files."""
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.rglob("*") if file.suffix in KINDS and file.is_file())
    return [file for file in files if not any(part.startswith((".", "__")) for part in file.relative_to(path).parts)]


def links(verdict: Verdict, page: str) -> list[str]:
    return [f"{page}#/lessons/{step}" for step in dict.fromkeys(mistake.step for mistake in verdict) if step]


def in_words(verdict: tuple[Mistake, ...]) -> str:
    return "; ".join(mistake.words for mistake in verdict) or "pass"


def print_verdicts(verdicts: dict[str, Verdict], page: str) -> None:
    for name, verdict in verdicts.items():
        lines = textwrap.wrap(in_words(verdict), 90) + [f"see {link}" for link in links(verdict, page)]
        print(f"  {name:23}" + ("\n" + " " * 25).join(lines))


def write_marks(out: Path, marks: list[tuple[Path, dict[str, Verdict]]], page: str) -> None:
    rows = [["file", *CHECKS]]
    for file, verdicts in marks:
        # A spreadsheet would run such a name as a formula.
        name = f"'{file}" if str(file).startswith(("=", "+", "-", "@")) else str(file)
        rows.append([name, *(" - see ".join([in_words(found), *links(found, page)]) for found in verdicts.values())])
    # Excel needs a byte-order mark to read other letters than ASCII, and other programs are happier without one.
    encoding = "ascii" if all(cell.isascii() for row in rows for cell in row) else "utf-8-sig"
    with out.open("w", newline="", encoding=encoding, errors="replace") as table:
        csv.writer(table).writerows(rows)


def main() -> int:
    arguments = read_arguments()
    found = find_page()
    page = (arguments.page or (found.as_uri() if found else OFFLINE_FILE)).split("#")[0]
    marks = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(lambda file: mark_file(file, arguments.seconds, arguments.seed), arguments.files)
        for file, verdicts in zip(arguments.files, results):
            marks.append((file, verdicts))
            print(f"{file}: {sum(not verdict for verdict in verdicts.values())} of {len(verdicts)} pass", flush=True)
            if not arguments.out or len(arguments.files) == 1:
                print_verdicts(verdicts, page)
    if not arguments.out:
        return int(any(any(verdicts.values()) for _, verdicts in marks))
    try:
        write_marks(arguments.out, marks, page)
    except OSError as error:
        sys.exit(f"cannot write {arguments.out}: {error.strerror}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
