"""Which server a worker comes from, and what happens when a server dies."""

import os

import psutil
import pytest

from textclf_course.grading.pool import LocalPool
from textclf_course.sandbox import launch
from textclf_course.sandbox.kept import KeptNotebook
from textclf_course.sandbox.limits import Limits
from textclf_course.sandbox.notebook import ConfinedNotebook

pytestmark = pytest.mark.skipif(not launch.CAN_FORK, reason="workers are spawned here")


def origin(mentions=""):
    """Return a worker's server, and whether the worker starts with scikit-learn."""
    source = (
        f"import os, sys\ndef f(name):\n    return os.getppid(), name in sys.modules\n#{mentions}"
    )
    with ConfinedNotebook([("cell", source)], Limits()) as notebook:
        return notebook.call("f", ["sklearn"], (), 0).value


def test_only_code_that_names_scikit_learn_starts_with_it():
    before, named, after = origin(), origin("sklearn"), origin()
    assert before == after
    assert (named[1], after[1]) == (True, False)


def before_and_after_a_death(mentions):
    first, _ = origin(mentions)
    KeptNotebook.of((("cell", f"#{mentions}"),), Limits(), "", ()).run()
    psutil.Process(first).kill()
    launch.wait([launch._servers[bool(mentions)]._control], 10)
    KeptNotebook.close_latest()
    return first, *origin(mentions)


@pytest.mark.parametrize("mentions", ["", "sklearn"])
def test_a_server_that_has_died_is_replaced(mentions):
    [(_, (first, second, is_loaded))] = LocalPool(1)(before_and_after_a_death, [mentions])
    assert second != first
    assert is_loaded == bool(mentions)


def original_server(mentions):
    server, is_loaded = origin(mentions)
    return psutil.Process(server).ppid(), os.getpid(), is_loaded


@pytest.mark.parametrize("mentions", ["", "sklearn"])
def test_a_pools_servers_are_copies_of_one(mentions):
    pool = LocalPool(2, warm_up="os:getpid", needs_sklearn=True)
    results = [result for _, result in pool(original_server, [mentions] * 2)]
    originals, processes, loaded = map(set, zip(*results, strict=True))
    assert (len(originals), len(processes), loaded) == (1, 2, {bool(mentions)})
