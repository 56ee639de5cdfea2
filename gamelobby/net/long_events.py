"""Events that hold a match's whole log, which is too long to encode without a pause."""

from collections.abc import Sequence

from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import replace

from gamelobby.common.parts import in_parts
from gamelobby.common.steps import Steps
from gamelobby.events import Event, Start
from gamelobby.replies import Exported, Log

MOVES_AT_A_TIME = 500
WITH_A_LOG = frozenset({Start, Log, Exported})


def is_long(event: Event) -> bool:
    return len(_moves_of(event)) > MOVES_AT_A_TIME


def encoding(event: Event) -> Steps[bytes]:
    """The JSON of a long event."""
    parts = []
    for moves in in_parts(_moves_of(event), MOVES_AT_A_TIME):
        parts.append(encode(moves)[1:-1])
        yield
    encoded = Raw(b"[%b]" % b",".join(parts))
    yield
    if isinstance(event, Exported):
        return encode(replace(event, record=event.record | {"moves": encoded}))
    return encode(replace(event, moves=encoded))


def _moves_of(event: Event) -> Sequence[object]:
    if isinstance(event, (Start, Log)):
        return event.moves
    moves: Sequence[object] = event.record["moves"] if isinstance(event, Exported) else ()
    return moves
