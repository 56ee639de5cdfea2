"""The prompt: what to type now, in words that complete "Type ..."."""

from .geometry import CORNERS_OF, LAND_AT
from .legal import legal_moves
from .state import NAMES, Phase, State

_MOST_LISTED = 4


def hint_for(state: State, seat: int) -> str:
    if seat != state.mover:
        return ""
    turn, side, moves = state.turn, state.sides[seat], legal_moves(state)
    match turn.phase:
        case Phase.SETTLE:
            corner = max(side.vacant, key=lambda at: len(LAND_AT[at]))
            bonus = ". This one gets a card from each hex at it" if side.mine.settlements else ""
            return f"settle and a corner of the big island, such as settle {corner}{bonus}"
        case Phase.LINK | Phase.ROLL | Phase.PORT:
            return _either(moves)
        case Phase.DISCARD:
            return f"{_either(moves)} ({turn.discards[seat]} to go, after the 7)"
        case Phase.ROBBER:
            return f"robber and the corner above the middle of a hex, such as {_raid(state, seat)}"
        case Phase.ROADS:
            return f"a free road or ship ({turn.free} to go), such as {_either(_examples(moves))}"
        case Phase.MONOPOLY:
            return "take and a resource, such as take ore, to get all that your opponent has of it"
        case Phase.DISCOVERY:
            return f"take and a resource, such as take ore ({turn.free} to go)"
        case Phase.OFFER:
            steps = {
                "offer": "offer and one more card to give ({})",
                "ask": "ask and a card that you want ({})",
                "send": "send to make the offer",
                "cancel": "cancel",
            }
            return _either([steps[move.split()[0]].format(move) for move in _examples(moves)])
        case Phase.REPLY if "agree" in moves:
            return f"agree to give {turn.ask} and get {turn.give}, or refuse"
        case Phase.REPLY:
            return f"refuse, as you do not have {turn.ask}"
    return _choices(state, moves)


def _choices(state: State, moves: list[str]) -> str:
    """Every building and item, and one move of each other kind."""
    listed = []
    for verb, group in _by_verb(moves).items():
        first = group[0]
        if verb == "trade":
            first += f" ({state.sides[state.mover].rates[first.split()[1]]}:1)"
        elif verb == "buy":
            first += " (a card)"
        elif verb == "offer":
            first += f" (to {NAMES[1 - state.mover]})"
        listed += group[:_MOST_LISTED] if verb in ("settle", "city", "use") else [first]
    return _either(listed) if len(listed) == len(moves) else f"a move such as {_either(listed)}"


def _raid(state: State, seat: int) -> str:
    """A move of the robber that hurts only the opponent, if there is one."""
    side = state.sides[seat]
    hex_, resource, number = max(
        (field for field in state.fields if field.hex != state.robber),
        key=lambda field: (
            not side.theirs.buildings.isdisjoint(CORNERS_OF[field.hex]),
            side.mine.buildings.isdisjoint(CORNERS_OF[field.hex]),
        ),
    )
    return f"robber {hex_} ({resource} {number})"


def _by_verb(moves: list[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for move in moves:
        groups.setdefault(move.split()[0], []).append(move)
    return groups


def _examples(moves: list[str]) -> list[str]:
    return [group[0] for group in _by_verb(moves).values()]


def _either(choices: list[str]) -> str:
    if len(choices) < 3:
        return " or ".join(choices)
    return f"{', '.join(choices[:-1])}, or {choices[-1]}"
