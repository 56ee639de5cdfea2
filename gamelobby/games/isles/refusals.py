"""Why some text is not a legal move. It can be anything, and may come out of turn."""

import re

from gamelobby.rules import Refusal
from gamelobby.rules.inventory import CannotPlay

from .board import EDGES_FOR, SUPPLY
from .cards import COSTS, RESOURCES
from .geometry import COAST, ENDS, LAND, LAND_AT, edge_between
from .items import TYPES
from .legal import cannot_play, legal_moves
from .state import MOST_CANCELS, MOST_CARDS_OFFERED, MOST_OFFERS, Phase, State

_CORNER, _EDGE = "([a-z][0-9])", "([a-z][0-9]-[a-z][0-9])"
_RESOURCE = f"({'|'.join(RESOURCES)})"
_BY_NAME = f"a resource ({', '.join(RESOURCES)})"
_FORMS = {
    "settle": (_CORNER, "one corner, as in settle g4"),
    "city": (_CORNER, "the corner of your settlement, as in city g4"),
    "road": (_EDGE, "one edge, named by its two corners, as in road g4-h4"),
    "ship": (_EDGE, "one edge, named by its two corners, as in ship g2-g3"),
    "port": (_EDGE, "one edge, named by its two corners, as in port f3-g3"),
    "sail": (f"{_EDGE} {_EDGE}", "the ship's edge and its new one, as in sail g2-g3 g3-h3"),
    "robber": (_CORNER, "the corner above the middle of a hex, as in robber g3"),
    "trade": (f"{_RESOURCE} for {_RESOURCE}", "two resources and no number: trade ore for wood"),
    **dict.fromkeys(("discard", "take", "offer", "ask"), (_RESOURCE, f"{_BY_NAME}, one at a time")),
    **dict.fromkeys(
        ("roll", "buy", "send", "cancel", "agree", "refuse", "end"), ("", "nothing after it")
    ),
}
"""For each verb, the pattern of its words, and the same for a person."""

_STEPS = {
    Phase.SETTLE: ("settle", "The set-up needs a settlement from you first."),
    Phase.LINK: ("road ship", "Your new settlement needs a road or a ship first."),
    Phase.ROLL: ("roll", "You must roll first."),
    Phase.DISCARD: ("discard", "You must discard first."),
    Phase.ROBBER: ("robber", "You must move the robber first."),
    Phase.ROADS: ("road ship", "You must place your free roads or ships first."),
    Phase.MONOPOLY: ("take", "You must name the resource of your monopoly first."),
    Phase.DISCOVERY: ("take", "You must take the cards of your discovery first."),
    Phase.PORT: ("port cancel", "You must place the port first."),
    Phase.OFFER: ("offer ask send cancel", "You must send or cancel your offer first."),
    Phase.REPLY: ("agree refuse", "You must answer the offer first."),
}
"""For each phase but BUILD, its verbs, and what to say to any other."""

_NOT_WHILE_BUILDING = {
    "roll": "You have rolled already.",
    "discard": "You discard only after a 7, and only from a hand of over seven.",
    "robber": "The robber moves only after a 7 or a knight.",
    "take": "You take cards only after use monopoly or use discovery.",
    "port": "You have no port to place. One in your inventory needs use first.",
    "cancel": "There is nothing to cancel.",
    **dict.fromkeys(("ask", "send"), "An offer starts with a card that you give: offer wood."),
    **dict.fromkeys(("agree", "refuse"), "There is no offer to answer."),
}
_NOUNS = {
    "settle": "settlement",
    "city": "city",
    "road": "road",
    "ship": "ship",
    "buy": "development card",
}


def explain_move(state: State, seat: int, text: str) -> Refusal | None:
    verb, _, rest = text.partition(" ")
    if verb == "use":
        if rest in TYPES:
            return cannot_play(state, seat, rest)
        return Refusal(f"You hold no such item. Items: {', '.join(TYPES)}.", CannotPlay.NOT_HELD)
    if seat != state.mover or state.turn.phase is Phase.OVER or text in legal_moves(state):
        return None
    if verb not in _FORMS:
        return Refusal(f"Leave out the first word: {rest}.") if rest in legal_moves(state) else None
    message = _objection(state, verb, rest)
    return Refusal(message) if message else None


def _objection(state: State, verb: str, rest: str) -> str | None:
    if state.turn.phase in _STEPS:
        verbs, first = _STEPS[state.turn.phase]
        if verb not in verbs.split():
            return first
    elif verb in _NOT_WHILE_BUILDING:
        return _NOT_WHILE_BUILDING[verb]
    pattern, form = _FORMS[verb]
    if not (found := re.fullmatch(pattern, rest)):
        return f"The move {verb} takes {form}."
    words = found.groups()
    for word in words:
        if "-" in word and word not in ENDS:
            turned = edge_between(*word.split("-"))
            if turned in ENDS:
                return f"Write that edge the other way round: {turned}."
            return f"{word} is not an edge: no single line of the map joins those corners."
    if verb in COSTS:
        return _against_buying(state, verb, *words)
    if verb == "sail":
        return _against_sailing(state, *words)
    if verb in ("robber", "port", "cancel"):
        return _against_placing(state, verb, *words)
    return _against_trading(state, verb, *words)


def _against_buying(state: State, kind: str, place: str = "") -> str | None:
    side, hand, noun = state.sides[state.mover], state.hands[state.mover], _NOUNS[kind]
    if kind == "buy":
        if not state.cards_for_sale:
            return "No development card is left for sale."
    elif not side.mine.spare(kind):
        return f"You have no {noun} left: all {SUPPLY[kind]} are on the map."
    elif kind in EDGES_FOR:
        if why := _against_edge(state, kind, place):
            return why
    elif why := _against_corner(state, kind, place):
        return why
    return f"A {noun} costs {COSTS[kind]}, and you lack {COSTS[kind] - hand}."


def _against_corner(state: State, kind: str, corner: str) -> str | None:
    side = state.sides[state.mover]
    if corner in side.sites[kind]:
        return None
    if kind == "city":
        return f"A city replaces one of your settlements, and {corner} is not one."
    if corner not in LAND_AT:
        return f"{corner} is not a corner of the big island, and islets take no settlement."
    if corner in side.mine.buildings | side.theirs.buildings:
        return f"{corner} is taken."
    if corner not in side.vacant:
        return f"{corner} is next to a building, and buildings stand two edges apart."
    return f"No road or ship of yours reaches {corner}."


def _against_edge(state: State, kind: str, edge: str) -> str | None:
    side = state.sides[state.mover]
    if edge in side.taken:
        return f"{edge} is taken."
    if edge not in EDGES_FOR[kind]:
        where = "inland" if kind == "ship" else "off the big island"
        return f"{edge} is {where}: no {kind} goes there."
    if state.turn.phase is Phase.LINK:
        return f"It must touch your new settlement at {min(side.unlinked)}."
    if edge in side.free_edges(kind, side.heads(kind)):
        return None
    if any(end in ENDS[own] for own in side.mine.of_kind(kind) for end in ENDS[edge]):
        return f"Your opponent's building blocks the way to {edge}."
    if any(end in ENDS[own] for own in side.mine.roads | side.mine.ships for end in ENDS[edge]):
        return "A road and a ship join only at your own settlement or city."
    return f"{edge} touches no {kind} or building of yours."


def _against_sailing(state: State, ship: str, edge: str) -> str:
    side = state.sides[state.mover]
    if state.turn.sailed:
        return "Only one ship can sail in a turn."
    if ship not in side.mine.ships:
        return f"You have no ship at {ship}."
    if ship in state.turn.new_ships:
        return "A ship cannot sail in the turn that it is built."
    if ship not in side.sailings:
        return "Only a ship at the open end of a route can sail."
    return _against_edge(state, "ship", edge) or f"Without that ship, you do not reach {edge}."


def _against_placing(state: State, verb: str, place: str = "") -> str:
    if verb == "robber":
        if place == state.robber:
            return "The robber must move to another hex."
        return f"The robber stays on the big island, whose hexes are {', '.join(LAND)}."
    if verb == "cancel":
        if state.turn.placing and state.turn.placing.can_cancel:
            return f"You can cancel only {MOST_CANCELS} times in a turn."
        return "A port that has a site when you win it must be placed at once."
    if place not in COAST:
        return f"{place} is not on the coast of the big island."
    if state.sides[state.mover].mine.buildings.isdisjoint(ENDS[place]):
        return f"You have no building at {place}."
    return f"Another port touches {place}."


def _against_trading(state: State, verb: str, resource: str = "", wanted: str = "") -> str:
    turn, hand = state.turn, state.hands[state.mover]
    if verb == "send":
        return "Ask for at least one card first."
    if verb == "agree":
        return f"You lack {turn.ask - hand}."
    if verb == "trade" and resource != wanted:
        rate = state.sides[state.mover].rates[resource]
        return f"The bank wants {rate} {resource} for a card, and you have {hand[resource]}."
    if verb == "offer" and turn.offers == MOST_OFFERS:
        return f"You can make only {MOST_OFFERS} offers in a turn."
    if verb in ("discard", "offer") and hand[resource] == turn.give[resource]:
        return f"You have no {'more ' if hand[resource] else ''}{resource}."
    if len(turn.give if verb == "offer" else turn.ask) == MOST_CARDS_OFFERED:
        return f"Each side of an offer has at most {MOST_CARDS_OFFERED} cards."
    return f"A trade cannot have {resource} on both sides."
