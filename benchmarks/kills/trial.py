"""The run itself: the load plays, the daemon is killed and started, and the records are read."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from random import Random

from ..rig.connection import Connection, Event, Refused, issue_accounts, until
from ..rig.daemon import OPERATOR, PASSWORD, Daemon
from .clients import Client, Organiser, Player
from .evidence import Diary, Evidence, Rating, Tournament
from .load import ENTRANT, ROLES, RULES

_RECOVERY_CHANCE = 0.2
"""That a kill is aimed between the daemon's opening its log and its listening."""
_SHORT_LIFE = (0.0, 0.35)
_LONG_LIFE, _LONG_LIFE_CHANCE = (2.0, 3.5), 0.03
"""House bots need a long life to start in, and so does a flight of Pong's ball."""
_LONG_OUTAGE_SECONDS, _LONG_OUTAGE_CHANCE = 1.5, 0.02
_PATIENCE_SECONDS = 120


class Trial:
    def __init__(self, folder: Path, seed: int) -> None:
        self.daemon = Daemon(folder, [f"--rules={file}" for file in RULES])
        self.kills: Counter[str] = Counter()
        """By what the daemon was doing."""
        self._seed, self._rng = seed, Random(seed)
        self._diary = Diary(folder / "diary.jsonl")
        self._recovery_seconds = 0.0

    async def run(self, kills: int) -> Evidence:
        self.daemon.create_database()
        with closing(self._diary):
            try:
                await self._sign_up()
                while self.kills.total() < kills:
                    await self._start_and_kill()
                    self._show_progress(kills)
                await self._finish_matches()
                async with self._life():  # A new process, so that all of it comes from the disk.
                    return await self._read_records()
            finally:
                self.daemon.kill()

    async def _sign_up(self) -> None:
        await self._start()
        self._players: dict[str, Player] = {}
        with closing(await Connection.open(self.daemon.ports[0])) as operator:
            token = (await operator.ask(f"login {OPERATOR} {PASSWORD}"))["token"]
            for role in ROLES:
                names = [f"{role.name}{n}" for n in range(role.players)]
                if role.is_guest:
                    tokens = {name: await self._enter_guest(name) for name in names}
                else:
                    tokens = await issue_accounts(operator, names)
                for name in names:
                    self._players[name] = Player(name, tokens[name], self._diary, self._seed, role)
            self.daemon.kill()  # While the guests are connected, or their names would lapse.
        entrants = [player for player in self._players.values() if player.role is ENTRANT]
        self._organiser = Organiser(OPERATOR, token, self._diary, self._seed, entrants)
        self._clients: list[Client] = [*self._players.values(), self._organiser]

    async def _enter_guest(self, name: str) -> str:
        connection = await Connection.open(self.daemon.ports[0])
        return str((await connection.ask(f"login {name}"))["token"])

    async def _start(self) -> None:
        await self.daemon.launch()
        launched = time.monotonic()
        await self.daemon.await_ports()
        self._recovery_seconds = time.monotonic() - launched

    async def _start_and_kill(self) -> None:
        rng = self._rng
        if rng.random() < _LONG_OUTAGE_CHANCE:
            await asyncio.sleep(_LONG_OUTAGE_SECONDS)
        if rng.random() < _RECOVERY_CHANCE:
            await self.daemon.launch()
            await asyncio.sleep(rng.random() * self._recovery_seconds)
            self.daemon.check_alive()
            self.daemon.kill()
            self.kills["just after recovery" if self.daemon.has_recovered() else "in recovery"] += 1
            return
        async with self._life():
            span = _LONG_LIFE if rng.random() < _LONG_LIFE_CHANCE else _SHORT_LIFE
            await asyncio.sleep(rng.uniform(*span))
        self.kills["in play"] += 1

    @asynccontextmanager
    async def _life(self) -> AsyncIterator[None]:
        """The daemon is up, and the clients come back to it. At the end it is killed."""
        await self._start()
        port, loop = self.daemon.ports[0], asyncio.get_running_loop()
        async with asyncio.TaskGroup() as attending:

            def come_back(client: Client) -> None:
                attending.create_task(client.attend(port))

            returns = [loop.call_later(c.delay_in_returning(), come_back, c) for c in self._clients]
            try:
                yield
                self.daemon.check_alive()
            finally:
                for coming in returns:
                    coming.cancel()
                self.daemon.kill()

    async def _finish_matches(self) -> None:
        """Play out all that is under way. What does not end lacks a record, which is a fault."""
        async with self._life():
            # However few the kills were, every part of the load has then begun.
            await self._await_clients(lambda client: client.has_begun)
            for client in self._clients:
                client.finish()
            with suppress(TimeoutError):
                await self._await_clients(lambda client: client.is_done)

    async def _await_clients(self, condition: Callable[[Client], bool]) -> None:
        await until(lambda: all(map(condition, self._clients)), "the players", _PATIENCE_SECONDS)

    async def _read_records(self) -> Evidence:
        await self._await_clients(lambda client: client.is_present)
        diary, clerk = list(self._diary), self._organiser.connection
        # A game with secrets is exported only to its players.
        witnesses = {event["match"]: event["by"] for event in diary if "match" in event}
        records: dict[int, Event] = {}
        for match, name in witnesses.items():
            with suppress(Refused):
                exported = await self._players[name].connection.ask(f"export {match}")
                records[match] = exported["record"]
        ratings = []
        for name in [name for name, player in self._players.items() if not player.role.is_guest]:
            for summary in (await clerk.ask(f"ratings {name}"))["ratings"]:
                history = await clerk.ask_all(f"history {summary['game']} {name}", "matches")
                ratings.append(Rating(summary, history[::-1]))
        tournaments = {}
        for info in await clerk.ask_all("tournaments", "tournaments"):
            number = info["tournament"]
            standings = (await clerk.ask(f"standings {number}"))["standings"]
            results = await clerk.ask_all(f"results {number}", "results")
            tournaments[number] = Tournament(info, standings, results)
        return Evidence(diary, records, ratings, tournaments)

    def _show_progress(self, kills: int) -> None:
        if self.kills.total() % 50 == 0:
            print(f"{self.kills.total():,} of {kills:,} kills", file=sys.stderr)
