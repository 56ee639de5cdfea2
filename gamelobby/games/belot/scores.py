"""The match: raw points become game points, and their totals decide it."""

from attrs import evolve, frozen

from gamelobby.rules import Outcome

from .deals import Deal, Trick, by_seat

MOST_PASSED_OUT = 20


@frozen
class Result:
    """What is remembered of a deal that was played out."""

    contract: str
    caller: int
    raw: tuple[int, int]
    last_trick: Trick

    @property
    def verdict(self) -> str:
        margin = self.raw[self.caller] - self.raw[1 - self.caller]
        return "made" if margin > 0 else "failed" if margin < 0 else "tied"

    @property
    def game(self) -> tuple[int, int]:
        return game_points(self.raw, self.caller)


@frozen
class State:
    target: int
    duties: str
    deal: Deal
    number: int = 1
    """Of the deal, counting those that were passed out."""
    totals: tuple[int, int] = (0, 0)
    passed_out: int = 0
    """How many deals in a row."""
    result: Result | None = None

    @property
    def strict(self) -> bool:
        return self.duties == "strict"

    @property
    def outcome(self) -> Outcome | None:
        winner = champion(self.totals, self.target)
        if winner is not None:
            return Outcome(winner, scores=self.totals, detail=f"reached {self.target}")
        if self.passed_out == MOST_PASSED_OUT:
            detail = f"{MOST_PASSED_OUT} deals in a row were passed out"
            return Outcome(ahead(self.totals), scores=self.totals, detail=detail)
        return None


def game_points(raw: tuple[int, int], caller: int) -> tuple[int, int]:
    own, other = raw[caller], raw[1 - caller]
    if own > other:
        return raw
    return by_seat(caller, 0, other if own == other else own + other)


def ahead(totals: tuple[int, int]) -> int | None:
    return None if totals[0] == totals[1] else totals.index(max(totals))


def champion(totals: tuple[int, int], target: int) -> int | None:
    return ahead(totals) if max(totals) >= target else None


def settle(state: State) -> State:
    """Score a deal that has been passed out or played out."""
    deal = state.deal
    if deal.contract is None:
        return evolve(state, passed_out=state.passed_out + 1)
    result = Result(deal.contract.name, deal.caller, deal.raw, deal.tricks[-1])
    totals = state.totals[0] + result.game[0], state.totals[1] + result.game[1]
    return evolve(state, totals=totals, result=result)
