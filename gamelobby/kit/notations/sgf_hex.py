"""A game of Hex from SGF's main line."""

import re
from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any

from attrs import evolve

from gamelobby.match.verification import BadRecord
from gamelobby.replies import Ending
from gamelobby.rules import Game

from .sgf_moves import COLOURS, Read, moves_in, size_in
from .sgf_text import Node
from .transcript import Transcript, Warn

_CELL = re.compile("([a-z])(?:([a-z])|([1-9][0-9]?))")
_GIVING_UP = {"resign": "resigned", "forfeit": "abandoned"}
_OTHER = {"B": "W", "W": "B"}


def is_from_little_golem(nodes: Sequence[Node]) -> bool:
    """Its Hex does not say which game it is, and has W for the moves of black, who begins."""
    root, first = nodes[0], next(moves_in(nodes), None)
    if "littlegolem" not in root.get("SO") or "GM" in root:
        return False
    is_like_go = root.get("EV").startswith("go") or any(name in root for name in ("KM", "HA", "AB"))
    return root.get("EV").startswith("hex") or bool(
        first and first.colour == "W" and not is_like_go
    )


def read(hex_: Game[Any], nodes: Sequence[Node], warn: Warn) -> Read:
    """Seat 0 is whoever began. Where that player has white's edges, the board is mirrored."""
    if any(name in node for node in nodes for name in ("AB", "AW")):
        raise BadRecord("it begins with stones on the board, and Hex here begins with none")
    transcript, moves = Transcript(hex_, {"size": size_in(nodes[0], 11)}), list(moves_in(nodes))
    if is_from_little_golem(nodes):
        moves = [evolve(move, colour=_OTHER[move.colour]) for move in moves]
    colours = COLOURS[::-1] if moves and moves[0].colour == "W" else COLOURS
    by_seat = colours
    for index, move in enumerate(moves):
        value, seat = move.value.casefold(), by_seat.index(move.colour)
        if value in _GIVING_UP:
            return transcript, colours, Ending(1 - seat, _GIVING_UP[value])
        if transcript.ending:  # A program that does not notice a win lets its players go on.
            warn(f"From move {move.number} the moves are left out: {transcript.ending.detail}.")
            break
        if value.startswith("swap") or (index == 1 and move.value == moves[0].value):
            move.play(transcript, "swap")
            # Where the players swap sides and not the stone, white is to move again.
            following = [each for each in moves[2:3] if each.value.casefold() not in _GIVING_UP]
            if following[0].colour != by_seat[0] if following else value == "swap-sides":
                by_seat = by_seat[::-1]
        elif seat != transcript.seat:
            raise move.refusal("comes out of turn")
        elif cell := _CELL.fullmatch(value):
            x = ascii_lowercase.index(cell[1])
            y = ascii_lowercase.index(cell[2]) if cell[2] else min(int(cell[3]), 26) - 1
            x, y = (x, y) if by_seat == COLOURS else (y, x)
            move.play(transcript, f"{ascii_lowercase[x]}{y + 1}")
        else:
            raise move.refusal("is not a cell of the board")
    return transcript, colours, None
