"""A game's picture as JSON for the page, with each legal move tied to its places.

web/static/picture/types.d.ts describes the same data. Only the page reads it, so it may change.
"""

from collections.abc import Collection, Container, Sequence, Set
from typing import Any

from attrs import asdict

from gamelobby.rules import Drawn, Game
from gamelobby.rules.drawing import Cards, Counters, Grid, Part, Picture, Throw
from gamelobby.rules.hosting import lay_out, names_in_a_row, names_of_cells, picture_of

_BETWEEN_PLACES = ("", "-", " ", "x", ":", ",", "/", ">", "->", " to ")
_AS_GIVEN = ("kind", "surface", "edges", "names", "last", "marked")


def has_own_board(game: Game[Any]) -> bool:
    """Whether the game has a board.js, which the page uses before any picture."""
    return game.browser_files is not None and (game.browser_files / "board.js").is_file()


def for_the_page(
    game: Game[Any], view: Any, seat: int | None, legal: Sequence[str] = (), *, wide: bool = False
) -> dict[str, Any] | None:
    """None if the game describes no board. Raises whatever the rules raise."""
    if not isinstance(game, Drawn):
        return None
    picture, places = picture_of(game, view), set[str]()
    parts = [_part(part, seat, places) for part in picture.parts]
    drawn = legal[-1] if wide and legal else None
    ties = {m: tie for m in legal if m != drawn and (tie := _tie(picture, m, places))}
    either_way = [move for move, tie in ties.items() if isinstance(tie, Set) and len(tie) == 2]
    return {
        "parts": parts,
        "ties": {m: sorted(tie) if isinstance(tie, Set) else tie for m, tie in ties.items()},
        "either_way": either_way,
        "labels": {move: str(picture.labels[move]) for move in legal if move in picture.labels},
        "sides": picture.sides or [str(game.side(view, each)) for each in (0, 1)],
        "hint": str(game.hint(view, seat)) if seat is not None and legal else "",
        "drawn": drawn,
    }


def _part(part: Part, seat: int | None, places: set[str]) -> dict[str, Any]:
    """The part's places are added to `places`."""
    match part:
        case Grid():
            layout = lay_out(part, seat)
            places.update(names_of_cells(layout))
            shown = {symbol for row in layout.symbols for symbol in row}
            return {
                "type": "grid",
                **{name: getattr(part, name) for name in _AS_GIVEN},
                "title": str(part.title),
                "columns": layout.columns,
                "numbers": layout.numbers,
                "is_turned": layout.is_turned,
                "rows": [
                    "".join(row) if set(map(len, row)) == {1} else row for row in layout.symbols
                ],
                "pieces": {s: asdict(part.pieces[s]) for s in sorted(shown) if s in part.pieces},
            }
        case Cards():
            places.update(names := names_in_a_row(part))
            cards = [
                {
                    "place": name,
                    "text": card,
                    "colour": _colour(part, card),
                    "is_last": name in part.last,
                }
                for name, card in zip(names, part.cards, strict=True)
            ]
            return {"type": "cards", "title": str(part.title), "cards": cards}
        case Throw():
            places.update(names := names_in_a_row(part))
            dice = [
                {"place": name, "value": int(value), "is_used": index in part.used}
                for index, (name, value) in enumerate(zip(names, part.values, strict=True))
            ]
            return {"type": "dice", "title": str(part.title), "dice": dice}
        case Counters():
            return {
                "type": "counters",
                "values": [[str(k), str(v)] for k, v in part.values.items()],
            }
    return {"type": "text", "text": part}


def _colour(part: Cards, card: str) -> str:
    return next((colour for sign, colour in part.colours.items() if sign in card), "black")


def _tie(picture: Picture, move: str, places: Container[str]) -> Collection[str]:
    if picture.moves is None:
        return _places_named_by(move, places)
    given = picture.moves(move)
    tie = (given,) if isinstance(given, str) else tuple(given or ())
    if len(tie) > 2 or not all(place in places for place in tie):
        raise ValueError(f"the picture ties {move!r} to {given!r}, not to one or two of its places")
    return given if isinstance(given, Set) else tie


def _places_named_by(move: str, places: Container[str]) -> Sequence[str]:
    if move in places:
        return (move,)
    for cut in range(1, len(move)):
        for joint in _BETWEEN_PLACES if move[:cut] in places else ():
            if move.startswith(joint, cut) and (rest := move[cut + len(joint) :]) in places:
                return move[:cut], rest
    return ()
