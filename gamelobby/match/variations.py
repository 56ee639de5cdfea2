"""Other moves than those that were played, tried from a position of a finished match.

A variation's chance owes nothing to the match's seed, which a live match may share. It follows from
the match's id, so that the same moves lead to the same position each time.
"""

from collections.abc import Sequence
from hashlib import sha256
from math import inf
from typing import Any

from msgspec.structs import replace

from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.common.text import quoted
from gamelobby.rules import Game, Level

from . import announcements
from .bot_request import BotRequest
from .faults import Mismatch, RulesChanged
from .match import Match
from .room import Regulations, Room


def play_variation(
    played: Match, game: Game[Any], first_ply: int, moves: Sequence[str]
) -> Steps[Match]:
    """A copy of `played` that has `moves` from `first_ply` on. Raises Refused.

    If the rules fail, the copy has a `failure`.
    """
    no_position = Refused("bad_argument", f"Match {played.id} has no position at ply {first_ply}.")
    if first_ply > len(played.log):
        raise no_position
    match = Match(replace(played.record, ended_ms=None, result=None), game, played.log[:first_ply])
    yield from match.replay()
    if isinstance(match.failure, RulesChanged) and match.failure.mismatch is Mismatch.HALF:
        raise no_position
    match.change_dice(_key(match))
    room = Room(match, Regulations(max_plies=inf))
    room.begin()
    for text in moves:
        if match.failure:
            break
        seat = seat_to_move(match)
        if seat is None or (move := match.canonical(seat, text)) is None:
            raise Refused("illegal", f"{quoted(text)} is not a legal move there.")
        room.move(seat, move)
        yield
    return match


def seat_to_move(match: Match) -> int | None:
    """Of two seats that move at once, seat 0 is asked first."""
    return next((seat for seat in match.to_move if not match.holds(seat)), None)


def bot_request(variation: Match, seat: int, level: Level) -> BotRequest | None:
    return announcements.bot_request(variation, seat, level, _key(variation))


def _key(match: Match) -> bytes:
    return sha256(f"variation of match {match.id}".encode()).digest()
