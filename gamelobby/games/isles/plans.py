"""What a house bot could work towards, and what each aim is worth.

Worth is in points, with weights settled by self-play. Income is in pips: cards for every 36 rolls.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from attrs import frozen

from .board import EDGES_FOR, Side
from .cards import COSTS, RESOURCES, Cards
from .geometry import CORNERS_OF, WAYS_FROM
from .state import AWARD_POINTS, LEAST_ARMY, LEAST_ROUTE, TARGET, Field, State

_USEFULNESS = {"clay": 0.8, "ore": 1.1, "sheep": 1.0, "wheat": 1.1, "wood": 1.1}
_ENOUGH_PIPS = 4
_LONGEST_PATH = 5


@frozen
class Skill:
    """How far a level looks."""

    corners: int
    """In the set-up, it takes any of so many best corners."""
    route: int
    """It goes for the longest route when that is so many pieces away."""
    voyage: int
    """It sails towards a gift that is so many ships away."""
    gifts: float
    """How much it makes of a gift. Novices make too much."""
    watchful: bool = False
    """Whether it counts cards, leaves corners that the opponent is nearer to, and sees a win."""


@frozen
class Plan:
    move: str
    """Its next step."""
    cost: Cards
    """Of all its steps."""
    worth: float
    points: int = 0

    @property
    def verb(self) -> str:
        return self.move.split()[0]


@frozen(slots=False)
class Planner:
    state: State
    seat: int
    skill: Skill

    @property
    def side(self) -> Side:
        return self.state.sides[self.seat]

    @property
    def hand(self) -> Cards:
        return self.state.hands[self.seat]

    @cached_property
    def income(self) -> Cards:
        mine, yields = self.side.mine, _yields(self.state.fields)
        return sum((yields[corner] for corner in (*mine.buildings, *mine.cities)), Cards())

    @cached_property
    def plans(self) -> list[Plan]:
        """Best first."""
        plans = [*self._cities(), *self._settlements(), *self._voyages(), *self._route()]
        if self.state.cards_for_sale:
            plans.append(Plan("buy", COSTS["buy"], self._card_worth()))
        return sorted(plans, key=self.appeal, reverse=True)

    @cached_property
    def goal(self) -> Cards:
        """The cost of the best plan that the hand does not yet cover."""
        return next((plan.cost for plan in self.plans if not self.hand.covers(plan.cost)), Cards())

    def appeal(self, plan: Plan) -> float:
        lacking = len(plan.cost - self.hand)
        if self.skill.watchful and self._points + plan.points >= TARGET:
            return TARGET / (1 + lacking)
        return plan.worth / (1 + len(plan.cost) / 2 + lacking)

    def helped_by(self, gets: Cards, gives: Cards) -> int:
        """How many cards nearer to the goal a trade would bring the hand."""
        return len(self.goal - self.hand) - len(self.goal - (self.hand - gives + gets))

    def start_worth(self, corner: str) -> float:
        """Of a settlement in the set-up, when a harbour near the gifts counts too."""
        reach = paths(self.side.plus("settle", corner), "ship")
        nearness = sum(1 / len(reach[edge]) for edge, _ in self.state.gifts if edge in reach)
        return self._corner_worth(corner) + 0.12 * self.skill.gifts * nearness

    def voyage_worth(self, path: tuple[str, ...]) -> float:
        gifts = sum(self._gift_worth(gift) for edge, gift in self.state.gifts if edge in path)
        return self.skill.gifts * (0.3 + gifts)

    @cached_property
    def _points(self) -> int:
        return self.state.points(self.seat)

    @cached_property
    def _pip_worth(self) -> float:
        """Income is worth less as the end comes nearer."""
        lead = max(self._points, self.state.points(1 - self.seat, secret=False))
        return 0.022 * (TARGET - lead)

    def _corner_worth(self, corner: str) -> float:
        """Of one more share in a corner's hexes: more for what is scarce, or sells at a port."""
        worth = 0.0
        for resource, more in _yields(self.state.fields)[corner].view().items():
            scarce = min(more, max(0, _ENOUGH_PIPS - self.income[resource]))
            worth += _USEFULNESS[resource] * (more + 0.6 * scarce)
            worth += more * (1 / self.side.rates[resource] - 1 / 4)
        return worth * self._pip_worth

    def _gift_worth(self, gift: str) -> float:
        if gift == "point":
            return 1.2
        if gift == "card":
            return self._card_worth()
        resource = gift.removesuffix("-port")
        saved = self.income[resource] / 2 if resource in RESOURCES else len(self.income) / 7
        return 1.5 * (0.5 + saved) * self._pip_worth

    def _card_worth(self) -> float:
        knights = sum(item.type == "knight" for item in self.state.inventories[self.seat])
        lacking = max(LEAST_ARMY, self.state.army(1 - self.seat) + 1) - knights
        return 0.5 + (0.75 / lacking if lacking > 0 else 0)

    def _cities(self) -> Iterator[Plan]:
        for corner in self.side.sites["city"]:
            yield Plan(f"city {corner}", COSTS["city"], 1 + self._corner_worth(corner), points=1)

    def _settlements(self) -> Iterator[Plan]:
        rival = paths(self.state.sides[1 - self.seat], "road") if self.skill.watchful else {}
        for kind in EDGES_FOR if self.side.mine.spare("settle") else ():
            reach = paths(self.side, kind)
            for corner in self.side.vacant:
                path = reach.get(corner)
                if path is None or len(path) > min(3, self.side.mine.spare(kind)):
                    continue
                chance = 0.5 if len(rival.get(corner, path)) < len(path) else 1
                move = f"{kind} {path[0]}" if path else f"settle {corner}"
                cost = COSTS[kind] * len(path) + COSTS["settle"]
                yield Plan(move, cost, chance * (1 + self._corner_worth(corner)), points=1)

    def _voyages(self) -> Iterator[Plan]:
        reach = paths(self.side, "ship")
        for edge, gift in self.state.gifts:
            if (path := reach.get(edge)) and len(path) <= self.side.mine.spare("ship"):
                cost, worth = COSTS["ship"] * len(path), self.voyage_worth(path)
                yield Plan(f"ship {path[0]}", cost, worth, points=int(gift == "point"))

    def _route(self) -> Iterator[Plan]:
        """Take the longest route, or keep two pieces ahead."""
        holder, rival = self.state.longest_route, self.state.sides[1 - self.seat].route
        length = max(LEAST_ROUTE, rival + 1 + (holder == self.seat))
        if length - self.side.route <= self.skill.route and (steps := _lengthen(self.side, length)):
            cost = sum((COSTS[kind] for kind, _ in steps), Cards())
            worth = {self.seat: 0.4, None: 1.6, 1 - self.seat: 2.4}[holder]
            yield Plan(" ".join(steps[0]), cost, worth, AWARD_POINTS * (holder != self.seat))


def pips(field: Field) -> int:
    return 6 - abs(7 - field.number)


@lru_cache(maxsize=256)
def paths(side: Side, kind: str) -> dict[str, tuple[str, ...]]:
    """The fewest new roads, or ships, that reach each corner or cover each edge."""
    frontier = sorted(side.heads(kind))
    found: dict[str, tuple[str, ...]] = dict.fromkeys(frontier, ())
    for _ in range(_LONGEST_PATH):
        corners, frontier = frontier, []
        for corner in corners:
            for edge, end in WAYS_FROM[corner]:
                if edge in EDGES_FOR[kind] and edge not in side.taken and edge not in found:
                    found[edge] = (*found[corner], edge)
                    if end not in found and end not in side.theirs.buildings:
                        found[end] = found[edge]
                        frontier.append(end)
    return found


@lru_cache(maxsize=16)
def _yields(fields: tuple[Field, ...]) -> dict[str, Cards]:
    yields: dict[str, Cards] = {}
    for field in fields:
        for corner in CORNERS_OF[field.hex]:
            yields[corner] = yields.get(corner, Cards()) + Cards.of(field.resource) * pips(field)
    return yields


@lru_cache(maxsize=64)
def _lengthen(side: Side, length: int) -> tuple[tuple[str, str], ...]:
    """Pieces that each lengthen the route, and together bring it to `length`. Or none."""
    steps: list[tuple[str, str]] = []
    while side.route < length:
        choices = {(k, edge): side.plus(k, edge) for k in EDGES_FOR for edge in side.sites[k]}
        best = max(choices, key=lambda step: choices[step].route, default=None)
        if best is None or choices[best].route == side.route:
            return ()
        steps.append(best)
        side = choices[best]
    return tuple(steps)
