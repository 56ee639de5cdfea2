"""What ranks entrants who are level on points, and how unplayed matches count towards it.

The articles are those of FIDE's Play-Off and Tie-Break Regulations (C.07) of 1 March 2026. They
have no void match. Here one counts as a draw, which favours neither its entrants nor theirs.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from math import ceil
from operator import mul
from typing import Any

from msgspec import Struct

from .fixtures import ABSENT, FIDE, VOID, Fixture, History, Plan, advancing

Values = dict[int, float]
"""By entrant."""


class _Walkover(Struct, gc=False):
    """The matches of one pairing that were byes or forfeits, as one of its entrants had them."""

    opponent: int | None
    matches: int = 0
    won: int = 0


class Card:
    """One entrant's decided matches against other entrants, added up by opponent."""

    def __init__(self) -> None:
        self.matches: dict[int, int] = {}
        self.voids: dict[int, int] = {}
        """How many of `matches` were aborted or cancelled."""
        self.scored: dict[int, float] = {}
        # The rest is kept only in a Swiss.
        self.pairings: dict[int, int] = {}
        """By opponent, the pairings that have a decided match."""
        self.rounds: Counter[int] = Counter()
        """The entrant's fixtures in each round, decided or not."""
        self.walkovers: dict[int, _Walkover] = {}
        """By round."""

    def add(self, fixture: Fixture, seat: int, times: int) -> None:
        if (other := fixture.seats[1 - seat]) is None:
            return
        self.matches[other] = self.matches.get(other, 0) + times
        if fixture.reason in VOID:
            self.voids[other] = self.voids.get(other, 0) + times
        else:
            self.scored[other] = self.scored.get(other, 0.0) + times * fixture.points(seat)

    def add_for_swiss(self, fixture: Fixture, seat: int, times: int, games: int) -> None:
        if (other := fixture.seats[1 - seat]) is not None:
            self.pairings[other] = ceil(self.matches[other] / games)
        if other is None or fixture.reason in ABSENT:
            walkover = self.walkovers.setdefault(fixture.round, _Walkover(other))
            walkover.matches += times
            walkover.won += times * (fixture.winner == seat)

    def points_against(self, others: Sequence[int]) -> list[float | None]:
        """None for one against whom no match has counted."""
        matches, voids = self.matches, self.voids
        return [self.scored[e] if matches.get(e, 0) > voids.get(e, 0) else None for e in others]


class Grid:
    """A round robin's results, as half points of each entrant against each other.

    A large field's table adds up 100,000 of them, which is several times as fast from whole numbers
    in lists as from cards.
    """

    def __init__(self, plan: Plan) -> None:
        self._void = round(2 * _worth_of_void(plan))
        self._places: dict[int, int] = {}
        """By entrant, which row and which column is theirs."""
        self._rows: list[list[int]] = []

    def add(self, fixture: Fixture, seat: int, times: int) -> None:
        entrant, other = fixture.seats[seat], fixture.seats[1 - seat]
        if entrant is not None and other is not None:
            halves = self._void if fixture.reason in VOID else round(2 * fixture.points(seat))
            self._rows[self._place_of(entrant)][self._place_of(other)] += times * halves

    def tie_breaks(self, points: Values) -> dict[str, Values]:
        """In the order in which they count. A forfeit is a match like any other (15.2)."""
        places = {entrant: self._place_of(entrant) for entrant in points}
        level: dict[float, list[int]] = defaultdict(list)
        for entrant, score in points.items():
            level[score].append(places[entrant])
        strength = [sum(row) for row in self._rows]
        direct, beaten = {}, {}
        for entrant, score in points.items():
            row = self._rows[places[entrant]]
            direct[entrant] = sum(map(row.__getitem__, level[score])) / 2
            beaten[entrant] = sum(map(mul, row, strength)) / 4
        return {"head_to_head": direct, "sonneborn_berger": beaten}

    def _place_of(self, entrant: int) -> int:
        if entrant not in self._places:
            self._places[entrant] = len(self._rows)
            for row in self._rows:
                row.append(0)
            self._rows.append([0] * len(self._places))
        return self._places[entrant]


def of_swiss(
    plan: Plan, points: Values, cards: Mapping[int, Card], history: History
) -> dict[str, Values]:
    """In the order in which they count. Buchholz has each pairing once, however many its games."""
    void, draw, is_fide = _worth_of_void(plan), plan.games / 2, plan.tie_breaks == FIDE
    rounds = history.round
    own = {e: points[e] + void * sum(cards[e].voids.values()) for e in points}
    if (called_off := _called_off_bye(history)) is not None:
        own[called_off] += draw
    adjusted = dict(own)
    if is_fide:
        for entrant in points:
            adjusted[entrant] += draw * _missed_at_end(cards[entrant], rounds)  # 16.3.2
    opposition, beaten = {}, {}
    for entrant in points:
        card = cards[entrant]
        opposition[entrant] = _weighed(card.pairings, adjusted)
        beaten[entrant] = _weighed(card.scored, adjusted) + void * _weighed(card.voids, adjusted)
        if not is_fide:
            continue
        # An unplayed round is one against a dummy with the entrant's own score, up to a cap.
        unpaired_dummy = min(own[entrant], draw * rounds)  # 16.4.2
        opposition[entrant] += unpaired_dummy * (rounds - len(card.rounds))
        if entrant == called_off:
            beaten[entrant] += unpaired_dummy * draw
        for number, walkover in card.walkovers.items():
            if walkover.matches < card.rounds[number]:
                continue  # As in FIDE's Double-Swiss, a pairing that was begun counts as played.
            if walkover.opponent is None:
                change = unpaired_dummy
            else:  # The dummy takes the place of the opponent, who is counted above (16.4.1).
                change = min(0, own[entrant] - adjusted[walkover.opponent])
            opposition[entrant] += change
            beaten[entrant] += change * walkover.won
    return {"buchholz": opposition, "sonneborn_berger": beaten}


def rounds_reached(
    plan: Plan, entrants: Sequence[int], history: History, withdrawn: Collection[int]
) -> Values:
    """In a knockout. The winner of a round has reached the next, also when it was the final.

    One who goes out by staying away has reached only the round after the last that they came to.
    """
    seeds = {entrant: seed for seed, entrant in enumerate(entrants)}
    reached: Values = dict.fromkeys(entrants, 0)
    came_to = dict.fromkeys(entrants, 0)
    is_fide = plan.tie_breaks == FIDE
    for number, pairings in history.rounds.items():
        for pairing in pairings.values():
            reasons = {fixture.reason for fixture in pairing}
            is_decided = reasons.isdisjoint((None, "cancelled")) and reasons != {"aborted"}
            winner = advancing(plan, pairing, seeds, withdrawn) if is_decided else None
            for entrant in pairing[0].seats:
                if entrant is None:
                    continue
                if is_fide and reasons <= ABSENT and not _won_any(entrant, pairing):
                    reached[entrant] = came_to[entrant] + 1
                    continue
                # The next round says who went on. `advancing` would heed later withdrawals.
                is_told_later = is_fide and number < history.round
                reached[entrant] = number + (entrant == winner and not is_told_later)
                if "bye" not in reasons:
                    came_to[entrant] = number
    return reached


def _won_any(entrant: int, pairing: Sequence[Fixture]) -> bool:
    return any(fixture.winner == fixture.seats.index(entrant) for fixture in pairing)


def _worth_of_void(plan: Plan) -> float:
    return 0.5 if plan.tie_breaks == FIDE else 0


def _called_off_bye(history: History) -> int | None:
    """Whose bye was cancelled along with its round. It is void like the round's matches."""
    return next((bye[0].seats[0] for bye in history.byes() if bye[0].reason in VOID), None)


def _missed_at_end(card: Card, rounds: int) -> int:
    """The rounds for which an entrant was not paired, after the last that they came to (16.2.5)."""
    missed = 0
    for number in range(rounds, 0, -1):
        walkover = card.walkovers.get(number)
        if number not in card.rounds:
            missed += 1
        elif not walkover or walkover.won or walkover.matches < card.rounds[number]:
            break
    return missed


def _weighed(amounts: Mapping[int, Any], strength: Values) -> float:
    return float(sum(map(mul, amounts.values(), map(strength.__getitem__, amounts))))
