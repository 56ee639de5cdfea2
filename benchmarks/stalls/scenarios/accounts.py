"""100,000 accounts, each rated in five games. Two of them have met 10,000 times."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

from ..stage import MODES, Stage
from ..tour import take_tour

_GAMES = ("belot", "connect4", "gomoku", "isles", "pong")
_FIRST_ID = 2
"""The operator has the one before."""


async def run(stage: Stage) -> None:
    _store_accounts(stage.daemon.database, stage.sizes.accounts)
    for mode in MODES:
        await stage.start()  # So that each mode finds nothing worked out yet.
        asker = await stage.appoint(f"teacher-{mode}", mode)
        await stage.command(asker, "ratings user0", "ratings, first after a start")
        last_page = (await asker.ask("leaderboard gomoku"))["pages"]
        await stage.command(asker, f"leaderboard gomoku page={last_page}", "leaderboard, last page")
        await stage.command(asker, "history connect4 user0", "history, long")
        await stage.command(asker, "versus user0 user1", "versus, long")
        for line in range(10):  # At full size that is 2,000 names, the most that a roster takes.
            names = (f"{mode}{line}-{n}" for n in range(max(1, stage.sizes.accounts // 500)))
            await stage.command(asker, f"roster {' '.join(names)}")
        await stage.command(asker, "issue", "issue, a full roster")
    await take_tour(stage)
    await stage.route("/api/players/user0", "/api/players/NAME, rated in every game")


def _store_accounts(database: Path, count: int) -> None:
    """By SQL, since playing the matches would take longer than the rest of the benchmark."""
    rng, ids, meetings = Random(0), range(_FIRST_ID, _FIRST_ID + count), count // 10

    def rating() -> str:
        return json.dumps([rng.gauss(1500, 200), rng.uniform(60, 350)])

    with closing(sqlite3.connect(database)) as db, db:
        db.executemany(
            "INSERT INTO accounts (id, name, password_hash, operator, tokens, ignoring, joined,"
            " untold) VALUES (?, ?, '', 0, '[]', '[]', '[]', '[]')",
            ((player, f"user{player - _FIRST_ID}") for player in ids),
        )
        db.executemany(
            "INSERT INTO ratings (player, game, rating, wins, draws, losses)"
            " VALUES (?, ?, ?, 0, ?, 0)",
            ((player, game, rating(), meetings) for player in ids for game in _GAMES),
        )
        db.executemany(
            "INSERT INTO rated (player, game, match, ended_ms, opponent, score, rating)"
            " VALUES (?, 'connect4', ?, ?, ?, 0.5, ?)",
            ((ids[0], n, n, ids[1], rating()) for n in range(1, meetings + 1)),
        )
