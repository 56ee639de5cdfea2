"""A hosted ladder of quick bots: the wait for a verdict, and what its runners cost live matches.

python -m benchmarks.course
"""

import argparse
import statistics
import subprocess
import sys
import time
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory

from gamelobby.bench.load_generator import LoadGenerator
from gamelobby.bench.private_daemon import daemon_in
from gamelobby.client import Lobby, connect
from gamelobby.replies import NewToken

from .rig.daemon import OPERATOR, PASSWORD, Daemon

_PROGRAM = Path(sys.executable).parent / "gamelobby"
_SETTLING_SECONDS, _RUN_SECONDS, _PERCENTILES = 2, 8, (50, 90, 99)
_BOT = """import random
def choose(turn):
    return "4" if "4" in turn.legal and random.random() < {share} else random.choice(turn.legal)
"""


def fill_ladder(teacher: Lobby, bots: int) -> None:
    """It never settles, so its runners are always busy."""
    teacher.operate("organise", "ladder", "connect4", "hosted=yes", "ladder_games=10000")
    teacher.operate("baseline", 1, "easy")
    for number in range(bots):
        teacher.operate("roster", f"s{number}")
    teacher._issue(1)
    began = time.monotonic()
    for number in range(bots):
        teacher.upload(_BOT.format(share=number / bots).encode())
        teacher.attach("bot.py")
        teacher.submit(1, f"s{number}")
    while teacher.course(1).trials_waiting:
        time.sleep(0.25)
    print(f"{bots} bots handed in at once have their verdicts in {time.monotonic() - began:.1f} s.")


def time_verdicts(teacher: Lobby, address: str, folder: Path, each: int) -> None:
    """Of the whole command, as a student waits for it."""
    token = teacher._question(NewToken, "token", "benchmark", "organise").token
    for language in ("python", "java", "cpp"):
        bot, waits = folder / language, []
        subprocess.run([_PROGRAM, "starter", language, bot], check=True, capture_output=True)
        for number in range(each):
            (bot / "notes.txt").write_text(f"version {number}")
            command = [_PROGRAM, "submit", bot, "--tournament=1", f"--for=s{number}"]
            began = time.monotonic()
            login = f"--server={address}", f"--token={token}"
            subprocess.run([*command, *login], check=True, capture_output=True)
            waits.append(time.monotonic() - began)
        usual = statistics.median(waits)
        print(f"A verdict in {language}: median {usual:.1f} s, longest {max(waits):.1f} s.")


def compare_latency(teacher: Lobby, address: str, tables: int, runs: int) -> None:
    """The ladder is paused for every other run."""
    found: dict[str, list[list[float]]] = {"pause": [], "resume": []}
    with LoadGenerator(repeat((address, address)), "connect4", pause=1) as crowd:
        crowd.seat(tables)
        for action in [*found] * runs:
            teacher.operate("tournament", 1, action)
            crowd.play(_SETTLING_SECONDS)
            crowd.latencies, before = [], teacher.standings(1).info.decided
            crowd.play(_RUN_SECONDS)
            found[action].append(cuts := statistics.quantiles(crowd.latencies, n=100))
            pace = (teacher.standings(1).info.decided - before) / _RUN_SECONDS
            shown = ", ".join(f"{1000 * cuts[each - 1]:.2f}" for each in _PERCENTILES)
            print(f"  {action}: {shown} ms, with {pace:.0f} hosted games a second", flush=True)
    for each in _PERCENTILES:
        idle, busy = (1000 * statistics.median(r[each - 1] for r in rs) for rs in found.values())
        print(f"p{each}: {idle:.2f} ms alone, {busy:.2f} ms with runners: {busy / idle:.2f} times.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=120)
    parser.add_argument("--runners", type=int, default=2)
    parser.add_argument("--tables", type=int, default=200, help="live, at a move a second each")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    with TemporaryDirectory(dir=Path.cwd()) as name:
        Daemon(folder := Path(name)).create_database()
        with (
            daemon_in(folder, [f"--runners={args.runners}"], ()) as (address, _),
            connect(address, name=OPERATOR, password=PASSWORD) as teacher,
        ):
            fill_ladder(teacher, args.bots)
            compare_latency(teacher, address, args.tables, args.runs)
            time_verdicts(teacher, address, folder, args.runs)


if __name__ == "__main__":
    main()
