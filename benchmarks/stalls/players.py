"""Programs that fill a scenario's tables."""

import asyncio
from collections.abc import Callable
from random import Random

from ..rig.connection import Connection, Event, issue_accounts, move_command
from .stage import Stage

Habit = Callable[["Player", Event], None]


class Player:
    """An account that plays one match at a time. It does nothing until it is given a habit."""

    connection: Connection

    def __init__(self, name: str, token: str) -> None:
        self.name, self.token, self._rng = name, token, Random(name)
        self.turn: Event | None = None
        """The one that it has yet to answer."""
        self.match: int | None = None
        """Its live one."""
        self.moves_made = 0
        self.endings: list[str] = []
        self._habit: Habit | None = None

    async def come(self, stage: Stage) -> None:
        await self.resume_on(await stage.connect())

    async def resume_on(self, connection: Connection) -> None:
        self.turn = self.match = None
        self.connection, connection.on_event = connection, self._hear
        await connection.ask(f"resume {self.token}")

    def take_up(self, habit: Habit | None) -> None:
        """`habit` is called with each turn, beginning with any that is due."""
        self._habit = habit
        if habit and self.turn:
            habit(self, self.turn)

    def move_at_random(self, turn: Event) -> None:
        self.turn = None
        self.moves_made += 1
        self.connection.send(move_command(turn, self._rng.choice(turn["legal"])))

    def _hear(self, event: Event) -> None:
        if event["type"] == "start":
            self.match = event["match"]
        elif event["type"] == "turn":
            self.turn = event
            if self._habit:
                self._habit(self, event)
        elif event["type"] == "over":
            self.endings.append(event["reason"])
            if event["match"] == self.match:
                self.turn = self.match = None


async def gather_players(stage: Stage, prefix: str, count: int) -> list[Player]:
    tokens = await issue_accounts(stage.operator, [f"{prefix}{n}" for n in range(count)])
    players = [Player(name, token) for name, token in tokens.items()]
    await bring_in(stage, players)
    return players


async def bring_in(stage: Stage, players: list[Player]) -> None:
    for player in players:
        await player.come(stage)


async def set_modes(connections: list[Connection], mode: str) -> None:
    for first in range(0, len(connections), 200):
        await asyncio.gather(*(each.set_mode(mode) for each in connections[first : first + 200]))


async def organise(stage: Stage, terms: str, entrants: list[Player]) -> int:
    """Open a tournament in which nobody runs out of time, and give its number."""
    opened = await stage.operator.ask(f"organise {terms} clock=60m+0s")
    number: int = opened["info"]["tournament"]
    await asyncio.gather(*(each.connection.ask(f"enter {number}") for each in entrants))
    return number
