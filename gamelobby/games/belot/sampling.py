"""Guessing the other hand from all that one seat has seen of the deal."""

from math import comb
from random import Random

from attrs import evolve

from .bonuses import declare, runs
from .cards import DECK, Cards, each, set_of
from .contracts import NOTHING
from .deals import TRICKS, by_seat
from .scores import State

_MOST_TRIES = 100_000  # Only a view that no deal can give comes near this.


class Guesser:
    """Draws evenly from the hands that the opponent of `seat` can hold. It never reads theirs."""

    def __init__(self, state: State, seat: int) -> None:
        deal = state.deal
        self._state, self._seat = state, seat
        self._own = deal.hands[seat] | deal.played_by(seat)
        self._played = deal.played_by(1 - seat)
        self._size = TRICKS if deal.contract else 5
        certain = self._played | self._revealed()
        face_up = set_of(card for card in (deal.turned, deal.shown) if card is not None)
        self._open = DECK & ~(self._own | certain | face_up | self._ruled_out())
        self._cores = [
            core
            for core in (certain | run for run in self._tying_runs() or [0])
            if not core & ~(certain | self._open) and core.bit_count() <= self._size
        ]
        self._ways = [comb(*self._choice(core)) for core in self._cores]

    def hand(self, rng: Random) -> Cards:
        """The cards that the opponent still holds."""
        deal = self._state.deal
        for _ in range(_MOST_TRIES):
            (core,) = rng.choices(self._cores, self._ways)
            dealt = core | set_of(rng.sample(each(self._open & ~core), self._choice(core)[1]))
            hands = by_seat(self._seat, self._own, dealt)
            if deal.contract is None or declare(deal.contract, hands) == deal.bonuses:
                return dealt ^ self._played
        raise ValueError("No hand fits this view.")

    def state(self, rng: Random) -> State:
        deal, seat = self._state.deal, self._seat
        hands = by_seat(seat, deal.hands[seat], self.hand(rng))
        return evolve(self._state, deal=evolve(deal, hands=hands))

    def _choice(self, core: Cards) -> tuple[int, int]:
        """From how many cards a hand with `core` is filled up, and with how many."""
        return (self._open & ~core).bit_count(), self._size - core.bit_count()

    def _revealed(self) -> Cards:
        deal = self._state.deal
        cards = 1 << deal.turned if deal.contract and deal.caller != self._seat else 0
        for bonus in deal.bonuses:
            if bonus.seat != self._seat:
                cards |= bonus.cards
        return cards

    def _ruled_out(self) -> Cards:
        """The cards that would have made one of the opponent's answers illegal."""
        deal, strict = self._state.deal, self._state.strict
        contract = deal.contract or NOTHING
        cards = 0
        for trick in deal.tricks:
            if trick.leader == self._seat:
                for card in each(DECK):
                    pair = 1 << card | 1 << trick.answer
                    if contract.answers(pair, trick.led, strict) == 1 << card != pair:
                        cards |= 1 << card
        return cards

    def _tying_runs(self) -> list[Cards]:
        """If the seat's best run neither scored nor was beaten, the opponent has its twin.

        Blind draws would find that too, but too seldom.
        """
        deal, own_runs = self._state.deal, runs(self._own)
        is_scored = any(bonus.kind == "run" for bonus in deal.bonuses)
        if deal.contract in (None, NOTHING) or is_scored or not own_runs:
            return []
        best = each(max(own_runs, key=lambda run: run.height).cards)
        return [set_of(7 * suit + card % 7 for card in best) for suit in range(4)]
