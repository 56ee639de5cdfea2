"""What `gamelobby duel` and `gamelobby gauntlet` share: their bots, and the playing of duels."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from gamelobby.arena.duels import Duel, play_duels
from gamelobby.arena.match_spec import Conditions
from gamelobby.arena.records import Played, drafts_in
from gamelobby.arena.wording import plural
from gamelobby.bots.failures import RunStopped
from gamelobby.bots.opening import open_spec
from gamelobby.bots.output import as_text, indented
from gamelobby.bots.specs import Spec
from gamelobby.common.refusals import Refused
from gamelobby.common.shell import join_words
from gamelobby.common.text import harmless

from .matches import Commentary
from .progress import Progress
from .sandbox_flags import read_sandbox

INTERRUPTED = 130


def add_duelling(parser: Any, parent: str) -> None:
    add = parser.add_argument
    add("--duplicate", action="store_true", help="give both bots the same deals")
    add(
        "--out",
        type=Path,
        metavar="FOLDER",
        help=f"for the records; default: a new one in {parent}/",
    )


@contextmanager
def open_bots(
    args: argparse.Namespace, conditions: Conditions, names: Iterable[str]
) -> Iterator[list[Spec]]:
    game, rules = conditions.game, conditions.rules
    sandbox = read_sandbox(args, game, rules, [args.out or Path()])
    with ExitStack() as stack:
        yield [stack.enter_context(open_spec(name, game.name, rules, sandbox)) for name in names]


def play_and_save(
    args: argparse.Namespace, folders: Mapping[Duel, Path], home: Path, expected: int | None
) -> int:
    """Play each duel, with its records in its folder, which is in `home` or is `home` itself.

    The result is the command's status. Raises RunStopped.
    """
    duels, tally = list(folders), Counter[float]()
    matches = play_duels(duels, args.jobs)
    try:
        with Commentary(args) as progress, drafts_in(home) as drafts, closing(matches):
            for duel, played in matches:
                if not tally:
                    _check_first_start(played, progress)
                played.save(record := folders[duel] / f"game-{played.spec.number}.json", drafts)
                duel.score.add(played)
                tally[duel.score.points[-1]] += 1
                progress.show_any_mishap(played, record)
                running = f"{tally[1]} won, {tally[0.5]} drawn, {tally[0]} lost"
                progress.show(running, tally.total(), expected)
                if duel.score.is_decided:
                    break
    except KeyboardInterrupt:
        print(f"Stopped after {plural(tally.total(), 'game')}.", file=sys.stderr)
        return INTERRUPTED
    except RunStopped as stop:
        stop.message += f". The {'duel' if len(duels) == 1 else 'gauntlet'} has no verdict"
        if tally:
            stop.message += f". The records of {plural(tally.total(), 'game')} are in {home}"
        raise
    finally:
        if not args.out:
            with suppress(OSError):  # It holds records.
                home.rmdir()
    return 0


def print_report(
    args: argparse.Namespace,
    conditions: Conditions,
    folder: Path,
    facts: Mapping[str, object],
    lines: Sequence[str],
) -> None:
    """`facts` are for `--json`, and `lines` for a person."""
    if args.json:
        about = {"game": conditions.game.name, "seed": conditions.seed}
        print(json.dumps({**about, **facts, "records": str(folder)}, indent=2))
    elif lines:
        again = f"To repeat this run: {join_words(['--seed', conditions.seed])}"
        print(as_text([*lines, "", f"The records are in {folder}", again]))


def _check_first_start(played: Played, progress: Progress) -> None:
    """A bot that cannot even start would only lose every game, and slowly."""
    forfeit = played.notes.forfeit
    if forfeit and forfeit.ply is None:
        if forfeit.detail.strip():
            progress.say(*indented(forfeit.detail))
        raise Refused("bad_argument", harmless(f"{played.result.detail}. No game was played."))
