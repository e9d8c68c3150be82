"""Starting and ending worker processes, from the judge's side."""

from __future__ import annotations

import atexit
import contextlib
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import wait
from pathlib import Path
from typing import IO, Any, NamedTuple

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


class Servers(NamedTuple):
    """The servers that one process has started for another."""

    controls: dict[bool, socket.socket]  # by whether the server has scikit-learn
    gate: socket.socket  # scikit-learn is loaded once every process has closed this

    def adopt(self) -> None:
        """Start this process's workers from them."""
        _servers.update({kind: _ForkServer(control) for kind, control in self.controls.items()})


@contextlib.contextmanager
def servers_for_others(count: int, *, with_sklearn: bool) -> Iterator[list[Servers | None]]:
    """Start servers to pass to new processes, and do not wait for them.

    They are copies of one, so the libraries are loaded once for all.
    """
    if not (CAN_FORK and count):
        yield [None] * count
        return
    original = _ForkServer.new()
    controls = [{False: original.open("copy")} for _ in range(count)]
    gate = original.open("wait")
    for each in controls if with_sklearn else ():
        each[True] = original.open("copy sklearn")
    original.retire()
    yield [Servers(each, gate) for each in controls]
    for ours in (gate, *(control for each in controls for control in each.values())):
        ours.close()


def _server(*, with_sklearn: bool) -> _ForkServer:
    if with_sklearn in _servers and not _servers[with_sklearn].has_ended():
        return _servers[with_sklearn]
    if with_sklearn:
        plain = _server(with_sklearn=False)
        _servers[True] = _ForkServer(plain.open("copy"), plain.log)
    else:
        _servers[False] = _ForkServer.new()
    return _servers[with_sklearn]


class _ForkServer:
    """The near end of a server, and its `log` if that is at hand."""

    def __init__(self, control: socket.socket, log: IO[bytes] | None = None) -> None:
        self._control, self.log = control, log
        atexit.register(self._close)

    @classmethod
    def new(cls) -> _ForkServer:
        control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        log = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as the server
        atexit.register(log.close)
        with theirs:
            atexit.register(_python("fork_workers", stdin=theirs, stderr=log).wait)
        return cls(control, log)

    def open(self, message: str) -> socket.socket:
        """Send a message with one end of a new socket, and return the other end at once."""
        control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs, contextlib.suppress(OSError):
            socket.send_fds(self._control, [message.encode()], [theirs.fileno()])
        return control

    def retire(self) -> None:
        """Have it end its workers and itself, when it has done what it was asked."""
        with contextlib.suppress(OSError):
            self._control.shutdown(socket.SHUT_WR)

    def _close(self) -> None:
        self.retire()
        with self._control, contextlib.suppress(OSError):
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
            logged = os.pread(self.log.fileno(), 2**20, 0) if self.log else b""
            reason = logged.decode(errors="replace")[-500:]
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
