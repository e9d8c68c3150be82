import gc
import os
import shutil

import pytest
from hypothesis import settings

import textclf_course  # noqa: F401 - makes nbformat quick to import

os.environ["TEXTCLF_OFFLINE"] = "1"
os.environ["HF_HUB_OFFLINE"] = "1"
os.environ["MPLBACKEND"] = "agg"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def unavailable(reason):
    """Skip, except in CI, where everything must run."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def pytest_runtest_setup(item):
    for marker in item.iter_markers("corpus"):
        from textclf_ref import datasets

        for name in marker.args:
            if not datasets.is_available(name):
                unavailable(f"the {name} corpus is not in TEXTCLF_DATA")


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(item, nextitem):
    """One file's garbage must not be collected in the next, if warnings are errors there."""
    if nextitem and nextitem.path != item.path and nextitem.get_closest_marker("filterwarnings"):
        gc.collect()


@pytest.fixture(scope="session")
def encoder():
    from textclf_ref.encoder import EncoderUnavailableError, load_encoder

    try:
        return load_encoder()
    except EncoderUnavailableError:
        unavailable("the pretrained encoder is not in the cache: `textclf build` downloads it")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("google-chrome")
    if path is None:
        unavailable("Chromium is not on PATH")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def toy_master(tmp_path_factory):
    from tests.course.toy import make_course
    from textclf_course.assignments.master import Master

    return Master.load(make_course(tmp_path_factory.mktemp("toy")).master_path("toy"))
