"""A sound card game, and many ways to break it."""

import random
from itertools import count

from attrs import evolve, frozen

from gamelobby.rules import Deadline, Game, Notice, Outcome, Refusal, Step

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


@frozen
class Table:
    hands: tuple = ((), ())
    shown: tuple = ()
    buried: tuple = ()
    ply: int = 0


class Sound(Game):
    """Seat 0 deals four cards each. Then the seats take turns to tap, show or bury a card."""

    name = "sound"
    has_secrets = has_dice = True

    def start(self, options, dice):
        return Table()

    def to_move(self, state):
        return state.ply % 2

    def legal(self, state, seat):
        hand = sorted(state.hands[seat])
        return ["tap", *(f"{v} {c}" for v in ("show", "bury") for c in hand)] if hand else ["deal"]

    def play(self, state, seat, move, dice):
        verb, _, card = move.partition(" ")
        hands = [tuple(c for c in hand if c != card) for hand in state.hands]
        if verb == "deal":
            deck = dice.shuffled(DECK)
            hands = [tuple(deck[:4]), tuple(deck[4:8])]
        after = Table(
            tuple(hands),
            state.shown + (card,) * (verb == "show"),
            state.buried + ((seat, card),) * (verb == "bury"),
            state.ply + 1,
        )
        return Step(after, notices=self.notices(after, seat, verb), public=self.public(after, move))

    def notices(self, state, seat, verb):
        return [Notice("dealt", state.hands[s], to=(s,)) for s in (0, 1) if verb == "deal"]

    def public(self, state, move):
        return "bury ?" if move.startswith("bury") else None

    def outcome(self, state):
        if state.ply < 7:
            return None
        return Outcome(int(max(state.hands[1]) > max(state.hands[0])), detail=str(state.hands))

    def view(self, state, viewer):
        return {
            "hand": None if viewer is None else sorted(state.hands[viewer]),
            "buried": [[seat, card if seat == viewer else None] for seat, card in state.buried],
            "sizes": [len(hand) for hand in state.hands],
            "shown": state.shown,
            "ply": state.ply,
        }

    def board(self, view):
        return f"Hand: {view['hand']}. Shown: {view['shown']}."

    def sample(self, seen, rng):
        view = seen.view
        known = [*view["hand"], *view["shown"], *(card for _, card in view["buried"])]
        unseen = [card for card in DECK if card not in known]
        rng.shuffle(unseen)
        hands = [tuple(view["hand"])] * 2
        hands[1 - seen.seat] = tuple(unseen.pop() for _ in range(view["sizes"][1 - seen.seat]))
        buried = tuple((seat, card or unseen.pop()) for seat, card in view["buried"])
        return Table(tuple(hands), tuple(view["shown"]), buried, view["ply"])


class Peeking(Sound):
    """Also sound: a tap shows the tapper a card, which only the history and `sample` keep."""

    name = "peeking"

    def legal(self, state, seat):
        return ["tap"] if state.ply else ["deal"]

    def notices(self, state, seat, verb):
        return [Notice("peek", min(state.hands[1 - seat]), to=(seat,))] * (verb == "tap")

    def sample(self, seen, rng):
        peeked = {notice.data for entry in seen.history for notice in entry.notices}
        state = super().sample(seen, rng)
        if not peeked:
            return state
        (lowest,) = peeked
        higher = [card for card in DECK if card > lowest and card not in seen.view["hand"]]
        hands = list(state.hands)
        hands[1 - seen.seat] = (lowest, *rng.sample(higher, 3))
        return evolve(state, hands=tuple(hands))


class CardInTheView(Sound):
    def view(self, state, viewer):
        return super().view(state, viewer) | {"top": max(state.hands[1], default=None)}


class MoversHandInEveryView(Sound):
    def view(self, state, viewer):
        return super().view(state, viewer) | {"mover": sorted(state.hands[state.ply % 2])}


class CardShownToWatchers(Sound):
    def view(self, state, viewer):
        return super().view(state, 0 if viewer is None else viewer)


class DeckOrderInANotice(Sound):
    def play(self, state, seat, move, dice):
        step = super().play(state, seat, move, dice)
        if move != "deal":
            return step
        rest = [card for card in DECK if card not in step.state.hands[0] + step.state.hands[1]]
        deck = [*sorted(step.state.hands[0]), *sorted(step.state.hands[1]), *rest]
        return evolve(step, notices=[Notice("shuffled", deck)])


class CardInANotice(Sound):
    def notices(self, state, seat, verb):
        return [Notice("tapped", {"best": max(state.hands[seat])})] * (verb == "tap")


class CardInANoticesText(Sound):
    def notices(self, state, seat, verb):
        return [Notice("tapped", text=f"With {max(state.hands[seat])}.")] * (verb == "tap")


class DealToldToAll(Sound):
    def notices(self, state, seat, verb):
        return [evolve(n, to=(0, 1, None)) for n in super().notices(state, seat, verb)]


class DealToldToWatchers(Sound):
    def notices(self, state, seat, verb):
        return [evolve(n, to=(*n.to, None)) for n in super().notices(state, seat, verb)]


class NoPublicSpelling(Sound):
    def public(self, state, move):
        return None


class CardInASpelling(Sound):
    def public(self, state, move):
        return f"tap {min(state.hands[0])}" if move == "tap" else super().public(state, move)


class SecretInLegal(Sound):
    def legal(self, state, seat):
        can_call = any(card[0] == "A" for card in state.hands[1 - seat])
        return super().legal(state, seat) + ["call"] * can_call


class SecretInToMove(Sound):
    def to_move(self, state):
        return 1 if state.ply == 2 and max(state.hands[1]) > "Q" else super().to_move(state)

    def outcome(self, state):
        return Outcome(None) if state.ply == 4 else None


class SecretInScores(Sound):
    def outcome(self, state):
        outcome = super().outcome(state)
        return outcome and evolve(outcome, scores=[DECK.index(min(h)) for h in state.hands])


class SecretInADeadline(Sound):
    def deadline(self, state, seat):
        return Deadline(1000 + DECK.index(min(state.hands[0])), "tap") if state.ply else None


class SecretInARefusal(Sound):
    def view(self, state, viewer):
        self.last = state
        return super().view(state, viewer)

    def explain(self, view, seat, text):
        is_theirs = text.partition(" ")[2] in map(str.lower, self.last.hands[1 - seat])
        return Refusal("Your opponent holds that.") if is_theirs else None


class NeverRedraws(Sound):
    """Its secret is in plain view, so the leak test has nothing to work with."""

    def view(self, state, viewer):
        return super().view(state, None) | {"hands": state.hands, "buried": state.buried}

    def sample(self, seen, rng):
        view = seen.view
        hands, buried = (tuple(map(tuple, view[key])) for key in ("hands", "buried"))
        return Table(hands, tuple(view["shown"]), buried, view["ply"])


class Counting(Game):
    """Sound, with no secrets: add 1, 2 or 3 until the sum is 30."""

    name = "counting"

    def start(self, options, dice):
        return []

    def to_move(self, state):
        return len(state) % 2

    def legal(self, state, seat):
        return ["1", "2", "3"]

    def play(self, state, seat, move, dice):
        return [*state, int(move)]

    def outcome(self, state):
        return Outcome(len(state) % 2) if sum(state) >= 30 else None

    def view(self, state, viewer):
        return {"sum": sum(state)}

    def board(self, view):
        return str(view["sum"])


class Mutates(Counting):
    def play(self, state, seat, move, dice):
        state.append(int(move))
        return state


class MutatesInView(Counting):
    def view(self, state, viewer):
        state.sort()
        return super().view(state, viewer)


class MutatesInLegal(Counting):
    def legal(self, state, seat):
        state.sort()
        return super().legal(state, seat)


class UsesRandom(Counting):
    def play(self, state, seat, move, dice):
        return [*state, int(move) + random.random()]


class Remembers(Counting):
    calls = count()

    def play(self, state, seat, move, dice):
        return Step([*state, int(move)], notices=[Notice("number", next(self.calls))])


class DependsOnSetOrder(Counting):
    def play(self, state, seat, move, dice):
        return Step([*state, int(move)], notices=[Notice("order", list(set(DECK)))])


class UsesUndeclaredDice(Counting):
    def play(self, state, seat, move, dice):
        return [*state, dice.roll()]


class CrashesLate(Counting):
    def play(self, state, seat, move, dice):
        return [*state, int(move) // (state[-3:] != [3, 3, 3] or move != "3")]


class ListsAMoveItCannotPlay(Counting):
    def legal(self, state, seat):
        return ["1", "2", "three"]


class TwinMoves(Counting):
    def legal(self, state, seat):
        return ["1", "Take two", "take  TWO"]


class UntypeableMove(Counting):
    def legal(self, state, seat):
        return ["1", "2\n3"]


class NoMoves(Counting):
    def legal(self, state, seat):
        return super().legal(state, seat) if len(state) < 4 else []


class ChokesOnATypo(Counting):
    def explain(self, view, seat, text):
        return Refusal("Too many.") if int(text) > 3 else None


class ViewIsNoJson(Counting):
    def view(self, state, viewer):
        return {"sum": complex(sum(state))}


class BoardCrashesForWatchers(Counting):
    def view(self, state, viewer):
        return {"sum": sum(state), "you": viewer}

    def board(self, view):
        return "XO"[view["you"]]


class BoardIsAList(Counting):
    def board(self, view):
        return [str(view["sum"])]


class NeverEnds(Counting):
    def play(self, state, seat, move, dice):
        return [0] * (1 - seat)


class BotCheats(Counting):
    def house_move(self, seen, level, rng):
        return "30"


class HurriesIllegally(Counting):
    def deadline(self, state, seat):
        return Deadline(1000, "0")
