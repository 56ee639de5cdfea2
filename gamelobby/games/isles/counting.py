"""Counting cards: a state that fits all that one seat has seen.

A seat sees every card that enters or leaves the other hand, except for discards. So only two
things are open: what the opponent discarded, and which development cards they hold.
"""

from collections.abc import Iterator, Sequence
from random import Random

from attrs import evolve

from gamelobby.rules import Entry, Notice, Seen
from gamelobby.rules.inventory import Inventory

from .cards import RESOURCES, Cards
from .items import CARDS, DECK
from .ply import replaced
from .state import AWARD_POINTS, TARGET, State
from .views import state_of


def sample_state(seen: Seen, rng: Random) -> State:
    state, rival = state_of(seen.view), 1 - seen.seat
    deck = list(DECK)
    for item in state.inventories[seen.seat].secret:
        deck.remove(item.type)
    for notice in _notices(seen.history):
        if notice.kind == "played" and notice.data["type"] in CARDS:
            deck.remove(notice.data["type"])
    inventory = _deal_cards(state.inventories[rival], seen.history, deck, rng)
    return evolve(
        state,
        hands=replaced(state.hands, rival, _Ledger(rival, seen.history).draw_hand(rng)),
        inventories=replaced(state.inventories, rival, inventory),
        deck=tuple(deck),
    )


def _notices(history: Sequence[Entry]) -> Iterator[Notice]:
    return (notice for entry in history for notice in entry.notices)


class _Ledger:
    """The cards that a seat has had and was not seen to lose: its hand and its discards.

    Each card is noted with the number of discards made before it was last known to be in the
    hand, since it can be none of those. A loss takes the newest card, which rules out the least.
    """

    def __init__(self, seat: int, history: Sequence[Entry]) -> None:
        self._seat = seat
        self._discards = 0
        self._cards: dict[str, list[int]] = {resource: [] for resource in RESOURCES}
        self._surely_discarded: list[int] = []
        offered: list[str] = []
        for entry in history:
            verb, _, word = (entry.move or "").partition(" ")
            if verb not in ("offer", "ask"):
                offered.clear()
            if entry.seat == seat and verb == "discard":
                self._discards += 1
            elif entry.seat == seat and verb == "offer":
                offered.append(word)
                self._show(word, offered.count(word))
            for notice in entry.notices:
                self._read(notice)

    def draw_hand(self, rng: Random) -> Cards:
        cards = [(since, resource) for resource in RESOURCES for since in self._cards[resource]]
        due = sorted(self._surely_discarded, reverse=True)
        for discard in range(self._discards):
            # These go as early as they can, so that they are gone before their monopoly.
            if due and due[-1] <= discard:
                due.pop()
            else:
                cards.remove(rng.choice([card for card in cards if card[0] <= discard]))
        return Cards.of(*(resource for _, resource in cards))

    def _read(self, notice: Notice) -> None:
        data = notice.data
        own = data["seat"] == self._seat
        gets, loses = (self._add, self._remove) if own else (self._remove, self._add)
        match notice.kind:
            case "gained" if own:
                self._add(data["cards"])
            case "paid" if own:
                self._remove(data["cards"])
            case "stole":
                gets({data["resource"]: 1})
            case "traded":
                loses(data["give"])
                gets(data["ask"])
            case "monopoly":
                gets({data["resource"]: data["count"]})
                if not own:
                    self._surely_discarded += self._cards[data["resource"]]
                    self._cards[data["resource"]] = []

    def _add(self, cards: dict[str, int]) -> None:
        for resource, count in cards.items():
            self._cards[resource] += [self._discards] * count

    def _remove(self, cards: dict[str, int]) -> None:
        for resource, count in cards.items():
            del self._cards[resource][len(self._cards[resource]) - count :]

    def _show(self, resource: str, count: int) -> None:
        self._remove({resource: count})
        self._add({resource: count})


def _deal_cards(
    inventory: Inventory, history: Sequence[Entry], deck: list[str], rng: Random
) -> Inventory:
    """Replace an inventory's secret cards with cards taken out of `deck`."""
    room, new = _unplayed_cards(inventory.seat, history)
    dealt = evolve(inventory, secret=())
    for age, most_points in zip(range(len(room), 0, -1), room, strict=True):
        may_be_point = sum(item.victory_point for item in dealt.secret) < most_points
        card = rng.choice([card for card in deck if may_be_point or card != "point"])
        deck.remove(card)
        dealt = evolve(dealt, secret=(*dealt.secret, CARDS[card]))
        if age > new:
            dealt = dealt.ripen()
    return dealt


def _unplayed_cards(seat: int, history: Sequence[Entry]) -> tuple[list[int], int]:
    """A limit for each of a seat's secret cards, oldest first, and how many came this turn.

    The limit is the most points that there can be among that card and the older ones: with
    more, the seat would have won.
    """
    room: list[int] = []
    awards: dict[str, int | None] = {}
    points = new = turn_seat = 0
    for entry in history:
        if entry.move == "end":
            new, turn_seat = 0, 1 - entry.seat
        points += entry.seat == seat and (entry.move or "").startswith(("settle", "city"))
        for notice in entry.notices:
            if notice.kind in ("longest_route", "largest_army"):
                awards[notice.kind] = notice.data["seat"]
            elif notice.data["seat"] != seat:
                continue
            elif notice.kind == "drew":
                room.append(TARGET)
                new += 1
            elif notice.kind == "played" and notice.data["type"] in CARDS:
                del room[0]
            elif notice.kind == "gift":
                points += notice.data["gift"] == "point"
        if room and turn_seat == seat:
            shown = points + AWARD_POINTS * list(awards.values()).count(seat)
            room = [min(most, TARGET - 1 - shown) for most in room]
    return room, new
