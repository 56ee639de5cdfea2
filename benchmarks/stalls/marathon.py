"""A game that never ends and costs next to nothing, so that what is measured is the server."""

from attrs import evolve, frozen

from gamelobby.rules import Dice, Game, Notice, Number, Options, Outcome, Step


@frozen
class Race:
    stride: int
    steps: int = 0


class Marathon(Game[Race]):
    name = "marathon"
    summary = "Take steps until someone gives up."
    options = (Number("stride", 1, 1, 100, help="The steps that a seat takes in a row."),)

    def start(self, options: Options, dice: Dice) -> Race:
        return Race(options["stride"])

    def to_move(self, state: Race) -> int:
        return state.steps // state.stride % 2

    def legal(self, state: Race, seat: int) -> list[str]:
        return ["step"]

    def play(self, state: Race, seat: int, move: str, dice: Dice) -> Step[Race]:
        notice = Notice("step", {"seat": seat}, text=f"Seat {seat} takes a step.")
        return Step(evolve(state, steps=state.steps + 1), notices=[notice])

    def outcome(self, state: Race) -> Outcome | None:
        return None

    def view(self, state: Race, viewer: int | None) -> dict[str, int]:
        return {"steps": state.steps}

    def board(self, view: dict[str, int]) -> str:
        return f"{view['steps']} steps"
