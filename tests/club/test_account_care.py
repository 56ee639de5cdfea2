import json

import pytest

from tests.club.members import SLOW, all_leave, another_device, slow_pair, subscribe
from tests.world import PASSWORD, WIN_FOR_SEAT_0, alternate


def test_a_program_changes_its_password_from_any_login_by_giving_the_old_one(club):
    ann = club.resume(club.register("ann"))
    phone = another_device(club, ann)
    assert ann.error("password new words")["commands"] == ["identify PASSWORD"]
    assert ann.refused("identify wrong") == "bad_credentials"
    ann.ok(f"identify {PASSWORD}"), ann.ok("password new words")
    assert phone.last("bye")["reason"] == "logged_out"
    club.connect().ok("login ann new words")


def test_a_person_is_asked_for_the_old_password(lobby):
    person = lobby.person()
    person.type(f"resume {lobby.register('ann').token}")
    assert "present password" in person.type("password")
    assert "new password" in person.type(PASSWORD)
    person.type("new words")
    assert "It is changed" in person.type("new words")


def test_logins_are_listed_and_ended(club):
    ann = club.register("ann")
    phone, lost = another_device(club, ann), another_device(club, ann)
    lost.drop()
    listed = ann.ok("logins")["logins"]
    assert [(each["is_this"], len(each["addresses"])) for each in listed] == [
        (True, 1),
        (False, 1),
        (False, 0),
    ]
    ann.ok(f"endlogin {listed[1]['login']}")
    assert phone.closed
    ann.ok("endlogin others")
    assert club.connect().refused(f"resume {lost.token}") == "bad_credentials"
    assert len(ann.ok("logins")["logins"]) == 1


def test_friends_are_kept_and_those_who_are_here_come_first(lobby):
    ann, bob, cy = map(lobby.register, ("ann", "bob", "cy"))
    ann.send("friend bob", "friend CY")
    lobby.restart()
    ann, cy = lobby.resume(ann), lobby.resume(cy)
    assert [(f["name"], f["status"]) for f in ann.ok("friends")["players"]] == [
        ("cy", "idle"),
        (bob.name, "away"),
    ]
    ann.ok("unfriend cy")
    assert len(ann.ok("friends")["players"]) == 1


def test_a_bot_is_a_marked_player_with_its_own_rating_and_no_power_over_accounts(club):
    ann, bot = club.register("ann"), club.connect()
    token = ann.ok("bot deep")["token"]
    assert bot.ok(f"resume {token}")["name"] == "deep"
    ann.ok("challenge deep connect4 rated=yes")
    bot.ok("accept")
    ann.ok("resign")
    board = ann.ok("leaderboard connect4")["ratings"]
    assert [(each["name"], each.get("owner")) for each in board] == [("deep", "ann"), ("ann", None)]
    assert [each.get("owner") for each in ann.ok("who")["players"]] == [None, "ann"]
    assert {bot.refused(line) for line in ("bot deeper", "delete deep forever")} == {"not_allowed"}
    assert club.register("bob").refused("bot deep") == "name_taken"
    ann.ok("bot deep")
    assert (bot.closed, club.connect().refused(f"resume {token}")) == (True, "bad_credentials")


def test_a_ban_keeps_ones_bots_out_too(lobby):
    token = lobby.register("ann").ok("bot deep")["token"]
    lobby.register("root", operator=True).ok("ban ann")
    assert lobby.connect().refused(f"resume {token}") == "banned"


def test_ones_data_has_the_account_and_each_match_as_one_saw_it(club):
    ann, bob = slow_pair(club, "cards")
    ann.ok("move bury ace")
    bob.ok("resign")
    subscribe(club, bob)
    ann.ok("quit")
    bob.send("friend ann", "tell ann hello")
    data = bob.ok("mydata")["data"]
    assert (data["address"], data["friends"]) == ("bob@example.org", ["ann"])
    assert (data["messages"][0]["text"], data["matches"][0]["players"]) == ("hello", ["ann", "bob"])
    assert data["matches"][0]["moves"] == bob.ok("moves 1")["moves"]
    assert "bury ace" not in json.dumps(data)


def test_a_report_has_the_chat_between_the_two_even_after_a_guest_has_gone(club):
    root, ann = club.register("root", operator=True), club.register("ann")
    pest = club.login("pest")
    pest.send("tell ann you stink", "tell root between us", "shout all of you", "quit")
    ann.ok("report pest He is rude")
    assert "Try: reports" in root.last("chat")["text"]
    heading, *chat, _ = root.ok("reports")["message"].splitlines()
    assert heading.endswith("ann on pest: He is rude")
    assert chat == ["  [private] pest: you stink", "  [lobby] pest: all of you"]
    assert ann.refused("reports") == "not_allowed"
    root.ok(f"dismiss {heading.split()[1].rstrip(',')}")
    assert club.store.snapshot().reports == []


def every_row(club):
    if hasattr(club.store, "link"):
        run = club.store.link.run
        names = run("SELECT tablename FROM pg_tables WHERE schemaname = 'gamelobby'")
        return str([run(f"SELECT t::text FROM {name} t") for (name,) in names]).lower()
    return "\n".join(club.store._db.iterdump()).lower()


def leave_traces(club):
    """Zelda is everywhere that a name can be."""
    root, cy = club.register("root", operator=True), club.register("cy")
    zelda, bob = slow_pair(club, "connect4 rated=yes", ("Zelda", "bob"))
    alternate(zelda, bob, WIN_FOR_SEAT_0)
    root.send("operator Zelda on", "organise swiss connect4", "enrol 1 Zelda")
    zelda.send("ban eve", "ban old", "unban old", "bot zelda-bot", f"challenge cy {SLOW}")
    cy.send("accept Zelda", "friend Zelda", "quit")
    subscribe(club, zelda)
    zelda.send("tell cy hello", "tell bob hi", f"play {SLOW}", "report bob rude")
    bob.send(
        "tell cy ZELDA cheats", "report Zelda rude", "report root favours zelda", "ignore Zelda"
    )
    root.send("operator Zelda off", "mute Zelda")
    all_leave(club, zelda)
    root.ok("tell Zelda hello")
    assert "zelda" in every_row(club)
    return root, another_device(club, zelda), bob


def test_after_a_deletion_the_name_is_nowhere_and_the_opponents_keep_all(club):
    root, zelda, bob = leave_traces(club)
    rating = bob.ok("ratings")["ratings"][0]["rating"]
    assert bob.refused("delete Zelda forever") == "no_such_player"
    assert zelda.refused("delete Zelda") == "confirm"
    zelda.ok("delete Zelda forever")
    club.wait(5)
    assert "zelda" not in every_row(club)
    asked = ("export 1", "moves 2", "#1 look", "matches", "history connect4", "standings 1", "who")
    assert "zelda" not in json.dumps([*map(bob.ok, asked), root.ok("reports")]).lower()
    for path in (
        "matches/1",
        "leaderboards/connect4",
        "players/bob/matches",
        "tournaments/1/standings",
    ):
        status, body = club.get(f"/api/{path}")
        assert (status, b"zelda" in body.lower()) == (200, False)
    assert club.get("/api/players/Zelda")[0] == 404
    assert bob.ok("ratings")["ratings"][0]["rating"] == rating
    assert len(bob.ok("export 1")["record"]["moves"]) == len(WIN_FOR_SEAT_0)
    assert bob.ok("moves 2")["result"]["winner"] == 1
    assert club.register("Zelda").ok("matches")["matches"] == []


@pytest.mark.parametrize("commits", range(1, 6))
def test_a_deletion_is_finished_after_a_crash_at_any_step(make_lobby, commits):
    lobby = make_lobby(mail="smtp://127.0.0.1")
    _, zelda, _ = leave_traces(lobby)
    lobby.stall_disk()
    zelda.send("delete Zelda forever")
    for _ in range(commits):
        if lobby.stalled:
            lobby.stalled.pop().callback(None)
            lobby.wait(0)
    lobby.restart()
    lobby.wait(5)
    assert "zelda" not in every_row(lobby)
    lobby.restart()
    assert [r["name"] for r in lobby.login("x").ok("leaderboard connect4")["ratings"]] == ["bob"]
