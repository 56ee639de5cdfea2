"""`replay --web`: a record, or a folder of them, on the drawn board."""

import argparse
from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict

from gamelobby.arena.replays import Replay
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.match.playthrough import offline_record
from gamelobby.match.records import PlyRecord
from gamelobby.match.replay import drawn_positions
from gamelobby.match.terms import own_options
from gamelobby.rules import Game

from .browser import show_page

Opener = Callable[[], Replay]
"""Raises Refused."""


def show_records(args: argparse.Namespace, records: dict[str, Opener]) -> int:
    """`records` are by their labels. Each is read only when it is looked at."""
    from gamelobby.web.api import about_game

    labels, games = list(records), dict[str, Game[Any]]()

    def answer(path: list[str], query: dict[str, list[str]]) -> object:
        match path:
            case ["records"]:
                return {"labels": labels}
            case ["records", number] if number.isdecimal() and int(number[:9]) < len(labels):
                replay = records[labels[int(number[:9])]]()
                games[replay.game.name] = replay.game
                seat = {"0": 0, "1": 1}.get(query.get("seat", [""])[0])
                return {"game": about_game(replay.game), **_described(replay, seat)}
        raise Refused("bad_argument", "There is no such record.")

    return show_page(args, "records", answer, games.get)


def _described(replay: Replay, seat: int | None) -> dict[str, Any]:
    export, game = replay.record, replay.game
    record = offline_record(game, own_options(game, export.options), export.seed, export.salts)
    log = [PlyRecord(record.id, **asdict(move)) for move in export.moves]
    try:
        positions = list(drawn_positions(game, record, log, seat))
    except RULE_FAULTS as error:
        raise Refused("game_failed", harmless(f"{game.name} cannot draw it: {error!r}")) from error
    return {
        "players": export.players,
        "options": export.options,
        "result": export.result,
        "history": [ply.shown_to(seat if seat is not None else ply.seat) for ply in log],
        "clocks": [ply.clock_ms for ply in log],
        "positions": positions,
        "notes": replay.notes,
    }
