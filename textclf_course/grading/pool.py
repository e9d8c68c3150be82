"""Running jobs on this computer, in long-lived processes, any of which may die."""

from __future__ import annotations

import atexit
import gc
import multiprocessing
import os
import pkgutil
import signal
import tempfile
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from textclf_course.calls.common_work import share_through
from textclf_course.sandbox import launch

J = TypeVar("J")
R = TypeVar("R")

ATTEMPTS = 2
_MAX_WARM = 4
GC_THRESHOLD = 50_000  # at Python's default, a quarter of start-up goes on collecting garbage


class Runner(Protocol):
    """A place to run jobs: this computer or a cluster."""

    def __call__(
        self, function: Callable[[J], R], jobs: Iterable[J]
    ) -> Generator[tuple[J, R | None], None, None]:
        """Yield each job as it ends, with its result, or None if it kept killing its process.

        Jobs are drawn only as they are needed, so memory does not grow with their number.
        """


@dataclass(frozen=True)
class LocalPool:
    """A runner on this computer.

    The standard library's pools fail every waiting job when one process dies, and outlive a parent
    that is killed. Here a process has one job and its own pipe, so if a process dies, only its own
    job fails. The process ends when the pipe closes.
    """

    processes: int | None = None  # by default, one for each core
    single_job_here: bool = False  # a process takes longer to start than one job takes to run
    # A `module:function` that a few processes start on at once, while the caller gets jobs ready.
    warm_up: str = ""
    needs_sklearn: bool = False  # if so, the sandbox loads it meanwhile, once for all of those
    _warm: list[_Process] = field(default_factory=list, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        count = min(self.processes or _cores(), _MAX_WARM) if self.warm_up else 0
        # No job can start until the caller is ready, so the processes leave it one core.
        queues = max(_cores() - 1, 1)
        with launch.servers_for_others(count, with_sklearn=self.needs_sklearn) as servers:
            for n, its in enumerate(servers):
                self._warm.append(_Process(_WarmUp(self.warm_up, n % queues, its)))
        atexit.register(self._end_unused)  # in case no job ever comes

    def _end_unused(self) -> None:
        atexit.unregister(self._end_unused)
        while self._warm:
            unused = self._warm.pop()
            unused.process.kill()
            unused.close()

    def __call__(
        self, function: Callable[[J], R], jobs: Iterable[J]
    ) -> Generator[tuple[J, R | None], None, None]:
        waiting = iter(jobs)
        first = list(islice(waiting, 2))
        if self.single_job_here and len(first) == 1:
            self._end_unused()
            yield first[0], function(first[0])
            return
        waiting = chain(first, waiting)
        first = list(islice(waiting, self.processes or _cores()))
        processes = [self._warm.pop() if self._warm else _Process() for _ in first]
        self._end_unused()
        try:
            for process, job in zip(processes, first, strict=True):
                process.begin(function, job)
            while busy := {process.pipe: process for process in processes if process.attempts}:
                process = busy[wait(list(busy))[0]]  # type: ignore[index]
                job, result = process.job, process.collect()
                if result is None and process.attempts < ATTEMPTS:
                    process.begin(function, job)
                    continue
                process.attempts = 0
                for following in islice(waiting, 1):  # it runs while the caller records the last
                    process.begin(function, following)
                yield job, result
        finally:
            for process in processes:
                process.pipe.close()  # all at once, so that they wind down together
            for process in processes:
                process.close()


class _WarmUp(NamedTuple):
    function: str
    queue: int  # processes in one queue take turns
    servers: launch.Servers | None

    def run(self, common: Path) -> None:
        from filelock import FileLock

        if self.servers:
            self.servers.adopt()
        # If this fails, a job meets the same fault, and reports it.
        with suppress(Exception), FileLock(common / f"queue {self.queue}"):
            pkgutil.resolve_name(self.function)()
        if self.servers:
            self.servers.gate.close()


class _Process:
    """One process, and the job that it has in hand."""

    def __init__(self, warm_up: _WarmUp | None = None) -> None:
        self.job: Any = None
        self.attempts = 0
        self._start(warm_up)

    def _start(self, warm_up: _WarmUp | None = None) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end, warm_up, _common().name))
        self.process.start()
        far_end.close()

    def begin(self, function: Callable[[Any], Any], job: object) -> None:
        if self.pipe.closed:
            self._start()
        self.job = job
        self.attempts += 1
        with suppress(OSError):  # `collect` finds that the process is dead
            self.pipe.send((function, job))

    def collect(self) -> Any:
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            self.close()
            return None

    def close(self) -> None:
        self.pipe.close()
        self.process.join(timeout=0 if self.attempts else 5)
        self.process.kill()
        self.process.join()


@cache
def _common() -> tempfile.TemporaryDirectory[str]:
    """Return the folder in which the processes leave each other what they have worked out."""
    folder = tempfile.TemporaryDirectory(prefix="textclf-", ignore_cleanup_errors=True)
    atexit.register(folder.cleanup)
    return folder


def _serve(pipe: Connection, warm_up: _WarmUp | None, common: str) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the parent's to answer
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(name, "1")  # the cores are shared out by process
    gc.set_threshold(GC_THRESHOLD)
    share_through(Path(common))
    if warm_up:
        warm_up.run(Path(common))
    with suppress(EOFError, ConnectionError):
        while True:
            function, job = pipe.recv()
            pipe.send(function(job))
    gc.freeze()  # or Python collects every library's objects as it ends


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
