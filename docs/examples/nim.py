"""A whole game. Try it with: twistd -n gamelobby --rules nim.py"""

from attrs import frozen

from gamelobby.rules import Game, Number, Outcome


@frozen
class Pile:
    sticks: int
    seat: int


class Nim(Game):
    name = "nim"
    summary = "Take one to three sticks; whoever takes the last one wins."
    options = (Number("sticks", 21, 1, 99, help="How many there are at the start."),)

    def start(self, options, dice):
        return Pile(options["sticks"], seat=0)

    def to_move(self, state):
        return state.seat

    def legal(self, state, seat):
        return ["1", "2", "3"][: state.sticks]

    def play(self, state, seat, move, dice):
        return Pile(state.sticks - int(move), 1 - seat)

    def outcome(self, state):
        return None if state.sticks else Outcome(1 - state.seat, detail="took the last stick")

    def view(self, state, viewer):
        return {"sticks": state.sticks}

    def board(self, view):
        return f"{'|' * view['sticks']} ({view['sticks']} left)"
