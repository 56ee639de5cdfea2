"""`gamelobby check` on each of OpenSpiel's sequential games that two can play.

python benchmarks/openspiel_check.py [NAME...] [--matches N]

Each runs in a process of its own, since native code can end one without an exception.
"""

import argparse
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pyspiel

from gamelobby.games.openspiel.loading import registered, why_not

GAMELOBBY = Path(sys.executable).with_name("gamelobby")


def candidates() -> list[str]:
    return sorted(
        name
        for name, kind in registered().items()
        if kind.dynamics == pyspiel.GameType.Dynamics.SEQUENTIAL
        and kind.min_num_players <= 2 <= kind.max_num_players
        and kind.default_loadable
    )


def verdict(name: str, flags: list[str]) -> tuple[str, str]:
    if reason := why_not(name):
        return "refused", f"openspiel:{name} is refused: {reason}."
    began = time.monotonic()
    command = [str(GAMELOBBY), "check", f"openspiel:{name}", *flags]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        return (
            "failed",
            f"openspiel:{name} exits with {done.returncode}.\n{done.stdout}{done.stderr}",
        )
    return "passed", f"{done.stdout.splitlines()[0]} ({time.monotonic() - began:.0f} s)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=candidates(), metavar="NAME")
    parser.add_argument("--matches", metavar="N", help="default: that of check")
    args = parser.parse_args()
    counts: Counter[str] = Counter()
    for name in args.names:
        kind, words = verdict(name, ["--matches", args.matches] if args.matches else [])
        counts[kind] += 1
        print(words, flush=True)
    totals = ", ".join(f"{counts[kind]} {kind}" for kind in ("passed", "refused", "failed"))
    print(f"OpenSpiel {pyspiel.__version__}: {totals}.")
    sys.exit(bool(counts["failed"]))


if __name__ == "__main__":
    main()
