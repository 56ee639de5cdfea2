"""Events between nodes. One arrives as its own class, with its view still encoded."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from msgspec import Raw, defstruct
from msgspec.json import Decoder
from msgspec.structs import asdict

from gamelobby.events import Event

from .messages import Packed


def pack(event: Event) -> Packed:
    return type(event).__name__, event  # type: ignore[return-value]  # It encodes the same.


def unpack(packed: Packed) -> Event:
    name, event = packed
    return _decoder(name)(event) if isinstance(event, Raw) else event


@cache
def _decoder(name: str) -> Callable[[Raw], Event]:
    kind = next(each for each in _descendants(Event) if each.__name__ == name)
    if "view" not in kind.__struct_fields__:
        return Decoder(kind).decode
    default = () if kind.__struct_config__.tag != "moved" else (None,)
    field: Any = ("view", Raw, *default)
    decode = Decoder(defstruct(f"Raw{name}", [field], bases=(kind,))).decode
    return lambda raw: kind(**asdict(decode(raw)))


def _descendants(kind: type[Event]) -> Iterator[type[Event]]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)
