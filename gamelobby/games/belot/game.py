"""The rule object, which joins the other modules to the lobby's contract."""

from collections.abc import Sequence
from importlib.resources import files
from random import Random
from types import MappingProxyType
from typing import Any

from attrs import evolve

from gamelobby.rules import (
    Choice,
    Dice,
    Encoded,
    Level,
    Number,
    Options,
    Outcome,
    Refusal,
    Seen,
    Step,
)

from . import board, bot, encoding, notices, prompts
from .cards import CARDS, NAMES
from .deals import PASS, bid, calls, new_deal, play_card
from .sampling import Guesser
from .scores import State, settle
from .views import known_state, spell, view_of

_SUIT_COLOURS = {"c": "green", "d": "yellow", "h": "red", "s": "cyan"}


class Belot(Encoded[State]):
    name = "belot"
    summary = "Bid for trumps and take tricks; the first to 500 wins."
    manual = (files(__package__) / "rules.md").read_text("utf-8")
    options = (
        Number("target", 500, 1, 5000, help="The total that wins the match."),
        Choice("duties", "follow", ("follow", "strict"), help="What an answer to a lead must do."),
    )
    browser_files = files(__package__) / "browser"
    has_secrets = True
    has_dice = True
    colours = MappingProxyType({name: _SUIT_COLOURS[name[-1]] for name in NAMES})

    def start(self, options: Options, dice: Dice) -> State:
        return State(options["target"], options["duties"], new_deal(dice.below(2), dice))

    def to_move(self, state: State) -> int:
        return state.deal.to_move

    def legal(self, state: State, seat: int) -> Sequence[str]:
        deal = state.deal
        contract, hand = deal.contract, deal.hands[seat]
        if contract is None:
            return [*calls(deal.turned, len(deal.bids)), PASS]
        cards = hand if deal.led is None else contract.answers(hand, deal.led, state.strict)
        return spell(cards, contract)

    def play(self, state: State, seat: int, move: str, dice: Dice) -> Step[State]:
        before = state.deal
        deal = play_card(before, CARDS[move]) if before.contract else bid(before, move, dice)
        state = evolve(state, deal=deal, passed_out=0 if deal.contract else state.passed_out)
        told = notices.of_move(before, deal)
        if deal.is_passed_out or deal.is_played_out:
            state = settle(state)
            told.append(notices.of_settling(state))
            if state.outcome is None:
                state = evolve(state, deal=new_deal(1 - deal.dealer, dice), number=state.number + 1)
                told.append(notices.of_dealing(state))
        return Step(state, notices=told)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def view(self, state: State, viewer: int | None) -> dict[str, Any]:
        return view_of(state, viewer)

    def board(self, view: Any) -> str:
        return board.draw(view)

    def side(self, view: Any, seat: int) -> str:
        return board.SIDES[seat]

    def hint(self, view: Any, seat: int) -> str:
        return prompts.hint(view) if view["to_move"] == seat else ""

    def explain(self, view: Any, seat: int, text: str) -> Refusal | None:
        cause = prompts.why_not(view, text) if view["to_move"] == seat else None
        return Refusal(cause) if cause else None

    def sample(self, seen: Seen, rng: Random) -> State:
        return Guesser(known_state(seen.view), seen.seat).state(rng)

    def actions(self, options: Options) -> Sequence[str]:
        return encoding.ACTIONS

    def encode(self, view: Any, seat: int) -> list[float]:
        return encoding.encode(view, seat)

    def house_move(self, seen: Seen, level: Level, rng: Random) -> str:
        if len(seen.legal) == 1:
            return seen.legal[0]
        return bot.choose(known_state(seen.view), level, rng)
