"""What a worker gives up, for good, before it runs a student's code."""

from __future__ import annotations

import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import psutil

from textclf_course.sandbox.limits import MAX_DISK_MB

FILES_GAP = (
    "Files are not isolated: a submission can read and change whatever you can, "
    "the solutions and the gradebook included."
)
TRUNCATE_GAP = "Before Linux 6.2, a submission can empty files of the Python installation."
CALLS_GAP = (
    "The network and other processes are not isolated: a submission can open connections, "
    "start programs that outlive it, and signal your other processes."
)
MEMORY_GAP = (
    "Memory is checked twenty times a second, so a submission can briefly exceed its limit."
)

# Shared libraries, and the files that the numerical libraries read to count processors.
_SYSTEM_PATHS = (
    "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache",
    "/usr/share/zoneinfo", "/usr/share/fonts", "/dev/urandom",
    "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu", "/sys/fs/cgroup",
)  # fmt: skip


def confine(scratch: Path, memory_mb: int, user: int | None = None) -> list[str]:
    """Apply all that this platform offers, and return a sentence for each thing that it lacks."""
    if sys.platform != "linux":
        return [FILES_GAP, CALLS_GAP, MEMORY_GAP]
    import resource

    from textclf_course.sandbox import landlock, seccomp

    for kind, most in (
        (resource.RLIMIT_AS, psutil.Process().memory_info().vms + memory_mb * 2**20),
        (resource.RLIMIT_FSIZE, MAX_DISK_MB * 2**20),
        (resource.RLIMIT_NOFILE, 64),
        (resource.RLIMIT_CORE, 0),
    ):
        ceiling = resource.getrlimit(kind)[1]
        most = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
        resource.setrlimit(kind, (most, most))
    readable, listable = readable_paths()
    version = landlock.restrict(
        readable=[*readable, Path("/proc/self")],
        listable=listable,
        writable=[scratch, Path("/dev/null")],
    )
    if user is not None:
        os.chown(scratch, user, user)
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    gaps = [FILES_GAP] if version == 0 else [TRUNCATE_GAP] if version < 3 else []
    return gaps if seccomp.restrict() else [*gaps, CALLS_GAP]


@cache
def libraries() -> list[Path]:
    """Return the folders that Python's libraries are installed in."""
    folders = [sysconfig.get_path("stdlib"), *site.getsitepackages()]
    folders += [str(Path(sys.base_prefix, name)) for name in ("lib", "DLLs")]
    for name in ("numpy", "scipy", "sklearn", "matplotlib"):
        spec = find_spec(name)
        if spec and spec.origin:
            folders.append(str(Path(spec.origin).parents[1]))
    return sorted({Path(folder).resolve() for folder in folders if Path(folder).is_dir()})


@cache
def import_path() -> list[str]:
    """Return the part of `sys.path` that is among the libraries."""
    return [p for p in sys.path if any(Path(p).resolve().is_relative_to(f) for f in libraries())]


@cache
def readable_paths() -> tuple[list[Path], list[Path]]:
    """Return what a worker may read, and the folders that it may only list.

    The course may be installed among the libraries. Landlock cannot subtract from a folder, so
    a folder that holds a copy is opened entry by entry.
    """
    roots = {*libraries(), *(Path(path).resolve() for path in _SYSTEM_PATHS)}
    places = ("textclf*", "python3*/*-packages/textclf*")
    ours = {path for root in roots for place in places for path in root.glob(place)}
    secret = {path for path in ours if path.suffix not in (".dist-info", ".pth")}
    listable = {parent for path in secret for parent in path.parents}

    def without_secrets(path: Path) -> Iterator[Path]:
        if path in listable:
            for child in path.iterdir():
                if not child.is_symlink():
                    yield from without_secrets(child)
        elif path not in secret:
            yield path

    readable = {path for root in roots for path in without_secrets(root)}
    return sorted(readable), [p for p in listable if any(p.is_relative_to(r) for r in roots)]
