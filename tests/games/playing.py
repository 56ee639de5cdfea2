"""Playing a rule object directly, with no lobby."""

from random import Random

from gamelobby.rules import Dice, Entry, Seen


class Board:
    def __init__(self, game, moves=(), **options):
        self.game = game
        self.options = game.check_options({o.name: o.default for o in game.options} | options)
        self.state = game.start(self.options, Dice(b"start"))
        self.history = []
        self.play(*moves)

    @property
    def seat(self):
        return self.game.to_move(self.state)

    @property
    def legal(self):
        return tuple(self.game.legal(self.state, self.seat))

    @property
    def outcome(self):
        return self.game.outcome(self.state)

    @property
    def view(self):
        return self.game.view(self.state, None)

    def play(self, *moves):
        for move in moves:
            assert self.outcome is None
            assert move in self.legal
            self.history.append(Entry(len(self.history), self.seat, move))
            self.state = self.game.after(self.state, self.seat, move)

    def why_not(self, text):
        return self.game.explain(self.view, self.seat, text).message

    def house_move(self, level, seed=0):
        seen = Seen(
            options=self.options,
            seat=self.seat,
            view=self.game.view(self.state, self.seat),
            legal=self.legal,
            history=tuple(self.history),
        )
        return self.game.house_move(seen, level, Random(seed))
