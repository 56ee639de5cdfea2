"""How long the daemon takes to answer a `resume`, over a long history.

    python benchmarks/start_up.py --live 5000 --finished 1000000

It builds a database in a temporary folder, with 21 plies in each match, and starts a real daemon.
"""

import argparse
import json
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from gamelobby.lobby.identity.credentials import hash_password, hash_token
from gamelobby.lobby.journal import AccountRecord, PlayerRecord, TableRecord, Token
from gamelobby.match.records import MatchRecord, PlyRecord, Record
from gamelobby.replies import Ending
from gamelobby.store.sqlite import SQLiteStore

MOVES = "121212343434565656777"
OPTIONS = {"bot": "none", "private": False, "absence": 60, "clock": "5m+3s", "rated": False}


def match_records(number: int, live: bool) -> list[Record]:
    players = (2 * number, 2 * number + 1)
    names = (f"a{number}", f"b{number}")
    ending = None if live else Ending(0, "resigned")
    records: list[Record] = [
        MatchRecord(
            number,
            number,
            "connect4",
            1,
            OPTIONS,
            "00" * 32,
            players,
            names,
            0,
            ending and 1,
            ending,
        ),
        *(
            PlyRecord(number, ply, ply % 2, move, clock_ms=(9000, 9000))
            for ply, move in enumerate(MOVES)
        ),
    ]
    if live:
        records.append(TableRecord(number, "connect4", OPTIONS, True, players, (), number))
        for player, name in zip(players, names, strict=True):
            records.append(PlayerRecord(player, name, hash_token(name), ()))
    return records


def build(path: Path, live: int, finished: int, accounts: int) -> None:
    total, password = live + finished, hash_password("password")
    with closing(SQLiteStore(str(path))) as store:
        for first in range(1, total + 1, 10_000):
            numbers = range(first, min(first + 10_000, total + 1))
            store.commit(record for n in numbers for record in match_records(n, n > finished))
            print(f"\rBuilding: {numbers[-1]:,} of {total:,} matches", end="", file=sys.stderr)
        print(file=sys.stderr)
        store.commit(
            AccountRecord(
                2 * total + 2 + n, f"user{n}", password, tokens=(Token(hash_token(f"u{n}"), "", 0),)
            )
            for n in range(accounts)
        )


def seconds_to_resume(folder: Path, token: str) -> float:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    twistd = Path(sys.executable).with_name("twistd")
    command = [twistd, "-n", "--pidfile=", "gamelobby", "--listen", str(port), "--web", "off"]
    began = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as daemon:
        try:
            while True:
                assert daemon.poll() is None, "the daemon did not start"
                with socket.socket() as sock:
                    if sock.connect_ex(("127.0.0.1", port)) == 0:
                        sock.sendall(f"mode json\nresume {token}\n".encode())
                        turn = next(line for line in sock.makefile() if '"type":"turn"' in line)
                        assert json.loads(turn)["ply"] == len(MOVES)
                        return time.perf_counter() - began
                time.sleep(0.01)
        finally:
            daemon.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--live", type=int, default=5000)
    parser.add_argument("--finished", type=int, default=1_000_000)
    parser.add_argument("--accounts", type=int, default=0)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        path = Path(name, "gamelobby.db")
        build(path, args.live, args.finished, args.accounts)
        runs = [seconds_to_resume(path.parent, f"b{args.live + args.finished}") for _ in range(5)]
        print(
            f"{args.live:,} live matches, {args.finished:,} finished, {args.accounts:,} accounts",
            f"({path.stat().st_size / 1e6:,.0f} MB): median {statistics.median(runs):.2f} s,",
            f"slowest {max(runs):.2f} s from launch to a resumed player's turn",
        )


if __name__ == "__main__":
    main()
