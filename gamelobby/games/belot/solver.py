"""The play of a deal with both hands face up: alpha-beta over whole tricks."""

from .bonuses import ALL_TRICKS, LAST_TRICK
from .cards import WHOLE_SUITS, Card, Cards, each
from .contracts import Contract
from .deals import TRICKS

_INFINITY = 1_000


class Solver:
    """A margin is the raw points still to come for the leader, less those for the other seat.

    `unbeaten` says that the leader has taken every trick so far. What is learnt in one position is
    kept for the next, since guessed hands often end alike.
    """

    def __init__(self, contract: Contract, strict: bool) -> None:
        self._contract, self._strict = contract, strict
        self._bounds: dict[tuple[Cards, Cards, bool], tuple[int, int]] = {}
        self._answers: dict[tuple[Cards, Card], list[Card]] = {}
        self.positions = 0

    def after_lead(
        self,
        leading: Cards,
        following: Cards,
        unbeaten: bool,
        led: Card,
        low: int = -_INFINITY,
        high: int = _INFINITY,
    ) -> int:
        """The margin once `led`, which has left `leading`, gets its best answer."""
        worst = _INFINITY
        for card in self._answers.get((following, led)) or self._find_answers(following, led):
            margin = self.after_answer(leading, following, unbeaten, led, card, low, high)
            if margin < worst:
                worst, high = margin, min(high, margin)
                if margin <= low:
                    break
        return worst

    def after_answer(
        self,
        leading: Cards,
        following: Cards,
        unbeaten: bool,
        led: Card,
        card: Card,
        low: int = -_INFINITY,
        high: int = _INFINITY,
    ) -> int:
        """The margin once `card`, which is still in `following`, answers `led`."""
        contract, rest = self._contract, following ^ 1 << card
        points = contract.points[led] + contract.points[card]
        if contract.beaten_by[led] >> card & 1:
            was_first = following.bit_count() == TRICKS
            return -points - self._margin(rest, leading, was_first, -high - points, -low - points)
        return points + self._margin(leading, rest, unbeaten, low - points, high - points)

    def _margin(self, leading: Cards, following: Cards, unbeaten: bool, low: int, high: int) -> int:
        """Exact between `low` and `high`, and otherwise a bound beyond the one that it passes."""
        if not leading:
            return LAST_TRICK + ALL_TRICKS if unbeaten else LAST_TRICK
        key = leading, following, unbeaten
        least, most = self._bounds.get(key, (-_INFINITY, _INFINITY))
        if least >= high or least == most:
            return least
        if most <= low:
            return most
        self.positions += 1
        low, high, best = max(low, least), min(high, most), -_INFINITY
        for led in self._leads(leading, following):
            margin = self.after_lead(
                leading ^ 1 << led, following, unbeaten, led, max(low, best), high
            )
            if margin > best:
                best = margin
                if best >= high:
                    break
        self._bounds[key] = (best if best > low else least, best if best < high else most)
        return best

    def _leads(self, leading: Cards, following: Cards) -> list[Card]:
        """Sure winners come first, and then the cheapest losers."""
        points, beaten_by = self._contract.points, self._contract.beaten_by
        return sorted(
            each(leading),
            key=lambda card: points[card] if beaten_by[card] & following else -points[card] - 1,
        )

    def _find_answers(self, following: Cards, led: Card) -> list[Card]:
        """Every winner, but only the weakest loser of each suit: another is seldom better."""
        contract = self._contract
        allowed = contract.answers(following, led, self._strict)
        winners = allowed & contract.beaten_by[led]
        losers = [cards for suit in WHOLE_SUITS if (cards := suit & (allowed ^ winners))]
        weakest = sorted(
            (contract.sorted(cards)[-1] for cards in losers), key=contract.points.__getitem__
        )
        found = self._answers[following, led] = contract.sorted(winners)[::-1] + weakest
        return found
