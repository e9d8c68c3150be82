"""Notices a call of a banned library function, for the length of one graded call."""

from __future__ import annotations

import gc
import inspect
import pkgutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib.util import find_spec
from types import CodeType, FrameType, FunctionType
from typing import Any, NoReturn

_banned_code: list[CodeType] = []  # kept, so that no other code can take one of their ids


class BannedCallError(BaseException):
    """Ends the graded call. Catching it does not help, as the call is already on record."""


@contextmanager
def banning(names: Sequence[str], namespace: dict[str, Any], hits: list[str]) -> Iterator[None]:
    """Append to `hits` the name of any banned module, class or function that gets called.

    Python code is recognised as it starts to run, under whatever alias. Compiled functions give
    no such signal, so they are replaced, in their module and in the student's `namespace`.
    """
    modules, codes, compiled = _resolve(tuple(names))
    banned_module = _module_finder(modules)

    def refuse(name: str) -> NoReturn:
        hits.append(name)
        raise BannedCallError(name)

    def watch(frame: FrameType, event: str, _: object) -> None:
        name = codes.get(id(frame.f_code)) or banned_module(frame.f_globals.get("__name__"))
        if name and not _is_importing(frame):
            refuse(name)

    with ExitStack() as stack:
        for name, function in compiled.items():
            tripwire = _Tripwire(function, lambda name=name: refuse(name))
            owner, _, attribute = name.rpartition(".")
            stack.callback(setattr, pkgutil.resolve_name(owner), attribute, function)
            setattr(pkgutil.resolve_name(owner), attribute, tripwire)
            for alias in [alias for alias, value in namespace.items() if _wraps(value, function)]:
                stack.callback(namespace.__setitem__, alias, namespace[alias])
                namespace[alias] = tripwire
            stack.callback(tripwire.disarm)
        stack.callback(sys.settrace, sys.gettrace())
        if codes or any(name in sys.modules for name in modules):
            sys.settrace(watch)
        elif modules:  # watching slows every call, so it waits until there is something to see
            sys.meta_path.insert(0, hook := _OnImport(modules, lambda: sys.settrace(watch)))
            stack.callback(sys.meta_path.remove, hook)
        yield


def require_exists(name: str) -> None:
    """Raise an exception unless `name` can be banned. A whole package is not imported for this."""
    if "." in name or find_spec(name) is None:
        pkgutil.resolve_name(name)


def _wraps(value: Any, function: Any, depth: int = 3) -> bool:
    """Say whether `value` is `function`, or a wrapper of it such as `np.vectorize` makes."""
    if value is function:
        return True
    if not (depth and callable(value)) or isinstance(value, type):
        return False
    if isinstance(value, FunctionType):
        held = [*(value.__defaults__ or ()), *gc.get_referents(*value.__closure__ or ())]
    else:
        held = gc.get_referents(value)
        held += [item for part in held if type(part) is dict for item in part.values()]
    return any(_wraps(part, function, depth - 1) for part in held)


class _OnImport:
    """An import hook that does something just before one of some modules is loaded."""

    def __init__(self, modules: Sequence[str], act: Callable[[], None]) -> None:
        self._modules, self._act = modules, act

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._modules:
            self._act()


class _Tripwire:
    """Stands in for a compiled function. A module imported meanwhile may keep it, so it disarms."""

    def __init__(self, function: Any, refuse: Any) -> None:
        self._function, self._refuse = function, refuse

    def disarm(self) -> None:
        self._refuse = None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        caller = sys._getframe(1).f_globals.get("__name__", "")
        if self._refuse and not caller.startswith(("scipy.", "sklearn.")):
            self._refuse()
        return self._function(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._function, name)
        return _Tripwire(value, self._refuse) if callable(value) else value


@cache
def _module_finder(modules: tuple[str, ...]) -> Callable[[Any], str]:
    """Return a function from a module's name to its ban, which is quick enough for every call."""
    return cache(lambda name: next((m for m in modules if f"{name}.".startswith(f"{m}.")), ""))


@cache
def _resolve(names: tuple[str, ...]) -> tuple[tuple[str, ...], dict[int, str], dict[str, Any]]:
    """Return the banned modules, Python functions by the id of their code, and compiled ones."""
    modules, compiled = [], {}
    codes: dict[int, str] = {}
    for name in names:
        target = pkgutil.resolve_name(name) if "." in name else None
        if target is None or inspect.ismodule(target):
            modules.append(name)
            continue
        members = list(vars(target).values()) if inspect.isclass(target) else [target]
        functions = [inspect.unwrap(member) for member in members if callable(member)]
        found = [f.__code__ for f in functions if inspect.isfunction(f)]
        codes |= {id(code): name for code in found}
        _banned_code.extend(found)
        if not found:
            compiled[name] = target
    return tuple(modules), codes, compiled


def _is_importing(frame: FrameType | None) -> bool:
    """Importing a banned module runs its code, and is allowed."""
    while frame is not None:
        if frame.f_code.co_name == "__getattr__" or "importlib" in frame.f_code.co_filename:
            return True
        frame = frame.f_back
    return False
