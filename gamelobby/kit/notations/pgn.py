"""Chess records from PGN."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from gamelobby.common.files import MIB, Limit
from gamelobby.common.text import harmless, quoted
from gamelobby.match.pgn_text import RESULTS, PgnGame, PgnMove, spelled_result, split_games
from gamelobby.match.verification import BadRecord
from gamelobby.replies import Ending
from gamelobby.rules import Game

from .transcript import ADJUDICATED, Reading, Transcript, Warn, content_of, installed, text_in

PGN = Limit("a .pgn", 128 * MIB)
_PLAIN_CHESS = ("", "standard", "normal", "chess", "classical", "from position", "odds chess")
_IN_THE_RECORD = {"White", "Black", "Result", "FEN", "SetUp", "Variant", "PlyCount"}
_REASONS = (
    (re.compile(r"\btime"), "timeout"),
    (re.compile(r"abandon"), "abandoned"),
    (re.compile(r"illegal|infraction"), "illegal"),
    (re.compile(r"stalled|disconnect|crash"), "crash"),
    (re.compile(r"adjudicat"), ADJUDICATED),
)
"""By the words of the tag Termination, which Chess.com begins with the winner's name."""
_LAST_WORDS = re.compile(r"(?:forfeits|loses|wins) (?:on time|by disconnection)")
"""FICS has no such tag, and ends with a comment."""
_COMMAND = re.compile(r"\[%(\w+)([^\[\]]*)\]")
_CLOCK = re.compile(r"(?:(?:(\d{1,4}):)?(\d{1,4}):)?(\d{1,6}(?:\.\d{1,9})?)")
"""FICS gives only seconds."""
_ENGINES_TIME = re.compile(r"\s*(?:[+-]?M?\d[\d.]*/\d+ )?(\d{1,6}(?:\.\d{1,9})?)s\b")
"""cutechess writes a score, a depth and a time, as in +0.31/12 0.53s."""
_TIME_CONTROL = re.compile(r"(\d{1,9}(?:\.\d{1,9})?)(?:\+(\d{1,9}(?:\.\d{1,9})?))?")


def read_pgn(path: Path, encoding: str | None, warn: Warn) -> Iterator[Reading]:
    """Raises BadRecord."""
    text, chess = text_in(content_of(path, PGN), encoding), installed("chess")
    if doubt := text.doubt():
        warn(doubt)
    return (partial(_record, chess, game, warn) for game in split_games(text.content))


def _record(chess: Game[Any], game: PgnGame, warn: Warn) -> dict[str, Any]:
    if game.fault:
        raise BadRecord(game.fault)
    variant = game.tags.get("Variant", "")
    if not (game.is_chess960 or variant.casefold() in _PLAIN_CHESS):
        raise BadRecord(f"line {game.line}: it is a game of {quoted(variant)}, and not of chess")
    if game.is_chess960 and not game.fen:
        raise BadRecord(f"line {game.line}: a game of Chess960 needs the tag FEN")
    options = {"chess960": game.is_chess960, "fen": (game.fen or "").replace(" ", "_")}
    transcript, extra = _played(chess, options, game)
    if extra and _is_drawn(transcript):  # People play on where nobody claims a draw.
        transcript, extra = _played(chess, options | {"early_draws": False}, game)
    tagged = spelled_result(game.tags.get("Result", "*"))
    stated = tagged if game.result in (None, "*") else game.result or "*"
    if tagged not in ("*", stated):
        raise BadRecord(f"line {game.line}: its tag says {tagged}, and its moves end in {stated}")
    if ending := transcript.ending:
        if extra and not (_is_drawn(transcript) and RESULTS.get(stated) is None):
            cause = f"comes after the end of the match ({ending.detail})"
            raise BadRecord(f"line {extra.line}: {quoted(extra.text)} {cause}")
        if extra:
            warn(f"From line {extra.line} the moves are left out: {ending.detail}.")
        if RESULTS.get(stated, ending.winner) != ending.winner:
            warn(f"The game at line {game.line} says {stated}, but it ends with {ending.detail}.")
    white, black = (game.tags.get(side, "").strip("?") or side for side in ("White", "Black"))
    tags = {name: value for name, value in game.tags.items() if name not in _IN_THE_RECORD}
    return transcript.sealed((white, black), ending or _stated_ending(game, stated), tags)


def _played(
    chess: Game[Any], options: dict[str, object], game: PgnGame
) -> tuple[Transcript, PgnMove | None]:
    """With the first move that comes after the end, if there is one."""
    transcript = Transcript(chess, options)
    for move, ms in zip(game.moves, _times(game), strict=True):
        if transcript.ending:
            return transcript, move
        if cause := transcript.play(
            move.text, ms, " ".join(_COMMAND.sub("", move.comment).split())
        ):
            raise BadRecord(f"line {move.line}: {quoted(move.text)} {cause}")
    return transcript, None


def _is_drawn(transcript: Transcript) -> bool:
    return transcript.ending is not None and transcript.ending.winner is None


def _stated_ending(game: PgnGame, result: str) -> Ending:
    """For a game that does not end on the board."""
    if result not in RESULTS:
        return Ending(None, "aborted", "the .pgn ends with no result")
    winner, termination = RESULTS[result], harmless(game.tags.get("Termination", ""))
    if not termination and game.moves and (said := _LAST_WORDS.search(game.moves[-1].comment)):
        termination = said[0]
    how = termination.rpartition(" won ")[2].casefold()
    reason = next((reason for words, reason in _REASONS if words.search(how)), None)
    if winner is not None:
        detail = "" if reason in (None, "timeout", "abandoned") else termination
        return Ending(winner, reason or "resigned", detail, (1 - winner, winner))
    if reason is None and how in ("", "normal", "game drawn by agreement"):
        return Ending(None, "agreed")
    return Ending(None, ADJUDICATED, termination)


def _times(game: PgnGame) -> Iterator[int]:
    """What each move took, as its comment says or as its clock shows. 0 if that is not known."""
    control = _TIME_CONTROL.fullmatch(game.tags.get("TimeControl", ""))
    start, increment = (float(control[1]), float(control[2] or 0)) if control else (None, 0)
    before = [start, start]
    # Lichess starts no clock before each side's first move.
    untimed_plies = 2 if "lichess" in game.tags.get("Site", "") else 0
    for ply, move in enumerate(game.moves):
        commands = dict(_COMMAND.findall(move.comment))
        spent, left = (_seconds(commands.get(name, "")) for name in ("emt", "clk"))
        had, before[ply % 2] = before[ply % 2], left
        if spent is None and (found := _ENGINES_TIME.match(move.comment)):
            spent = float(found[1])
        if spent is None and had is not None and left is not None and ply >= untimed_plies:
            spent = had + increment - left
        yield round(1000 * (spent or 0))


def _seconds(text: str) -> float | None:
    if not (found := _CLOCK.fullmatch(text.strip())):
        return None
    return 3600 * int(found[1] or 0) + 60 * int(found[2] or 0) + float(found[3])
