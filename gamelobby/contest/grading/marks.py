"""One student's points under a scheme, each with its reason."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from math import ceil

from attrs import frozen

from .scheme import (
    PERIODS_MS,
    Award,
    Penalty,
    Rank,
    Running,
    Scheme,
    Threshold,
    baseline_name,
    spelled,
)
from .students import Score, Student

_NONE = Decimal()
NOTHING_HANDED_IN = "Nothing was handed in."


@frozen
class Mark:
    rule: str
    points: Decimal
    most: Decimal
    reason: str


@frozen
class Marked:
    student: Student
    marks: list[Mark]
    """One for each award of the scheme, and then one for any penalty."""

    @property
    def points(self) -> Decimal:
        return sum((mark.points for mark in self.marks), _NONE)

    @property
    def out_of(self) -> str:
        return f"{spelled(self.points)} of {spelled(sum((m.most for m in self.marks), _NONE))}"

    @property
    def problem(self) -> str:
        """Why there are no points at all, if no bot ran."""
        return "" if self.student.has_run else self.student.failure or NOTHING_HANDED_IN


def marked(student: Student, scheme: Scheme) -> Marked:
    marks = []
    for award in scheme.awards:
        part, reason = _earned(student, award) if student.has_run else (_NONE, "No bot ran.")
        marks.append(Mark(str(award), _rounded(award.points * part), award.points, reason))
    if scheme.penalty:
        marks.append(_lateness(student, scheme.penalty, Marked(student, marks).points))
    return Marked(student, marks)


def score_against(student: Student, baseline: str) -> Score:
    scores = (s for name, s in student.against.items() if baseline_name(name) == baseline)
    return next(scores, Score(0, 0))


def percent_of(score: Score) -> Decimal:
    """Rounded down, so that a score which misses a threshold never reads as if it met it."""
    return (100 * Decimal(score.points) / score.games).quantize(Decimal("0.01"), ROUND_DOWN)


def _earned(student: Student, award: Award) -> tuple[Decimal, str]:
    """The part of the award's points, from 0 to 1."""
    if isinstance(award, Running):
        return Decimal(1), "The bot runs."
    if isinstance(award, Threshold):
        return _against_baseline(score_against(student, award.baseline), award)
    rank, ranked = student.rank, student.ranked
    if rank is None:
        return _NONE, "The bot has no rank."
    reason = f"Rank {rank} of {ranked}."
    if isinstance(award, Rank):
        return Decimal(ranked - rank) / (ranked - 1) if ranked > 1 else Decimal(1), reason
    places = ceil(award.places * ranked / 100) if award.is_percent else award.places
    return Decimal(rank <= places), reason


def _against_baseline(score: Score, award: Threshold) -> tuple[Decimal, str]:
    if not score.games:
        return _NONE, f"No game against {award.baseline} was played."
    points = Decimal(score.points)
    reached = min(Decimal(1), 100 * points / (award.percent * score.games))
    reason = f"Scored {spelled(points)} of {score.games}, which is {spelled(percent_of(score))}%."
    return reached if award.is_gradual else Decimal(reached == 1), reason


def _lateness(student: Student, penalty: Penalty, earned: Decimal) -> Mark:
    if student.hand_in is None:
        return Mark(str(penalty), _NONE, _NONE, "No bot ran.")
    late_ms = student.hand_in.late_ms
    if late_ms is not None and late_ms <= 0:
        return Mark(str(penalty), _NONE, _NONE, "Not late.")
    if penalty.period is None:
        periods, reason = 1, "Late."
    elif late_ms is None:
        periods, reason = 1, f"Marked late, with no time, which counts as 1 {penalty.period}."
    else:
        periods = -(-late_ms // PERIODS_MS[penalty.period])
        reason = f"Late by up to {periods} {penalty.period}{'s' * (periods > 1)}."
    amount = penalty.amount * periods
    if penalty.most is not None:
        amount = min(amount, penalty.most)
    taken = _rounded(earned * amount / 100) if penalty.is_percent else amount
    return Mark(str(penalty), -min(taken, earned), _NONE, reason)


def _rounded(points: Decimal) -> Decimal:
    return points.quantize(Decimal("0.01"), ROUND_HALF_UP)
