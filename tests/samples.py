"""Small games that reach the corners of the rules contract. A daemon loads them with --rules."""

import os
import time

from attrs import frozen

from gamelobby.rules import BOTH, Choice, Deadline, Flag, Game, Notice, Outcome, Refusal, Step


class Pennies(Game):
    """Both show a coin at once, twice. Seat 0 wins if the last pair matches."""

    name = "pennies"

    def start(self, options, dice):
        return ()

    def to_move(self, state):
        return BOTH

    def legal(self, state, seat):
        return ["Heads", "Tails"]

    def play(self, state, seat, move, dice):
        return (*state, move)

    def outcome(self, state):
        return Outcome(int(state[2] != state[3])) if len(state) == 4 else None

    def view(self, state, viewer):
        return list(state)

    def board(self, view):
        return f"Coins: {view}"


class Hurry(Pennies):
    """Pennies in which seat 0 has one second and seat 1 has two."""

    name = "hurry"
    options = (Flag("exact", False),)

    def start(self, options, dice):
        return ("exact",) if options["exact"] else ("loose",)

    def outcome(self, state):
        return super().outcome(state[1:])

    def deadline(self, state, seat):
        return Deadline(1000 * (seat + 1), "Tails", exact=state[0] == "exact")


@frozen
class Hands:
    cards: tuple = (None, None)
    hidden: int = 0


class Cards(Game):
    """Each seat buries a card of its choice and draws one. The higher draw wins."""

    name = "cards"
    has_secrets = has_dice = True

    def start(self, options, dice):
        return Hands()

    def to_move(self, state):
        return state.hidden

    def legal(self, state, seat):
        return ["bury ace", "bury king"]

    def play(self, state, seat, move, dice):
        cards = list(state.cards)
        cards[seat] = 1000 + dice.below(9000)
        notices = [
            Notice("drew", {"card": cards[seat]}, text=f"You drew {cards[seat]}.", to=(seat,)),
            Notice("drew", {}, text="A card is drawn.", to=(1 - seat, None)),
        ]
        return Step(Hands(tuple(cards), seat + 1), notices=notices, public="bury ?")

    def outcome(self, state):
        if state.hidden < 2:
            return None
        return Outcome(int(state.cards[1] > state.cards[0]), scores=(1, 2))

    def view(self, state, viewer):
        return {"card": None if viewer is None else state.cards[viewer]}

    def board(self, view):
        return f"Your card: {view['card']}"

    def explain(self, view, seat, text):
        return Refusal("You hold no queen.", reason=1) if text == "bury queen" else None

    def sample(self, seen, rng):
        drawn = len(seen.history)
        first = seen.view["card"] or (rng.randrange(1000, 10000) if drawn else None)
        return Hands((first, None), drawn)


class Fragile(Game):
    """Counts to three, and fails where its option says: at the start, or after one move."""

    name = "fragile"
    options = (
        Choice(
            "fails",
            "play",
            (
                *("start", "play", "to_move", "legal", "no_moves", "outcome", "winner"),
                *("view", "json", "notice", "board", "explain", "never"),
                *("bot", "bot_cheats", "bot_dies", "bot_hangs", "bot_prints"),
            ),
        ),
    )

    def start(self, options, dice):
        if options["fails"] == "start":
            raise ZeroDivisionError
        return (options["fails"], 0)

    def to_move(self, state):
        return self._unless(state, "to_move", state[1] % 2)

    def legal(self, state, seat):
        return [] if state == ("no_moves", 1) else self._unless(state, "legal", ["go"])

    def play(self, state, seat, move, dice):
        after = (state[0], state[1] + 1)
        if state[0] == "notice":
            return Step(after, notices=[Notice("odd", object())])
        return self._unless(after, "play", after)

    def outcome(self, state):
        if state == ("winner", 1):
            return Outcome(7)
        return self._unless(state, "outcome", Outcome(0) if state[1] == 3 else None)

    def view(self, state, viewer):
        return object() if state == ("json", 1) else self._unless(state, "view", state)

    def board(self, view):
        return self._unless(tuple(view), "board", str(view[1]))

    def explain(self, view, seat, text):
        return self._unless((view[0], 1), "explain", None)

    def house_move(self, seen, level, rng):
        fails = seen.options["fails"]
        if fails == "bot_dies":
            os._exit(3)
        if fails == "bot_hangs":
            time.sleep(3600)
        if fails == "bot_prints":
            print("thinking aloud", flush=True)
        return "stop" if fails == "bot_cheats" else self._unless((fails, 1), "bot", "go")

    def _unless(self, state, place, value):
        if state == (place, 1):
            raise ZeroDivisionError
        return value
