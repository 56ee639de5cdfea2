"""Splitting PGN into games, tags and main lines, without playing a move.

python-chess plays every move as it reads, which is slow for a book. It also passes over what it
does not know, so that the German Sf3 would become the pawn's move f3.
"""

import re
from collections.abc import Iterator

from attrs import Factory, define

from gamelobby.common.text import quoted
from gamelobby.match.room import MAX_PLIES

RESULTS = {"1-0": 0, "0-1": 1, "1/2-1/2": None}
"""The winner of each."""
_CHESS960 = ("chess960", "chess 960", "fischerandom", "fischerrandom", "fischer random", "960")
_MOST_TAGS = 1000
_LONGEST_COMMENT = 100_000

_TOKEN = re.compile(
    r"""
      (?P<tag> \[ [ \t]* (?P<name> \w+ ) [ \t]* ["“] (?P<value> [^\n]{0,2000}? ) ["”] [ \t]* \]
        (?= [ \t]* (?: [\[{;*\d] | $ ) ) )
    | (?P<comment> \{ (?> [^}\n]++ | \n (?! \[Event\ " ) )*+ \}? )
    | (?P<open> \( ) (?! [QRBN] \) ) | (?P<close> \) )
    | (?P<result> 1 [-–:] 0 | 0 [-–:] 1 | (?: 1/2 | ½ | 0\.5 ) [-–:] (?: 1/2 | ½ | 0\.5 ) | \* )
      (?! [\w/-] )
    | (?P<move> -- | [0O][-–][0O] (?: [-–][0O] )? | (?: (?! e\.p\. | [ND]\b ) [^\W\d_] | [♔-♟] )
        (?> [^\s{}()\[\];$.!?+\#±∓⩲⩱∞=/] | [=/(] [QRBNqrbn] \)? (?! \w ) )*+ )
    | ^% .* | ; .* | \$ \d+ | \d+ \b | e\.p\. | [ND]\b
    | [-+.!?\#=/~…±∓⩲⩱∞□→↑⇆Δ⨀⊕⟳–−\ufeff\x1a]+
    | (?P<junk> \[ [^\n]* | [^\s{}()]+ | \} )
    """,  # noqa: RUF001
    re.VERBOSE | re.MULTILINE,
)
"""What has no name is passed over. A comment that is never closed ends at the next game.

Before Python 3.11.5, `*+` loses its place after a group that is not atomic.
"""
_LINE_END = re.compile(r"\r{1,9}\n|\r")


@define
class PgnMove:
    text: str
    line: int
    comment: str = ""


@define
class PgnGame:
    line: int
    """The number of its first."""
    tags: dict[str, str] = Factory(dict)
    moves: list[PgnMove] = Factory(list)
    """The main line, as it is written."""
    result: str | None = None
    """As its moves end, in one of PGN's four spellings."""
    fault: str | None = None
    """The first thing in it that is not PGN, with its line."""

    @property
    def fen(self) -> str | None:
        return " ".join(self.tags.get("FEN", "").split()) or None

    @property
    def is_chess960(self) -> bool:
        """Some programs only show it by naming the rooks' files in the FEN."""
        castling = "".join((self.fen or "").split()[2:3])
        return self.tags.get("Variant", "").casefold() in _CHESS960 or bool(castling.strip("KQkq-"))

    def note_fault(self, line: int, cause: str) -> None:
        self.fault = self.fault or f"line {line}: {cause}"


def split_games(text: str) -> Iterator[PgnGame]:
    """Each game as it is reached. One that has a `fault` does not spoil the next."""
    game: PgnGame | None = None
    depth = 0
    for line, token in _tokens(_LINE_END.sub("\n", text)):
        kind = token.lastgroup
        if game and kind == "tag" and _begins_another(game, token["name"]):
            yield _ended(game, depth)
            game = None
        if game is None:
            if kind == "comment":
                continue
            game, depth = PgnGame(line), 0
        if kind == "open":
            depth += 1
        elif kind == "close" and depth:
            depth -= 1
        elif kind == "tag" or not depth:
            _add(game, token, line)
        if game.result:
            yield game
            game = None
    if game:
        yield _ended(game, depth)


def _tokens(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Those that count, each with its line."""
    line, counted = 1, 0
    for token in _TOKEN.finditer(text):
        if token.lastgroup:
            line, counted = line + text.count("\n", counted, token.start()), token.start()
            yield line, token


def _begins_another(game: PgnGame, tag: str) -> bool:
    """ChessBase repeats some of a game's lesser tags."""
    return bool(game.moves) or (tag in ("Event", "FEN", "White") and tag in game.tags)


def _add(game: PgnGame, token: re.Match[str], line: int) -> None:
    match token.lastgroup:
        case "move" if len(game.moves) >= MAX_PLIES:
            game.note_fault(line, f"the game is past the limit of {MAX_PLIES:,} plies")
        case "move":
            game.moves.append(PgnMove(token[0], line))
        case "tag" if len(game.tags) >= _MOST_TAGS:
            game.note_fault(line, f"the game is past the limit of {_MOST_TAGS:,} tags")
        case "tag":
            game.tags[token["name"]] = re.sub(r'\\(["\\])', r"\1", token["value"]).strip()
        case "comment" if not token[0].endswith("}"):
            game.note_fault(line, "a comment has no closing }")
        case "comment":
            if game.moves and len((move := game.moves[-1]).comment) < _LONGEST_COMMENT:
                move.comment += f" {token[0][1:-1][:_LONGEST_COMMENT]}"
        case "result":
            game.result = spelled_result(token[0])
        case _:
            game.note_fault(line, f"{quoted(token[0])} is neither a tag nor a move")


def spelled_result(text: str) -> str:
    plain = re.sub("[–:]", "-", text).replace("½", "1/2").replace("0.5", "1/2")  # noqa: RUF001
    return plain if plain in RESULTS else "*"


def _ended(game: PgnGame, depth: int) -> PgnGame:
    if depth:
        game.note_fault(game.line, "a variation of this game has no closing )")
    return game
