"""What to type, and why something typed is refused."""

import re
from collections.abc import Sequence
from typing import Any

from .cards import CARDS, SUITS, WHOLE_SUITS, named, suit_of
from .contracts import CONTRACTS, in_words
from .deals import PASS, calls
from .views import spell

_FOLDED = {name.casefold(): name for name in CARDS}
_ATTEMPT_AT_A_CARD = re.compile(
    r"([0-9]{1,2}|[tjqka]) ?[cdhs]?|[cdhs] ?([0-9]{1,2}|[tjqka])|\w+ (of )?("
    + "|".join(SUITS)
    + ")"
)


def hint(view: Any) -> str:
    if view["phase"] == "bid":
        *others, last = calls(CARDS[view["turned"]], len(view["bids"]))
        return _either([*others, last, PASS]) if others else f"{last} to make them trumps, or pass"
    if view["led"] is None:
        return f"a card to lead: {_either(view['hand'])}"
    return f"a card to answer {view['led']}: {_either(_answers(view))}"


def why_not(view: Any, text: str) -> str | None:
    return _why_not_bid(view, text) if view["phase"] == "bid" else _why_not_card(view, text)


def _why_not_bid(view: Any, text: str) -> str | None:
    suit = SUITS[suit_of(CARDS[view["turned"]])]
    if text in _FOLDED:
        return "No card is played until the bidding is over."
    if text not in CONTRACTS or text in calls(CARDS[view["turned"]], len(view["bids"])):
        return None
    if text == suit:
        return f"Both players passed {suit}, so the second round is for the other contracts."
    return f"The first round is only for {suit}, the suit of the turned card."


def _why_not_card(view: Any, text: str) -> str | None:
    if text == PASS or text in CONTRACTS:
        return f"The bidding is over: the contract is {in_words(view['contract'])}."
    if re.fullmatch(r"[2-7][cdhs]", text):
        return "The deck has only 8, 9, 10, J, Q, K and A."
    if (card := _FOLDED.get(text)) is None:
        is_near = _ATTEMPT_AT_A_CARD.fullmatch(text)
        return "A card is its rank and its suit's letter, such as 10h or Qs." if is_near else None
    if card not in view["hand"]:
        return f"You do not hold {card}."
    if view["led"] is None or card in _answers(view):
        return None
    suit = suit_of(CARDS[view["led"]])
    if suit_of(CARDS[card]) == suit:
        return f"With duties=strict, you must beat {view['led']} when you can."
    if named(view["hand"]) & WHOLE_SUITS[suit]:
        return f"You hold {SUITS[suit]}, so you must follow suit."
    return f"With duties=strict, you must trump when you have no {SUITS[suit]}."


def _answers(view: Any) -> list[str]:
    contract, strict = CONTRACTS[view["contract"]], view["duties"] == "strict"
    return spell(contract.answers(named(view["hand"]), CARDS[view["led"]], strict), contract)


def _either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
