"""Whether memory stays level while a million moves and 50,000 connections come and go.

python benchmarks/soak.py
"""

import argparse
from pathlib import Path

from gamelobby.bench.measuring import subject

TABLES = 250


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=1_000_000)
    parser.add_argument("--connections", type=int, default=50_000)
    args = parser.parse_args()
    waves = args.connections // (2 * TABLES)
    # Half of them hang up. The seats of those are held briefly, so that they too are let go.
    with subject(Path(), 0) as server, server.crowd("connect4 absence=1s") as crowd:
        for wave in range(1, waves + 1):
            crowd.seat(TABLES)
            while crowd.moves < args.moves * wave / waves:
                crowd.play(0.05)
            crowd.leave()
            if wave % max(1, waves // 10) == 0:
                print(
                    f"{crowd.moves:>9,} moves, {2 * TABLES * wave:>6,} connections:",
                    f"{server.memory_mib():.1f} MiB",
                    flush=True,
                )


if __name__ == "__main__":
    main()
