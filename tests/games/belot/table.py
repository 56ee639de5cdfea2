"""Belot with a stacked deck. North deals, so South bids first and leads."""

from random import Random

from attrs import evolve

from gamelobby.games.belot import Belot
from gamelobby.games.belot.cards import CARDS, SUITS
from gamelobby.rules import Dice, Seen

BELOT = Belot()
SOUTH, NORTH = 0, 1


class Stacked(Dice):
    """Every shuffle brings the named cards to the top."""

    def __init__(self, names=()):
        self.top = [CARDS[name] for name in names]

    def below(self, limit):
        return NORTH

    def shuffled(self, items):
        return self.top + [card for card in items if card not in self.top]


class Table:
    def __init__(self, south="8c 9d Jh Ks As", north="9c 10d Qh Kc Ad", turned="9h", **options):
        self.options = {"target": 500, "duties": "follow"} | options
        self.state = BELOT.start(self.options, Stacked(f"{south} {north} {turned}".split()))
        self.notices = []

    @property
    def seat(self):
        return BELOT.to_move(self.state)

    @property
    def legal(self):
        return list(BELOT.legal(self.state, self.seat))

    @property
    def outcome(self):
        return BELOT.outcome(self.state)

    @property
    def public(self):
        return self.view(None)

    @property
    def bonuses(self):
        return [
            (bonus["seat"], bonus["points"], " ".join(bonus["cards"]))
            for bonus in self.public["bonuses"]
        ]

    def view(self, viewer):
        return BELOT.view(self.state, viewer)

    def seen(self, seat):
        legal = tuple(self.legal) if seat == self.seat else ()
        return Seen(options=self.options, seat=seat, view=self.view(seat), legal=legal, history=())

    def play(self, moves, stock=()):
        """Moves are split at spaces. Commas are only for the eye."""
        for move in moves.replace(",", " ").split():
            assert self.outcome is None
            assert move in self.legal
            step = BELOT.play(self.state, self.seat, move, Stacked(stock))
            self.state = step.state
            self.notices += step.notices
        return self

    def at(self, **fields):
        self.state = evolve(self.state, **fields)
        return self

    def why_not(self, text):
        return BELOT.explain(self.view(self.seat), self.seat, text).message

    def house_move(self, level, seed=0):
        return BELOT.house_move(self.seen(self.seat), level, Random(seed))


def called(contract, south, north, caller=SOUTH, **options):
    """A table before the first lead. The caller's last card is the one that was turned up."""
    hands = south.split(), north.split()
    own, other = hands[caller], hands[1 - caller]
    table = Table(" ".join(hands[0][:5]), " ".join(hands[1][:5]), own[7], **options)
    is_first_round = contract in SUITS and own[7].endswith(contract[0])
    table.play("pass " * (caller + (0 if is_first_round else 2)))
    return table.play(contract, stock=own[5:7] + other[5:])
