"""What `gamelobby contest` writes and prints when it ends."""

import sys
from collections.abc import Iterator, Sequence

from gamelobby.arena.amendments import notes_on_changes
from gamelobby.arena.contests import Contest
from gamelobby.arena.wording import plural
from gamelobby.bots.output import as_text
from gamelobby.common.layout import columns
from gamelobby.common.spreadsheets import as_csv

from . import reports

_MOST_LINES_ON_A_CHANGE = 30


def write(contest: Contest) -> None:
    """Whatever has been played so far."""
    files: dict[str, bytes] = {}
    if contest.fixtures:
        problems = {t.name: f"It {t.failure}" for t in contest.failed_trials if not t.starts}
        files |= reports.contents(*contest.report(), problems)
    if contest.progress.has_begun and contest.baseline_games.baselines:
        rows = (
            [name, baseline, score.points, score.games]
            for name in sorted(contest.names.values())
            for baseline, score in contest.baseline_games.scores(name).items()
        )
        files["baselines.csv"] = as_csv([["name", "baseline", "points", "games"], *rows])
        if not contest.fixtures:
            files["report.json"] = reports.as_json(*contest.report())
    if notes := notes_on_changes(contest.plan, contest.progress):
        files["changes.txt"] = "\n\n".join(map("\n  ".join, notes)).encode() + b"\n"
    reports.write_files(contest.folder, files)


def show(contest: Contest, on_grades: Sequence[str], *, as_json: bool) -> None:
    if as_json:
        sys.stdout.buffer.write(reports.as_json(*contest.report()))
        if on_grades:
            print(as_text(on_grades), file=sys.stderr)
        return
    sections = [list(_on_trials(contest)), list(_on_house_code(contest))]
    if contest.is_over:
        sections = [_on_baselines(contest), *sections, _on_latest_change(contest)]
        if contest.fixtures:
            print()
            reports.print_standings(contest.standings())
            files = "standings.csv, results.csv, report.json and the games"
            sections.append([f"{files} are in {contest.folder}"])
    elif not contest.failed_trials:
        print("Every submission passed its trial.")
    for section in filter(None, (*sections, on_grades)):
        print(as_text(["", *section]))


def _on_baselines(contest: Contest) -> list[str]:
    if not (baselines := contest.baseline_games.baselines):
        return []
    rows = [["Against", *(baseline.name for baseline in baselines)]]
    for name in sorted(contest.names.values()):
        scores = contest.baseline_games.scores(name).values()
        rows.append([name, *(f"{s.points:g} of {s.games}" if s.games else "-" for s in scores)])
    lines = columns(rows).splitlines()
    for baseline in baselines:
        if forfeits := contest.baseline_games.forfeits_of(baseline.name):
            games = plural(forfeits, "game")
            lines.append(f"{baseline.name} itself forfeited {games}, which the students won.")
    return lines


def _on_trials(contest: Contest) -> Iterator[str]:
    if failed := contest.failed_trials:
        yield "Failed trials:"
    for trial in failed:
        yield f"  {trial.name} {trial.failure}" + ("" if trial.starts else " (forfeits every game)")


def _on_house_code(contest: Contest) -> Iterator[str]:
    if ways := contest.progress.ways_to_house_code:
        yield "These use the house bot's code, which a run with --points refuses:"
    yield from (f"  {name}: {ways[name]}" for name in sorted(ways))


def _on_latest_change(contest: Contest) -> list[str]:
    if not contest.progress.amendments:
        return []
    heading, *lines = notes_on_changes(contest.plan, contest.progress)[-1]
    if len(lines) > _MOST_LINES_ON_A_CHANGE:
        lines[_MOST_LINES_ON_A_CHANGE:] = ["The rest is in changes.txt."]
    return [heading, *(f"  {line}" for line in lines)]
