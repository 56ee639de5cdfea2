"""The driver of each kind of bot, and what the drivers of one run share."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from gamelobby.catalog.discovery import discover

from ..house_code import HouseCode
from ..processes.child_processes import environment
from ..processes.poller import Poller
from ..python.launcher import WorkerLauncher
from ..python.wire import Load
from ..specs import Spec
from .driver import Driver, Setting
from .gomocup import GomocupDriver
from .gtp import GtpDriver
from .plain import PlainDriver
from .python import HASH_SEED, PythonDriver
from .uci import UciDriver

_DRIVERS: dict[str, type[Driver]] = {
    "python": PythonDriver,
    "house": PythonDriver,
    "exec": PlainDriver,
    "gomocup": GomocupDriver,
    "uci": UciDriver,
    "gtp": GtpDriver,
}


def driver_for(spec: Spec, setting: Setting) -> Driver:
    return _DRIVERS[spec.kind](spec, setting)


@contextmanager
def open_setting(
    game: str,
    rule_files: Iterable[str],
    version: int | None = None,
    house_code: HouseCode = "allowed",
) -> Iterator[Setting]:
    """The version is by default the newest. Raises LoadError."""
    catalog = discover(rule_files)
    if version is None:
        version = max(catalog.games.versions(game), default=1)
    launcher = WorkerLauncher(Load(catalog.code, game, version), environment() | HASH_SEED)
    with closing(launcher):
        yield Setting(game, version, catalog.code, Poller(), launcher, house_code)
