"""Gomoku records as `.psq`, the format of Piskvork and Gomocup. See docs/psq.md."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from attrs import frozen
from msgspec import convert
from msgspec.structs import replace

from gamelobby.catalog.finding import find_game
from gamelobby.common.files import PSQ, Text, Unreadable, decoded, read_bytes
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless, quoted
from gamelobby.match.clocks import control_of
from gamelobby.match.exports import Export, export, sealed
from gamelobby.match.match import Match
from gamelobby.match.playthrough import Playthrough
from gamelobby.match.verification import BadRecord
from gamelobby.replies import Ending
from gamelobby.rules.hosting import standing

RULES = ("freestyle", "standard", "renju")
_GAME = "gomoku"
_TIMES = "spent_ms"
"""The field that an imported record has beyond an exported one: the time of each ply."""
_LONGEST_LINE = 1000

_HEADER = re.compile(r"piskvorky\s+(\d{1,4})\s*x\s*(\d{1,4})\b(?:.*:.*,\s*([01]))?.*", re.I)
_STONE = re.compile(r"(-?\d{1,9})\s*,\s*(-?\d{1,9})(?:\s*,\s*(-?\d{1,12})?)?")
_LIKE_A_STONE = re.compile(r"\W*\d+\s*[,;\s]\s*\d.*")
_GOMOCUP_NOTE = re.compile(r"([012]),\s*([a-z]+).*", re.I)
_CODE = re.compile(r"-?\d+")


@frozen
class _Stone:
    line: int
    x: int
    y: int
    ms: int | None

    def refusal(self, cause: str) -> BadRecord:
        return BadRecord(f"line {self.line}: {self.x},{self.y} {cause}")


@frozen
class _File:
    size: int
    stones: list[_Stone]
    names: list[str]
    second_began: bool
    """By the header: the second name put down the first stone."""
    noted_winner: int | None
    """From Gomocup's last line, as is the rule: 1 or 2 for that name, and 0 for neither."""
    noted_rule: str | None


def read_psq(
    path: Path,
    rule: str | None = None,
    encoding: str | None = None,
    warn: Callable[[str], object] = lambda doubt: None,
) -> dict[str, Any]:
    """The sealed record of a file. The default rule is the one that it notes, or freestyle."""
    text = _text(path, encoding)
    file = _parse(_lines(text.content))
    if doubt := text.doubt():
        warn(doubt)
    try:
        options = {"size": file.size, "rule": rule or file.noted_rule or "freestyle"}
        replay = Playthrough(find_game(_GAME), options)
    except Refused as refusal:
        raise BadRecord(f"it cannot be played here: {refusal.message}") from refusal
    result = _play(replay, file.stones)
    played = file.stones[: len(replay.log)]
    times = [max(0, stone.ms or 0) for stone in played]
    names = _black_and_white(file, result)
    record = replace(replay.match.record, id=0, names=names, ended_ms=sum(times), result=result)
    document = export(Match(record, None, replay.log))
    return sealed(document | {_TIMES: times}) if any(times) else document


def as_psq(document: dict[str, Any]) -> str:
    """The stones that stand at the end of a sound record, with lines that end in CR LF."""
    record = convert(document, Export)
    if record.game != _GAME:
        raise BadRecord(f"it is a match of {record.game}, and a .psq holds only {_GAME}")
    size = record.options["size"]
    times = _times(document, record)
    stones = [(point, 0) for point in record.options["opening"].split(",") if point]
    black = 0
    for move in standing(record.moves):
        if move.move in ("black", "white"):
            black = move.seat if move.move == "black" else 1 - move.seat
        elif move.move and move.move != "add":
            stones.append((move.move, times[move.ply]))
    white_is_first = _opening_length([ms for _, ms in stones]) % 2
    seats = (1 - black, black) if white_is_first else (black, 1 - black)
    winner = 0 if record.result.winner is None else seats.index(record.result.winner) + 1
    lines = [
        f"Piskvorky {size}x{size}, 11:11, {white_is_first}",
        *(f"{ascii_lowercase.index(p[0]) + 1},{size + 1 - int(p[1:])},{ms}" for p, ms in stones),
        *(harmless(record.players[seat]) for seat in seats),
        "-1",
        f"{winner},{record.options['rule'].title()}",
    ]
    return "".join(f"{line}\r\n" for line in lines)


def _text(path: Path, encoding: str | None) -> Text:
    try:
        text = decoded(read_bytes(path, PSQ), encoding)
    except Unreadable as error:
        raise BadRecord(f"it {error}") from error
    if text is None:
        raise BadRecord("it is neither UTF-8 nor Western European. If it is text, give --encoding")
    return text


def _lines(text: str) -> list[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    lines = (line.strip().strip("\x1a") for line in re.split(r"\r{0,9}\n|\r", text))
    filled = [(number, line) for number, line in enumerate(lines, 1) if line]
    for number, line in filled:
        if len(line) > _LONGEST_LINE:
            raise BadRecord(f"line {number} is over {_LONGEST_LINE:,} characters, the limit")
    return filled


def _parse(lines: list[tuple[int, str]]) -> _File:
    if not lines:
        raise BadRecord("it is empty")
    number, first = lines[0]
    header = _HEADER.fullmatch(first)
    if not (header or _STONE.fullmatch(first)):
        raise BadRecord(
            f"line {number}: {quoted(first)} is neither a header, such as "
            '"Piskvorky 15x15, 11:11, 0", nor a move, such as "8,8,0"'
        )
    if header and int(header[1]) != int(header[2]):
        raise BadRecord(f"line {number}: the board is {header[1]}x{header[2]}, and must be square")
    stones, rest = _split_off_stones(lines[1:] if header else lines)
    note = _GOMOCUP_NOTE.fullmatch(rest[-1]) if rest else None
    fits_15 = all(max(stone.x, stone.y) <= 15 for stone in stones)
    return _File(
        size=int(header[1]) if header else 15 if fits_15 else 20,
        stones=stones,
        names=[line for line in (rest[:-1] if note else rest) if not _CODE.fullmatch(line)],
        second_began=bool(header and header[3] == "1"),
        noted_winner=int(note[1]) if note else None,
        noted_rule=note[2].casefold() if note and note[2].casefold() in RULES else None,
    )


def _split_off_stones(lines: list[tuple[int, str]]) -> tuple[list[_Stone], list[str]]:
    stones = []
    for number, line in lines:
        if not (found := _STONE.fullmatch(line)):
            break
        ms = None if found[3] is None else int(found[3])
        stones.append(_Stone(number, int(found[1]), int(found[2]), ms))
    rest = lines[len(stones) :]
    # The format would take a damaged move for the end of the moves, and so change the verdict.
    if any(_LIKE_A_STONE.fullmatch(line) or _HEADER.fullmatch(line) for _, line in rest):
        number, line = rest[0]
        raise BadRecord(
            f'line {number}: {quoted(line)} is not a move, such as "8,8,0", but the moves go on'
        )
    return stones, [line for _, line in rest]


def _play(replay: Playthrough, stones: Sequence[_Stone]) -> Ending:
    size, rule = replay.options["size"], replay.options["rule"]
    for stone in stones:
        if replay.outcome:
            raise stone.refusal(f"comes after the end of the match. Is the rule not {rule}?")
        if not (1 <= stone.x <= size and 1 <= stone.y <= size):
            raise stone.refusal(f"is off the board, which runs from 1,1 to {size},{size}")
        point = f"{ascii_lowercase[stone.x - 1]}{size + 1 - stone.y}"
        if point in replay.legal(replay.to_move[0]):
            replay.play(point)
            continue
        foul = replay.view(None)["forbidden"].get(point, "").replace("_", " ")
        if not foul:
            raise stone.refusal("is taken")
        if stone is not stones[-1]:
            raise stone.refusal(f"is a foul ({foul}), but the moves go on. Is the rule not renju?")
        return Ending(1, "illegal", f"black's {point} is a foul ({foul})")
    if outcome := replay.outcome:
        return Ending(outcome.winner, "rules", outcome.detail, outcome.scores)
    return Ending(None, "aborted", "the .psq ends with no result on the board")


def _black_and_white(file: _File, result: Ending) -> tuple[str, str]:
    if len(file.names) < 2:
        return "Black", "White"
    first, second = map(harmless, file.names[:2])
    if file.second_began or file.noted_winner is None:
        first_is_white = file.second_began
    elif file.noted_winner and result.winner is not None:
        first_is_white = file.noted_winner - 1 != result.winner
    else:
        first_is_white = _opening_length([stone.ms for stone in file.stones]) % 2 == 1
    return (second, first) if first_is_white else (first, second)


def _opening_length(times: Sequence[int | None]) -> int:
    """Gomocup's opening stones take no time, and it names first whoever moves after them."""
    return next((index for index, ms in enumerate(times) if ms), 0)


def _times(document: dict[str, Any], record: Export) -> list[int]:
    """For each ply: as imported, as a duel measured them, or as the clock shows."""
    if turns := document.get("arena", {}).get("turns"):
        measured = {turn["ply"]: turn["ms"] for turn in turns}
        return [measured.get(move.ply, 0) for move in record.moves]
    return document.get(_TIMES) or list(_times_by_the_clock(record))


def _times_by_the_clock(record: Export) -> Iterator[int]:
    """A clock that starts afresh with each move keeps no trace of them."""
    control = control_of(record.options.get("clock", "off"))
    if control is None or control.increment_ms is None:
        yield from [0] * len(record.moves)
        return
    before = control.start_ms, control.start_ms
    for move, following in zip_longest(record.moves, record.moves[1:]):
        after = move.clock_ms or before
        moves_again = following and following.move and following.seat == move.seat
        gained = 0 if moves_again else control.increment_ms
        yield max(0, before[move.seat] + gained - after[move.seat])
        before = after
