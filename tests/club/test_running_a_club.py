import os
from datetime import UTC, datetime

import pytest

from tests.club.members import DAY, HOUR
from tests.daemons import run
from tests.world import PASSWORD


def test_the_greeting_has_the_clubs_name_and_welcome(make_lobby):
    greeting = make_lobby(club_name="Rooks", welcome="Fridays.\n{Bring tea}").person().screen()
    assert greeting.startswith("Welcome to Rooks.\n\n  Fridays.\n  {Bring tea}\n\nType")


def at_noon(make_lobby, day):
    lobby = make_lobby(time_zone="Europe/Sofia")
    lobby.restart(downtime=datetime(*day, 12, tzinfo=UTC).timestamp() - lobby.clock.seconds())
    return lobby, lobby.register("root", operator=True)


def listed(client):
    return [
        (
            each["name"],
            each["status"],
            f"{datetime.fromtimestamp(each['starts_ms'] / 1000, UTC):%d %H:%M}",
        )
        for each in reversed(client.ok("tournaments")["tournaments"])
    ]


def test_a_weekly_tournament_starts_itself_and_keeps_its_hour_into_summer_time(make_lobby):
    lobby, root = at_noon(make_lobby, (2030, 3, 28))
    root.send("organise knockout connect4 games=1", "title 1 Friday  Cup")
    root.ok("schedule 1 Fri 19:30 weekly")
    ann = lobby.register("ann")
    root.send("enter 1", "enrol 1 ann")
    lobby.restart()
    root, ann = lobby.resume(root), lobby.resume(ann)
    lobby.wait(DAY + 5.5 * HOUR - 1)
    assert listed(root) == [("Friday Cup", "open", "29 17:30")]
    lobby.wait(1)
    ann.ok("resign")
    assert listed(root) == [
        ("Friday Cup", "finished", "29 17:30"),
        ("Friday Cup", "open", "05 16:30"),
    ]

    lobby.restart(downtime=15 * DAY)
    lobby.wait(301)
    root = lobby.resume(root)
    assert [row[1:] for row in listed(root)[1:]] == [("stopped", "05 16:30"), ("open", "19 16:30")]
    root.ok("tournament 3 stop")
    lobby.wait(8 * DAY)
    assert len(listed(root)) == 3


def test_a_weekly_tournament_keeps_its_hour_in_the_zone_that_it_was_given(make_lobby):
    lobby, root = at_noon(make_lobby, (2030, 3, 7))
    root.send("organise ladder connect4", "title 1 Ladder")
    root.ok("schedule 1 fri 9:00 weekly America/New_York")
    lobby.restart()
    lobby.wait(2 * DAY)
    assert [row[2] for row in listed(lobby.resume(root))] == ["08 14:00", "15 13:00"]


@pytest.mark.parametrize(
    "when",
    [
        *("2030-03-28 13:59", "2030-02-30 10:00", "fri 7pm", "soon 10:00"),
        *(f"fri 10:00 once {zone}" for zone in ("Mars/Base", "Europe", "../UTC", "x" * 300)),
    ],
)
def test_a_start_that_cannot_be_is_refused(make_lobby, when):
    _, root = at_noon(make_lobby, (2030, 3, 28))
    root.ok("organise swiss connect4")
    assert root.refused(f"schedule 1 {when}") == "bad_argument"


def test_a_token_may_organise_only_that_and_only_for_an_operator(club):
    root, script = club.register("root", operator=True), club.connect()
    assert club.register("ann").refused("token cron organise") == "not_allowed"
    script.send("share", f"resume {root.ok('token cron organise')['token']}")
    for line in ("organise swiss connect4", "enrol 1 ann", "title 1 Cup", "schedule 1 mon 9:00"):
        script.ok(line)
    for line in ("ban ann", "operator ann on", "prune 1d", "token more organise"):
        assert script.refused(line) == "not_allowed"
    club.state.accounts.named("root").operator = False
    assert script.refused("tournament 1 stop") == "not_allowed"


def test_pruning_deletes_only_old_unrated_matches_outside_tournaments(club):
    root, ann = club.register("root", operator=True), club.register("ann")
    for terms in ("connect4", "connect4 rated=yes"):
        root.ok(f"challenge ann {terms}")
        ann.send("accept", "resign")
    root.send("organise knockout connect4 games=1", "enter 1", "enrol 1 ann", "tournament 1 start")
    ann.ok("resign")
    root.ok("play connect4 bot=easy")
    club.clock.rightNow += 2 * DAY
    root.send("resign", "stand")
    assert "so old: 1." in root.ok("prune 1d")["message"]
    assert "deleted: 1." in root.ok("prune 1d forever")["message"]
    assert [each["match"] for each in root.ok("matches")["matches"]] == [4, 3, 2]
    assert root.refused("moves 1") == "no_match"


@pytest.mark.parametrize("kind", ["sqlite", "cluster"])
def test_an_operator_is_made_while_the_server_runs_and_tools_put_nobody_out(daemons, request, kind):
    db, flags = str(daemons.folder / "club.db"), []
    if kind == "cluster":
        db = request.getfixturevalue("postgres").new_database()
        flags = ["--bus", request.getfixturevalue("redis").url]
    daemon = daemons.start("--db", db, *flags)
    ann = daemon.connect(f"register ann {PASSWORD}")
    assert "ann is an operator" in run("gamelobby", "operator", "ANN", "--db", db).stdout
    assert ann.ask("organise swiss connect4")["type"] == "ok"
    environment = os.environ | {"GAMELOBBY_TOKEN": ann.ask("token cron organise")["token"]}
    done = run("gamelobby", "enrol", 1, "ann", "--server", daemon.address, env=environment)
    assert (done.stdout, ann.ask("ping")["type"]) == ("ann is in tournament 1.\n", "ok")
    if kind == "sqlite":
        made = run("gamelobby", "operator", "root", "--db", db, input="pw\n")
        assert daemon.connect("login root pw", "sanctions").replies[-1]["type"] == "ok", made
        daemon.connect("login lena")
        refused = run("gamelobby", "operator", "1ena", "--db", db, input="pw\n")
        assert (refused.returncode, "name is like 1ena" in refused.stderr) == (1, True)
