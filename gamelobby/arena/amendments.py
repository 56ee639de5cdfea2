"""Appeals and late work: which games of a contest a change undoes, and what came of it."""

import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from attrs import frozen
from msgspec.structs import replace

from gamelobby.common.refusals import Refused
from gamelobby.common.text import did_you_mean, harmless, quoted
from gamelobby.contest.fixtures import Book, Fixture, Plan
from gamelobby.contest.grading import baseline_name
from gamelobby.contest.standings import standings
from gamelobby.replies import Standing

from . import baselines
from .progress_file import ProgressFile
from .progress_lines import Amended, Amendment, Meeting, Result, row_of
from .records import unwritable
from .wording import plural

_Meetings = Mapping[Meeting, Mapping[int, Result]]


@frozen
class Request:
    replace: Sequence[str]
    add: Sequence[str]
    rerun: Sequence[Sequence[str]]
    note: str


def amendment_for(
    request: Request,
    plan: Plan,
    progress: ProgressFile,
    digests: Mapping[str, str],
    baseline_digests: Mapping[str, str],
) -> Amended | None:
    """None if all of it is done or under way, so that the same command resumes. Raises Refused."""
    was = progress.entrants
    replaced, added, new_baselines = {}, {}, {}
    for name in request.replace:
        if name in digests and name not in was:
            raise _refusal(f"{name} is not in the contest yet. Give --add {name}.")
        if name not in digests and (baseline := baseline_name(name)) in baseline_digests:
            if progress.baselines.get(baseline) not in (None, baseline_digests[baseline]):
                new_baselines[baseline] = baseline_digests[baseline]
        elif digests[known(name, digests)] != was[name]:
            replaced[name] = digests[name]
    for name in request.add:
        if known(name, digests) not in was:
            added[name] = digests[name]
        elif digests[name] != was[name] and name not in replaced:
            raise _refusal(f"{name} is in the contest already. Give --replace {name}.")
    entrants = {name: number for number, name in enumerate(was)}
    changed = {entrants[name] for name in replaced}
    fixtures = [f.number for f in progress.fixtures if f.reason and changed.intersection(f.seats)]
    meetings = [m for m in progress.meetings if m[0] in replaced or m[1] in new_baselines]
    rerun = []
    for first, second in request.rerun:
        numbers, met = _games_between(first, second, entrants, progress)
        if numbers or met:
            rerun.append((first, second))
            fixtures, meetings = fixtures + numbers, meetings + met
    if not (replaced or added or new_baselines or rerun):
        return None
    _check_format(plan, bool(fixtures), bool(added and progress.fixtures))
    return Amended(
        time=time.strftime("%Y-%m-%d %H:%M %z"),
        note=request.note.encode(errors="replace").decode(),
        replaced=replaced,
        added=added,
        baselines=new_baselines,
        rerun=rerun,
        reopened=sorted(set(fixtures)),
        unmet=sorted(set(meetings)),
        fixtures=list(map(row_of, _fixtures_for(len(added), plan, progress))),
    )


def known(name: str, names: Mapping[str, object]) -> str:
    """Raises Refused."""
    if name not in names:
        guess = did_you_mean(name, names, 0.5)
        raise _refusal(f"There is no submission called {quoted(name)}.{guess}")
    return name


def keep_records(amended: Amended, progress: ProgressFile, folder: Path) -> None:
    """Move the records that it undoes out of the way, since an appeal may need them."""
    records = [Path("games", f"game-{number}.json") for number in amended.reopened]
    records += (Path("trials", f"{name}.json") for name in amended.replaced)
    records += (baselines.record_of(m, n) for m in amended.unmet for n in progress.meetings[m])
    earlier = folder / f"before-change-{len(progress.amendments) + 1}"
    try:
        for record in (record for record in records if (folder / record).exists()):
            (earlier / record).parent.mkdir(parents=True, exist_ok=True)
            (folder / record).replace(earlier / record)
    except OSError as error:
        raise unwritable(earlier, error) from error


def notes_on_changes(plan: Plan, progress: ProgressFile) -> list[list[str]]:
    """The lines on each change, in order. They come from undoing one after another."""
    names, fixtures = dict(enumerate(progress.entrants)), progress.fixtures
    meetings: _Meetings = progress.meetings
    notes = []
    for number, amendment in reversed(list(enumerate(progress.amendments, 1))):
        line, undone = amendment.line, amendment.fixtures
        old_names = {entrant: name for entrant, name in names.items() if name not in line.added}
        old_fixtures = [undone.get(f.number, f) for f in fixtures if old_names.keys() >= _seated(f)]
        effects = list(_changed_results(amendment, names, fixtures))
        effects += _changed_scores(amendment, meetings)
        if fixtures:
            old = standings(plan, old_names, old_fixtures)
            effects += _changed_places(old, standings(plan, names, fixtures))
        effects = effects or ["No result has changed."]
        notes.append([harmless(each) for each in (*_heading(number, amendment), *effects)])
        names, fixtures, meetings = old_names, old_fixtures, {**meetings, **amendment.meetings}
    return notes[::-1]


def _games_between(
    first: str, second: str, entrants: Mapping[str, int], progress: ProgressFile
) -> tuple[list[int], list[Meeting]]:
    """None, if they are being played again already."""
    for name, other in ((first, second), (second, first)):
        if other not in entrants and baseline_name(other) in progress.baselines:
            meeting = known(name, entrants), baseline_name(other)
            undone = (each.meetings.get(meeting, {}) for each in progress.amendments[-1:])
            played = len(progress.meetings.get(meeting, {}))
            return [], [meeting] if played >= max([1, *map(len, undone)]) else []
    pair = {entrants[known(name, entrants)] for name in (first, second)}
    games = [fixture for fixture in progress.fixtures if set(fixture.seats) == pair]
    if not games:
        raise _refusal(f"{first} and {second} have not been paired.")
    return [game.number for game in games] if all(game.reason for game in games) else [], []


def _check_format(plan: Plan, undoes_games: bool, adds_to_league: bool) -> None:
    if plan.format == "knockout" and undoes_games:
        cause = "In a knockout, one changed result changes who meets after it"
    elif plan.format != "round-robin" and adds_to_league:
        cause = f"The rounds of this {plan.format} are paired, so nobody can be added"
    else:
        return
    raise _refusal(f"{cause}. Start a new contest with another --out.")


def _fixtures_for(newcomers: int, plan: Plan, progress: ProgressFile) -> Iterator[Fixture]:
    """Each meets everyone before it, in a round of its own."""
    if fixtures := progress.fixtures:
        book, present = Book(len(fixtures), fixtures[-1].pairing), len(progress.entrants)
        for round_, new in enumerate(range(present, present + newcomers), fixtures[-1].round + 1):
            for old in range(new):
                pair = (old, new) if (old + new) % 2 else (new, old)
                yield from book.pairing(round_, pair, plan.games)


def _heading(number: int, amendment: Amendment) -> Iterator[str]:
    line = amendment.line
    deeds = [
        *(f"{name} is replaced" for name in (*line.replaced, *line.baselines)),
        *(f"{name} is added" for name in line.added),
        *(f"{first} and {second} meet again" for first, second in line.rerun),
    ]
    yield f"Change {number}, at {line.time}: {'; '.join(deeds)}."
    if line.note:
        yield f"Note: {line.note}"
    if again := len(line.reopened) + sum(map(len, amendment.meetings.values())):
        yield f"Played again: {plural(again, 'game')}. The old records: before-change-{number}"
    if line.fixtures:
        yield f"New pairings: {plural(len(line.fixtures), 'game')}."


def _changed_results(
    amendment: Amendment, names: Mapping[int, str], fixtures: list[Fixture]
) -> Iterator[str]:
    def told(fixture: Fixture) -> str:
        winner = None if fixture.winner is None else fixture.seats[fixture.winner]
        outcome = "no winner" if winner is None else f"{names[winner]} won"
        return f"{outcome} ({fixture.reason})" if fixture.reason else "not played"

    for number, was in amendment.fixtures.items():
        if replace(was, match=None) != replace(now := fixtures[number - 1], match=None):
            players = " against ".join(names[e] for e in now.seats if e is not None)
            yield f"Game {number}, {players}: {told(was)} -> {told(now)}"


def _changed_scores(amendment: Amendment, meetings: _Meetings) -> Iterator[str]:
    for (name, baseline), results in amendment.meetings.items():
        was, now = map(baselines.score_of, (results, meetings.get((name, baseline), {})))
        if was != now:
            scores = f"{was.points:g} of {was.games} -> {now.points:g} of {now.games}"
            yield f"{name} against {baseline}: {scores}"


def _changed_places(old: list[Standing], new: list[Standing]) -> Iterator[str]:
    before = {standing.name: standing for standing in old}
    for now in new:
        if (was := before.get(now.name)) is None:
            yield f"{now.name}: points {now.points:g}, rank {now.rank}"
        elif (was.points, was.rank) != (now.points, now.rank):
            points = f"points {was.points:g} -> {now.points:g}"
            yield f"{now.name}: {points}, rank {was.rank} -> {now.rank}"


def _seated(fixture: Fixture) -> set[int]:
    return {entrant for entrant in fixture.seats if entrant is not None}


def _refusal(cause: str) -> Refused:
    return Refused("bad_argument", harmless(cause))
