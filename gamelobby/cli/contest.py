"""`gamelobby contest`."""

import argparse
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import Any

from attrs import evolve

from gamelobby.arena import amendments
from gamelobby.arena.baselines import Baseline
from gamelobby.arena.contests import Contest, header_for, pairings_in
from gamelobby.arena.match_spec import Conditions
from gamelobby.arena.progress_file import ProgressFile, open_progress_file
from gamelobby.arena.progress_lines import Trial
from gamelobby.arena.scheduler import check_starts
from gamelobby.arena.wording import duration, plural
from gamelobby.bots.downloads import PLAIN, Download, open_download
from gamelobby.bots.failures import BotKilled, GameFailed, RunStopped, stopping_on_shortage
from gamelobby.bots.layouts import LAYOUTS
from gamelobby.bots.opening import open_spec
from gamelobby.bots.output import indented
from gamelobby.bots.processes.child_processes import scratch_folder
from gamelobby.bots.sandbox import Sandbox
from gamelobby.bots.specs import Spec
from gamelobby.bots.submissions import Submission
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless, some_of
from gamelobby.contest.fixtures import Plan

from . import arguments, contest_reports
from .arguments import Between
from .grading import add_grading, read_baselines, read_grading
from .matches import Commentary, add_conditions, read_conditions, with_any_book
from .sandbox_flags import read_sandbox, sandbox_settings

_MOST_GAMES = _MOST_ROUNDS = 1000


def declare(commands: Any) -> None:
    parser = arguments.add_command(
        commands["contest"],
        _contest,
        "Give each submission in DIR a trial match, play the contest, and print its standings. A "
        "submission is a .py file, a notebook, or a folder or zip with a bot.py, or with a bot.txt "
        "that holds a line such as exec:java Bot. DIR may be a course site's bulk download, "
        "zipped or not. The same command resumes a contest that was interrupted.",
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
    add("--layout", choices=(PLAIN, *LAYOUTS), help="whose download DIR is; default: as it looks")
    add_grading(parser)
    add = parser.add_argument_group(
        "appeals and late work, in a contest that has begun"
    ).add_argument
    many: dict[str, Any] = {"action": "append", "default": [], "metavar": "NAME"}
    add("--replace", **many, help="take this changed submission, and play its games again")
    add("--add", **many, help="take this new submission, and play only its games")
    add("--rerun", nargs=2, **many, help="play these two again, with the same openings and dice")
    add("--note", default="", metavar="TEXT", help="why, for changes.txt")


@stopping_on_shortage()
def _contest(args: argparse.Namespace) -> int:
    if args.rounds and args.format != "swiss":
        raise Refused("bad_argument", "--rounds goes with --format swiss.")
    grading, progress = read_grading(args), Commentary(args)
    conditions = evolve(read_conditions(args), house_code="refused" if grading else "flagged")
    baselines = read_baselines(args, conditions.game.name, grading)
    needs_rank = grading is None or grading.scheme.needs_rank
    teachers = [
        *(file for each in baselines for file in each.files),
        *filter(None, [args.list]),
    ]
    others = [*conditions.rules, *(str(file.resolve()) for file in teachers)]
    with ExitStack() as stack:
        download = stack.enter_context(open_download(args.folder, args.layout, others))
        out = _results_folder(args)
        if not out.exists():
            _check_enough(args.folder, download, needs_rank)
        sandbox = read_sandbox(args, conditions.game, conditions.rules, [args.folder, out])
        progress_file = stack.enter_context(open_progress_file(out))
        download = _download_as_it_began(args, download, others, progress_file, stack)
        _check_enough(args.folder, download, needs_rank)
        submissions, left_out = download.hand_ins, _left_out(download)
        for remark in _on_download(download):
            progress.say(remark)
        contest = _begin(args, conditions, download, baselines, progress_file, out, needs_rank)
        for remark in grading.doubts(contest, submissions) if grading else ():
            progress.say(remark)
        if not contest.is_over and not _run(args, contest, submissions, sandbox, progress):
            return 130
        contest_reports.write(contest)
        on_grades = []
        if grading and (contest.is_over or not args.trials_only):
            on_grades = grading.write(contest, submissions, download.strays)
        elif progress_file.amendments and (out / "grades").exists():
            on_grades = [f"Only a run with --points brings {out / 'grades'} up to date."]
        contest_reports.show(contest, on_grades, as_json=args.json)
    if left_out:
        progress.say(left_out)  # Once more, since a student's absence is easy to overlook.
    return 0


def _begin(
    args: argparse.Namespace,
    conditions: Conditions,
    download: Download,
    baselines: list[Baseline],
    progress_file: ProgressFile,
    out: Path,
    needs_rank: bool,
) -> Contest:
    """Or go on, after any appeal that the flags ask for."""
    plan, submissions = Plan(args.format, args.games, args.rounds), download.hand_ins
    if progress_file.header:
        conditions = _as_it_began(args, conditions, progress_file)
    first = progress_file.header if progress_file.has_begun else None
    size = len(first.submissions if first else submissions)  # Late work changes nobody's openings.
    conditions = with_any_book(args, conditions, (pairings_in(plan, size) + size) * plan.pairs)
    limits = sandbox_settings(args, first.settings if first else None)
    header = header_for(conditions, plan, limits, submissions, download.layout)
    digests = {baseline.name: baseline.digest for baseline in baselines}
    late = [(amendments.known(name, header.submissions), ms) for name, ms in args.late]
    request = amendments.Request(args.replace, args.add, args.rerun, args.note)
    amended = None
    if first:
        amended = amendments.amendment_for(
            request, plan, progress_file, header.submissions, digests
        )
    progress_file.begin(header, digests, amended)
    if amended:
        amendments.keep_records(amended, progress_file, out)
        progress_file.amend(amended)
    elif args.replace or args.add or args.rerun:
        why = "that is in the contest already" if first else "no game has been played here"
        arguments.remark_on(out, f"Nothing has to be undone, since {why}.")
    for name, ms in late:
        progress_file.note_lateness(name, ms)
    return Contest(
        conditions,
        plan,
        progress_file,
        out,
        baselines=baselines,
        baseline_games=args.baseline_games,
        needs_rank=needs_rank,
    )


def _download_as_it_began(
    args: argparse.Namespace,
    download: Download,
    others: list[str],
    progress_file: ProgressFile,
    stack: ExitStack,
) -> Download:
    """A contest keeps its names, whatever its folder looks like today."""
    if not (progress_file.header and progress_file.has_begun):
        return download
    layout = progress_file.header.layout
    if download.layout != (layout or PLAIN) and not args.layout:
        download = stack.enter_context(open_download(args.folder, layout or PLAIN, others))
    if layout is None:  # The first release left zips and notebooks out.
        wanted = {*progress_file.entrants, *args.add}
        kept = [each for each in download.hand_ins if each.name in wanted or not each.is_packed]
        download = evolve(download, hand_ins=kept)
    return download


def _as_it_began(
    args: argparse.Namespace, conditions: Conditions, progress_file: ProgressFile
) -> Conditions:
    """What no flag gives stays as it was, though today's default may differ."""
    header = progress_file.header
    assert header is not None
    if args.seed is None:
        conditions = evolve(conditions, seed=header.settings["seed"])
    if progress_file.has_begun and header.is_unbalanced:
        plies = header.settings["opening"] if args.opening is None else args.opening
        conditions = evolve(conditions, opening=plies, is_unbalanced=True)
    return conditions


def _way_on(stop: RunStopped) -> str:
    if isinstance(stop, BotKilled):
        return "The same command resumes, and a bot that is killed again forfeits"
    if isinstance(stop, GameFailed):
        return "The same command resumes, also once the game is mended"
    return "The same command resumes"


def _check_enough(folder: Path, download: Download, needs_rank: bool) -> None:
    if len(download.hand_ins) < 1 + needs_rank:
        fewest = "two submissions" if needs_rank else "a submission"
        cause = f"A contest needs {fewest}, and {folder} has {len(download.hand_ins)}."
        raise Refused("bad_argument", harmless(" ".join([cause, *_on_download(download)])))


def _on_download(download: Download) -> list[str]:
    lines = [f"{each.name}: {remark}" for each in download.hand_ins for remark in each.remarks]
    if download.layout != PLAIN:
        site, hand_ins = download.layout.title(), plural(len(download.hand_ins), "hand-in")
        lines.insert(0, f"This is read as {hand_ins} from {site}. If not, give --layout {PLAIN}.")
    if left_out := _left_out(download):
        lines += [left_out, "Give any other bot a folder with a bot.txt."]
    return lines


def _left_out(download: Download) -> str:
    kinds = "a .py file, a notebook, a zip nor a folder"
    return f"Left out, as neither {kinds}: {some_of(download.strays)}" if download.strays else ""


def _results_folder(args: argparse.Namespace) -> Path:
    inside = args.folder.resolve()
    named = inside if args.folder.name in ("", "..") else args.folder
    name = named.stem if named.is_file() else named.name
    out: Path = args.out or named.parent / f"{name}-results"
    if out.resolve().is_relative_to(inside):
        message = f"{out} is among the submissions. Give --out a folder outside {args.folder}."
        raise Refused("bad_argument", harmless(message))
    return out


def _run(
    args: argparse.Namespace,
    contest: Contest,
    submissions: list[Submission],
    sandbox: Sandbox,
    progress: Commentary,
) -> bool:
    """The result is False if the user has stopped it."""
    try:
        _play(args, contest, submissions, sandbox, progress)
    except BaseException as stop:
        where = "Stopped at {} of {} games.".format(*contest.count())
        if isinstance(stop, RunStopped):
            stop.message += f". {where} {_way_on(stop)}"
        contest_reports.write(contest)
        if not isinstance(stop, KeyboardInterrupt):
            raise
        progress.say(f"{where} The same command resumes.")
        return False
    return True


@stopping_on_shortage()
def _play(
    args: argparse.Namespace,
    contest: Contest,
    submissions: Sequence[Submission],
    sandbox: Sandbox,
    progress: Commentary,
) -> None:
    if not args.wrap:
        progress.say(
            "These bots can do all that you can. To confine them on Linux: --wrap bubblewrap"
        )
    needed = contest.needed()
    submissions = [each for each in submissions if each.name in needed]
    with progress, scratch_folder() as copies, ExitStack() as stack:
        opened = _open_baselines(contest, sandbox, stack)
        scheduler = stack.enter_context(contest.scheduler(args.jobs))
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
        against_baselines = contest.baseline_games.play(scheduler, contest.bots, opened)
        for played, record in chain(against_baselines, contest.play(scheduler)):
            progress.show_any_mishap(played, record)
            progress.show("Games", *contest.count())


def _open_baselines(contest: Contest, sandbox: Sandbox, stack: ExitStack) -> dict[str, Spec]:
    """One that does not start would hand everyone its points, so it stops the run."""
    conditions, opened = contest.conditions, {}
    for baseline in contest.baseline_games.baselines:
        opening = open_spec(baseline.text, conditions.game.name, conditions.rules, sandbox)
        opened[baseline.name] = evolve(stack.enter_context(opening), is_baseline=True)
    if opened:
        check_starts(conditions, opened.values())
    return opened


def _follow(label: str, trials: Iterable[Trial | None], total: int, progress: Commentary) -> None:
    progress.show(label, 0, total)
    for done, trial in enumerate(trials, 1):
        if trial and trial.failure:
            heading = f"{trial.name} fails its trial: it {trial.failure}"
            progress.say(heading, *indented(trial.detail))
        progress.show(label, done, total)


def _outlook(contest: Contest, jobs: int) -> str:
    decided, total = contest.count()
    games = f"Resuming at {decided:,} of {total:,} games" if decided else plural(total, "game")
    time = f"about {duration(contest.seconds_left(jobs))} with --jobs {jobs}"
    return f"{plural(len(contest.names), 'submission')}. {games}: {time}."
