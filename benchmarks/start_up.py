"""How long the daemon takes to answer a `resume`, over a long history.

    python benchmarks/start_up.py --live 5000 --finished 1000000
    python benchmarks/start_up.py --live 1 --finished 0 --accounts 10000 --sleeping 100000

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
from functools import partial
from pathlib import Path

import psutil

from gamelobby.common.parts import in_parts
from gamelobby.lobby.identity.credentials import hash_password, hash_token
from gamelobby.lobby.journal import AccountRecord, PlayerRecord, TableRecord, Token
from gamelobby.lobby.waiting import SlowRecord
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


def add_sleeping(path: Path, count: int) -> None:
    """Slow matches among the accounts, which nobody attends."""
    options, due_ms = OPTIONS | {"clock": "3d/move"}, 3 * 86_400_000
    with closing(SQLiteStore(str(path))) as store:
        accounts, first = store.accounts(), 1 + max(store.last_ids())
        for part in in_parts(range(first, first + count), 10_000):
            records: list[Record] = []
            for n in part:
                pair = accounts[n % len(accounts)], accounts[(n + 1) % len(accounts)]
                players, names = (pair[0].id, pair[1].id), (pair[0].name, pair[1].name)
                records += [
                    TableRecord(n, "connect4", options, True, players, (), n),
                    MatchRecord(n, n, "connect4", 1, options, "00" * 32, players, names, 0),
                    SlowRecord(n, n, *players, len(MOVES), None, due_ms - n, 3_600_000, True),
                    *(PlyRecord(n, ply, ply % 2, move) for ply, move in enumerate(MOVES)),
                ]
            store.commit(records)
        store.snapshot()


def start_and_resume(folder: Path, token: str) -> tuple[float, int]:
    """The seconds that it takes, and the daemon's bytes of memory by then."""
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
                        seconds = time.perf_counter() - began
                        return seconds, psutil.Process(daemon.pid).memory_info().rss
                time.sleep(0.01)
        finally:
            daemon.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--live", type=int, default=5000)
    parser.add_argument("--finished", type=int, default=1_000_000)
    parser.add_argument("--accounts", type=int, default=0)
    parser.add_argument("--sleeping", type=int, default=0, help="it needs two accounts or more")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        path = Path(name, "gamelobby.db")
        build(path, args.live, args.finished, args.accounts)
        start = partial(start_and_resume, path.parent, f"b{args.live + args.finished}")
        if args.sleeping:
            _, bytes_before = start()
            add_sleeping(path, args.sleeping)
            print(f"Each sleeping match: {(start()[1] - bytes_before) / args.sleeping:.0f} bytes")
        runs = [start()[0] for _ in range(5)]
        print(
            f"{args.live:,} live matches, {args.finished:,} finished, {args.accounts:,} accounts",
            f"({path.stat().st_size / 1e6:,.0f} MB): median {statistics.median(runs):.2f} s,",
            f"slowest {max(runs):.2f} s from launch to a resumed player's turn",
        )


if __name__ == "__main__":
    main()
