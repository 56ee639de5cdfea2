"""Users' games that say how they are encoded."""

from gamelobby.rules import EITHER, Encoded, Outcome, WideMoves


class Race(Encoded):
    """Each seat adds 1 or 2 to its own count, at its own pace. The first to 4 wins."""

    name = "race"

    def start(self, options, dice):
        return (0, 0)

    def to_move(self, state):
        return EITHER

    def legal(self, state, seat):
        return ["1", "2"]

    def play(self, state, seat, move, dice):
        return tuple(count + int(move) * (each == seat) for each, count in enumerate(state))

    def outcome(self, state):
        return Outcome(state.index(max(state))) if max(state) >= 4 else None

    def view(self, state, viewer):
        return list(state)

    def board(self, view):
        return f"Counts: {view}"

    def actions(self, options):
        return ["1", "2"]

    def encode(self, view, seat):
        return [[view[seat] / 5], [view[1 - seat] / 5]]


class Leap(Race, WideMoves):
    """A seat may also leap by any number of hundreds."""

    name = "leap"

    def allows(self, view, seat, move):
        return move.isdigit() and move.endswith("00")

    def random_move(self, view, seat, rng):
        return f"{rng.randrange(1, 1000)}00"

    def actions(self, options):
        return ["1", "2", "leap"]

    def action_names(self, view, seat, legal):
        return [move if len(move) == 1 else "leap" for move in legal]

    def encode(self, view, seat):
        return [count > 0 for count in view]
