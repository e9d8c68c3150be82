"""Starting and ending worker processes, from the judge's side."""

from __future__ import annotations

import atexit
import contextlib
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import wait
from pathlib import Path
from typing import IO, Any

import platformdirs
import psutil

from textclf_course.errors import CourseError

# macOS has fork, but its system libraries are not safe to use after one.
CAN_FORK = sys.platform == "linux"
_THREAD_SETTINGS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "LOKY_MAX_CPU_COUNT",
)
_INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")  # what libraries need to load


@dataclass(frozen=True)
class Child:
    """A running worker. `finish` ends it and returns its exit status."""

    process: psutil.Process
    requests: IO[bytes]
    replies: IO[bytes]
    finish: Callable[[], int]


def start_worker(libraries: Sequence[str] = ()) -> Child:
    """Start a worker. These `libraries` are loaded once for all workers, where that can be done."""
    if not CAN_FORK:
        return _spawn()
    # Only code that names scikit-learn gets a server that has loaded it. Such a worker takes three
    # times as long to start, and a ban on the package slows its every call.
    return _server(with_sklearn="sklearn" in libraries).fork(libraries)


def kill_family(process: psutil.Process) -> None:
    """Kill a process and whatever it has started."""
    with contextlib.suppress(psutil.Error):
        for member in [*process.children(recursive=True), process]:
            with contextlib.suppress(psutil.Error):
                member.kill()


def _server(*, with_sklearn: bool) -> _ForkServer:
    if with_sklearn not in _servers or _servers[with_sklearn].has_ended():
        _servers[with_sklearn] = _ForkServer(_server(with_sklearn=False) if with_sklearn else None)
    return _servers[with_sklearn]


class _ForkServer:
    """A new server, or a copy of the `original`."""

    def __init__(self, original: _ForkServer | None) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            if original:
                self._log: IO[bytes] = original._log
                original._ask("copy", theirs.fileno())
            else:
                self._log = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as the server
                atexit.register(self._log.close)
                atexit.register(_python("fork_workers", stdin=theirs, stderr=self._log).wait)
        atexit.register(self._close)

    def _close(self) -> None:
        with self._control, contextlib.suppress(OSError):
            self._control.shutdown(socket.SHUT_WR)  # at which it ends its workers, and itself
            while self._control.recv(32):
                pass

    def has_ended(self) -> bool:
        """A server says nothing unless it is asked, so whatever can be read is its end."""
        return bool(wait([self._control], 0))

    def fork(self, libraries: Sequence[str]) -> Child:
        (their_input, requests), (replies, their_output) = os.pipe(), os.pipe()
        streams = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        try:
            pid = self._ask(" ".join(["start", *libraries]), their_input, their_output)
        finally:
            os.close(their_input)
            os.close(their_output)
        return Child(psutil.Process(pid), *streams, partial(self._ask, f"finish {pid}"))

    def _ask(self, message: str, *descriptors: int) -> int:
        try:
            socket.send_fds(self._control, [message.encode()], descriptors)
            return int(self._control.recv(32))
        except (OSError, ValueError) as error:
            self._log.seek(0)
            reason = self._log.read().decode(errors="replace")[-500:]
            raise CourseError(f"The server that runs submissions has stopped. {reason}") from error


_servers: dict[bool, _ForkServer] = {}


def _spawn() -> Child:
    pipe = subprocess.PIPE
    popen = _python("be_worker", stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    process = psutil.Process(popen.pid)

    def finish() -> int:
        kill_family(process)
        return popen.wait()

    assert popen.stdin and popen.stdout
    return Child(process, popen.stdin, popen.stdout, finish)


def _python(entry: str, **streams: Any) -> subprocess.Popen[bytes]:
    """Run a function of `server` in a fresh interpreter, without the instructor's environment."""
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment |= dict.fromkeys(_THREAD_SETTINGS, "1") | {
        "JOBLIB_MULTIPROCESSING": "0",  # `n_jobs` works, in one process
        "MPLBACKEND": "agg",
        "MPLCONFIGDIR": str(platformdirs.user_cache_path("textclf") / "matplotlib"),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
    }
    path = [*filter(None, sys.path), str(Path(__file__).parents[2])]
    program = (
        f"import sys; sys.path[:] = {path!r}; from {__package__} import server; server.{entry}()"
    )
    # On Windows a virtual environment's python.exe only starts the real one, out of our sight.
    executable = getattr(sys, "_base_executable", "") if sys.platform == "win32" else sys.executable
    return subprocess.Popen(
        [executable, "-P", "-c", program], env=environment, start_new_session=True, **streams
    )
