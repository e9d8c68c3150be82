"""`textclf grade` against stock nbgrader on the same notebooks, and on a class ten times the size.

Whole commands are timed by the clock, start-up included, so the machine must be quiet.
`python -m benchmarks.grading --help` lists the sizes, for a shorter run.
"""

import compileall
import math
import os
import random
import shutil
import subprocess
import sysconfig
import tempfile
import time
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from statistics import fmean

import nbformat
import psutil
import typer
from nbgrader.api import Gradebook
from rich.console import Console

import textclf_course
import textclf_ref
from benchmarks.__main__ import ratio_table
from benchmarks.harness import Row, require
from textclf_course.assignments.master import Master, Role, grade_id, role
from textclf_course.assignments.samples import solved_notebook, write_sample_class
from textclf_course.course import Course
from textclf_course.grades.table import read_grades
from textclf_course.proofs.mutation import mutants

SCRIPTS = Path(sysconfig.get_path("scripts"))
MEMORY_LIMIT_MB = 2000
SKIPPED = (Role.CHECK, Role.EXPLORE, Role.LOADER)

Scores = dict[tuple[str, str], float | None]  # by student and question


def run(size: int = 100, large: int = 1000, assignment: str = "a1-features") -> list[Row]:
    """Compare with nbgrader on `size` submissions, and with ourselves on `large` (if not 0)."""
    course = Course.find()
    master = Master.load(course.master_path(assignment))
    for package in (textclf_ref, textclf_course):
        compileall.compile_dir(package.__path__[0], quiet=2)
    compileall.compile_dir(sysconfig.get_path("purelib"), quiet=2)

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        notebooks = _write_class(master, scratch / "class", size)
        unlisted = _write_class(master, scratch / "unlisted", 10, unlisted_slips=True)
        rows = []
        for work, path, theirs, target in (
            ("one submission", notebooks[1], notebooks[1:2], 1),
            ("10 with an unlisted slip in every answer", scratch / "unlisted", unlisted, None),
            (f"{size} submissions", scratch / "class", notebooks, 20),
        ):
            # Stock's long run evens out the machine's noise. Ours is repeated on both sides of it.
            ours = (_ours(course, master, path, scratch / f"ours {work} {n}") for n in count())
            runs = list(islice(ours, 3 if target else 1))
            stock_seconds, stock = _stock(course, master, theirs, scratch / f"stock {work}")
            runs += islice(ours, 3 if target else 0)
            seconds, (_, peak, scores) = fmean(each[0] for each in runs), runs[0]
            require(len(set(scores.values())) > 2, "there is a spread of scores")
            differing = [key for key in scores if not _same(scores[key], stock.get(key))]
            require(not differing, f"nbgrader gives the same scores (see {differing[:3]})")
            peer, note = "nbgrader autograde", "isolated, on all cores, feedback included"
            note += f"; runs: {', '.join(f'{each[0]:.1f}' for each in runs)}"
            rows.append(Row(f"Grade {work}", peer, seconds, stock_seconds, target, note=note))
        if large:
            _write_class(master, scratch / "large", large)
            longer, higher, _ = _ours(course, master, scratch / "large", scratch / "ours large")
            each = (longer / large, seconds / size)
            note = f"resident memory summed over all processes; {peak:,.0f} MB at {size}"
            rows += [
                Row(f"Time for each of {large:,}", f"each of {size}", *each, 1.2, growth=True),
                Row(
                    f"Peak memory at {large:,}",
                    "the limit",
                    higher,
                    MEMORY_LIMIT_MB,
                    target=1,
                    unit="MB",
                    growth=True,
                    note=note,
                ),
            ]
    return rows


def _write_class(
    master: Master, folder: Path, size: int, *, unlisted_slips: bool = False
) -> list[Path]:
    """Write distinct notebooks, tagged so that a stock kernel skips the cells that we skip."""
    paths, rng = write_sample_class(master, folder, size), random.Random(0)
    for path in paths:
        notebook = nbformat.read(path, 4)
        if unlisted_slips:
            wrong = {name: mutants(cell.source) for name, cell in master.exercises.items()}
            answers = {name: rng.choice([*each.values()]) for name, each in wrong.items() if each}
            notebook = solved_notebook(master, answers)
        for cell in notebook.cells:
            if role(cell) in SKIPPED:
                cell.metadata.tags.append("skip-execution")
        nbformat.write(notebook, path)
    return paths


def _ours(course: Course, master: Master, folder: Path, out: Path) -> tuple[float, float, Scores]:
    command = [str(SCRIPTS / "textclf"), "grade", master.id, str(folder), "--out", str(out)]
    seconds, peak = measure(command, course.root, course.seed)
    rows = read_grades(course, out, master.id)
    require(all(row.auto_score is not None for row in rows), "every submission is graded")
    tests = [grade_id(cell) for cell in master.cells(Role.TEST)]
    return seconds, peak, {(row.student, test): row.marks[test] for row in rows for test in tests}


def _stock(
    course: Course, master: Master, notebooks: list[Path], root: Path
) -> tuple[float, Scores]:
    copies = {root / "source": course.master_path(master.id)}
    copies |= {root / "submitted" / path.stem: path for path in notebooks}
    for folder, original in copies.items():
        (folder / master.id).mkdir(parents=True)
        shutil.copy(original, folder / master.id / f"{master.id}.ipynb")
    (root / "nbgrader_config.py").write_text("c.ClearMarkScheme.enforce_metadata = False\n")
    nbgrader = str(SCRIPTS / "nbgrader")
    measure([nbgrader, "generate_assignment", master.id], root, course.seed)
    seconds, _ = measure([nbgrader, "autograde", master.id], root, course.seed)
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as book:
        graded = book.notebook_submissions(master.id, master.id)
        return seconds, {(n.student.id, g.name): g.auto_score for n in graded for g in n.grades}


def measure(command: list[str], folder: Path, seed: int) -> tuple[float, float]:
    """Run a command in a folder. Return the seconds, and the most megabytes seen."""
    env = os.environ | {
        "PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}",
        "TEXTCLF_SEED": str(seed),
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }
    with tempfile.TemporaryFile("w+") as log:
        start, peak = time.perf_counter(), 0
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
        while process.poll() is None:
            peak = max(peak, _resident_bytes())
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.25)
        seconds = time.perf_counter() - start
        log.seek(0)
        said = log.read()[-2000:]
    require(not process.returncode, f"{' '.join(command)} succeeds\n{said}")
    return seconds, peak / 1e6


def _resident_bytes() -> int:
    """Pages that forked processes share are counted for each, so this errs on the high side."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def _same(ours: float | None, theirs: float | None) -> bool:
    return ours is not None and theirs is not None and math.isclose(ours, theirs, abs_tol=1e-9)


def main(size: int = 100, large: int = 1000, assignment: str = "a1-features") -> None:
    """Print the ratios for a class of SIZE, and the growth to LARGE (0 leaves that out)."""
    Console(markup=False).print(ratio_table(run(size, large, assignment)))


if __name__ == "__main__":
    typer.run(main)
