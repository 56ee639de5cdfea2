"""What a move makes known. Every notice is for everyone, and tells only what the views do."""

from gamelobby.rules import Notice

from .board import SIDES, bonus_words, trick_words
from .cards import NAMES
from .contracts import in_words
from .deals import Deal
from .scores import MOST_PASSED_OUT, State
from .views import bonus_data, result_data, trick_data

_WARN_FROM = MOST_PASSED_OUT - 5


def of_move(before: Deal, after: Deal) -> list[Notice]:
    notices = [_call(after)] if after.contract and not before.contract else []
    for trick in map(trick_data, after.tricks[len(before.tricks) :]):
        notices.append(Notice("trick", trick, text=f"{trick_words(trick)}."))
    for bonus in map(bonus_data, after.bonuses[len(before.bonuses) :]):
        notices.append(Notice("bonus", bonus, text=f"{bonus_words(bonus)}."))
    return notices


def of_settling(state: State) -> Notice:
    if state.deal.is_passed_out:
        return _passed_out(state.passed_out)
    result = state.result
    assert result is not None
    caller, other = result.caller, 1 - result.caller
    raw = f"{result.raw[caller]} to {result.raw[other]}"
    did = {"made": "makes", "failed": "fails in", "tied": "only ties in"}[result.verdict]
    game = f"{SIDES[caller]} {result.game[caller]}, {SIDES[other]} {result.game[other]}"
    return Notice(
        "result",
        result_data(result) | {"totals": list(state.totals)},
        text=f"{SIDES[caller]} {did} {in_words(result.contract)}, {raw}. Game points: {game}.",
    )


def of_dealing(state: State) -> Notice:
    dealer, turned = state.deal.dealer, NAMES[state.deal.turned]
    return Notice(
        "deal",
        {"deal": state.number, "dealer": dealer, "turned": turned},
        text=f"{SIDES[dealer]} deals, and turns up {turned}.",
    )


def _call(deal: Deal) -> Notice:
    assert deal.shown is not None
    contract, turned, shown = deal.bids[-1], NAMES[deal.turned], NAMES[deal.shown]
    call = f"{SIDES[deal.caller]} calls {in_words(contract)}"
    return Notice(
        "call",
        {"caller": deal.caller, "contract": contract, "turned": turned, "shown": shown},
        text=f"{call} and takes {turned}. {shown} is out of play.",
    )


def _passed_out(count: int) -> Notice:
    warning = f" That is {count} in a row; {MOST_PASSED_OUT} end the match."
    text = "The deal is passed out." + (warning if count >= _WARN_FROM else "")
    return Notice("passed_out", {"count": count}, text=text)
