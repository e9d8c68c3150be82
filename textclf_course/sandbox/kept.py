"""The course's own code, in a worker that serves one submission after another."""

from __future__ import annotations

import atexit
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, ClassVar

from textclf_course.calls.notebook import Code
from textclf_course.errors import CourseError
from textclf_course.sandbox.limits import Limits, TimeBudget
from textclf_course.sandbox.notebook import ConfinedNotebook, libraries_in
from textclf_course.sandbox.transcripts import Reply


class KeptNotebook(ConfinedNotebook):
    """A notebook that outlives its `with` block. No student's code ever runs in it."""

    _latest: ClassVar[dict[object, KeptNotebook]] = {}

    @classmethod
    def of(
        cls, code: Code, limits: Limits, also_uses: str, files: Sequence[tuple[str, bytes]]
    ) -> KeptNotebook:
        """Return the notebook from last time, if it is the same, with a new budget of time."""
        key = code, limits, also_uses, files
        if key not in cls._latest:
            cls.close_latest()
            cls._latest[key] = cls(code, limits, also_uses=also_uses, files=files)
        cls._latest[key]._budget = TimeBudget.of_a_submission(limits)
        return cls._latest[key]

    @classmethod
    def close_latest(cls) -> None:
        """End the worker that is being kept."""
        while cls._latest:
            with suppress(CourseError):  # its server has died, and it ends with its pipes
                cls._latest.popitem()[1]._close()

    def __exit__(self, *error: object) -> None:
        if any(error) or self._stopped:  # it may be in any state
            self.close_latest()

    def _load(self) -> None:
        super()._load()
        atexit.unregister(self.close_latest)
        atexit.register(self.close_latest)  # last, so that it runs before the server ends

    def _request(
        self, action: str, name: str, arguments: Sequence[Any], seconds: float, **more: Any
    ) -> Reply:
        # The server loads a library once, where each worker would load it again.
        named = libraries_in(more.get("variant", ""))
        if lacking := [library for library in named if library not in self._also_uses.split()]:
            self._also_uses = " ".join([self._also_uses, *lacking])
            self._close()
        return super()._request(action, name, arguments, seconds, **more)
