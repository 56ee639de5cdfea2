"""Small games that opt into what Battleship, the manual's example, does not show."""

from gamelobby.rules import (
    EITHER,
    Deadline,
    Drawn,
    Flag,
    Outcome,
    ScoresForfeits,
    Undoable,
)
from gamelobby.rules.drawing import Cards, Counters, Grid, Picture, Piece, Throw


class Grab(Drawn, Undoable):
    """Both take cards from one row, as fast as they like. `on` needs the opponent to hold one."""

    name = "grab"
    options = (Flag("hurry", False),)

    def start(self, options, dice):
        return options["hurry"], ()

    def to_move(self, state):
        return EITHER

    def legal(self, state, seat):
        taken = dict(state[1])
        free = [card for card in "abcde" if card not in taken]
        return free + ["on"] * (1 - seat in taken.values() and "on" not in taken)

    def play(self, state, seat, move, dice):
        return state[0], (*state[1], (move, seat))

    def outcome(self, state):
        return Outcome(state[1][-1][1]) if set("abcde") <= dict(state[1]).keys() else None

    def view(self, state, viewer):
        return dict(state[1])

    def deadline(self, state, seat):
        return Deadline(10_000, self.legal(state, seat)[0]) if state[0] else None

    def can_undo(self, state, seat):
        return seat in dict(state[1]).values()

    def picture(self, view):
        return Picture(Cards("Free", [card for card in "abcde" if card not in view]))


class Stakes(Drawn, ScoresForfeits):
    """It has every part of a picture. A card goes onto the grid, and a die doubles the stake."""

    name = "stakes"

    def start(self, options, dice):
        return ()

    def to_move(self, state):
        return len(state) % 2

    def legal(self, state, seat):
        return ["7♥ to a1", "7♥ to b1", "K♠", "double", "quit now"]

    def play(self, state, seat, move, dice):
        return (*state, move)

    def outcome(self, state):
        return Outcome(0) if len(state) == 6 else None

    def view(self, state, viewer):
        return {"stake": 2 ** state.count("double")}

    def forfeit(self, state, loser, reason):
        if "K♠" in state:
            raise KeyError("a slip in the rules")
        if "quit now" in state and reason == "timeout":
            return Outcome(None, detail="time is no object")
        stake = self.view(state, None)["stake"]
        return Outcome(1 - loser, scores=(stake * loser, stake * (1 - loser)))

    def picture(self, view):
        return Picture(
            Counters({"Stake": view["stake"]}),
            Grid(
                [["10", "."], [".", "."], [" ", "<b>"]][::-1],
                {"10": Piece("disc", "red", label="10")},
            ),
            Cards("Your hand", ["7♥", "K♠", "?", "Free parking"], colours={"♥": "red"}),
            Throw("Dice", [5, 12], used=[1]),
            "<i>Plain</i> words.",
            moves={
                "7♥ to a1": ("7♥", "a1"),
                "7♥ to b1": ("7♥", "b1"),
                "K♠": "K♠",
                "double": "die 1",
            }.get,
            labels={"quit now": "Give up"},
        )
