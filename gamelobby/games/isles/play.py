"""What each move does. A move is a verb and its words, and only legal ones get here."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from gamelobby.rules import Dice, Step
from gamelobby.rules.inventory import Item

from .cards import COSTS, Cards
from .geometry import CORNERS_OF
from .items import CARDS, GIFT_POINT, PORTS
from .ply import Ply, replaced
from .state import LEAST_ARMY, LEAST_ROUTE, NAMES, SAFE_HAND, TARGET, Phase, State, Turn

_SET_UP_ORDER = (0, 1, 1, 0)
_CARD_EFFECTS = {
    "knight": (Phase.ROBBER, 0),
    "roads": (Phase.ROADS, 2),
    "monopoly": (Phase.MONOPOLY, 0),
    "discovery": (Phase.DISCOVERY, 2),
}


def play_move(state: State, seat: int, move: str, dice: Dice) -> Step[State]:
    ply = Ply(state, seat, dice)
    verb, *words = move.split()
    VERBS[verb](ply, *words)
    if ply.state.points(ply.turn.seat) >= TARGET:
        ply.change_turn(phase=Phase.OVER)
    return Step(ply.state, notices=ply.notices, public=ply.public)


# The turn and the robber


def _roll(ply: Ply) -> None:
    dice = ply.dice.roll(), ply.dice.roll()
    total = sum(dice)
    ply.tell("rolled", f"{ply.name} rolls {total}.", dice=list(dice))
    ply.change_turn(dice=dice, new_ports=(), phase=Phase.BUILD)
    if total == 7:
        sizes = map(len, ply.state.hands)
        _await_discards(ply, tuple(size // 2 if size > SAFE_HAND else 0 for size in sizes))
    else:
        for seat in (ply.seat, 1 - ply.seat):
            ply.gain(seat, _harvest(ply.state, seat, total))


def _harvest(state: State, seat: int, total: int) -> Cards:
    pieces = state.sides[seat].mine
    crop = []
    for hex_, resource, number in state.fields:
        if number == total and hex_ != state.robber:
            for corner in CORNERS_OF[hex_]:
                crop += [resource] * (
                    (corner in pieces.settlements) + 2 * (corner in pieces.cities)
                )
    return Cards.of(*crop)


def _await_discards(ply: Ply, discards: tuple[int, ...]) -> None:
    ply.change_turn(discards=discards, phase=Phase.DISCARD if any(discards) else Phase.ROBBER)


def _discard(ply: Ply, resource: str) -> None:
    ply.public = "discard ?"
    ply.change_hand(ply.seat, ply.state.hands[ply.seat] - Cards.of(resource))
    owed = ply.turn.discards
    _await_discards(ply, replaced(owed, ply.seat, owed[ply.seat] - 1))


def _robber(ply: Ply, hex_: str) -> None:
    ply.change(robber=hex_)
    victim = 1 - ply.seat
    hand = ply.state.hands[victim]
    if hand and not ply.side.theirs.buildings.isdisjoint(CORNERS_OF[hex_]):
        resource = ply.dice.choice(list(hand))
        ply.hand_over(victim, Cards.of(resource))
        ply.tell("stole", f"{ply.name} steals 1 {resource}.", to=(0, 1), resource=resource)
        ply.tell("stole", f"{ply.name} steals a card.", to=(None,), resource=None)
    ply.carry_on()


def _end(ply: Ply) -> None:
    ply.change_inventory(ply.inventory.ripen())
    if ply.turn.number == ply.state.turn_limit:
        ply.change_turn(phase=Phase.OVER)
    else:
        ply.change(turn=Turn(ply.turn.number + 1, 1 - ply.seat, Phase.ROLL))


# Building


def _build(kind: str, ply: Ply, place: str) -> None:
    ply.change_side(ply.side.plus(kind, place))
    if ply.turn.number == 0:
        _go_on_setting_up(ply, place)
        return
    if ply.turn.phase is Phase.ROADS:
        ply.change_turn(free=ply.turn.free - 1)
    else:
        ply.pay(COSTS[kind])
    if kind == "ship":
        ply.change_turn(new_ships=(*ply.turn.new_ships, place))
    _after_placing(ply, place)


def _go_on_setting_up(ply: Ply, place: str) -> None:
    settled = len(ply.side.mine.settlements | ply.side.theirs.settlements)
    if ply.turn.phase is Phase.SETTLE:
        ply.change_turn(phase=Phase.LINK)
        if len(ply.side.mine.settlements) == 2:
            around = (
                field.resource for field in ply.state.fields if place in CORNERS_OF[field.hex]
            )
            ply.gain(ply.seat, Cards.of(*around))
    elif settled < len(_SET_UP_ORDER):
        ply.change(turn=Turn(0, _SET_UP_ORDER[settled], Phase.SETTLE))
    else:
        ply.change(turn=Turn(1, 0, Phase.ROLL))


def _sail(ply: Ply, ship: str, edge: str) -> None:
    ply.change_side(ply.side.without_ship(ship).plus("ship", edge))
    ply.change_turn(sailed=True)
    _after_placing(ply, edge)


def _after_placing(ply: Ply, place: str) -> None:
    ply.carry_on()
    _award(ply, "longest_route", [side.route for side in ply.state.sides], LEAST_ROUTE)
    gifts = dict(ply.state.gifts)
    if gift := gifts.pop(place, None):
        ply.change(gifts=tuple(gifts.items()))
        ply.tell("gift", f"{ply.name} takes the gift at {place}.", edge=place, gift=gift)
        _receive(ply, gift)


def _award(ply: Ply, award: str, sizes: list[int], least: int) -> None:
    """Give an award to whoever now deserves it. On a tie it stays where it is."""
    holder = getattr(ply.state, award)
    leader = holder if sizes[0] == sizes[1] else sizes.index(max(sizes))
    if max(sizes) < least:
        leader = None
    if leader != holder:
        ply.change(**{award: leader})
        name = "Nobody" if leader is None else NAMES[leader]
        ply.tell(award, f"{name} now has the {award.replace('_', ' ')}.", seat=leader)


# The inventory


def _receive(ply: Ply, gift: str) -> None:
    if gift == "card":
        _draw_card(ply)
    elif gift == "point":
        ply.change_inventory(*ply.inventory.add(GIFT_POINT, text=f"{ply.name} gets a point."))
    elif ply.side.port_sites:
        port, text = Item(gift), f"{ply.name} must place the {gift} now."
        ply.notices.append(ply.inventory.placing_extra(port, text=text))
        ply.change_turn(phase=Phase.PORT, placing=port)
    else:
        port, text = (
            Item(gift, can_cancel=True),
            f"{ply.name} has no site for the {gift}, so holds it.",
        )
        ply.change_inventory(*ply.inventory.add(port, text=text))
        ply.change_turn(new_ports=(*ply.turn.new_ports, gift))


def _buy(ply: Ply) -> None:
    ply.pay(COSTS["buy"])
    _draw_card(ply)


def _draw_card(ply: Ply) -> None:
    deck = list(ply.state.deck)
    card = CARDS[deck.pop(ply.dice.below(len(deck)))]
    ply.change(deck=tuple(deck))
    ply.tell("drew", f"{ply.name} draws a development card.")
    use = "It counts at once" if card.victory_point else "You can use it from your next turn"
    ply.change_inventory(
        *ply.inventory.add(card, secret=True, text=f"Your card: {card.type}. {use}.")
    )


def _use(ply: Ply, item: str) -> None:
    held = ply.inventory.find(item)
    ply.change_inventory(*ply.inventory.play(item, text=f"{ply.name} uses {item}."))
    if item in PORTS:
        ply.change_turn(phase=Phase.PORT, placing=held)
    else:
        phase, free = _CARD_EFFECTS[item]
        ply.change_turn(phase=phase, free=free, used_card=True)
        _award(ply, "largest_army", [ply.state.army(seat) for seat in (0, 1)], LEAST_ARMY)


def _take(ply: Ply, resource: str) -> None:
    if ply.turn.phase is Phase.MONOPOLY:
        count = ply.state.hands[1 - ply.seat][resource]
        ply.hand_over(1 - ply.seat, Cards.of(resource) * count)
        text = f"{ply.name} takes {count} {resource} from {NAMES[1 - ply.seat]}."
        ply.tell("monopoly", text, resource=resource, count=count)
    else:
        ply.gain(ply.seat, Cards.of(resource))
        ply.change_turn(free=ply.turn.free - 1)
    if not ply.turn.free:
        ply.carry_on()


def _port(ply: Ply, edge: str) -> None:
    assert ply.turn.placing is not None
    mine = evolve(ply.side.mine, ports=ply.side.mine.ports | {(edge, ply.turn.placing.type)})
    ply.change_side(evolve(ply.side, mine=mine))
    ply.change_turn(placing=None)
    ply.carry_on()


def _cancel(ply: Ply) -> None:
    if port := ply.turn.placing:
        text = f"{ply.name} takes the {port.type} back."
        ply.change_inventory(*ply.inventory.cancel(port, text=text))
        ply.change_turn(phase=Phase.BUILD, placing=None, cancels=ply.turn.cancels + 1)
    else:
        _close_offer(ply)


# Trade


def _trade(ply: Ply, given: str, _for: str, wanted: str) -> None:
    ply.pay(Cards.of(given) * ply.side.rates[given])
    ply.gain(ply.seat, Cards.of(wanted))


def _offer(ply: Ply, resource: str) -> None:
    ply.change_turn(phase=Phase.OFFER, give=ply.turn.give + Cards.of(resource))


def _ask(ply: Ply, resource: str) -> None:
    ply.change_turn(ask=ply.turn.ask + Cards.of(resource))


def _send(ply: Ply) -> None:
    _tell_terms(ply, "offered", "offers")
    ply.change_turn(phase=Phase.REPLY)


def _agree(ply: Ply) -> None:
    ply.hand_over(ply.turn.seat, ply.turn.give)
    ply.hand_over(ply.seat, ply.turn.ask)
    _tell_terms(ply, "traded", "trades")
    _close_offer(ply)


def _tell_terms(ply: Ply, kind: str, verb: str) -> None:
    seat, give, ask = ply.turn.seat, ply.turn.give, ply.turn.ask
    text = f"{NAMES[seat]} {verb} {give} for {ask}."
    ply.tell(kind, text, seat=seat, give=give.view(), ask=ask.view())


def _close_offer(ply: Ply) -> None:
    ply.change_turn(phase=Phase.BUILD, give=Cards(), ask=Cards(), offers=ply.turn.offers + 1)


VERBS: dict[str, Callable[..., None]] = {
    "roll": _roll,
    "discard": _discard,
    "robber": _robber,
    "end": _end,
    **{kind: partial(_build, kind) for kind in ("settle", "city", "road", "ship")},
    "sail": _sail,
    "buy": _buy,
    "use": _use,
    "take": _take,
    "port": _port,
    "cancel": _cancel,
    "trade": _trade,
    "offer": _offer,
    "ask": _ask,
    "send": _send,
    "agree": _agree,
    "refuse": _close_offer,
}
