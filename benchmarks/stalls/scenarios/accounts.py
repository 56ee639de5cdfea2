"""100,000 accounts, each rated in five games. Two of them have met 10,000 times."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

from ...rig.daemon import PASSWORD
from ..stage import MODES, Stage
from ..tour import take_tour

_GAMES = ("belot", "connect4", "gomoku", "isles", "pong")
_FIRST_ID = 2
"""The operator has the one before."""


async def run(stage: Stage) -> None:
    _store_accounts(stage.daemon.database, stage.sizes.accounts)
    for mode in MODES:
        await stage.start()  # So that each mode finds nothing worked out yet.
        asker = await stage.connect(f"register asker-{mode} {PASSWORD}", mode=mode)
        await stage.command(asker, "ratings user0", "ratings, first after a start")
        last_page = (await asker.ask("leaderboard gomoku"))["pages"]
        await stage.command(asker, f"leaderboard gomoku page={last_page}", "leaderboard, last page")
        await stage.command(asker, "history connect4 user0", "history, long")
        await stage.command(asker, "versus user0 user1", "versus, long")
        await _issue_a_full_roster(stage, mode)
    await take_tour(stage)
    await stage.route("/api/players/user0", "/api/players/NAME, rated in every game")


async def _issue_a_full_roster(stage: Stage, mode: str) -> None:
    await stage.operator.ask(f"operator asker-{mode} on")
    teacher = await stage.connect(f"login asker-{mode} {PASSWORD}", mode=mode)
    for line in range(10):
        names = (f"{mode}{line}-{n}" for n in range(stage.sizes.accounts // 500 + 1))
        await stage.command(teacher, f"roster {' '.join(list(names)[:200])}")
    await stage.command(teacher, "issue", "issue, a full roster")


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
