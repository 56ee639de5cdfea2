"""The text board."""

from typing import Any

from .court import HALF_PADDLE, Court

ENDS = "AB"
_ROWS = 13


def draw(view: Any) -> str:
    court, ball, (first, second) = Court(view["width"], view["height"]), view["ball"], view["score"]
    # A character is about twice as tall as it is wide.
    columns = min(64, max(24, 2 * _ROWS * court.width // court.height))
    heights = [court.height * row // (_ROWS - 1) for row in range(_ROWS)]
    cells = [[" "] * columns for _ in heights]

    def row_at(y: int) -> list[str]:
        return cells[round(y * (_ROWS - 1) / court.height)]

    if ball:
        path = range(columns) if view["to_move"] == 1 else range(columns)[::-1]
        for flown, column in enumerate(path):
            y = court.folded(ball["y"] + ball["dy"] * flown // (columns - 1))
            row_at(y)[column] = "O" if column == path[-1] else "."
    wall = f"    +{'-' * (columns + 2)}+"
    lines = [f"A {first} - {second} B, first to {view['target']}", wall]
    for height, row in zip(heights, cells, strict=True):
        left, right = (
            "#" if abs(height - paddle) <= HALF_PADDLE else " " for paddle in view["paddles"]
        )
        lines.append(f"{height:>3} |{left}{''.join(row)}{right}|")
    facts = "Paddles: A at {}, B at {}.".format(*view["paddles"])
    if ball:
        facts += f" The ball reaches {ENDS[view['to_move']]} at {ball['arrives']}."
    return "\n".join([*lines, wall, facts])
