"""Bots to play with, and the commands as a user runs them."""

import json
import shlex
import subprocess
import sys
from textwrap import dedent

from attrs import asdict

from gamelobby.catalog.discovery import discover
from gamelobby.client import Turn
from gamelobby.match.playthrough import Playthrough
from tests.daemons import BIN, run

GAMES = discover().games
ONE_GAME = "--game=connect4", "--games=1", "--opening=0"
PATIENT = ("--clock", "60s/move")


def shell_bot(on_go='echo "@move $first"', before=""):
    """An `exec:` bot that starts at once, and by default plays the first legal move."""
    script = (
        f"{before or ':'}; echo @ready; first=; while read -r word rest; do case $word in "
        f"legal) first=${{first:-$rest}};; go) {on_go}; first=;; esac; done"
    )
    return f"exec:sh -c {shlex.quote(script)}"


FIRST = shell_bot()


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text))
    return str(path)


def script(path, *words):
    return shlex.join([sys.executable, "-S", str(path), *map(str, words)])


def turn_of(game="connect4", moves=(), match=1, ms=None, clock="off", **options):
    played = Playthrough(GAMES[game], options)
    for move in moves:
        played.play(move)
    return Turn(
        **asdict(played.seen(played.to_move[0]), recurse=False),
        table=1,
        match=match,
        ply=len(moves),
        players=("ann", "bob"),
        clock_ms=None if ms is None else (ms, ms),
        clocks=(clock, clock),
        find_game=lambda: GAMES[game],
    )


def gamelobby(folder, *words, status=0, **options):
    done = run("gamelobby", *words, cwd=folder, **options)
    assert done.returncode == status, done.stderr
    return done


def duel(folder, *words):
    """Its report, with its records in their order."""
    report = json.loads(gamelobby(folder, "duel", *PATIENT, *words, "--json").stdout)
    files = (f"game-{number + 1}.json" for number in range(report["games"]))
    return report, [json.loads((folder / report["records"] / file).read_text()) for file in files]


def launch(daemons, *words, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return daemons.spawn(BIN / "gamelobby", *words, **pipes, **options)


def moves_of(record):
    return [move["move"] for move in record["moves"]]
