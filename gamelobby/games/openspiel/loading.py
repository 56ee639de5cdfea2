"""Making a rule class of one of OpenSpiel's games."""

import re
from functools import cache
from textwrap import fill
from typing import Any

import pyspiel  # type: ignore[import-not-found]

from gamelobby.rules import Drawn

from .boards import BOARDS
from .boards.board import Board, DrawnBoard
from .boards.chess import Chess
from .catalog import OPEN, REFUSED, SECRET
from .drawn import ChessGame, DrawnGame
from .game import OpenGame, SecretGame, SpielGame

_REVISION = 1
"""Raise it when the bridge spells a move, draws chance or writes a notice differently."""
_PARAMETERS = {"players": 2, "ansi_color_output": False, "obstype": "reveal-numturns"}
"""For the games that have them. The last admits that a table cannot hide how often a seat moves."""


@cache
def registered() -> dict[str, Any]:
    """OpenSpiel's account of each of its games, by name."""
    return {kind.short_name: kind for kind in pyspiel.registered_games()}


def why_not(name: str) -> str | None:
    kind = registered()[name]
    if name in OPEN or name in SECRET:
        return None
    if not kind.min_num_players <= 2 <= kind.max_num_players:
        return "it is not for two players"
    if not kind.default_loadable:
        return "it needs a file or another game as a parameter"
    if kind.dynamics != pyspiel.GameType.Dynamics.SEQUENTIAL:
        return "its players do not move in turn"
    return REFUSED.get(name, "this release of gamelobby does not know that it is safe to run")


@cache
def rules_of(name: str) -> type[SpielGame]:
    kind = registered()[name]
    parameters = {
        key: _PARAMETERS[key] for key in _PARAMETERS if key in kind.parameter_specification
    }
    spiel = pyspiel.load_game(name, parameters)
    has_dice = kind.chance_mode != pyspiel.GameType.ChanceMode.DETERMINISTIC
    board = BOARDS.get(name, Board)
    members = {
        "name": f"openspiel:{name}",
        "version": _version(),
        "summary": f"{kind.long_name}, from OpenSpiel.",
        "manual": _manual(spiel, has_dice=has_dice, has_secrets=name in SECRET),
        "has_dice": has_dice,
        "spiel": spiel,
        "shown_as": board,
    }
    extras: tuple[type[SpielGame], ...] = ()
    if issubclass(board, DrawnBoard):
        extras = (ChessGame if board is Chess else DrawnGame,)
        if board.text_lines is Board.text_lines:
            members["board"] = Drawn.board
    if name in SECRET:
        return type(name, (*extras, SecretGame), members | {"secrets": SECRET[name]})
    return type(name, (*extras, OpenGame), members)


def _version() -> int:
    """2.0.2 gives 2000201, since any release of OpenSpiel may change a rule or a spelling."""
    numbers = re.findall(r"\d+", pyspiel.__version__)
    major, minor, patch = map(int, [*numbers, "0"][:3])  # 2.0 has no third number.
    return int(f"{major}{minor:02}{patch:02}{_REVISION:02}")


def _manual(spiel: Any, *, has_dice: bool, has_secrets: bool) -> str:
    settings = [f"{key}={value}" for key, value in spiel.get_parameters().items() if value != ""]
    paragraphs = [
        f"{spiel.get_type().long_name}, as OpenSpiel {pyspiel.__version__} plays it. For its "
        "rules, see https://openspiel.readthedocs.io/en/latest/games.html",
        ("Each seat sees only its own information. " if has_secrets else "Nothing is hidden. ")
        + ("Chance comes from the lobby's dice. " if has_dice else "There is no chance. ")
        + "Seat 0 is OpenSpiel's player 0. The higher score wins, and equal scores are a draw.",
        f"Its parameters are fixed: {', '.join(settings)}." if settings else "",
    ]
    return "\n\n".join(fill(paragraph, 78) for paragraph in paragraphs if paragraph)
