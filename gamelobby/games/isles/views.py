"""From a state to what one viewer may see of it, and back."""

from typing import Any

from attrs import evolve

from gamelobby.rules.inventory import Inventory, Item

from .board import Pieces, Side
from .cards import RESOURCES, Cards
from .items import CARDS
from .state import Field, Phase, State, Turn


def view_of(state: State, viewer: int | None) -> dict[str, Any]:
    turn = state.turn
    return {
        "viewer": viewer,
        "to_move": None if turn.phase is Phase.OVER else state.mover,
        "phase": turn.phase.value,
        "turn": {
            "number": turn.number,
            "seat": turn.seat,
            "dice": list(turn.dice),
            "discards": list(turn.discards),
            "free": turn.free,
            "placing": turn.placing.view() if turn.placing else None,
            "give": turn.give.view(),
            "ask": turn.ask.view(),
            "offers": turn.offers,
            "cancels": turn.cancels,
            "used_card": turn.used_card,
            "sailed": turn.sailed,
            "new_ships": list(turn.new_ships),
            "new_ports": list(turn.new_ports),
        },
        "turn_limit": state.turn_limit,
        "fixed_ports": state.fixed_ports,
        "hexes": {hex_: [resource, number] for hex_, resource, number in state.fields},
        "robber": state.robber,
        "gifts": dict(state.gifts),
        "deck": state.cards_for_sale,
        "longest_route": state.longest_route,
        "largest_army": state.largest_army,
        "players": [_player_view(state, seat, viewer) for seat in (0, 1)],
    }


def _player_view(state: State, seat: int, viewer: int | None) -> dict[str, Any]:
    side, hand, over = state.sides[seat], state.hands[seat], state.turn.phase is Phase.OVER
    return {
        "points": state.points(seat, secret=over),
        "route": side.route,
        "army": state.army(seat),
        "hand_size": len(hand),
        "hand": hand.view() if viewer == seat else None,
        "inventory": state.inventories[seat].view(seat if over else viewer),
        "settlements": sorted(side.mine.settlements),
        "cities": sorted(side.mine.cities),
        "roads": sorted(side.mine.roads),
        "ships": sorted(side.mine.ships),
        "ports": dict(sorted(side.mine.ports)),
    }


def state_of(view: Any) -> State:
    """A state that has this view. Whatever the view hides is a stand-in, right only in number."""
    first, second = players = view["players"]
    side = Side(*map(_pieces, players))
    gifts = tuple(sorted(view["gifts"].items()))
    return State(
        fixed_ports=view["fixed_ports"],
        turn_limit=view["turn_limit"],
        fields=tuple(Field(hex_, *field) for hex_, field in sorted(view["hexes"].items())),
        gifts=gifts,
        robber=view["robber"],
        sides=side.by_seat(0),
        hands=(_hand(first), _hand(second)),
        inventories=(_inventory(0, first["inventory"]), _inventory(1, second["inventory"])),
        deck=("knight",) * (view["deck"] + sum(gift == "card" for _, gift in gifts)),
        longest_route=view["longest_route"],
        largest_army=view["largest_army"],
        turn=_turn(view["turn"], Phase(view["phase"])),
    )


def _pieces(player: Any) -> Pieces:
    kinds = ("settlements", "cities", "roads", "ships")
    ports = frozenset(player["ports"].items())
    return Pieces(**{kind: frozenset(player[kind]) for kind in kinds}, ports=ports)


def _hand(player: Any) -> Cards:
    if player["hand"] is not None:
        return Cards.from_view(player["hand"])
    return Cards.of(*(RESOURCES[n % len(RESOURCES)] for n in range(player["hand_size"])))


def _inventory(seat: int, view: Any) -> Inventory:
    shown = Inventory.from_view(seat, view)
    return evolve(shown, secret=shown.secret + (CARDS["knight"],) * view["secret"].count(None))


def _turn(view: Any, phase: Phase) -> Turn:
    return Turn(
        number=view["number"],
        seat=view["seat"],
        phase=phase,
        dice=tuple(view["dice"]),
        discards=tuple(view["discards"]),
        free=view["free"],
        placing=Item.from_view(view["placing"]) if view["placing"] else None,
        give=Cards.from_view(view["give"]),
        ask=Cards.from_view(view["ask"]),
        offers=view["offers"],
        cancels=view["cancels"],
        used_card=view["used_card"],
        sailed=view["sailed"],
        new_ships=tuple(view["new_ships"]),
        new_ports=tuple(view["new_ports"]),
    )
