"""How often the hard Connect Four bot keeps the result of perfect play, on Pascal Pons' positions.

    python benchmarks/connect4_accuracy.py Test_L3_R1 Test_L2_R1

Each line of a file is a sequence of columns and its score. The bot's move is judged by an exact
solver that shares no search code with it, and that must first reproduce the file's own result.
"""

import sys
from functools import lru_cache
from pathlib import Path
from random import Random

from gamelobby.games.connect4.bitboard import COLUMNS, EVERY_CELL, landing_cells, winning_cells
from gamelobby.games.connect4.bot import choose_column


@lru_cache(maxsize=1 << 22)
def achieves(mine: int, theirs: int, result: int) -> bool:
    """Whether the mover can force at least `result`: 1 for a win, 0 for a draw."""
    filled = mine | theirs
    if filled == EVERY_CELL:
        return result == 0
    landing = landing_cells(filled)
    if landing & winning_cells(mine, filled):
        return True
    choices = landing & winning_cells(theirs, filled) or landing
    cells = [cell for column in (3, 2, 4, 1, 5, 0, 6) if (cell := choices & COLUMNS[column])]
    cells.sort(key=lambda cell: -winning_cells(mine | cell, filled | cell).bit_count())
    return any(not achieves(theirs, mine | cell, 1 - result) for cell in cells)


def keeps_result(columns: str, result: int, rng: Random) -> bool:
    mine = theirs = 0
    for column in columns:
        mine, theirs = theirs, mine | landing_cells(mine | theirs) & COLUMNS[int(column) - 1]
    assert achieves(mine, theirs, result), f"the solver disagrees with the file on {columns}"
    cell = landing_cells(mine | theirs) & COLUMNS[choose_column(mine, theirs, "hard", rng)]
    wins_at_once = bool(cell & winning_cells(mine, mine | theirs))
    return wins_at_once or not achieves(theirs, mine | cell, 1 - result)


def main() -> None:
    for path in map(Path, sys.argv[1:]):
        rng = Random(0)
        positions = [line.split() for line in path.read_text().splitlines()]
        savable = [(columns, int(score)) for columns, score in positions if int(score) >= 0]
        missed = sum(not keeps_result(columns, min(score, 1), rng) for columns, score in savable)
        print(
            f"{path.name}: kept in {len(positions) - missed} of {len(positions)} positions,",
            f"{len(savable) - missed} of the {len(savable)} that are not already lost",
        )


if __name__ == "__main__":
    main()
