"""Programs that were written against a release run on today's server, and with today's library."""

import json
import re
from subprocess import PIPE

import pytest

from tests.daemons import PATIENCE, Daemons
from tests.release.installations import PASSWORD, PROGRAMS, losses

WORDING = {"message", "detail", "help", "summary", "hint", "board", "operate"}
BY_CHANCE = {"token", "link", "made_ms", "ended_ms", "started_ms", "clock_ms", "seed"}
BY_CHANCE |= {"commitment", "checksums", "fingerprint"}


def tour(server, library, front, folder):
    with Daemons(folder) as daemons:
        server.make_operator("root", folder / "gamelobby.db")
        address = server.serve(daemons).address
        return json.loads(library.run("python", PROGRAMS / "tour.py", front, address, PASSWORD))


@pytest.fixture(scope="module")
def as_released(release, tmp_path_factory):
    report = tour(release, release, "blocking", tmp_path_factory.mktemp("tour"))
    assert report["unused"] == ["events", "next_event"]  # The manual's examples use the first.
    return report


@pytest.mark.parametrize("front", ["blocking", "asyncio", "twisted"])
def test_every_call_of_the_client_gives_what_it_gave(as_released, today, library, front, tmp_path):
    report = tour(today, library, front, tmp_path)
    ignoring = {*WORDING, *BY_CHANCE, "games", "unused"}
    assert list(losses(as_released, report, ignoring=ignoring)) == []


@pytest.fixture(scope="module")
def server(today, tmp_path_factory):
    with Daemons(tmp_path_factory.mktemp("server")) as daemons:
        yield today.serve(daemons)


def test_the_programs_in_the_releases_manual_run(today, library, daemons, tmp_path):
    port = today.serve(daemons).port
    pages = [library.source / "README.md", *sorted((library.source / "docs").glob("*.md"))]
    blocks = re.findall(r"(?s)```python\n(.*?)```", "".join(page.read_text() for page in pages))
    programs = [code for code in blocks if "connect" in code]
    assert len(programs) > 5
    for code in programs:
        (tmp_path / "program.py").write_text(code.replace("4040", str(port)))
        printed = library.run("python", "program.py", cwd=tmp_path)
        assert printed and "error" not in printed, code


@pytest.mark.parametrize(
    ("bot", "game", "options"),
    [
        ("search_bot.py", "connect4", []),
        ("search_bot.py", "nim", []),
        ("random_bot.py", "standoff", []),
        ("random_bot.py", "gomoku", ["--option", "size=7"]),
        ("random_bot.py", "belot", ["--option", "target=100"]),
        ("random_bot.py", "isles", []),
    ],
)
def test_the_releases_bot_command_plays_todays_house(release, server, bot, game, options):
    flags = ["--game", game, "--against", "easy", "--games", 1, "--server", server.address]
    flags += release.rules_flags()
    printed = release.run(
        "gamelobby", "bot", release.examples / bot, "--name", game, *flags, *options
    )
    assert re.search(r"(beat|lost to|drew with) house:easy", printed), printed


def test_the_releases_pong_bot_plays(library, server):
    printed = library.run("python", library.examples / "pong_bot.py", server.address)
    assert re.search(r"I (won|lost) \(", printed)


def test_a_releases_bot_and_todays_meet_in_a_tournament_through_a_restart(release, today, daemons):
    today.make_operator("root", daemons.folder / "gamelobby.db")
    daemon = today.serve(daemons)
    root = daemon.connect(f"login root {PASSWORD}", "organise round-robin connect4 games=6")
    bots = [
        daemons.spawn(
            *(each.bin / "gamelobby", "bot", release.examples / "search_bot.py", "--name", name),
            *("--tournament", "1", "--server", daemon.address),
            stdout=PIPE,
        )
        for name, each in {"old": release, "new": today}.items()
    ]
    for bot in bots:
        bot.stdout.readline()
    root.send("follow", "tournament 1 start")
    root.next("table_changed")
    daemon.kill()
    daemon.start()
    assert [bot.wait(5 * PATIENCE) for bot in bots] == [0, 0]
    results = daemon.connect("login cy").ask("results 1")["results"]
    assert [result["reason"] for result in results] == ["rules"] * 6


def test_the_releases_games_pass_todays_check(release, today, tmp_path):
    release.run("gamelobby", "new-game", "mine", cwd=tmp_path)
    for file in [*release.example_games(), tmp_path / "mine/mine_rules.py"]:
        today.run("gamelobby", "check", file, "--matches", 20)
    assert " passed" in today.run("python", "-m", "pytest", cwd=tmp_path / "mine")
