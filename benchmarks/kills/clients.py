"""The players and the organiser. Each comes back after every kill, and notes what it hears."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from random import Random

from msgspec.json import encode

from ..rig.connection import Connection, Event, move_command
from .evidence import Diary
from .load import TOURNAMENTS, Role

_MOST_THINKING_SECONDS = 0.05
_RESIGNING_CHANCE = 0.003
_MOST_RETURN_SECONDS = 0.04
_STRAGGLING_CHANCE, _STRAGGLING_SECONDS = 0.03, 1.5
_ORGANISER_SECONDS = 0.1


class Client:
    connection: Connection

    def __init__(self, name: str, token: str, diary: Diary, seed: int) -> None:
        self.name, self._token, self._diary = name, token, diary
        self._rng = Random(f"{seed} {name}")
        self.is_present = self.has_begun = self._is_finishing = False

    @property
    def is_done(self) -> bool:
        raise NotImplementedError

    async def attend(self, port: int) -> None:
        """Take part for one life of the daemon, and read all that it sent before it died."""
        with suppress(ConnectionError):
            self.connection = await Connection.open(port)
            try:
                await self._take_part()
            finally:
                self.is_present = False
                self.connection.close()

    def finish(self) -> None:
        """Begin nothing new."""
        self._is_finishing = True

    def delay_in_returning(self) -> float:
        return self._rng.uniform(0, _MOST_RETURN_SECONDS)

    async def _take_part(self) -> None:
        raise NotImplementedError


class Player(Client):
    def __init__(self, name: str, token: str, diary: Diary, seed: int, role: Role) -> None:
        super().__init__(name, token, diary, seed)
        self.role = role
        self._seats: dict[int, int] = {}
        """By live match."""
        self._is_queued = False
        self._last_move: Event | None = None

    @property
    def is_done(self) -> bool:
        return self.is_present and not self._seats and not self._is_queued

    def finish(self) -> None:
        super().finish()
        if self._is_queued:
            self._is_queued = False
            self.connection.send("unplay")

    def delay_in_returning(self) -> float:
        """Now and then it is longer than its clock and its table's absence would allow."""
        is_straggling = self._rng.random() < _STRAGGLING_CHANCE
        return _STRAGGLING_SECONDS if is_straggling else super().delay_in_returning()

    async def _take_part(self) -> None:
        self._seats, self._is_queued = {}, False
        self.connection.on_event = self._hear
        await self.connection.ask(f"resume {self._token}")
        if self._last_move:  # Whether or not it was acknowledged, it must count only once.
            self._send_move(self._last_move)
        await self.connection.ask("ping")  # The events of the resume come before its reply.
        self.is_present = True
        self._seek_match()
        await self.connection.closed.wait()

    def _hear(self, event: Event) -> None:
        if event["type"] == "start":
            self._seats[event["match"]], self._is_queued = event["seat"], False
            self.has_begun = True
            del event["view"]
        elif event["type"] == "turn":
            self._think(event)
            position = sha256(encode([event["view"], event["legal"]])).hexdigest()[:12]
            event = {key: event[key] for key in ("type", "match", "ply")} | {"position": position}
        elif event["type"] == "over":
            self._seats.pop(event["match"], None)
            self._seek_match()
        self._diary.note(self.name, event)

    def _seek_match(self) -> None:
        if self.role.request and self.is_done and not self._is_finishing:
            self._is_queued = True
            self._send(f"play {self.role.request}")

    def _think(self, turn: Event) -> None:
        last = self._last_move
        if last and (last["match"], last["ply"]) == (turn["match"], turn["ply"]):
            return  # That move is sent again with the resume.
        seconds = self._rng.uniform(0, _MOST_THINKING_SECONDS)
        asyncio.get_running_loop().call_later(seconds, self._answer, self.connection, turn)

    def _answer(self, connection: Connection, turn: Event) -> None:
        if connection.closed.is_set() or (seat := self._seats.get(turn["match"])) is None:
            return
        place = {"match": turn["match"], "ply": turn["ply"], "seat": seat}
        if self.role.may_resign and self._rng.random() < _RESIGNING_CHANCE:
            resigned = partial(self._diary.note, self.name, {"type": "resigned", **place})
            self._send(f"#{turn['table']} resign", resigned)
        else:
            self._send_move(place | {"move": self._rng.choice(turn["legal"])})

    def _send_move(self, move: Event) -> None:
        def answered(reply: Event) -> None:
            self._diary.note(
                self.name, {"type": "answered", **move, "code": reply.get("code", "ok")}
            )

        self._last_move = move
        self._diary.note(self.name, {"type": "sent", **move})
        self.connection.send(move_command(move, move["move"]), answered)

    def _send(self, command: str, on_ok: Callable[[], None] = lambda: None) -> None:
        def answered(reply: Event) -> None:
            if reply["type"] == "ok":
                on_ok()
            else:
                self._diary.note(self.name, reply | {"type": "refused", "command": command})

        self.connection.send(command, answered)


class Organiser(Client):
    """It goes by what the server says of the latest tournament, so a kill cannot confuse it."""

    def __init__(
        self, name: str, token: str, diary: Diary, seed: int, entrants: list[Player]
    ) -> None:
        super().__init__(name, token, diary, seed)
        self._entrants, self._is_running_one = entrants, False

    @property
    def is_done(self) -> bool:
        return self.is_present and not self._is_running_one

    async def _take_part(self) -> None:
        await self.connection.ask(f"resume {self._token}")
        while True:
            await self._look_after_tournament()
            self.is_present = True
            await asyncio.sleep(_ORGANISER_SECONDS)

    async def _look_after_tournament(self) -> None:
        ask = self.connection.ask
        latest = (await ask("tournaments"))["tournaments"][:1]
        number, status = (latest[0]["tournament"], latest[0]["status"]) if latest else (0, "none")
        self._is_running_one = status in ("open", "running")
        if status == "open":
            await asyncio.gather(*(ask(f"enrol {number} {each.name}") for each in self._entrants))
            # One who is away from the start of a tournament is rightly a no-show.
            if all(each.is_present for each in self._entrants):
                await ask(f"tournament {number} start")
        elif status == "running":
            standings = (await ask(f"standings {number}"))["standings"]
            results = await self.connection.ask_all(f"results {number}", "results")
            glimpse = {"tournament": number, "standings": standings, "results": results}
            self._diary.note(self.name, {"type": "glimpse", **glimpse})
            self.has_begun = True
        elif not self._is_finishing:
            self._is_running_one = True
            await ask(f"organise {TOURNAMENTS[number % len(TOURNAMENTS)]}")
