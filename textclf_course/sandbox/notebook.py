"""A submission's code, kept loaded however often its worker has to be replaced."""

from __future__ import annotations

import re
import time
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any, Self

from textclf_course.calls.call import MAX_ERROR_CHARACTERS, CallResult
from textclf_course.calls.notebook import Code, RightAnswers
from textclf_course.calls.plain_data import decode, encode
from textclf_course.sandbox.limits import Limits, TimeBudget
from textclf_course.sandbox.supervisor import Supervisor, WorkerStoppedError
from textclf_course.sandbox.transcripts import Reply, Request, Transcript

# Slow to import, so each is loaded once for all workers, when code first mentions it. The server
# is not confined, so it imports nothing else that a submission names.
_LIBRARIES = (
    "matplotlib.pyplot", "pandas", "scipy.linalg", "scipy.optimize", "scipy.special", "scipy.stats",
    "sklearn", "sklearn.feature_extraction.text", "sklearn.linear_model", "sklearn.metrics",
    "sklearn.model_selection", "sklearn.naive_bayes", "sklearn.pipeline", "sklearn.svm",
)  # fmt: skip
_MAX_ABSENT_PACKAGES = 8
# A function that loops is often called from many scratch cells. After this many have been waited
# for, a statement that has not yet been seen to finish gets only a share of the limit.
_FULL_WAITS, _SHARE = 3, 0.2
_PARSING = -1
_OUT_OF_TIME = "was not run, as the notebook had used up all of its time"


class ConfinedNotebook:
    """Runs the cells statement by statement, so that one bad line costs only what needs it.

    With `tests`, the ids of the plain tests among them, they run as in a kernel instead.
    """

    def __init__(
        self,
        code: Code,
        limits: Limits,
        budget: TimeBudget | None = None,
        right: RightAnswers | None = None,
        also_uses: str = "",
        files: Sequence[tuple[str, bytes]] = (),
        tests: Collection[str] | None = None,
    ) -> None:
        self._files, self._tests, self._as_kernel = files, tests or (), tests is not None
        self._endings: dict[str, float | None] = {}
        self._code, self._limits, self._right, self._also_uses = code, limits, right, also_uses
        self._worker: Supervisor | None = None
        self._transcript = Transcript(self._reply, self._replies)
        self.remembered = self._transcript.remembered
        self._budget = budget or TimeBudget.of_a_submission(limits)
        self._finished: set[tuple[int, int]] = set()  # (cell, statement)
        self._stopped: set[tuple[int, int]] = set()
        self.outputs: dict[str, str] = {}
        self.failures: dict[tuple[str, int], str] = {}  # by cell and statement
        self.absent_packages: list[str] = []
        self.imports_course = False

    @property
    def errors(self) -> dict[str, str]:
        """Each cell's first error."""
        return {cell: error for (cell, _), error in reversed(self.failures.items())}

    @property
    def _has_time(self) -> bool:
        return self._budget.left > 0 and not self._limits.is_past_deadline

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def successor(self, limits: Limits, budget: TimeBudget) -> ConfinedNotebook:
        """Hand the worker to a notebook with other limits. What this one has recorded is final."""
        new = ConfinedNotebook(self._code, limits, budget, None, self._also_uses, self._files)
        new._stopped = set(self._stopped)
        new._worker, self._worker = self._worker, None
        return new

    def run(self) -> dict[str, float | None]:
        """Run the cells. Return each test that reached its end, with any number there."""
        while self._worker is None and self._has_time:
            self._load()
        return self._endings

    def call(
        self,
        name: str,
        arguments: Sequence[Any],
        bans: Sequence[str],
        seconds: float,
        variant: str = "",
    ) -> CallResult:
        """Call a student's function. `seconds` can only raise the limit."""
        return _read(self._request("call", name, arguments, seconds, bans=bans, variant=variant))

    def call_variants(
        self, name: str, arguments: Sequence[Any], variants: Sequence[str]
    ) -> list[CallResult]:
        """Make the same call under each variant. Return nothing if one has to be stopped."""
        replies: list[Any] = []
        while rest := variants[len(replies) :]:
            more = self._request("call_variants", name, arguments, 0, variants=rest).get("each")
            if not (isinstance(more, list) and 0 < len(more) <= len(rest)):
                return []
            replies += more
        distinct = {repr(reply): reply for reply in replies}
        results = {text: _read(reply) for text, reply in distinct.items()}
        return [results[repr(reply)] for reply in replies]

    def _request(
        self, action: str, name: str, arguments: Sequence[Any], seconds: float, **more: Any
    ) -> dict[str, Any]:
        request = {"do": action, "name": name, "arguments": [*map(encode, arguments)], **more}
        return self._transcript.ask(Request(request, seconds))

    def _replies(self, requests: Sequence[Request]) -> list[Reply]:
        """Ask in one message. If that is stopped, each is asked again, with a limit of its own."""
        messages = [request.for_repeating for request in requests]
        each = self._reply(Request({"do": "several", "requests": messages}, 0)).get("each")
        return each if isinstance(each, list) and all(isinstance(r, dict) for r in each) else []

    def _reply(self, request: Request) -> Reply:
        self.run()
        if not self._has_time:
            return {"error": _OUT_OF_TIME}
        self._budget.left += request.seconds
        try:
            return self._ask(request.message, max(request.seconds, self._limits.seconds))
        except WorkerStoppedError as stop:
            return {"error": str(stop)}

    def _load(self) -> None:
        """Run the cells in a new worker, until a statement stops it. Next time it is left out."""
        text = "\n".join(source for _, source in self._code)
        libraries = libraries_in(f"{text} {self._also_uses}")
        self._worker = Supervisor(self._limits, libraries, self._files, self._as_kernel)
        for number, (cell, source) in enumerate(self._code):
            parse = {"do": "parse", "cell": cell, "source": source, "is_test": cell in self._tests}
            reply = self._try(number, _PARSING, parse)
            count = reply.get("statements")
            for index in range(min(count, len(source)) if isinstance(count, int) else 0):
                reply = self._try(number, index, {"do": "step", "index": index})
                if self._as_kernel and (not reply or reply.get("error")):
                    break
            if cell in self._tests and reply and not reply.get("error"):
                ending = reply.get("ending")
                self._endings[cell] = ending if isinstance(ending, float) else None

    def _try(self, number: int, index: int, request: dict[str, Any]) -> dict[str, Any]:
        place = (number, index)
        if self._worker is None or not self._has_time or place in self._stopped:
            return {}
        patient = len(self._stopped) < _FULL_WAITS or place in self._finished
        try:
            reply = self._ask(request, self._limits.seconds * (1 if patient else _SHARE))
            self._finished.add(place)
        except WorkerStoppedError as stop:
            self._stopped.add(place)
            reply = {"error": str(stop)}
        cell = self._code[number][0]
        if reply.get("error"):
            self.failures.setdefault((cell, index), str(reply["error"])[:MAX_ERROR_CHARACTERS])
        if reply.get("output"):
            self.outputs[cell] = str(reply["output"])[: self._limits.output_characters + 100]
        return reply

    def _ask(self, request: dict[str, Any], seconds: float) -> dict[str, Any]:
        assert self._worker is not None
        start = time.monotonic()
        try:
            reply = self._worker.ask(request, seconds, self._lend)
        except WorkerStoppedError:
            self._close()
            raise
        finally:
            self._budget.left -= time.monotonic() - start
        self.imports_course |= bool(reply.pop("imports_course", False))
        if isinstance(absent := reply.pop("absent", None), list):
            names = [n for n in absent if isinstance(n, str) and n.isidentifier() and len(n) < 50]
            self.absent_packages = sorted({*self.absent_packages, *names})[:_MAX_ABSENT_PACKAGES]
        return reply

    def _lend(self, request: dict[str, Any]) -> dict[str, Any]:
        """Return the value of a right answer and nothing else: its error would quote its code."""
        try:
            name, arguments = str(request["borrow"]), list(map(decode, request["arguments"]))
        except Exception:
            return {}
        result = self._right(name, arguments) if self._right else None
        return {"value": encode(result.value)} if result and not result.error else {}

    def _close(self) -> None:
        worker, self._worker = self._worker, None
        if worker is not None:
            worker.close()


@lru_cache(maxsize=256)
def libraries_in(source: str) -> list[str]:
    """Return the libraries that are slow to import, and that this code mentions."""
    words = set(re.findall(r"\w+", source))
    return [name for name in _LIBRARIES if words.issuperset(name.split("."))]


def _read(reply: Any) -> CallResult:
    try:
        return CallResult.from_reply(reply)
    except Exception:
        return CallResult(error="gave a result that is too large or unreadable")
