"""Chess records as PGN."""

import re
import textwrap
from collections.abc import Iterator
from typing import Any

from msgspec import convert

from gamelobby.common.text import harmless
from gamelobby.contest.bot_limits import BREACHES
from gamelobby.match.annotations import annotations_of, clocks_of, spent_ms
from gamelobby.match.clocks import control_of
from gamelobby.match.exports import Export
from gamelobby.match.pgn_text import RESULTS
from gamelobby.match.playthrough import Playthrough
from gamelobby.match.terms import own_options
from gamelobby.match.verification import BadRecord
from gamelobby.rules.hosting import standing

from .transcript import ADJUDICATED, day_of, installed

_TERMINATIONS: dict[str, str] = {
    "timeout": "time forfeit",
    "abandoned": "abandoned",
    "crash": "stalled connection",
    "illegal": "rules infraction",
    **dict.fromkeys(map(str, BREACHES), "rules infraction"),
    "aborted": "unterminated",
    ADJUDICATED: "adjudication",
}
_UNBROKEN = "\0"
"""It stands for a space at which no line may end."""
_WIDTH = 79


def as_pgn(document: dict[str, Any]) -> str:
    """The moves that stand at the end of a sound record."""
    record = convert(document, Export)
    if record.game != "chess":
        raise BadRecord(f"it is a match of {record.game}, and a .pgn holds only chess")
    game = installed("chess")
    replay = Playthrough(game, own_options(game, record.options), record.seed, record.salts)
    tags = _tags(document, record, replay.view(None)["first_fen"])
    words = " ".join([*_movetext(document, record, replay), tags["Result"]])
    lines = textwrap.wrap(words, _WIDTH, break_long_words=False, break_on_hyphens=False)
    heading = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
    # A line that begins with % would be skipped, even with the } of its comment.
    movetext = re.sub("(?m)^%", " %", "\n".join(lines)).replace(_UNBROKEN, " ")
    return f"{heading}\n{movetext}\n\n"


def _tags(document: dict[str, Any], record: Export, first_fen: str) -> dict[str, str]:
    day, result = day_of(record), record.result
    results = {winner: text for text, winner in RESULTS.items()}
    tags = {
        "Event": "?",
        "Site": "?",
        "Date": f"{day:%Y.%m.%d}" if day else "????.??.??",
        "Round": str(record.match or "?"),
    }
    kept = {name: v for name, v in annotations_of(document).tags.items() if name.isidentifier()}
    own = {
        "White": record.players[0],
        "Black": record.players[1],
        "Result": "*" if result.reason == "aborted" else results.get(result.winner, "*"),
    }
    tags = tags | own | kept | own
    if record.options["chess960"]:
        tags["Variant"] = "Chess960"
    if record.options["chess960"] or record.options["fen"]:
        tags |= {"SetUp": "1", "FEN": first_fen}
    white, black = map(_time_control, clocks_of(document, record))
    if white == black:
        tags.setdefault("TimeControl", white)
    else:
        tags |= {"WhiteTimeControl": white, "BlackTimeControl": black}
    tags.setdefault("Termination", _TERMINATIONS.get(result.reason, "normal"))
    return tags


def _movetext(document: dict[str, Any], record: Export, replay: Playthrough) -> Iterator[str]:
    times, annotations = spent_ms(document, record), annotations_of(document)
    controls = list(map(control_of, clocks_of(document, record)))
    needs_number = True
    for move in standing(record.moves):
        assert move.move is not None
        if move.seat == 0 or needs_number:
            number = replay.view(None)["fen"].split()[-1]
            yield f"{number}..." if move.seat else f"{number}."
        replay.play(move.move, move.seat)
        is_mate = replay.outcome is not None and replay.outcome.winner is not None
        yield move.move + ("#" if is_mate else "+" if replay.view(None)["check"] else "")
        notes = []
        if move.clock_ms and (control := controls[move.seat]) and control.increment_ms is not None:
            notes.append(f"[%clk{_UNBROKEN}{_clock(move.clock_ms[move.seat])}]")
        if times[move.ply]:
            notes.append(f"[%emt{_UNBROKEN}{_clock(times[move.ply])}]")
        if comment := annotations.comment(move.ply):
            notes.append(_inside_a_comment(comment))
        if needs_number := bool(notes):
            yield f"{{{' '.join(notes)}}}"
    if record.result.reason in ("crash", "illegal", *BREACHES) and not annotations.tags:
        yield f"{{{_inside_a_comment(record.result.detail)}}}"


def _time_control(clock: str) -> str:
    if (control := control_of(clock)) is None:
        return "-"
    start = f"{control.start_ms / 1000:.10g}"
    if control.increment_ms is None:
        return f"1/{start}"  # One move in so many seconds.
    return f"{start}+{control.increment_ms / 1000:.10g}" if control.increment_ms else start


def _clock(ms: int) -> str:
    minutes, ms = divmod(max(0, ms), 60_000)
    return f"{minutes // 60}:{minutes % 60:02}:{ms / 1000:06.3f}".rstrip("0").rstrip(".")


def _escaped(value: str) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", harmless(value))


def _inside_a_comment(text: str) -> str:
    """PGN cannot escape a brace, and takes a bracket for a command or a tag."""
    return harmless(text).translate(str.maketrans("{}[]", "()()"))
