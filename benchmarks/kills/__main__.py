"""Kill the daemon again and again under a mixed load, and hold its records against what was heard.

    python -m benchmarks.kills --kills 1000

The exit status is 1 if a promise is broken. The database, the logs and the diary are then kept.
"""

import argparse
import asyncio
import shutil
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import mkdtemp

from .checks import CHECKS
from .evidence import Evidence
from .trial import Trial

_SHOWN_BREACHES = 5


def summary(kills: Counter[str], evidence: Evidence) -> str:
    records = evidence.records.values()
    moves: Counter[str] = Counter()
    house_moves = 0
    for record in records:
        moves[record["game"]] += len(record["moves"])
        house_moves += sum(
            record["players"][m["seat"]].startswith("house:") for m in record["moves"]
        )
    sent = Counter((e["match"], e["ply"]) for e in evidence.noted("sent"))
    cut_off = sent.total() - sum(1 for _ in evidence.noted("answered"))
    rated = sum(record["options"]["rated"] for record in records)
    return (
        f"{kills.total():,} kills: {_listed(kills)}.\n"
        f"{moves.total():,} moves: {_listed(moves)}.\n"
        f"House bots made {house_moves:,} of them. {sent.total() - len(sent):,} were sent again, "
        f"and a kill cut off the reply to {cut_off:,}.\n"
        f"{len(records):,} matches, {rated:,} of them rated. "
        f"Tournaments: {len(evidence.tournaments):,}."
    )


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {what}" for what, count in counts.most_common())


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.kills", description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1, help="for the kills' moments and the moves")
    args = parser.parse_args()
    began, folder = time.monotonic(), Path(mkdtemp(prefix="gamelobby-kills-"))
    print(f"Working in {folder}", file=sys.stderr)
    trial = Trial(folder, args.seed)
    evidence = asyncio.run(trial.run(args.kills))
    print(summary(trial.kills, evidence), end="\n\n")
    breaches = {check.__name__.replace("_", " "): list(check(evidence)) for check in CHECKS}
    breaches["the daemon logs no failure"] = trial.daemon.failures()
    for promise, found in breaches.items():
        print(f"BROKEN {len(found):,} times: {promise}" if found else f"held: {promise}")
        for breach in found[:_SHOWN_BREACHES]:
            print(f"    {breach}")
    print(f"\nIt took {time.monotonic() - began:,.0f} s.")
    if any(breaches.values()):
        return 1
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
