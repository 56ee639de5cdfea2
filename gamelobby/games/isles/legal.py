"""The moves that a position allows. They depend on nothing that the mover cannot see."""

from collections.abc import Iterator

from gamelobby.rules import Refusal
from gamelobby.rules.inventory import ItemState

from .board import EDGES_FOR
from .cards import COSTS, RESOURCES
from .geometry import LAND
from .items import PORTS
from .state import MOST_CANCELS, MOST_CARDS_OFFERED, MOST_OFFERS, Phase, State


def legal_moves(state: State) -> list[str]:
    turn, side, hand = state.turn, state.sides[state.mover], state.hands[state.mover]
    match turn.phase:
        case Phase.SETTLE:
            return [f"settle {corner}" for corner in side.vacant]
        case Phase.LINK:
            return [f"{k} {edge}" for k in EDGES_FOR for edge in side.free_edges(k, side.unlinked)]
        case Phase.ROLL:
            return ["roll", *_uses(state)]
        case Phase.DISCARD:
            return [f"discard {resource}" for resource in hand.view()]
        case Phase.ROBBER:
            return [f"robber {hex_}" for hex_ in LAND if hex_ != state.robber]
        case Phase.BUILD:
            return [*_purchases(state), *_uses(state), *_sailings(state), *_trades(state), "end"]
        case Phase.ROADS:
            return [f"{kind} {edge}" for kind in EDGES_FOR for edge in side.sites[kind]]
        case Phase.MONOPOLY | Phase.DISCOVERY:
            return [f"take {resource}" for resource in RESOURCES]
        case Phase.PORT:
            ways_out = ["cancel"] if _can_cancel_port(state) else []
            return [*(f"port {edge}" for edge in side.port_sites), *ways_out]
        case Phase.OFFER:
            return [*_terms(state), *(["send"] if turn.ask else []), "cancel"]
        case Phase.REPLY:
            return ["agree", "refuse"] if hand.covers(turn.ask) else ["refuse"]
        case Phase.OVER:
            return []


def cannot_play(state: State, seat: int, item: str) -> Refusal | None:
    """Why a seat cannot use an item of this type now, if it cannot."""
    side = state.sides[seat]
    forbidden = no_place = ""
    if item in PORTS and state.fixed_ports:
        forbidden = "At this table (ports=fixed), a port is placed at once or never."
    if item in PORTS and not side.port_sites:
        no_place = "A port needs a coastal edge at your building, with no port at either end."
    if item == "roads" and not (side.sites["road"] or side.sites["ship"]):
        no_place = "You have no road or ship left, or nowhere to put one."
    return state.inventories[seat].refusal(
        item, forbidden=forbidden, wrong_time=_wrong_time(state, seat, item), no_place=no_place
    )


def _wrong_time(state: State, seat: int, item: str) -> str:
    turn = state.turn
    if seat != turn.seat:
        return "You can use it only on your own turn."
    if turn.phase not in (Phase.ROLL, Phase.BUILD):
        return "You can use it only once this step of your turn is done."
    if item not in PORTS:
        return "You can use only one development card a turn." if turn.used_card else ""
    if turn.phase is Phase.ROLL or item in turn.new_ports:
        return "You can place that port only after your next roll."
    return ""


def _uses(state: State) -> list[str]:
    seat = state.mover
    held = {item.type for item in state.inventories[seat] if item.state is ItemState.PLAYABLE}
    return [f"use {item}" for item in sorted(held) if not cannot_play(state, seat, item)]


def _purchases(state: State) -> Iterator[str]:
    hand = state.hands[state.mover]
    for kind, places in state.sides[state.mover].sites.items():
        if hand.covers(COSTS[kind]):
            yield from (f"{kind} {place}" for place in places)
    if hand.covers(COSTS["buy"]) and state.cards_for_sale:
        yield "buy"


def _sailings(state: State) -> Iterator[str]:
    if not state.turn.sailed:
        for ship, edges in state.sides[state.mover].sailings.items():
            if ship not in state.turn.new_ships:
                yield from (f"sail {ship} {edge}" for edge in edges)


def _trades(state: State) -> Iterator[str]:
    hand, rates = state.hands[state.mover].view(), state.sides[state.mover].rates
    for given, count in hand.items():
        if count >= rates[given]:
            yield from (f"trade {given} for {other}" for other in RESOURCES if other != given)
    if state.turn.offers < MOST_OFFERS:
        yield from (f"offer {resource}" for resource in hand)


def _terms(state: State) -> Iterator[str]:
    give, ask = state.turn.give, state.turn.ask
    if len(give) < MOST_CARDS_OFFERED:
        spare = state.hands[state.mover] - give
        yield from (f"offer {resource}" for resource in spare.view() if not ask[resource])
    if len(ask) < MOST_CARDS_OFFERED:
        yield from (f"ask {resource}" for resource in RESOURCES if not give[resource])


def _can_cancel_port(state: State) -> bool:
    port = state.turn.placing
    return port is not None and port.can_cancel and state.turn.cancels < MOST_CANCELS
