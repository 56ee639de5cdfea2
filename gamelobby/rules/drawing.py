"""A board, described in Python. The page and the text board are both drawn from it.

A *place* is a cell of a grid, a card or a die, and has a name. See docs/drawing-a-board.md.
"""

from collections.abc import Callable, Collection, Mapping, Sequence, Set
from string import ascii_lowercase
from typing import Any

from attrs import Attribute, Factory, field, frozen

__all__ = ["Cards", "Counters", "Grid", "Picture", "Piece", "Throw"]

EMPTY, NO_CELL, FACE_DOWN = ".", " ", "?"
_LONGEST_SIDE = 64


def _one_of(choices: str) -> Callable[[object, "Attribute[Any]", object], None]:
    allowed = choices.split()

    def check(_: object, attribute: "Attribute[Any]", value: object) -> None:
        if value not in allowed:
            raise ValueError(f"{attribute.name} is one of {', '.join(allowed)}, not {value!r}")

    return check


_is_a_colour = _one_of("black white grey red orange yellow green cyan blue magenta")
_is_a_shape = _one_of(
    "disc ring cross square triangle diamond dot text king queen rook bishop knight pawn"
)


def _places(given: str | Collection[str] | None) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given or ())


def _texts(given: Sequence[object]) -> tuple[str, ...]:
    return tuple(map(str, given))


@frozen
class Piece:
    """How the page draws a symbol. `label` is written on it, and `name` is what it is called."""

    shape: str = field(validator=_is_a_shape)
    colour: str = field(default="black", validator=_is_a_colour)
    label: str = field(default="", kw_only=True)
    name: str = field(default="", kw_only=True)
    faint: bool = field(default=False, kw_only=True)


@frozen
class Grid:
    """Rows of symbols, from the top. "." is an empty cell, and " " is no cell at all.

    A row is a string, with one character for each cell, or a list of strings.
    """

    rows: Sequence[Sequence[str]] = field()
    pieces: Mapping[str, Piece] = Factory(dict)
    """A symbol that is not here is drawn as text."""
    kind: str = field(
        default="squares", kw_only=True, validator=_one_of("squares checkered points hexagons")
    )
    last: tuple[str, ...] = field(default=None, kw_only=True, converter=_places)
    """The place, or the places, of the last move."""
    marked: tuple[str, ...] = field(default=None, kw_only=True, converter=_places)
    """Places to draw the eye to, such as a winning line."""
    title: str = field(default="", kw_only=True)
    columns: tuple[str, ...] = field(default=ascii_lowercase, kw_only=True, converter=_texts)
    """Their labels, from the left."""
    numbers: tuple[str, ...] = field(default=(), kw_only=True, converter=_texts)
    """The rows' labels, from the top. By default they count down to 1."""
    names: str = field(default="{column}{row}", kw_only=True)
    faces: int | None = field(default=None, kw_only=True)
    """The seat at its lower edge. The other seat sees it turned round."""
    surface: str = field(default="wood", kw_only=True, validator=_one_of("wood felt water paper"))
    edges: tuple[str, str] | None = field(default=None, kw_only=True)
    """The colour of the upper and lower edges, and that of the left and right."""

    @rows.validator
    def _check(self, attribute: "Attribute[Any]", rows: Sequence[Sequence[str]]) -> None:
        if isinstance(rows, str):
            raise TypeError("rows is a list of rows, not one string")
        if not (0 < len(rows) <= _LONGEST_SIDE and 0 < len(rows[0]) <= _LONGEST_SIDE):
            raise ValueError(f"a grid has 1 to {_LONGEST_SIDE} rows and columns")
        if len(set(map(len, rows))) > 1:
            raise ValueError('the rows of a grid are equally long; " " is a place with no cell')
        if len(self.columns) < len(rows[0]) or 0 < len(self.numbers) < len(rows):
            raise ValueError("columns and numbers need a label for each column and row")
        for colour in self.edges or ():
            _is_a_colour(self, attribute.evolve(name="an edge"), colour)


@frozen
class Cards:
    """A row of cards, each with its text. "?" lies face down. A card's place is its text."""

    title: str
    cards: tuple[str, ...] = field(converter=_texts)
    colours: Mapping[str, str] = field(factory=dict, kw_only=True)
    """Of the cards whose text has a key in it, such as {"♥": "red"}."""
    last: tuple[str, ...] = field(default=None, kw_only=True, converter=_places)
    names: str = field(default="{card}", kw_only=True)

    @colours.validator
    def _check(self, attribute: "Attribute[Any]", colours: Mapping[str, str]) -> None:
        for colour in colours.values():
            _is_a_colour(self, attribute.evolve(name="a card's colour"), colour)


@frozen
class Throw:
    """Dice as they lie. Their places are "die 1", "die 2" and so on."""

    title: str
    values: tuple[int, ...] = field(converter=tuple)
    used: tuple[int, ...] = field(default=(), kw_only=True, converter=tuple)
    """The indexes, from 0, of those that are spent."""
    names: str = field(default="die {number}", kw_only=True)


@frozen
class Counters:
    """Numbers with their names, such as the score."""

    values: Mapping[str, object]


Part = Grid | Cards | Throw | Counters | str
Places = str | Sequence[str] | Set[str] | None


@frozen(init=False)
class Picture:
    """Its parts, from the top. A string is a line of text.

    `moves` gives a move's place, its two places from and to, a set of two that may be pressed in
    either order, or None for a button. Without it, a move that is one place's name, or two of
    them such as `e2-e4`, is tied to those.
    `labels` has the words for a move's button, where the move itself will not do. `sides` are
    shown beside the players' names, in place of what the game's `side` gives for a terminal.
    """

    parts: tuple[Part, ...]
    moves: Callable[[str], Places] | None
    labels: Mapping[str, str]
    sides: tuple[str, ...]

    def __init__(
        self,
        *parts: Part | None,
        moves: Callable[[str], Places] | None = None,
        labels: Mapping[str, str] | None = None,
        sides: Sequence[str] = (),
    ) -> None:
        for part in filter(None, parts):
            if not isinstance(part, Part):
                raise TypeError(f"a part of a picture cannot be {part!r:.60}")
        self.__attrs_init__(tuple(filter(None, parts)), moves, labels or {}, _texts(sides))
