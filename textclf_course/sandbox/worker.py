"""The process that holds a student's code. The judge trusts nothing that it says."""

from __future__ import annotations

import ast
import builtins
import codeop
import inspect
import io
import linecache
import os
import pickle
import random
import reprlib
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache, partial, wraps
from itertools import takewhile
from numbers import Real
from pathlib import Path
from types import ModuleType
from typing import IO, Any

import numpy as np

from textclf_course.calls import call as calls
from textclf_course.calls.notebook import BORROW
from textclf_course.calls.plain_data import decode, encode
from textclf_course.comparing import checked, expect
from textclf_course.sandbox import absent, messages
from textclf_course.sandbox.confinement import confine, import_path

# How long to go on with a batch of requests, or of variants; and what one variant may take.
_SEVERAL_SECONDS, _VARIANTS_SECONDS, _VARIANT_SECONDS = 0.1, 0.5, 0.1


class _RefuseCourseImports:
    """Turns an import of the course's packages into a clear error, and notes the attempt."""

    tried = False

    def find_spec(self, name: str, *_: object) -> None:
        if name.partition(".")[0] in ("textclf_ref", "textclf_course"):
            self.tried = True
            raise ModuleNotFoundError(f"{name} cannot be used in an answer")


class Notebook:
    """The student's namespace, and the requests that act on it."""

    def __init__(
        self, output_characters: int, ask_judge: Callable[..., Any] = lambda _: {}
    ) -> None:
        sys.modules["__main__"] = ModuleType("__main__")
        self._namespace = vars(sys.modules["__main__"])
        self.importer = absent.Importer()
        given = {"display": print, "checked": checked, "expect": expect}
        hooks = {"__import__": self.importer, BORROW: partial(_borrow, ask_judge)}
        self._namespace["__builtins__"] = vars(builtins) | given | hooks
        self._output_characters = output_characters
        self._compile: Any = codeop.Compile()  # keeps `from __future__` in force, as IPython does
        self._compile_variant = lru_cache(maxsize=256)(self._compile)
        self._filename = ""
        self._statements: list[ast.stmt] = []
        self._output = calls.CappedText(0)
        self._variant = ""
        self._without_variant: dict[str, Any] = {}

    def parse(self, cell: str, source: str, is_test: bool = False) -> dict[str, Any]:
        """Take up a cell, and tell how many statements it has."""
        self._filename = f"{calls.CELL_FILE_PREFIX}{cell}>"
        self._output = calls.CappedText(self._output_characters)
        linecache.cache[self._filename] = (0, None, _lines(source), self._filename)
        try:
            with calls.printing_to(self._output):
                self._statements = ast.parse(source, self._filename).body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return {"error": calls.describe(error)}
        return {"statements": len(self._statements)}

    def step(self, index: int) -> dict[str, Any]:
        """Run one statement of the cell."""
        statement = self._statements[index]
        module = ast.Module([statement], type_ignores=[])
        try:
            with calls.printing_to(self._output):
                exec(self._compile(module, self._filename, "exec"), self._namespace)
        except BaseException as error:
            if isinstance(error, absent.AbsentPackageError):
                absent.pass_on(error, statement, self._namespace)
            return {"error": calls.describe(error), "output": self._output.getvalue()}
        return {"output": self._output.getvalue()}

    def call(
        self,
        name: str,
        arguments: list[Any],
        bans: list[str],
        variant: str = "",
        pickles: Sequence[str] = (),
    ) -> dict[str, Any]:
        """Call one of the student's functions."""
        try:
            if variant != self._variant:
                with calls.printing_to(calls.CappedText(0)):
                    self._use(variant)
        except BaseException as error:
            return {"error": calls.describe(error), "error_types": [type(error).__name__]}
        if name not in self._namespace:
            return {"error": calls.NOT_DEFINED, "error_types": ["NameError"]}
        # The name is looked up once the bans are in force, as it may be bound to a banned function.
        return calls.make_call(
            lambda *a: self._namespace[name](*a), arguments, bans, self._namespace, pickles
        )

    def call_variants(self, name: str, arguments: list[Any], variants: list[str]) -> dict[str, Any]:
        """Make the same call under each variant, quickly: of an error, tell only that it arose.

        When time is short, the last variants are left off.
        """
        end = time.process_time() + _VARIANTS_SECONDS
        given, each = pickle.dumps([*map(decode, arguments)]), []
        unchanged = pickle.dumps(pickle.loads(given))
        with calls.printing_to(calls.CappedText(0)):
            for variant in takewhile(lambda _: time.process_time() < end, variants):
                values = pickle.loads(given)
                try:
                    self._use(variant)
                    with _interrupted_after(_VARIANT_SECONDS):
                        value = encode(self._namespace[name](*values))
                    reply = {"value": value, "changed": calls.changes(values, unchanged, arguments)}
                except BaseException as error:
                    reply = {"error": "raised", "error_types": [type(error).__name__]}
                each.append(reply)
        return {"each": each}

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        """Do what a request says."""
        reply: dict[str, Any] = getattr(self, request.pop("do"))(**request)
        return reply

    def several(self, requests: list[dict[str, Any]]) -> dict[str, Any]:
        """Answer as many as are quickly answered, since they share one time limit."""
        end = time.process_time() + _SEVERAL_SECONDS
        in_time = takewhile(lambda _: time.process_time() < end, requests)
        return {"each": [self.answer(request) for request in in_time]}

    def _use(self, variant: str) -> None:
        if not self._variant:
            self._without_variant = dict(self._namespace)
        self._namespace.clear()
        self._namespace.update(self._without_variant)
        self._variant, filename = variant, f"{calls.CELL_FILE_PREFIX}variant>"
        _seed_global_generators()
        linecache.cache[filename] = (0, None, _lines(variant), filename)
        exec(self._compile_variant(variant + "\n", filename, "exec"), self._namespace)


class KernelNotebook(Notebook):
    """A namespace in which cells behave as in a kernel, which is what plain tests count on."""

    def __init__(self, output_characters: int, ask_judge: Callable[..., Any]) -> None:
        super().__init__(output_characters, ask_judge)
        vars(builtins).update(display=print, checked=checked, expect=expect)
        self._namespace["__builtins__"] = builtins  # the real one, which a test may patch
        self._is_test = self._is_silenced = False
        sys.stdout, sys.stderr = self._stdout, self._stderr = _Relay(), _Relay()
        os.environ["NBGRADER_EXECUTION"] = "autograde"
        warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")

    def parse(self, cell: str, source: str, is_test: bool = False) -> dict[str, Any]:
        reply = super().parse(cell, source)
        self._is_test, self._is_silenced = is_test, source.rstrip().endswith(";")
        self._complaints = calls.CappedText(200)
        self._stdout.to, self._stderr.to = (
            self._output,
            self._complaints if is_test else self._output,
        )
        return reply

    def step(self, index: int) -> dict[str, Any]:
        """Run one statement. A test fails if it writes to stderr, and may end in its score."""
        statement, reply = self._statements[index], dict[str, Any]()
        is_last = index == len(self._statements) - 1 and not self._is_silenced
        try:
            if self._is_test and is_last and isinstance(statement, ast.Expr):
                ending = self._evaluate(statement.value)
                if isinstance(ending, Real) and not isinstance(ending, bool):
                    reply["ending"] = float(ending)
            elif self._is_test and (sides := _sides_of_equality(statement)):
                self._assert_equal(statement, *sides)
            else:
                module = ast.Module([statement], type_ignores=[])
                exec(self._compile(module, self._filename, "exec"), self._namespace)
        except BaseException as error:
            if isinstance(error, ModuleNotFoundError) and "." not in (error.name or "."):
                self.importer.absent.append(str(error.name))
            reply["error"] = calls.describe(error)
        if complaint := " ".join(self._complaints.getvalue().split()):
            reply.setdefault("error", f"wrote to stderr, which counts as failing: {complaint}")
        return reply | {"output": self._output.getvalue()}

    def _evaluate(self, expression: ast.expr) -> Any:
        return eval(compile(ast.Expression(expression), self._filename, "eval"), self._namespace)

    def _assert_equal(self, statement: ast.stmt, left: ast.expr, right: ast.expr) -> None:
        """Run `assert left == right` so that a failure shows both values."""
        values = {"left": self._evaluate(left), "right": self._evaluate(right)}
        [test] = ast.parse("assert left == right, f'{show(left)} != {show(right)}'").body
        for node in ast.walk(test):
            ast.copy_location(node, statement)
        exec(
            compile(ast.Module([test], []), self._filename, "exec"), values | {"show": reprlib.repr}
        )


class _Relay(io.TextIOBase):
    """One stream for a whole notebook, as a logger keeps the first that it sees."""

    to = calls.CappedText(0)

    def write(self, text: str) -> int:
        return self.to.write(text)


def _sides_of_equality(statement: ast.stmt) -> tuple[ast.expr, ast.expr] | None:
    match statement:
        case ast.Assert(test=ast.Compare(left=left, ops=[ast.Eq()], comparators=[right]), msg=None):
            return left, right
    return None


@contextmanager
def _interrupted_after(seconds: float) -> Iterator[None]:
    """Many edits make an endless loop. Ending one here is far cheaper than ending the worker."""
    if sys.platform == "win32":
        yield
        return
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _lines(source: str) -> list[str]:
    return [f"{line}\n" for line in source.split("\n")]


def _borrow(ask_judge: Callable[..., Any], name: str, own: Any) -> Callable[..., Any]:
    """Return a function that has a right answer called elsewhere, so that its code stays there.

    The student's `own` is used for arguments that only it can handle.
    """

    @wraps(own)
    def borrowed(*arguments: Any, **keywords: Any) -> Any:
        in_order = (*arguments, *keywords.values())
        with suppress(TypeError, ValueError):
            bound = inspect.signature(own).bind(*arguments, **keywords)
            bound.apply_defaults()
            in_order = bound.args
        reply = ask_judge({"borrow": name, "arguments": [*map(encode, in_order)]})
        return decode(reply["value"]) if "value" in reply else own(*arguments, **keywords)

    return borrowed


def _seed_global_generators() -> None:
    """They start alike in every worker, so that a regrade repeats itself."""
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002


def serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    """Confine this process as the first request says, then answer requests until they end."""
    settings = messages.receive(requests, trusted=True)
    scratch = settings["scratch"]
    os.chdir(scratch)
    os.environ.update(HOME=scratch, TMPDIR=scratch, TEMP=scratch)
    _seed_global_generators()
    gaps = confine(Path(scratch), settings["memory_mb"], settings["user"])
    guard = _close_imports()
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, signal.default_int_handler)
    sys.path.append(scratch)  # for modules that were released beside the notebook

    def ask_judge(message: dict[str, Any]) -> dict[str, Any]:
        messages.send(replies, message)
        return messages.receive(requests, trusted=True)

    kind = KernelNotebook if settings.get("as_kernel") else Notebook
    notebook = kind(settings["output_characters"], ask_judge)
    messages.send(replies, {"gaps": gaps})
    while True:
        reply = notebook.answer(messages.receive(requests, trusted=True))
        messages.send(
            replies, reply | {"imports_course": guard.tried, "absent": notebook.importer.absent}
        )


def _close_imports() -> _RefuseCourseImports:
    sys.path[:] = import_path()
    for name in [name for name in sys.modules if name.startswith("textclf_")]:
        del sys.modules[name]
    guard = _RefuseCourseImports()
    sys.meta_path.insert(0, guard)
    return guard
