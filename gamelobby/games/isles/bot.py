"""The house bots. Each works towards the best of its plans, and thinks again at every move."""

from random import Random

from attrs import evolve, frozen

from gamelobby.rules import Level, Seen

from .board import EDGES_FOR
from .cards import COSTS, RESOURCES, Cards
from .counting import sample_state
from .geometry import CORNERS_OF
from .items import PORTS
from .plans import Plan, Planner, Skill, paths, pips
from .state import LEAST_ROUTE, SAFE_HAND, TARGET, Phase, State
from .views import state_of

_SKILLS = {
    "easy": Skill(corners=8, route=0, voyage=0, gifts=1.5),
    "medium": Skill(corners=4, route=1, voyage=1, gifts=1.7),
    "hard": Skill(corners=1, route=3, voyage=5, gifts=1.0, watchful=True),
}


def choose_move(seen: Seen, level: Level, rng: Random) -> str:
    if len(seen.legal) == 1:
        return seen.legal[0]
    skill = _SKILLS[level]
    state = sample_state(seen, rng) if skill.watchful else state_of(seen.view)
    return _Bot(Planner(state, seen.seat, skill), seen.legal, rng, saves=level != "easy").move()


@frozen
class _Bot:
    me: Planner
    legal: tuple[str, ...]
    rng: Random
    saves: bool
    """Whether it keeps cards for its best plan and bargains for them, or spends as it goes."""

    @property
    def state(self) -> State:
        return self.me.state

    @property
    def rival(self) -> Planner:
        """Unless the bot counts cards, this hand is right only in its size."""
        return evolve(self.me, seat=1 - self.me.seat)

    def move(self) -> str:
        match self.state.turn.phase:
            case Phase.SETTLE:
                return self._first_settlement()
            case Phase.LINK:
                return max(self.legal, key=self._prospects_after)
            case Phase.ROLL if "use knight" in self.legal and len(self.me.hand) != SAFE_HAND:
                return "use knight"
            case Phase.DISCARD:
                return f"discard {self._least_needed(self.me.hand)}"
            case Phase.ROBBER:
                return max(self.legal, key=self._harm)
            case Phase.ROADS:
                return self._free_piece() or self.rng.choice(self.legal)
            case Phase.MONOPOLY:
                stock = self.rival.hand if self.me.skill.watchful else self.rival.income
                return f"take {max(RESOURCES, key=stock.__getitem__)}"
            case Phase.DISCOVERY:
                return f"take {self._scarcest(self.me.goal - self.me.hand)}"
            case Phase.OFFER:
                return move if (move := self._bargain()) in self.legal else "cancel"
            case Phase.REPLY:
                return "agree" if self._likes_offer() else "refuse"
            case Phase.BUILD:
                return self._use() or self._sail() or self._build() or self._offer() or "end"
        return self.legal[0]

    def _first_settlement(self) -> str:
        moves = self.rng.sample(self.legal, len(self.legal))
        moves.sort(key=lambda move: self.me.start_worth(move.split()[1]), reverse=True)
        return self.rng.choice(moves[: self.me.skill.corners])

    def _prospects_after(self, move: str) -> float:
        sides = self.me.side.plus(*move.split()).by_seat(self.me.seat)
        after = evolve(self.me, state=evolve(self.state, sides=sides))
        outward = [plan for plan in after.plans if plan.verb in EDGES_FOR]
        return sum(map(after.appeal, outward[:3]))

    def _harm(self, move: str) -> float:
        """What the robber would cost the opponent on a hex, less what it would cost oneself."""
        hex_, side = move.split()[1], self.me.side
        theirs, mine = (
            sum((at in pieces.buildings) + (at in pieces.cities) for at in CORNERS_OF[hex_])
            for pieces in (side.theirs, side.mine)
        )
        rate = sum(pips(field) for field in self.state.fields if field.hex == hex_)
        return rate * (theirs - mine) + (5 if theirs and self.rival.hand else 0)

    def _free_piece(self) -> str | None:
        return next((plan.move for plan in self.me.plans if plan.verb in EDGES_FOR), None)

    def _use(self) -> str | None:
        wanted = {
            **dict.fromkeys(PORTS, True),
            "monopoly": max(self.rival.hand.counts) >= (3 if self.me.skill.watchful else 2),
            "knight": True,
            "discovery": True,
            "roads": self._free_piece() is not None,
        }
        moves = (f"use {item}" for item, is_wanted in wanted.items() if is_wanted)
        return next((move for move in moves if move in self.legal), None)

    def _sail(self) -> str | None:
        """Bring the best gift nearer, with a ship that the way to it does not need."""
        reach = paths(self.me.side, "ship")
        ways = [reach[edge] for edge, _ in self.state.gifts if edge in reach]
        ways = [way for way in ways if len(way) <= self.me.skill.voyage]
        if not ways:
            return None
        edge = max(ways, key=lambda way: self.me.voyage_worth(way) / len(way))[0]
        for ship in self.me.side.sailings:
            if f"sail {ship} {edge}" in self.legal and self._keeps_route(ship, edge):
                return f"sail {ship} {edge}"
        return None

    def _keeps_route(self, ship: str, edge: str) -> bool:
        if self.state.longest_route != self.me.seat:
            return True
        route = self.me.side.without_ship(ship).plus("ship", edge).route
        return route >= max(LEAST_ROUTE, self.rival.side.route)

    def _build(self) -> str | None:
        """A step of the best plan, or of another that the best one's cards are not needed for."""
        plans, spare = self.me.plans, self.me.hand
        if not self.saves:
            plans = [plan for plan in plans if plan.move in self.legal] + plans[:1]
        for plan in plans:
            if move := self._step(plan, spare):
                return move
            if plan is plans[0] and len(spare) <= SAFE_HAND:
                spare -= plan.cost
        return None

    def _step(self, plan: Plan, cards: Cards) -> str | None:
        """The plan's next move, or a trade with the bank if trades can pay for that move now."""
        lacking = COSTS[plan.verb] - cards
        if not lacking:
            return plan.move
        surplus, rates = cards - plan.cost, self.me.side.rates
        lots = [kind for kind in RESOURCES for _ in range(surplus[kind] // rates[kind])]
        if len(lots) < len(lacking):
            return None
        return f"trade {min(lots, key=rates.__getitem__)} for {self._scarcest(lacking)}"

    def _offer(self) -> str | None:
        """Start one offer a turn, if just one card is lacking and the opponent may have it."""
        lacking, surplus = self.me.goal - self.me.hand, self.me.hand - self.me.goal
        if not self.saves or self.state.turn.offers or len(lacking) != 1 or not surplus:
            return None
        may_have = self.rival.hand.covers(lacking) if self.me.skill.watchful else self.rival.hand
        return self._bargain() if may_have else None

    def _bargain(self) -> str:
        """The next step of an offer of up to two spare cards for one."""
        turn, hand, goal = self.state.turn, self.me.hand, self.me.goal
        if len(turn.give) < min(2, len(hand - goal)):
            return f"offer {self._least_needed(hand - turn.give)}"
        return "send" if turn.ask else f"ask {self._scarcest(goal - hand)}"

    def _likes_offer(self) -> bool:
        give, ask = self.state.turn.give, self.state.turn.ask
        if len(ask) > len(give) or self.state.points(1 - self.me.seat, secret=False) >= TARGET - 2:
            return False
        least = self.rival.helped_by(ask, give) if self.me.skill.watchful else 0
        return self.me.helped_by(give, ask) >= max(1, least)

    def _least_needed(self, cards: Cards) -> str:
        choice = cards - self.me.goal or cards
        return max(choice, key=lambda resource: (choice[resource], self.me.income[resource]))

    def _scarcest(self, cards: Cards) -> str:
        return min(cards or RESOURCES, key=self.me.income.__getitem__)
