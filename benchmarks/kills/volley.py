"""A game in real time, with secret moves made at once. It gets on between two quick kills."""

from random import Random

from attrs import frozen

from gamelobby.rules import BOTH, Deadline, Dice, Game, Options, Outcome, Seen

_ROUNDS, _ROUND_MS = 8, 60
_SIDES = ["left", "right"]


@frozen
class Rally:
    wind: int
    """A secret roll, which is added to seat 0's hits at the end."""
    shots: tuple[str, ...] = ()

    @property
    def hits(self) -> int:
        pairs = zip(self.shots[::2], self.shots[1::2], strict=False)
        return sum(first == second for first, second in pairs)


class Volley(Game[Rally]):
    name = "volley"
    summary = "Both pick a side at once. Seat 0 wants the same one, and seat 1 does not."
    has_dice = has_secrets = True

    def start(self, options: Options, dice: Dice) -> Rally:
        return Rally(wind=dice.below(2))

    def to_move(self, state: Rally) -> int:
        return BOTH

    def legal(self, state: Rally, seat: int) -> list[str]:
        return _SIDES

    def deadline(self, state: Rally, seat: int) -> Deadline:
        return Deadline(_ROUND_MS, _SIDES[0], exact=True)

    def play(self, state: Rally, seat: int, move: str, dice: Dice) -> Rally:
        return Rally(state.wind, (*state.shots, move))

    def outcome(self, state: Rally) -> Outcome | None:
        if len(state.shots) < 2 * _ROUNDS:
            return None
        return Outcome(0 if state.hits + state.wind > _ROUNDS / 2 else 1)

    def view(self, state: Rally, viewer: int | None) -> dict[str, int]:
        return {"hits": state.hits}

    def board(self, view: dict[str, int]) -> str:
        return f"{view['hits']} hits"

    def sample(self, seen: Seen, rng: Random) -> Rally:
        return Rally(rng.randrange(2), tuple(entry.move or "" for entry in seen.history))
