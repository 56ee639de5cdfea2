"""The one service that wires the daemon together, and starts and stops it in order."""

import gc
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from twisted.application.service import Service
from twisted.internet.defer import Deferred, gatherResults, maybeDeferred
from twisted.internet.task import LoopingCall
from twisted.logger import globalLogPublisher

from gamelobby.bots.house.pool import Pool
from gamelobby.bots.house.spawning import spawn
from gamelobby.catalog.discovery import discover
from gamelobby.common import logs
from gamelobby.match.bot_request import BotRequest
from gamelobby.match.watchdog import Watchdog
from gamelobby.net.classic.belot import BelotProtocol
from gamelobby.net.classic.netconnect4 import NetConnect4Protocol
from gamelobby.net.front import Front, FrontFactory
from gamelobby.net.lines import LobbyProtocol
from gamelobby.store import files
from gamelobby.store.names import is_postgres, shown
from gamelobby.store.opening import need_extra
from gamelobby.web.site import WebSite

from . import descriptors, ports, socket_limit
from .alone import Alone, Backend
from .courier import Courier
from .runners import LocalRunners
from .settings import STOPPING, Settings, SettingsError
from .threads import Thread

_CLASSIC_FRONTS = {"netconnect4": NetConnect4Protocol, "belot": BelotProtocol}
_PROMOTION_SECONDS = 2


class Daemon(Service):
    """Whatever can fail is tried when this is made, while twistd still has its terminal."""

    def __init__(self, reactor: Any, settings: Settings, folder: Path) -> None:
        self._reactor, self._settings = reactor, settings
        self._catalog = discover(settings.rules)
        self._watchdog = Watchdog(settings.rules_seconds)
        self._observers: list[Any] = []
        self._passwords = Thread(reactor, "passwords")
        self._pool = Pool(
            reactor, partial(spawn, reactor), self._catalog.code, self._awaits, self._house_moved
        )
        self._courier = Courier(reactor, settings.policy)
        self._backend = self._make_backend(folder)
        self._hub = self._backend.hub
        self._chores = {
            LoopingCall(self._hub.send_heartbeats): settings.limits.heartbeat_seconds,
            LoopingCall(self._look_for_promotions): _PROMOTION_SECONDS,
        }
        if settings.json_log:
            self._observers.append(_json_observer(folder / settings.json_log))
        self._socket_limit = socket_limit.SocketLimit(reactor)
        self._doors = [self._listen("listen", given, LobbyProtocol) for given in settings.listen]
        self._classic_doors = self._listen_for_classic_clients()
        self._web_doors: list[ports.Door] = []
        if settings.web.lower() != "off":
            site = WebSite(
                self._hub,
                lambda: "\n".join(self._how_to_join()),
                lambda: next(iter(self._web_doors[0].lan_urls()), ""),
                settings.policy.public_url,
                proxied=settings.web.lower().startswith("haproxy:"),
                forward=self._backend.forward,
            )
            self._web_doors.append(self._open("web", settings.web, site, socket_limit.WEB_FAREWELL))
        self._runners: LocalRunners | None = None
        if settings.runners:
            door = self._listen("runners", "tcp:0:interface=127.0.0.1", LobbyProtocol)
            db = folder.resolve() / ("gamelobby.db" if is_postgres(self._db) else self._db)
            self._runners = LocalRunners(reactor, settings, db, door)

    def startService(self) -> None:
        Service.startService(self)
        for observer in self._observers:
            globalLogPublisher.addObserver(observer)
        try:
            self._backend.start()
            if self._runners:
                self._backend.admit_runners(self._runners.key)
                self._runners.start()
        except files.StoreError as error:
            _give_up(error)
        self._passwords.start()
        self._courier.start()
        self._watchdog.start()
        for chore, seconds in self._chores.items():
            chore.start(seconds, now=False)
        watch: Any = descriptors.Watch(self._settings.limits.max_players)
        globalLogPublisher.addObserver(watch)
        self._observers.append(watch)
        _calm_the_collector()
        self._log_start()

    def stopService(self) -> Deferred[None]:
        Service.stopService(self)
        return Deferred.fromCoroutine(self._stop())

    async def _stop(self) -> None:
        """MultiService would not wait between these steps. Each has a limit."""
        logs.info("stopping", "Stopping")
        for chore in self._chores:
            if chore.running:
                chore.stop()
        if self._runners:
            self._runners.stop()
        doors = [*self._doors, *self._classic_doors.values(), *self._web_doors]
        await gatherResults([maybeDeferred(door.port.stopListening) for door in doors])
        await self._within(2, self._backend.stored)
        self._backend.halt()
        await self._within(1, lambda: self._hub.dismiss_all(STOPPING))
        await self._within(0.5, self._pool.stop)
        self._passwords.stop()
        self._courier.stop()
        self._watchdog.stop()
        self._backend.close()
        logs.info("stopped", "Stopped")
        for observer in self._observers:
            globalLogPublisher.removeObserver(observer)

    def _make_backend(self, folder: Path) -> Backend:
        settings, db = self._settings, self._settings.db
        if db != files.MEMORY and not is_postgres(db):
            db = str(folder.resolve() / db)
        self._db = db
        arguments = (
            self._reactor,
            db,
            settings,
            self._catalog.games,
            self._passwords.run,
            self._pool,
            self._courier,
        )
        if not settings.bus:
            return Alone(*arguments)
        if not is_postgres(db):
            raise SettingsError(
                "--bus needs a database that the nodes share: --db postgresql://..."
            )
        for module in ("psycopg", "redis", "hiredis"):
            need_extra(module, "--bus")
        from .clustered import Clustered

        return Clustered(*arguments)

    def _look_for_promotions(self) -> None:
        if (lobby := self._hub.lobby_here()) and not self._hub.trouble():
            lobby.promotions.look_for_requests()

    def _awaits(self, request: BotRequest) -> bool:
        referee = self._backend.referee
        return request.on_advice is not None or (referee is not None and referee.awaits(request))

    def _house_moved(self, request: BotRequest, answer: str | Exception) -> None:
        if request.on_advice:
            request.on_advice(answer)
        elif referee := self._backend.referee:
            referee.house_moved(request, answer)

    def _within(self, seconds: float, step: Callable[[], Deferred[Any]]) -> Deferred[Any]:
        return step().addTimeout(seconds, self._reactor, onTimeoutCancel=lambda *_: None)

    def _listen(self, flag: str, given: str, front: type[Front]) -> ports.Door:
        factory = FrontFactory(front, self._hub, proxied=given.lower().startswith("haproxy:"))
        farewell = socket_limit.LINE_FAREWELL if front is LobbyProtocol else b""
        return self._open(flag, given, factory, farewell)

    def _open(self, flag: str, given: str, factory: Any, farewell: bytes) -> ports.Door:
        door = ports.listen(self._reactor, flag, given, factory, self._settings.lan)
        self._socket_limit.guard(door.port, b"" if door.is_tls else farewell)
        return door

    def _listen_for_classic_clients(self) -> dict[str, ports.Door]:
        doors, policy = {}, self._settings.policy
        for flag, front in _CLASSIC_FRONTS.items():
            if (given := getattr(self._settings, flag)).lower() in ("", "off"):
                continue
            if policy.join_password or policy.no_guests:
                raise SettingsError(
                    f"--{flag} lets guests in with no password, so it cannot go with "
                    "--join-password or --no-guests"
                )
            doors[flag] = self._listen(flag, given, front)
        return doors

    def _how_to_join(self) -> list[str]:
        password = bool(self._settings.policy.join_password)
        return [line for door in self._doors for line in door.how_to_join(password)]

    def _log_start(self) -> None:
        lobby = self._hub.lobby_here()
        for problem in self._catalog.problems:
            logs.warn("game_left_out", "{problem}", problem=problem)
        logs.info(
            "started",
            "Games: {games}. Database: {db}, {state}",
            games=", ".join(self._catalog.games),
            db=shown(self._db),
            pid=os.getpid(),
            live=(live := lobby.tables.live_matches() if lobby else 0),
            state=f"with the nodes on {shown(bus)}"
            if (bus := self._settings.bus)
            else f"with {live} live matches",
        )
        if self._socket_limit.applies:
            template = "With this system's reactor, at most {limit} connections are served at once"
            logs.info("few_descriptors", template, limit=socket_limit.MOST_WITH_SELECT)
        for door in self._web_doors:
            scheme = "https" if door.is_tls else "http"
            place = str(door).replace("0.0.0.0", "localhost")
            logs.info("web", "The web port is at {url}", url=f"{scheme}://{place}/")
            public_url = self._settings.policy.public_url
            for url in [public_url] if public_url else door.lan_urls():
                logs.info("how_to_join", "{line}", line=f"Tell friends to open {url} in a browser")
        for door in self._doors:
            logs.info("listening", "Listening on {address}", address=str(door))
        for flag, door in self._classic_doors.items():
            template = "Listening for {client} clients on {address}"
            logs.info("classic", template, client=flag, address=str(door))
        for line in self._how_to_join():
            logs.info("how_to_join", "{line}", line=line)


def _calm_the_collector() -> None:
    """By default the collector walks every table again and again, and each walk holds up moves."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


def _json_observer(path: Path) -> Callable[[dict[str, Any]], None]:
    try:
        return logs.json_observer(path.open("a", encoding="utf-8"))
    except OSError as error:
        raise SettingsError(f"--json-log {path} cannot be written: {error.strerror}") from error


def _give_up(error: Exception) -> NoReturn:
    """Exit with a fault that was found too late for twistd to print: it has taken the streams."""
    logs.error("start_failed", "{cause}", cause=str(error))
    print(f"gamelobby: {error}", file=sys.__stderr__)
    raise SystemExit(1) from error
