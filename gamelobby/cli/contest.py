"""`gamelobby contest`."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve

from gamelobby.arena.contests import Contest, header_for, pairings_in
from gamelobby.arena.match_spec import Conditions
from gamelobby.arena.progress_file import ProgressFile, Trial, open_progress_file
from gamelobby.arena.wording import duration, plural
from gamelobby.bots.failures import BotKilled, GameFailed, RunStopped, stopping_on_shortage
from gamelobby.bots.output import as_text, indented
from gamelobby.bots.processes.child_processes import scratch_folder
from gamelobby.bots.sandbox import Sandbox
from gamelobby.bots.submissions import Submission, find_submissions
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless, some_of
from gamelobby.contest.fixtures import Plan

from . import arguments, reports
from .arguments import Between
from .matches import Commentary, add_conditions, read_conditions, with_any_book
from .sandbox_flags import read_sandbox, sandbox_settings

_MOST_GAMES = _MOST_ROUNDS = 1000


def declare(commands: Any) -> None:
    parser = arguments.add_command(
        commands["contest"],
        _contest,
        "Give each submission in DIR a trial match, play the contest, and print its standings. A "
        "submission is a .py file, a notebook, or a folder or zip with a bot.py, or with a bot.txt "
        "that holds a line such as exec:java Bot. The same command resumes a contest that was "
        "interrupted.",
    )
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR")
    add_conditions(parser)
    formats = ("round-robin", "swiss", "knockout")
    add("--format", choices=formats, default=formats[0], help="default: %(default)s")
    games, rounds = Between(1, _MOST_GAMES), Between(1, _MOST_ROUNDS)
    add("--games", type=games, default=2, metavar="N", help="for each pairing; default: 2")
    add("--rounds", type=rounds, metavar="N", help="of a swiss; default: enough to find a winner")
    add("--trials-only", action="store_true", help="stop after the trials and the time estimate")
    add("--out", type=Path, metavar="FOLDER", help="default: DIR-results, beside DIR")


@stopping_on_shortage()
def _contest(args: argparse.Namespace) -> int:
    if args.rounds and args.format != "swiss":
        raise Refused("bad_argument", "--rounds goes with --format swiss.")
    conditions, plan = read_conditions(args), Plan(args.format, args.games, args.rounds)
    progress = Commentary(args)
    submissions, left_out = _submissions(args.folder, conditions, progress)
    out = _results_folder(args)
    sandbox = read_sandbox(args, conditions.game, conditions.rules, [args.folder, out])
    with open_progress_file(out) as progress_file:
        if header := progress_file.header:
            conditions = _as_it_began(args, conditions, progress_file)
            if progress_file.fixtures:  # The first release left zips and notebooks out.
                known = header.submissions
                submissions = [s for s in submissions if s.name in known or not s.is_packed]
        pairs = (pairings_in(plan, len(submissions)) + len(submissions)) * plan.pairs
        conditions = with_any_book(args, conditions, pairs)
        so_far = header.settings if header and progress_file.fixtures else None
        progress_file.begin(
            header_for(conditions, plan, sandbox_settings(args, so_far), submissions)
        )
        contest = Contest(conditions, plan, progress_file, out)
        try:
            if not contest.is_over:
                _run(args, contest, submissions, sandbox, progress)
        except KeyboardInterrupt:
            decided, total = contest.count()
            progress.say(f"Stopped at {decided} of {total} games. The same command resumes.")
            return 130
        except RunStopped as stop:
            stop.message += ". Stopped at {} of {} games. {}".format(
                *contest.count(), _way_on(stop)
            )
            raise
        finally:
            if contest.fixtures:
                reports.write_reports(out, *contest.report())
        _print_report(args, contest, out)
    if left_out:
        progress.say(left_out)  # Once more, since a student's absence is easy to overlook.
    return 0


def _as_it_began(
    args: argparse.Namespace, conditions: Conditions, progress_file: ProgressFile
) -> Conditions:
    """What no flag gives stays as it was, though today's default may differ."""
    header = progress_file.header
    assert header is not None
    if args.seed is None:
        conditions = evolve(conditions, seed=header.settings["seed"])
    if progress_file.fixtures and header.is_unbalanced:
        plies = header.settings["opening"] if args.opening is None else args.opening
        conditions = evolve(conditions, opening=plies, is_unbalanced=True)
    return conditions


def _way_on(stop: RunStopped) -> str:
    if isinstance(stop, BotKilled):
        return "The same command resumes, and a bot that is killed again forfeits"
    if isinstance(stop, GameFailed):
        return "The same command resumes, also once the game is mended"
    return "The same command resumes"


def _submissions(
    folder: Path, conditions: Conditions, progress: Commentary
) -> tuple[list[Submission], str]:
    """With a line on what was left out."""
    submissions, strays = find_submissions(folder, conditions.rules)
    left_out = ""
    if strays:
        left_out = (
            f"Left out, as neither a .py file, a notebook, a zip nor a folder: {some_of(strays)}"
        )
        progress.say(left_out, "Give any other bot a folder with a bot.txt.")
    if len(submissions) < 2:
        message = f"A contest needs two submissions, and {folder} has {len(submissions)}."
        raise Refused("bad_argument", harmless(message))
    return submissions, left_out


def _results_folder(args: argparse.Namespace) -> Path:
    inside = args.folder.resolve()
    named = inside if args.folder.name in ("", "..") else args.folder
    out: Path = args.out or named.parent / f"{named.name}-results"
    if out.resolve().is_relative_to(inside):
        message = f"{out} is among the submissions. Give --out a folder outside {args.folder}."
        raise Refused("bad_argument", harmless(message))
    return out


@stopping_on_shortage()
def _run(
    args: argparse.Namespace,
    contest: Contest,
    submissions: list[Submission],
    sandbox: Sandbox,
    progress: Commentary,
) -> None:
    if not args.wrap:
        progress.say(
            "These bots can do all that you can. To confine them on Linux: --wrap bubblewrap"
        )
    with progress, scratch_folder() as copies, contest.scheduler(args.jobs) as scheduler:
        installing = (
            contest.install(submission, copies / str(number), sandbox)
            for number, submission in enumerate(submissions)
        )
        _follow("Preparing", installing, len(submissions), progress)
        _follow("Trials", contest.play_trials(scheduler), len(contest.untried()), progress)
        progress.say(_outlook(contest, args.jobs))
        if args.trials_only:
            return
        progress.show("Games", *contest.count())
        for played in contest.play(scheduler):
            progress.show_any_mishap(played, contest.record_of(played))
            progress.show("Games", *contest.count())


def _follow(label: str, trials: Iterable[Trial | None], total: int, progress: Commentary) -> None:
    progress.show(label, 0, total)
    for done, trial in enumerate(trials, 1):
        if trial and trial.failure:
            heading = f"{trial.name} fails its trial: it {trial.failure}"
            progress.say(heading, *indented(trial.detail))
        progress.show(label, done, total)


def _print_report(args: argparse.Namespace, contest: Contest, out: Path) -> None:
    standings, results, about = contest.report()
    if args.json:
        sys.stdout.buffer.write(reports.as_json(standings, results, about))
        return
    lines = _trials_report(contest.failed_trials)
    if contest.is_over:
        print()
        reports.print_standings(standings)
        lines += ["", f"standings.csv, results.csv, report.json and the games are in {out}"]
    print(as_text(lines or ["Every submission passed its trial."]))


def _outlook(contest: Contest, jobs: int) -> str:
    decided, total = contest.count()
    games = f"Resuming at {decided:,} of {total:,} games" if decided else plural(total, "game")
    time = f"about {duration(contest.seconds_left(jobs))} with --jobs {jobs}"
    return f"{plural(len(contest.names), 'submission')}. {games}: {time}."


def _trials_report(failed: Sequence[Trial]) -> list[str]:
    lines = [
        f"  {trial.name} {trial.failure}" + ("" if trial.starts else " (forfeits every game)")
        for trial in failed
    ]
    return ["", "Failed trials:", *lines] if lines else []
