"""What a contest in a folder knows of each student, in the form from which grades are given."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from gamelobby.bots.house_code import refusal_for
from gamelobby.bots.submissions import Submission, printable
from gamelobby.common.files import Unreadable
from gamelobby.common.text import some_of
from gamelobby.contest.grading import HandIn, Loss, Student
from gamelobby.match.verification import BadRecord

from . import baselines
from .contests import Contest
from .replays import Replay

_LOSSES_SHOWN, _FILES_SHOWN = 3, 5
_Lost = tuple[bool, Path, int]
"""Whether the game was played out, its record within the results, and the student's seat."""


def students_of(
    contest: Contest, submissions: Sequence[Submission], late_ms: Mapping[str, int | None]
) -> list[Student]:
    """`late_ms` is by name, as a `HandIn` has it."""
    failures = {each.name: _failure(contest, each.name) for each in submissions}
    table = contest.standings() if contest.fixtures else []
    places = {standing.name: standing.rank for standing in table if not failures[standing.name]}
    lost = _lost_pairings(contest)
    return [
        Student(
            name=(name := each.name),
            hand_in=_hand_in(each, contest.progress.entrants[name], late_ms[name]),
            failure=failures[name],
            against=contest.baseline_games.scores(name),
            rank=1 + sum(p < places[name] for p in places.values()) if name in places else None,
            ranked=len(places),
            losses=list(islice(_losses(contest, name, lost[name]), _LOSSES_SHOWN)),
            remarks=[*each.remarks, *_remarks(contest, name)],
            identity=each.identity,
        )
        for each in submissions
    ]


def _failure(contest: Contest, name: str) -> str:
    if way := contest.progress.ways_to_house_code.get(name):
        return f"It {refusal_for(way)}."
    trial = contest.progress.trials[name]
    return "" if trial.starts else f"It {trial.failure}\n{trial.detail}".strip()


def _hand_in(submission: Submission, digest: str, late_ms: int | None) -> HandIn:
    files = []
    with suppress(OSError, Unreadable):  # Its trial has told of that.
        files = [place.as_posix() for place, _ in submission.files()]
    return HandIn(
        label=some_of(map(printable, files or [submission.path.name]), _FILES_SHOWN),
        digest=digest[:12],
        time=str(submission.time or ""),
        late_ms=late_ms,
    )


def _remarks(contest: Contest, name: str) -> Iterator[str]:
    if (trial := contest.progress.trials[name]).starts and trial.failure:
        yield f"In its trial match it {trial.failure}\n{trial.detail}".strip()
    for amendment in contest.progress.amendments:
        if name in amendment.line.replaced:
            yield f"The hand-in was replaced at {amendment.line.time}."


def _lost_pairings(contest: Contest) -> dict[str, list[_Lost]]:
    lost: dict[str, list[_Lost]] = {name: [] for name in contest.names.values()}
    for fixture in contest.fixtures:
        if fixture.match is not None and fixture.winner is not None:
            loser = fixture.seats[seat := 1 - fixture.winner]
            assert loser is not None
            record = Path("games", f"game-{fixture.match}.json")
            lost[contest.names[loser]].append((fixture.reason == "rules", record, seat))
    return lost


def _losses(contest: Contest, name: str, in_pairings: list[_Lost]) -> Iterator[Loss]:
    """Forfeits first, since they are the easiest to mend; then those against the baselines."""
    games, lost = contest.baseline_games, []
    for meeting in ((name, baseline.name) for baseline in games.baselines):
        for number, result in games.results(meeting).items():
            if result.winner == 1 - (seat := baselines.students_seat(number)):
                lost.append((result.reason == "rules", baselines.record_of(meeting, number), seat))
    for _, record, seat in sorted(lost + in_pairings, key=lambda each: each[0]):
        try:
            document = json.loads((contest.folder / record).read_bytes())
            replay = Replay(document, contest.conditions.rules)
        except (OSError, ValueError, BadRecord):
            continue  # The result stands without its record, and so does the grade.
        yield _loss(replay, seat)


def _loss(replay: Replay, seat: int) -> Loss:
    record, notes = replay.record, replay.notes
    output = "".join(thought.output for thought in notes.turns if thought.seat == seat)
    if notes.forfeit and notes.forfeit.seat == seat and notes.forfeit.detail not in output:
        output += notes.forfeit.detail
    board, side = replay.last_board(seat)
    return Loss(
        match=record.match,
        opponent=record.players[1 - seat],
        reason=record.result.detail or record.result.reason,
        board=board,
        side=side,
        output=output,
    )
