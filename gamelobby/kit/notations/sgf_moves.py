"""What SGF says in the same way of Go and of Hex: sizes, moves, times and results."""

import re
from collections.abc import Iterator, Sequence

from attrs import frozen

from gamelobby.common.text import harmless, quoted
from gamelobby.match.verification import BadRecord
from gamelobby.replies import Ending

from .sgf_text import Node
from .transcript import ADJUDICATED, Transcript

GAME_NUMBERS = {"go": "1", "hex": "11"}
KEPT_PROPERTIES = (
    "GN",
    "EV",
    "RO",
    "DT",
    "PC",
    "BR",
    "WR",
    "BT",
    "WT",
    "RU",
    "TM",
    "OT",
    "SO",
    "GC",
)
REASONS = {"r": "resigned", "t": "timeout", "f": "abandoned"}
"""By the letter after B+ or W+."""
COLOURS = "BW"
_NUMBER = r"[+-]?\d{1,9}(?:[.,]\d{1,9})?"
_MARGIN = re.compile(rf"([BW])\s*\+\s*({_NUMBER})?(.*)", re.IGNORECASE | re.DOTALL)
_IN_CHINESE = re.compile(r"([黑白])(?:(中[盘盤押])|(超时|超時))?.*[胜勝]")
"""The winner's colour, and then a resignation or a loss on time. Japanese is much the same."""
_COUNTED = "by {}, as the file counts it"
_DRAWS = ("0", "draw", "jigo")

Read = tuple[Transcript, str, Ending | None]
"""A game's moves, the file's colour for each seat, and a resignation that was among the moves."""


@frozen
class SgfMove:
    number: int
    colour: str
    value: str
    ms: int = 0
    comment: str = ""

    def play(self, transcript: Transcript, move: str) -> None:
        if cause := transcript.play(move, self.ms, self.comment):
            raise self.refusal(cause)

    def refusal(self, cause: str) -> BadRecord:
        place = f"move {self.number}" if self.number else "a first stone"
        return BadRecord(f"{place}, {self.colour}[{harmless(self.value[:20])}], {cause}")


def size_in(root: Node, default: int) -> int:
    text = root.get("SZ") or str(default)
    if not (found := re.fullmatch(r"0*([0-9]{1,2})(?::\1)?", text)):
        raise BadRecord(f"its size is {quoted(text)}, and the board must be square")
    return int(found[1])


def number_in(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(_NUMBER, text) else None


def moves_in(nodes: Sequence[Node]) -> Iterator[SgfMove]:
    """A move's time is what its clock lost. That is not known in overtime."""
    left: dict[str, float | None] = dict.fromkeys(COLOURS, number_in(nodes[0].get("TM")))
    fischer = re.fullmatch(f"({_NUMBER}) fischer", nodes[0].get("OT"), re.IGNORECASE)
    increment, count = number_in(fischer[1] if fischer else "") or 0, 0
    for node in nodes:
        if count and any(any(node.values(name)) for name in ("AB", "AW", "AE")):
            raise BadRecord(f"after move {count}, stones are added or removed by hand")
        for colour in filter(node.__contains__, COLOURS):
            had, now, ms = left[colour], number_in(node.get(f"{colour}L")), 0
            if had and now is not None and f"O{colour}" not in node:
                ms = round(1000 * (had + increment - now))
            left[colour] = now
            count += 1
            yield SgfMove(count, colour, node.get(colour), ms, node.get("C"))


def black_lead(result: str) -> float | None:
    """None unless the game was counted."""
    if result.casefold() in _DRAWS:
        return 0
    found = _MARGIN.fullmatch(result)
    margin = number_in(found[2] or "") if found else None
    if found is None or margin is None:
        return None
    return margin if found[1] in "Bb" else -margin


def counted_margin(result: Ending) -> str:
    """That of a result from `stated_ending`, if it has one."""
    found = re.fullmatch(_COUNTED.format(f"({_NUMBER})"), result.detail)
    return found[1] if found else ""


def stated_ending(result: str, colours: str) -> Ending:
    """From the property RE. Little Golem gives only the winner's letter."""
    if result.casefold() in _DRAWS:
        return Ending(None, ADJUDICATED, "the file says so")
    if words := _IN_CHINESE.match(result):
        result = (
            f"{'B' if words[1] == '黑' else 'W'}+{'R' if words[2] else 'T' if words[3] else ''}"
        )
    if not (found := _MARGIN.fullmatch(result) or _MARGIN.fullmatch(f"{result}+")):
        said = f"gives its result as {quoted(result)}" if result else "ends with no result"
        return Ending(None, "aborted", f"the .sgf {said}")
    winner = colours.index(found[1].upper())
    if found[2]:
        return Ending(winner, ADJUDICATED, _COUNTED.format(found[2]))
    reason = REASONS.get(found[3][:1].casefold())
    return Ending(winner, reason) if reason else Ending(winner, ADJUDICATED, "the file says so")
