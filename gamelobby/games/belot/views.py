"""A state as one viewer's JSON data, and back. docs/games/belot.md describes every field."""

from typing import Any

from .bonuses import Bonus
from .cards import CARDS, NAMES, Card, Cards, each, named
from .contracts import NOTHING, Contract
from .deals import Deal, Trick, by_seat
from .scores import Result, State

Json = dict[str, Any]


def view_of(state: State, viewer: int | None) -> Json:
    deal, is_over = state.deal, state.outcome is not None
    contract = deal.contract
    return {
        "seat": viewer,
        "target": state.target,
        "duties": state.duties,
        "phase": "over" if is_over else "play" if contract else "bid",
        "to_move": None if is_over else deal.to_move,
        "deal": state.number,
        "dealer": deal.dealer,
        "hand": None if viewer is None else spell(deal.hands[viewer], contract),
        "held": [hand.bit_count() for hand in deal.hands],
        "turned": NAMES[deal.turned],
        "bids": list(deal.bids),
        "contract": contract.name if contract else None,
        "caller": deal.caller if contract else None,
        "shown": _name(deal.shown),
        "bonuses": [bonus_data(bonus) for bonus in deal.bonuses],
        "tricks": [trick_data(trick) for trick in deal.tricks],
        "led": _name(deal.led),
        "raw": list(deal.raw),
        "totals": list(state.totals),
        "passed_out": state.passed_out,
        "result": result_data(state.result) if state.result else None,
    }


def spell(cards: Cards, contract: Contract | None) -> list[str]:
    """The names of some cards, sorted as a player would hold them."""
    return [NAMES[card] for card in (contract or NOTHING).sorted(cards)]


def bonus_data(bonus: Bonus) -> Json:
    cards = [NAMES[card] for card in each(bonus.cards)]
    return {"seat": bonus.seat, "kind": bonus.kind, "points": bonus.points, "cards": cards}


def trick_data(trick: Trick) -> Json:
    cards = [NAMES[trick.led], NAMES[trick.answer]]
    return {"leader": trick.leader, "cards": cards, "winner": trick.winner, "points": trick.points}


def result_data(result: Result) -> Json:
    return {
        "contract": result.contract,
        "caller": result.caller,
        "verdict": result.verdict,
        "raw": list(result.raw),
        "game": list(result.game),
        "last_trick": trick_data(result.last_trick),
    }


def known_state(view: Json) -> State:
    """The state behind a seat's view, but with the other hand empty."""
    deal = Deal(
        dealer=view["dealer"],
        hands=by_seat(view["seat"], named(view["hand"]), 0),
        turned=CARDS[view["turned"]],
        bids=tuple(view["bids"]),
        shown=CARDS.get(view["shown"]),
        bonuses=tuple(map(_bonus, view["bonuses"])),
        tricks=tuple(map(_trick, view["tricks"])),
        led=CARDS.get(view["led"]),
    )
    return State(
        target=view["target"],
        duties=view["duties"],
        deal=deal,
        number=view["deal"],
        totals=tuple(view["totals"]),
        passed_out=view["passed_out"],
        result=_result(view["result"]) if view["result"] else None,
    )


def _name(card: Card | None) -> str | None:
    return None if card is None else NAMES[card]


def _bonus(data: Json) -> Bonus:
    return Bonus(data["seat"], data["kind"], data["points"], named(data["cards"]))


def _trick(data: Json) -> Trick:
    led, answer = data["cards"]
    return Trick(data["leader"], CARDS[led], CARDS[answer], data["winner"], data["points"])


def _result(data: Json) -> Result:
    return Result(data["contract"], data["caller"], tuple(data["raw"]), _trick(data["last_trick"]))
