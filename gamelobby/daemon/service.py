"""The one service that wires the daemon together, and starts and stops it in order."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from twisted.application.service import Service
from twisted.internet.defer import Deferred, gatherResults, maybeDeferred
from twisted.logger import Logger

from gamelobby.events import Bye
from gamelobby.house.pool import Pool
from gamelobby.net.hub import Hub
from gamelobby.net.lines import LobbyFactory
from gamelobby.rules._discovery import discover
from gamelobby.store import files
from gamelobby.web.site import WebSite

from . import ports
from .settings import Settings
from .storage import ThreadedStore

_log = Logger("gamelobby")


class Daemon(Service):
    """Whatever can fail is tried when this is made, while twistd still has its terminal."""

    def __init__(self, reactor: Any, settings: Settings, folder: Path) -> None:
        self._reactor, self._settings = reactor, settings
        self._catalog = discover(settings.rules)
        self._db = (
            settings.db if settings.db == files.MEMORY else str(folder.resolve() / settings.db)
        )
        self._store = ThreadedStore(reactor, self._db)
        self._pool = Pool(
            reactor,
            [str(Path(file).resolve()) for file in settings.rules],
            lambda puzzle: self.hub.lobby.awaits(puzzle),
            lambda puzzle, answer: self.hub.lobby.house_moved(puzzle, answer),
        )
        self.hub = Hub(
            reactor,
            self._store,
            self._pool.think,
            self._catalog.games,
            settings.limits,
            settings.join_password or None,
        )
        factory = LobbyFactory(self.hub)
        self.ports = [
            ports.listen(reactor, "listen", given, factory, settings.lan)
            for given in settings.listen
        ]
        self.web_ports = []
        if settings.web.lower() != "off":
            site = WebSite(lambda: "\n".join(self._how_to_join()), lambda: self.hub.gate.fault)
            self.web_ports.append(ports.listen(reactor, "web", settings.web, site, settings.lan))
        files.check(self._db)
        if Path(f"{self._db}.lock").exists():
            files.claim(self._db).release()

    def startService(self) -> None:
        Service.startService(self)
        try:
            snapshot = self._store.open()
        except files.StoreError as error:
            print(f"gamelobby: {error}", file=sys.__stderr__)
            raise SystemExit(1) from error
        self.hub.lobby.restore(snapshot)
        for problem in self._catalog.problems:
            _log.warn("{problem}", problem=problem)
        lines = [
            f"Games: {', '.join(self._catalog.games)}. Database: {self._db}",
            *(f"The web port is at http://{ports.where(port)}/" for port in self.web_ports),
            *(f"Listening on {ports.where(port)}" for port in self.ports),
            *self._how_to_join(),
        ]
        for line in lines:
            _log.info("{line}", line=line)

    def stopService(self) -> Deferred[None]:
        Service.stopService(self)
        return Deferred.fromCoroutine(self._stop())

    async def _stop(self) -> None:
        await gatherResults([maybeDeferred(p.stopListening) for p in self.ports + self.web_ports])
        await self._within(1, self._pool.stop)
        await self._within(2, self.hub.stored)
        bye = Bye("shutdown", "The server is stopping. When it is back, resume with your code.")
        await self._within(1, lambda: self.hub.dismiss_all(bye))
        await self._within(0.5, self.hub.stored)
        self.hub.gate.close()
        self._store.close()

    def _within(self, seconds: float, step: Callable[[], Deferred[Any]]) -> Deferred[Any]:
        return step().addTimeout(seconds, self._reactor, onTimeoutCancel=lambda *_: None)

    def _how_to_join(self) -> list[str]:
        password = bool(self._settings.join_password)
        return [line for port in self.ports for line in ports.how_to_join(port, password)]
