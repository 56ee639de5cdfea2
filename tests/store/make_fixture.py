"""Write the fixtures of new database formats: python -m tests.store.make_fixture

The fixture of a released format never changes, since it stands for what users have stored.
"""

import json
import re
import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from gamelobby.net.classic.netconnect4 import NetConnect4Protocol
from gamelobby.store import files
from tests.club.members import slow_pair, subscribe
from tests.courses.school import School
from tests.daemons import run
from tests.services import Postgres, sql
from tests.world import WIN_FOR_SEAT_0, Client, World, alternate

FORMATS = Path(__file__).parent / "formats"


def fill(lobby):
    """Something of every kind that is stored. The result has tokens and facts, by name."""
    alternate(*(done := lobby.playing_pair(names=("won", "lost"))), WIN_FOR_SEAT_0)
    for client in done:
        client.ok("quit")
    root, bob = lobby.register("root", operator=True), lobby.login("Zoë")
    root.send("ban eve", "mute pest 30d", "ignore pest")
    tokens = {"bot": root.ok("token bot")["token"], "Zoë": bob.token}
    root.send("create gomoku rule=renju opening=h8,h9 clock=5+3 private=yes", "invite Zoë", "ready")
    bob.send("sit 2", "ready")
    lobby.wait(10)
    root.send("move a1", "takeback")
    bob.ok("accept")
    root.ok("move b2")
    for game, move in (("cards", "bury ace"), ("pennies", "tails")):
        player = lobby.login(game)
        player.send(f"play {game} bot=easy", f"move {move}")
        tokens[game] = player.token
    lobby.store.snapshot()  # This sorts what is recent, so that the fixture has both kinds.
    Client(lobby, front=NetConnect4Protocol)
    for name, commands in {
        "modern": ["play connect4"],
        "sealed": ["create cards bot=easy"],
        "salty": ["create pong bot=easy pace=live", "ready salt=pepper"],
    }.items():
        player = lobby.login(name)
        player.send(*commands)
        tokens[name] = player.token
    tokens["commitment"] = player.ok("#6 look")["info"]["commitment"]
    lobby.wait(3)
    tokens["view"] = player.ok("look")["view"]
    root.send("roster r1 r2 r3", "organise round-robin connect4 rated=yes games=1")
    tokens |= root.ok("issue 1")["tokens"]
    root.send("organise ladder connect4 games=1", "enrol 2 r1", "enrol 2 r2", "tournament 2 start")
    entrants = [lobby.connect() for _ in range(3)]
    for number, entrant in enumerate(entrants, 1):
        entrant.ok(f"resume {tokens[f'r{number}']}")
    entrants[1].ok("resign")
    root.send("tournament 2 pause", "tournament 1 start")
    entrants[2].ok("resign")
    return tokens | fill_club(lobby) | fill_course(lobby)


def fill_club(lobby):
    """What waits for members who are away. Its lobby must be able to send mail."""
    ann, bob = slow_pair(lobby)
    subscribe(lobby, bob)
    tokens = {"ann": ann.token, "bob": bob.token, "deep": ann.ok("bot deep")["token"]}
    bob.send("friend ann", "holiday 7d", "report ann slow", "quit")
    ann.send("move 4", "draw", "tell bob hello", "challenge bob gomoku clock=1d/move")
    return tokens


def fill_course(lobby):
    """A hosted ladder with a team, an extension, an appeal, and a version that awaits its trial."""
    terms = "ladder ladder_games=4 baseline_games=2 deadline=2199-01-01 zone=Asia/Tokyo"
    school = School(lobby, terms, students=("s1", "s2", "s3"))
    for words in ("team {} duo s2 s3", "extend {} duo 2199-02-01", "points {} 9 for 50% vs easy"):
        school.teacher.ok(words.format(school.id))
    school.submit_all(s1=5, s3=20)
    school.runner.work()
    school.teacher.ok(f"rerun {school.id} {school.results()[0]['match']}")
    school.submit_all(s1=30)
    return {"runner": school.token, "s1": school["s1"].token, "teach": school.teacher.token}


def dump_of(source):
    """What `gamelobby migrate` makes of that file, as SQL with no comments or settings."""
    with closing(Postgres()) as postgres:
        run("gamelobby", "migrate", source, url := postgres.new_database(), check=True)
        [(version,)] = sql(url, "SELECT format FROM lobby")
        dumped = run("pg_dump", "--inserts", "--no-owner", url, check=True).stdout
    statements = re.sub(r"(?m)^((--|SET |SELECT pg_catalog|\\).*)?\n", "", dumped)
    return version, f"-- {source.name} after gamelobby migrate\n{statements}"


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        world, target = (
            World(f"{folder}/db", mail="smtp://127.0.0.1"),
            FORMATS / f"{len(files.SCRIPTS)}.db",
        )
        tokens = fill(world)
        files.back_up(f"{folder}/db", target)
        target.with_suffix(".json").write_text(json.dumps(tokens, indent=2) + "\n")
        world.store.close()
        version, dump = dump_of(shutil.copy(target, Path(folder, target.name)))
        (FORMATS / f"postgres-{version}.sql").write_text(dump)
