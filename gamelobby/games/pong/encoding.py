"""Moves and a seat's view as numbers. docs/learning.md lists them."""

from typing import Any

from .court import HALF_PADDLE, STEP, ticks

_LONG_RALLY = 50
"""More hits than this count as this."""


def actions(height: int) -> list[str]:
    return list(map(str, range(HALF_PADDLE, height - HALF_PADDLE + 1, STEP)))


def encode(view: Any, seat: int) -> list[float]:
    height, ball, seats = view["height"], view["ball"], (seat, 1 - seat)
    return [
        *(view["paddles"][each] / height for each in seats),
        *(view["score"][each] / view["target"] for each in seats),
        view["to_move"] == seat,
        *((1, ball["y"] / height, ball["arrives"] / height) if ball else (0, 0, 0)),
        view["ticks"] / ticks(0),
        min(1, view["hits"] / _LONG_RALLY),
    ]
