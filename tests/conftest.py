import gc
import os
import signal
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings
from twisted.logger import formatEvent, globalLogPublisher

from tests.daemons import Daemons
from tests.world import World

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would the programs to which tests send it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"No test may skip in CI: {report.longrepr}"
    return report


def pytest_collection_modifyitems(items):
    """The longest go first, or one worker might run them at the end while the others idle."""
    items.sort(key=lambda item: item.path.name != "test_crashes.py")


@pytest.fixture(scope="module", autouse=True)
def _frozen_heap():
    """So that collecting garbage after each test is quick."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def failures():
    """Failures in Twisted's log. A test that expects some takes them out; any left fail it."""
    logged = []

    def observe(event):
        if "log_failure" in event:
            logged.append(f"{formatEvent(event)}\n{event['log_failure'].getTraceback()}")

    globalLogPublisher.addObserver(observe)
    yield logged
    gc.collect()  # An unhandled Deferred failure is logged only when it is collected.
    globalLogPublisher.removeObserver(observe)
    assert not logged, "\n".join(logged)


@pytest.fixture
def lobby(make_lobby):
    return make_lobby()


@pytest.fixture
def make_lobby(tmp_path):
    worlds = []

    def make(**settings):
        worlds.append(World(**settings))
        return worlds[-1]

    yield make
    for world in worlds:
        world.store.close()


@pytest.fixture
def daemons(tmp_path):
    with Daemons(tmp_path) as started:
        yield started


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One real daemon for a module's tests."""
    with Daemons(tmp_path_factory.mktemp("server")) as started:
        yield started.start()


@pytest.fixture(scope="session")
def postgres():
    from tests.services import Postgres

    # Only a power cut needs fsync, with which a restart first flushes every test's database.
    with closing(Postgres("--fsync=off")) as service:
        yield service


@pytest.fixture(scope="session")
def redis():
    from tests.services import Redis

    with closing(Redis()) as service:
        yield service
