"""Points that do not come from the cards in a trick."""

from functools import cache
from itertools import groupby

from attrs import frozen

from .cards import SUITS, WHOLE_SUITS, Cards, each, named, set_of
from .contracts import NOTHING, Contract

LAST_TRICK, ALL_TRICKS = 10, 90
_BELOT = 20
_RUNS = {3: 20, 4: 50, 5: 100, 6: 100, 7: 100}
_FOURS = {"J": 200, "9": 150, "A": 100, "10": 100, "K": 100, "Q": 100}  # The best comes first.


@frozen
class Bonus:
    seat: int
    kind: str
    points: int
    cards: Cards = 0


@frozen
class Meld:
    """Cards that make a bonus together. Of two of a kind, the greater `height` is the better."""

    kind: str
    points: int
    cards: Cards
    height: tuple[int, ...] = ()


_ALL_FOURS = [
    Meld("four", points, named(rank + suit[0] for suit in SUITS), (-place,))
    for place, (rank, points) in enumerate(_FOURS.items())
]
_ALL_BELOTS = [Meld("belot", _BELOT, named(rank + suit[0] for rank in "KQ")) for suit in SUITS]


def declare(contract: Contract, hands: tuple[Cards, Cards]) -> tuple[Bonus, ...]:
    """The bonuses that score before the first lead. All others stay secret."""
    if contract == NOTHING:
        return ()
    first, second = hands
    scoring = (
        _contest(runs(first), runs(second)),
        _contest(fours(first), fours(second)),
        (belots(first, contract), belots(second, contract)),
    )
    return tuple(
        Bonus(seat, meld.kind, meld.points, meld.cards)
        for seat in (0, 1)
        for melds in scoring
        for meld in melds[seat]
    )


def runs(hand: Cards) -> list[Meld]:
    return [run for suit in WHOLE_SUITS for run in _runs_in_one_suit(hand & suit)]


def fours(hand: Cards) -> list[Meld]:
    return [four for four in _ALL_FOURS if hand & four.cards == four.cards]


def belots(hand: Cards, contract: Contract) -> list[Meld]:
    trumps = hand & contract.trumps
    return [belot for belot in _ALL_BELOTS if trumps & belot.cards == belot.cards]


def _contest(first: list[Meld], second: list[Meld]) -> tuple[list[Meld], list[Meld]]:
    """Whoever has the best meld keeps all of theirs. After an exact tie, neither does."""
    if not (first and second):
        return first, second
    lead, rival = (max(meld.height for meld in melds) for melds in (first, second))
    return first if lead > rival else [], second if rival > lead else []


@cache
def _runs_in_one_suit(cards: Cards) -> tuple[Meld, ...]:
    found = []
    # Along a run, a card's number and its index rise together.
    for _, group in groupby(enumerate(each(cards)), key=lambda pair: pair[1] - pair[0]):
        run = [card for _, card in group]
        if len(run) in _RUNS:
            height = (len(run), run[-1] % 7)
            found.append(Meld("run", _RUNS[len(run)], set_of(run), height))
    return tuple(found)
