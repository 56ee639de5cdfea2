"""The rules by which points are given, as a teacher writes them."""

import re
from collections.abc import Iterator
from decimal import Decimal

from attrs import frozen

from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless, quoted

_MOST_RULES, _LONGEST_RULE = 50, 200
_HOUR_MS = 3_600_000
PERIODS_MS = {"hour": _HOUR_MS, "day": 24 * _HOUR_MS, "week": 168 * _HOUR_MS}
_FORMS = (
    "30 for 70% against medium; up to 30 for 70% against medium; 10 for running; 20 for rank; "
    "5 for top 3; 5 for top 25%; -10% for each day late; -5 for late"
)
_NUMBER = r"[0-9]{1,6}(?:[.,][0-9]{1,2})?"
_POINTS = r"(?: ?(?:points?|pts?|marks?))?"
_AWARD = re.compile(
    rf"(?P<gradual>up to )?\+?(?P<points>{_NUMBER}){_POINTS} for (?:"
    rf"(?P<share>{_NUMBER})% (?:against|vs\.?) (?P<baseline>(?:(?! for )[^%])+)"
    rf"|(?:the )?top (?P<top>{_NUMBER})(?P<top_share>%)?"
    r"|(?P<rank>rank)|running)",
    re.IGNORECASE,
)
_PENALTY = re.compile(
    rf"- ?(?P<amount>{_NUMBER})(?:(?P<percent>%)|{_POINTS}) "
    r"(?:(?:for each|for every|per|an?) (?P<period>hour|day|week)|for(?: being)?|if) late"
    rf"(?:,? at most -?(?P<most>{_NUMBER})(?:(?P<most_percent>%)|{_POINTS}))?",
    re.IGNORECASE,
)
_DASHES = str.maketrans("\u2212\u2013\u2014", "---")
"""A word processor turns a minus into one of these."""


def spelled(number: Decimal) -> str:
    return f"{number.normalize() + 0:f}"


@frozen
class Threshold:
    points: Decimal
    percent: Decimal
    baseline: str
    is_gradual: bool
    """Whether a lower score earns its part of the points."""

    @property
    def aim(self) -> str:
        return f"{spelled(self.percent)}% against {self.baseline}"

    def __str__(self) -> str:
        return f"{'up to ' * self.is_gradual}{spelled(self.points)} for {self.aim}"


@frozen
class Running:
    points: Decimal
    aim = "running"

    def __str__(self) -> str:
        return f"{spelled(self.points)} for {self.aim}"


@frozen
class Rank:
    """All the points for the first, none for the last, and even steps between them."""

    points: Decimal
    aim = "rank"

    def __str__(self) -> str:
        return f"{spelled(self.points)} for {self.aim}"


@frozen
class Top:
    points: Decimal
    places: Decimal
    is_percent: bool

    @property
    def aim(self) -> str:
        return f"top {spelled(self.places)}{'%' * self.is_percent}"

    def __str__(self) -> str:
        return f"{spelled(self.points)} for {self.aim}"


@frozen
class Penalty:
    amount: Decimal
    is_percent: bool
    """Of the points that were earned."""
    period: str | None
    """The amount is taken for each one that has begun, or else once."""
    most: Decimal | None

    def __str__(self) -> str:
        unit = "%" * self.is_percent
        each = f"each {self.period} " if self.period else ""
        most = "" if self.most is None else f", at most {spelled(self.most)}{unit}"
        return f"-{spelled(self.amount)}{unit} for {each}late{most}"


Award = Threshold | Running | Rank | Top


@frozen
class Scheme:
    awards: tuple[Award, ...]
    penalty: Penalty | None = None

    @property
    def baselines(self) -> list[str]:
        """Each as `baseline_name` gives it."""
        return list(dict.fromkeys(a.baseline for a in self.awards if isinstance(a, Threshold)))

    @property
    def needs_rank(self) -> bool:
        return any(isinstance(award, Rank | Top) for award in self.awards)

    @property
    def total(self) -> Decimal:
        return sum((award.points for award in self.awards), Decimal())

    def __str__(self) -> str:
        return "; ".join(map(str, filter(None, (*self.awards, self.penalty))))


def baseline_name(text: str) -> str:
    """What a scheme calls a baseline. house:medium, house-medium and Medium are all medium."""
    return re.sub(r"^house[:-](?=.)", "", text.casefold())


def parse_scheme(text: str) -> Scheme:
    """Raises Refused."""
    awards: dict[str, Award] = {}
    penalty = None
    for rule in _rules_in(text):
        if found := _AWARD.fullmatch(rule):
            award = _award(found)
            if awards.setdefault(award.aim, award) is not award:
                raise _refusal(rule, f"gives points for {award.aim} a second time")
        elif found := _PENALTY.fullmatch(rule):
            if penalty:
                raise _refusal(rule, "is a second rule for lateness")
            penalty = _penalty(found)
        else:
            advice = f"Rules are separated by semicolons, and read like these: {_FORMS}."
            raise Refused("bad_argument", f"{quoted(rule)} is not a rule.", advice=advice)
    if not awards:
        advice = "Give a rule such as: 30 for 70% against medium."
        raise Refused("bad_argument", "No rule gives any points.", advice=advice)
    return Scheme(tuple(awards.values()), penalty)


def _rules_in(text: str) -> Iterator[str]:
    rules = [rule for rule in re.split(r"[;\r\n]+", text.lstrip("\ufeff")) if rule.strip()]
    if len(rules) > _MOST_RULES:
        raise Refused("bad_argument", f"There are over {_MOST_RULES} rules, which is the limit.")
    for rule in rules:
        if len(rule) > _LONGEST_RULE:
            raise _refusal(rule, f"has over {_LONGEST_RULE} characters, the limit for a rule")
        words = harmless(rule).translate(_DASHES).split()
        yield " ".join(words).replace(" %", "%").removesuffix(".")


def _award(found: re.Match[str]) -> Award:
    points = _number(found["points"])
    if found["share"]:
        percent, baseline = _percent(found, "share"), baseline_name(found["baseline"])
        return Threshold(points, percent, baseline, bool(found["gradual"]))
    if found["rank"]:
        return Rank(points)
    if found["gradual"]:
        raise _refusal(found[0], 'gives all of its points or none, so it cannot have "up to"')
    if found["top_share"]:
        return Top(points, _percent(found, "top"), True)
    if found["top"]:
        if (places := _number(found["top"])) < 1 or places % 1:
            raise _refusal(found[0], "needs a whole number of places, from 1")
        return Top(points, places, False)
    return Running(points)


def _penalty(found: re.Match[str]) -> Penalty:
    is_percent = bool(found["percent"])
    if found["most"] and bool(found["most_percent"]) != is_percent:
        raise _refusal(found[0], "mixes points and a percentage")
    amount = _percent(found, "amount") if is_percent else _number(found["amount"])
    period = found["period"].lower() if found["period"] else None
    return Penalty(amount, is_percent, period, _number(found["most"]) if found["most"] else None)


def _percent(found: re.Match[str], group: str) -> Decimal:
    if not 0 < (percent := _number(found[group])) <= 100:
        raise _refusal(found[0], "needs a percentage above 0, and at most 100")
    return percent


def _number(text: str) -> Decimal:
    return Decimal(text.replace(",", "."))


def _refusal(rule: str, cause: str) -> Refused:
    return Refused("bad_argument", f"The rule {quoted(rule)} {cause}.")
