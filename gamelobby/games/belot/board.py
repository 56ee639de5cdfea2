"""The text board, drawn from a view."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from .cards import CARDS, SUITS, suit_of
from .contracts import PLAIN, TRUMP, in_words

SIDES = ("South", "North")

_BONUS_NAMES = {
    "run": "the run",
    "four": "the four",
    "belot": "the belot",
    "last_trick": "the last trick",
    "all_tricks": "all eight tricks",
}


def draw(view: Any) -> str:
    rows = _play(view) if view["contract"] else _bidding(view)
    lines = [f"{label and label + ':':<13}{text}" for label, text in (*rows, *_hand(view))]
    return "\n".join([*_scores(view), *lines])


def trick_words(trick: Any) -> str:
    led, answer = trick["cards"]
    won, lost = (led, answer) if trick["winner"] == trick["leader"] else (answer, led)
    return f"{SIDES[trick['winner']]} takes {lost} with {won}, for {trick['points']} points"


def bonus_words(bonus: Any) -> str:
    what = " ".join([_BONUS_NAMES[bonus["kind"]], *bonus["cards"]])
    return f"{SIDES[bonus['seat']]} scores {bonus['points']} for {what}"


def _scores(view: Any) -> Iterator[str]:
    result, goal = view["result"], f"Total/{view['target']}"
    heading = f"Deal {view['deal']:<8}Tricks  Raw  {goal}"
    yield heading + (" | Last result" if result else "")
    for seat, side in enumerate(SIDES):
        name = f"{side} (you)" if seat == view["seat"] else side
        tricks = sum(trick["winner"] == seat for trick in view["tricks"])
        row = f"{name:<13}{tricks:>6}{view['raw'][seat]:>5}  {view['totals'][seat]:>{len(goal)}}"
        yield row + (f" | {_share(result, seat)}" if result else "")


def _share(result: Any, seat: int) -> str:
    points = f"raw {result['raw'][seat]:>3}, game {result['game'][seat]:>3}"
    if seat != result["caller"]:
        return points
    return f"{points}: {in_words(result['contract'])}, {result['verdict']}"


def _bidding(view: Any) -> Iterator[tuple[str, str]]:
    dealer, turned = view["dealer"], view["turned"]
    if view["result"] and not view["passed_out"]:
        yield "Last trick", trick_words(view["result"]["last_trick"])
    first = SIDES[1 - dealer]
    stages = (
        "first round",
        f"first round, and {first} has passed",
        "second round, after two passes",
        f"second round, and {first} has passed again",
        "passed out",
    )
    yield "Bidding", f"{SIDES[dealer]} dealt; {stages[len(view['bids'])]}"
    yield "High to low", _ranking(None)
    yield "Turned up", f"{turned} ({SUITS[suit_of(CARDS[turned])]}), which the caller takes"


def _play(view: Any) -> Iterator[tuple[str, str]]:
    contract, caller = view["contract"], SIDES[view["caller"]]
    cards = f"who took {view['turned']}; {view['shown']} is out"
    yield "Contract", f"{in_words(contract)}, by {caller}, {cards}"
    yield "High to low", _ranking(contract)
    for index, bonus in enumerate(view["bonuses"]):
        yield "" if index else "Bonuses", bonus_words(bonus)
    if view["tricks"]:
        yield "Last trick", trick_words(view["tricks"][-1])
    if view["led"]:
        yield f"{SIDES[1 - view['to_move']]} leads", view["led"]


def _ranking(contract: str | None) -> str:
    trump, plain = " ".join(TRUMP), " ".join(PLAIN)
    if contract is None:
        return f"{trump} in trumps, {plain} in the rest"
    if contract in SUITS:
        return f"{trump} in {contract} (trumps), {plain} in the rest"
    return f"{trump if contract == 'everything' else plain} in every suit"


def _hand(view: Any) -> Iterator[tuple[str, str]]:
    if view["hand"]:
        suits = groupby(view["hand"], key=lambda name: name[-1])
        yield "Your hand", "   ".join(" ".join(names) for _, names in suits)
