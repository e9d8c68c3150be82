"""Talks to one worker, and ends it when it passes a limit."""

from __future__ import annotations

import contextlib
import math
import os
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from textclf_course.errors import CourseError
from textclf_course.sandbox import launch, messages
from textclf_course.sandbox.limits import (
    CLOCK_FACTOR,
    MAX_DISK_MB,
    MAX_REPLY_MB,
    MAX_THREADS,
    Limits,
)
from textclf_course.whole_files import write_all

_POLL_SECONDS = 0.05
# A spawned worker loads its libraries on the student's time.
_SPAWN_ALLOWANCE_SECONDS = 3


class WorkerStoppedError(Exception):
    """The worker is gone. The message is a clause that says why, without its subject."""


@dataclass
class _Request:
    seconds: float
    clock_start: float
    # Read when the watcher first looks, since most requests end before it does.
    processor_start: float = math.inf


class Supervisor:
    """A confined worker and the thread that watches it."""

    def __init__(
        self,
        limits: Limits,
        libraries: Sequence[str] = (),
        files: Sequence[tuple[str, bytes]] = (),
        as_kernel: bool = False,
    ) -> None:
        self._child = launch.start_worker(libraries)
        self._scratch = tempfile.TemporaryDirectory(prefix="textclf-", ignore_cleanup_errors=True)
        self._closed = threading.Event()
        self._request: _Request | None = None
        self._limits, self._breach = limits, ""
        self._status = 0
        try:
            write_all(Path(self._scratch.name), files)
            settings = {"scratch": self._scratch.name, "as_kernel": as_kernel}
            messages.send(self._child.requests, vars(limits) | settings)
            self.gaps: list[str] = messages.receive(self._child.replies)["gaps"]
        except (EOFError, OSError) as error:
            self.close()
            raise CourseError("The process that runs submissions could not start.") from error
        self._most_memory = self._child.process.memory_info().rss + limits.memory_mb * 2**20
        threading.Thread(target=self._watch, daemon=True).start()

    def ask(
        self,
        request: dict[str, Any],
        seconds: float,
        lend: Callable[[dict[str, Any]], dict[str, Any]] = lambda _: {},
    ) -> dict[str, Any]:
        """Return the worker's reply, which may be anything, or raise `WorkerStoppedError`.

        Meanwhile `lend` answers each of the worker's requests to call a right answer.
        """
        try:
            self._request = _Request(seconds, time.monotonic())
            messages.send(self._child.requests, request)
            while "borrow" in (reply := messages.receive(self._child.replies)):
                messages.send(self._child.requests, lend(reply))
            return reply
        except (EOFError, OSError, psutil.Error):
            self.close()
            ending = "crashed Python" if self._status < 0 else "ended Python, as os._exit() does"
            raise WorkerStoppedError(self._breach or ending) from None
        except (ValueError, RecursionError):
            self.close()
            garbled = f"gave a result that is unreadable or over {MAX_REPLY_MB} MB"
            raise WorkerStoppedError(self._breach or garbled) from None
        finally:
            self._request = None

    def close(self) -> None:
        """End the worker and delete its files."""
        if self._closed.is_set():
            return
        self._closed.set()
        try:
            self._status = self._child.finish()
        finally:
            for stream in (self._child.requests, self._child.replies):
                with contextlib.suppress(OSError):
                    stream.close()
            with contextlib.suppress(RecursionError):  # folders nested without end
                self._scratch.cleanup()

    def _watch(self) -> None:
        while not self._closed.wait(_POLL_SECONDS):
            with contextlib.suppress(psutil.Error):
                if breach := self._limit_passed():
                    self._breach = breach
                    launch.kill_family(self._child.process)
                    return

    def _limit_passed(self) -> str:
        if request := self._request:
            seconds, processor_time = request.seconds, sum(self._child.process.cpu_times()[:2])
            request.processor_start = min(request.processor_start, processor_time)
            allowed = seconds + (0 if launch.CAN_FORK else _SPAWN_ALLOWANCE_SECONDS)
            if (
                processor_time - request.processor_start > allowed
                or time.monotonic() - request.clock_start > allowed * CLOCK_FACTOR
            ):
                return f"ran past the time limit of {seconds:g} s, so it may hold an endless loop"
            if self._limits.is_past_deadline:
                return "was stopped, as the notebook had used up all of its time"
        if self._child.process.memory_info().rss > self._most_memory:
            return "ran out of memory"
        if self._child.process.num_threads() > MAX_THREADS:
            return f"started more than {MAX_THREADS} threads"
        if _too_much_in(self._scratch.name):
            return f"wrote more than {MAX_DISK_MB} MB of files"
        return ""


def _too_much_in(folder: str) -> bool:
    total, block = 0, 2**16  # charging each entry a block bounds their number too
    try:
        for parent, folders, files in os.walk(folder):
            for name in folders + files:
                with contextlib.suppress(OSError):
                    total += block + Path(parent, name).lstat().st_size
                if total > MAX_DISK_MB * 2**20:
                    return True
    except RecursionError:
        return True
    return False
