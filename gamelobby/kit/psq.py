"""Gomoku records as `.psq`, the format of Piskvork and Gomocup. See docs/psq.md."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from attrs import frozen
from msgspec import convert

from gamelobby.common.files import PSQ
from gamelobby.common.text import harmless, quoted
from gamelobby.match.annotations import spent_ms
from gamelobby.match.exports import Export
from gamelobby.match.verification import BadRecord
from gamelobby.replies import Ending
from gamelobby.rules.hosting import standing

from .notations.transcript import Transcript, content_of, installed, text_in

RULES = ("freestyle", "standard", "renju")
_GAME = "gomoku"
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
    text = text_in(content_of(path, PSQ), encoding)
    file = _parse(_lines(text.content))
    if doubt := text.doubt():
        warn(doubt)
    options = {"size": file.size, "rule": rule or file.noted_rule or "freestyle"}
    transcript = Transcript(installed(_GAME), options)
    result = _play(transcript, file.stones)
    return transcript.sealed(_black_and_white(file, result), result)


def as_psq(document: dict[str, Any]) -> str:
    """The stones that stand at the end of a sound record, with lines that end in CR LF."""
    record = convert(document, Export)
    if record.game != _GAME:
        raise BadRecord(f"it is a match of {record.game}, and a .psq holds only {_GAME}")
    size = record.options["size"]
    times = spent_ms(document, record)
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


def _play(transcript: Transcript, stones: Sequence[_Stone]) -> Ending:
    replay = transcript.replay
    size, rule = replay.options["size"], replay.options["rule"]
    for stone in stones:
        if replay.outcome:
            raise stone.refusal(f"comes after the end of the match. Is the rule not {rule}?")
        if not (1 <= stone.x <= size and 1 <= stone.y <= size):
            raise stone.refusal(f"is off the board, which runs from 1,1 to {size},{size}")
        point = f"{ascii_lowercase[stone.x - 1]}{size + 1 - stone.y}"
        if point in replay.legal(replay.to_move[0]):
            transcript.play(point, stone.ms or 0)
            continue
        foul = replay.view(None)["forbidden"].get(point, "").replace("_", " ")
        if not foul:
            raise stone.refusal("is taken")
        if stone is not stones[-1]:
            raise stone.refusal(f"is a foul ({foul}), but the moves go on. Is the rule not renju?")
        return Ending(1, "illegal", f"black's {point} is a foul ({foul})")
    return transcript.ending or Ending(None, "aborted", "the .psq ends with no result on the board")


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
