"""Where a disc may go, and what it turns."""

from ..bitboards import Layout

BOARD = Layout("abcdefgh", range(1, 9))
_EVERYWHERE = BOARD.everywhere
_STEPS = (1, BOARD.stride - 1, BOARD.stride, BOARD.stride + 1)


def open_squares(mine: int, theirs: int) -> int:
    """Where the player who has the discs `mine` may play."""
    beyond = 0
    for step in _STEPS:
        run = mine << step & theirs
        while run:
            run <<= step
            beyond |= run
            run &= theirs
        run = mine >> step & theirs
        while run:
            run >>= step
            beyond |= run
            run &= theirs
    return beyond & (_EVERYWHERE ^ mine ^ theirs)


def turned_by(square: int, mine: int, theirs: int) -> int:
    turned = 0
    for step in _STEPS:
        run, at = 0, square << step
        while at & theirs:
            run |= at
            at <<= step
        if at & mine:
            turned |= run
        run, at = 0, square >> step
        while at & theirs:
            run |= at
            at >>= step
        if at & mine:
            turned |= run
    return turned


def around(squares: int) -> int:
    """These squares and those that touch them."""
    wide = (squares | squares << 1 | squares >> 1) & _EVERYWHERE
    return (wide | wide << BOARD.stride | wide >> BOARD.stride) & _EVERYWHERE
