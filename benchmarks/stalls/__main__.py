"""Find the longest stall of the reactor for every command and route, on a large server.

    python -m benchmarks.stalls [SCENARIO ...]

The exit status is 1 if a stall is over the limit, or another promise is broken.
"""

import argparse
import asyncio
import sys
import time

from .findings import Findings
from .scenarios import SCENARIOS
from .sizes import FULL, TINY, Sizes
from .stage import staged

LIMIT_MS = 50


def measure(scenario: str, sizes: Sizes, findings: Findings, profile: bool = False) -> None:
    async def run() -> None:
        async with staged(scenario, sizes, findings, profile) as stage:
            await SCENARIOS[scenario](stage)

    asyncio.run(run())


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.stalls", description=__doc__)
    add = parser.add_argument
    add("scenarios", nargs="*", metavar="SCENARIO", help=f"default: {' '.join(SCENARIOS)}")
    add("--rows", type=int, help="show only so many stalls, and any others over the limit")
    add("--profile", action="store_true", help="show where each stall over the limit was spent")
    add("--tiny", action="store_true", help="use tiny sizes, to try the benchmark itself")
    args = parser.parse_args()
    if unknown := set(args.scenarios) - SCENARIOS.keys():
        parser.error(f"there is no scenario {min(unknown)}; choose from {', '.join(SCENARIOS)}")
    findings = Findings(LIMIT_MS)
    for scenario in args.scenarios or SCENARIOS:
        began = time.monotonic()
        measure(scenario, TINY if args.tiny else FULL, findings, args.profile)
        print(f"{scenario} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    print(findings.table(args.rows), "", *findings.notes, sep="\n")
    for fault in findings.faults:
        print(f"FAULT: {fault}")
    print(
        f"{len(findings.stalls)} requests measured. Over {LIMIT_MS} ms: {len(findings.over_limit)}."
    )
    return 1 if findings.over_limit or findings.faults else 0


if __name__ == "__main__":
    sys.exit(main())
