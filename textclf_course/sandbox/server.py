"""Where workers begin: forked from a server that has loaded the libraries, or spawned one by one.

The server never sees a submission, so no worker inherits anything of another's.
"""

import contextlib
import gc
import importlib
import os
import signal
import socket
import sys
from typing import NoReturn

from textclf_course.sandbox import confinement, worker


def fork_workers() -> NoReturn:
    """Start and finish workers, as the messages on standard input, a socket, ask."""
    control = socket.socket(fileno=os.dup(0))
    _silence()
    for name in ("landlock", "seccomp"):
        importlib.import_module(f"{__package__}.{name}")
    confinement.readable_paths()
    confinement.import_path()
    _serve(control)


def _serve(control: socket.socket) -> NoReturn:
    running = set()
    try:
        while True:
            message, pipes, *_ = socket.recv_fds(control, 4096, 2)
            match message.decode().split():
                case ["start", *libraries]:
                    running.add(answer := _fork(libraries, pipes, control))
                case ["finish", pid]:
                    running.remove(int(pid))
                    answer = _finish(int(pid))
                case ["copy", *libraries]:  # another server, which starts with all that is loaded
                    with socket.socket(fileno=pipes[0]) as its_control:
                        if _is_abandoned(its_control):
                            continue
                        _load(libraries)
                        if os.fork() == 0:
                            control.close()
                            running.clear()
                            _serve(its_control)
                    continue
                case ["wait"]:  # until every holder of the other end has closed it
                    with socket.socket(fileno=pipes[0]) as gate:
                        gate.recv(1)
                    continue
                case _:  # the judge has ended, or has been killed
                    break
            control.send(str(answer).encode())
    finally:
        for each in running:
            _finish(each)
    with contextlib.suppress(ChildProcessError):
        while os.wait():  # for copies, which end with the judge too
            pass
    os._exit(0)  # unloading the libraries one by one would keep the judge waiting


def _is_abandoned(control: socket.socket) -> bool:
    with contextlib.suppress(BlockingIOError):
        return not control.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    return False


def _load(libraries: list[str]) -> None:
    gc.disable()  # loading a library makes little garbage, and many objects to look through
    for name in libraries:
        with contextlib.suppress(ImportError):  # the worker reports it, if it matters
            importlib.import_module(name)
    gc.freeze()
    gc.enable()


def _fork(libraries: list[str], pipes: list[int], control: socket.socket) -> int:
    _load(libraries)
    pid = os.fork()
    if pid == 0:
        control.close()
        _work(*pipes)
    for pipe in pipes:
        os.close(pipe)
    return pid


def _finish(pid: int) -> int:
    for kill in (os.killpg, os.kill):
        with contextlib.suppress(ProcessLookupError):
            kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def be_worker() -> None:
    """Be one worker, which talks on standard input and output."""
    pipes = os.dup(0), os.dup(1)
    _silence()
    _work(*pipes)


def _work(requests: int, replies: int) -> NoReturn:
    try:
        if sys.platform != "win32" and os.getpgrp() != os.getpid():
            os.setsid()
        os.dup2(1, 2)  # standard error led to the server's log
        worker.serve(os.fdopen(requests, "rb"), os.fdopen(replies, "wb"))
    finally:
        os._exit(1)


def _silence() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    os.close(nowhere)
