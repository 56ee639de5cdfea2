"""The tutorial's game. Try it with: gamelobby try standoff.py"""

from attrs import evolve, frozen

from gamelobby.rules import BOTH, Game, Notice, Outcome, Step

CARDS = (1, 2, 3, 4, 5)


@frozen
class State:
    lucky: tuple[int, int]
    """For each seat, the round that counts three times for it. This is the secret."""
    played: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())


def winners(played):
    """For each finished round, the seat with the higher card, or None."""
    return [None if a == b else int(b > a) for a, b in zip(*played, strict=False)]


class Standoff(Game):
    name = "standoff"
    summary = "Both show a card at once; one round is secretly worth three."
    has_dice = True
    has_secrets = True

    def start(self, options, dice):
        return State(lucky=(dice.roll(5), dice.roll(5)))

    def to_move(self, state):
        return BOTH

    def legal(self, state, seat):
        return [str(card) for card in CARDS if card not in state.played[seat]]

    def play(self, state, seat, move, dice):
        played = list(state.played)
        played[seat] += (int(move),)
        state = evolve(state, played=tuple(played))
        if seat == 0:
            return state
        winner = winners(state.played)[-1]
        text = "The round is tied." if winner is None else f"Seat {winner} takes the round."
        return Step(state, notices=[Notice("round", {"winner": winner}, text=text)])

    def outcome(self, state):
        rounds = list(enumerate(winners(state.played), 1))
        if len(rounds) < len(CARDS):
            return None
        first, second = (
            sum(3 if number == state.lucky[seat] else 1 for number, won in rounds if won == seat)
            for seat in (0, 1)
        )
        return Outcome(None if first == second else int(second > first), scores=(first, second))

    def view(self, state, viewer):
        is_over = self.outcome(state) is not None
        return {
            "played": state.played,
            "lucky": [state.lucky[s] if is_over or s == viewer else None for s in (0, 1)],
        }

    def board(self, view):
        lines = ["Round   1 2 3 4 5"]
        for seat, cards in enumerate(view["played"]):
            row = " ".join(map(str, cards + ["."] * (len(CARDS) - len(cards))))
            lines.append(f"Seat {seat}  {row}   lucky round: {view['lucky'][seat] or '?'}")
        return "\n".join(lines)

    def sample(self, seen, rng):
        lucky = tuple(known or rng.randint(1, 5) for known in seen.view["lucky"])
        return State(lucky, tuple(map(tuple, seen.view["played"])))
