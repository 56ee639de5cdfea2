"""Tournaments on the server. A match is settled by a resignation, the later name's by default."""

from collections import Counter
from random import Random

import pytest

from tests.world import PASSWORD


class Event:
    def __init__(self, lobby, terms, names="abcd", start=True):
        self.lobby, self.root = lobby, lobby.register("root", operator=True)
        self.root.ok(f"organise {terms}")
        self.root.ok(f"roster {' '.join(names)}")
        self.tokens, self.clients = self.root.ok("issue")["tokens"], {}
        for name in names:
            self.connect(name).ok("enter 1")
        if start:
            self.root.ok("tournament 1 start")

    def connect(self, name):
        client = self.clients[name] = self.lobby.connect()
        client.ok(f"login {name} {self.tokens[name]}")
        return client

    def restart(self, without=""):
        self.lobby.restart(downtime=3600)
        self.root = self.lobby.resume(self.root)
        for name in self.clients.keys() - set(without):
            self.connect(name)

    @property
    def live(self):
        tables = self.lobby.state.tables.values()
        return {table.id: table.match.record.names for table in tables if table.live_match}

    def settle(self, table, loser=max):
        self.clients[loser(self.live[table])].ok(f"#{table} resign")

    def play_on(self, loser=max):
        while live := self.live:
            assert set(Counter(name for pair in live.values() for name in pair).values()) == {1}
            self.settle(min(live), loser)

    @property
    def info(self):
        return self.root.ok("standings 1")["info"]

    def table(self, *fields):
        standings = self.root.ok("standings 1")["standings"]
        return [tuple(each[field] for field in ("name", *fields)) for each in standings]

    def results(self):
        first = self.root.ok("results 1")
        pages = [self.root.ok(f"results 1 page={n}") for n in range(2, first["pages"] + 1)]
        return [result for page in (first, *pages) for result in page["results"]]


def test_a_round_robin_seats_itself_and_ends(lobby):
    event = Event(lobby, "round-robin connect4 rated=yes")
    start = event.clients["a"].last("start")
    assert (start["tournament"], start["options"]["clock"], len(event.live)) == (1, "5m+3s", 2)
    event.play_on()
    assert event.table("points", "wins") == [("a", 6, 6), ("b", 4, 4), ("c", 2, 2), ("d", 0, 0)]
    seats = Counter(tuple(result["players"]) for result in event.results())
    assert (len(seats), set(seats.values())) == (12, {1})
    news = event.clients["d"].last("tournament")
    assert (news["status"], news["message"]) == ("finished", "Tournament 1 is over, with a first.")
    assert event.root.ok("ratings b")["ratings"][0]["wins"] == 4
    assert lobby.clock.getDelayedCalls() == []


def test_a_slow_match_holds_up_nobody_else_in_a_round_robin(lobby):
    event = Event(lobby, "round-robin connect4", "abcdef")
    slow = min(event.live)
    while others := event.live.keys() - {slow}:
        event.settle(min(others))
    assert event.info["decided"] == 4 * 3


def test_a_swiss_waits_for_each_round_and_gives_byes(lobby):
    event = Event(lobby, "swiss gomoku games=1 rounds=3 size=9", "abcde")
    assert event.clients["e"].last("tournament")["message"] == "You have a bye in this round."
    event.settle(min(event.live))
    assert (len(event.live), event.info["round"], event.info["rounds"]) == (1, 1, 3)
    event.play_on()
    assert event.table("points")[0] == ("a", 3)
    assert sorted(byes for _, byes in event.table("byes")) == [0, 0, 1, 1, 1]


def test_a_knockout_is_seeded_by_rating(lobby):
    event = Event(lobby, "knockout connect4 games=1", "abc", start=False)
    for name in "ca":
        event.clients[name].ok("play connect4 rated=yes")
    event.clients["a"].ok("resign")
    event.root.ok("tournament 1 start")
    assert event.results()[0]["players"] == ["c", None]
    event.play_on()
    assert event.table("rank") == [("a", 1), ("c", 2), ("b", 3)]


def test_nobody_has_two_tournament_matches_at_once(lobby):
    event = Event(lobby, "round-robin connect4", "ab")
    event.root.send(
        "organise knockout pong games=1", "enrol 2 a", "enrol 2 B", "tournament 2 start"
    )
    assert len(event.live) == 1
    event.play_on()
    assert [each["status"] for each in event.root.ok("tournaments")["tournaments"]] == [
        "finished"
    ] * 2


def test_rest_parts_a_players_matches(lobby):
    event = Event(lobby, "round-robin connect4 rest=20s", "ab")
    event.play_on()
    lobby.wait(19.9)
    assert event.live == {}
    lobby.wait(0.1)
    assert list(event.live.values()) == [("b", "a")]


def test_a_dead_entrant_forfeits_last_and_the_event_goes_on(lobby):
    event = Event(lobby, "round-robin connect4 rated=yes", start=False)
    event.clients["a"].drop()
    event.root.ok("tournament 1 start")
    event.play_on()
    lobby.wait(59)
    assert (event.info["decided"], event.info["status"]) == (6, "running")
    lobby.wait(1)
    assert event.table("points", "forfeits")[::3] == [("b", 6, 0), ("a", 0, 6)]
    assert event.info["status"] == "finished"
    assert event.root.ok("ratings a")["ratings"] == []


def test_an_entrant_who_comes_back_in_time_loses_only_the_match_they_left(lobby):
    event = Event(lobby, "round-robin connect4 clock=off")
    event.clients["a"].drop()
    lobby.wait(1000)
    assert [r["reason"] for r in event.results() if r["reason"]] == ["abandoned"]
    event.connect("a")
    event.play_on()
    assert event.table("points", "forfeits")[0] == ("a", 5, 1)


def test_two_who_stay_away_both_lose_but_an_empty_room_just_waits(lobby):
    event = Event(lobby, "round-robin connect4 games=1", "abc", start=False)
    for client in event.clients.values():
        client.drop()
    event.root.ok("tournament 1 start")
    lobby.wait(10_000)
    assert event.info["decided"] == 0
    event.connect("c")
    lobby.wait(299)
    assert event.info["decided"] == 0
    lobby.wait(1)
    assert event.table("points", "forfeits") == [("c", 2, 0), ("a", 0, 2), ("b", 0, 2)]


def test_a_slow_entrant_loses_on_time(lobby):
    event = Event(lobby, "round-robin connect4 clock=2s/move", "ab")
    lobby.wait(5)
    assert event.table("points", "forfeits") == [("a", 1, 1), ("b", 1, 1)]


def test_withdrawing_forfeits_what_is_left_and_a_swiss_pairs_the_rest(lobby):
    event = Event(lobby, "swiss connect4 rounds=2")
    event.clients["a"].ok("withdraw 1")
    assert event.clients["b"].refused("withdraw 1 c") == "not_allowed"
    event.play_on()
    assert ("a", 1, 1, True) in event.table("wins", "forfeits", "withdrawn")
    assert "a" not in {name for r in event.results() if r["round"] == 2 for name in r["players"]}
    assert event.clients["a"].refused("enter 1") == "not_allowed"


def test_before_the_start_one_can_leave_without_a_trace_and_come_back(lobby):
    event = Event(lobby, "swiss connect4", "abc", start=False)
    event.clients["a"].ok("withdraw 1")
    event.root.ok("withdraw 1 B")
    assert event.table() == [("c",)]
    assert event.root.refused("tournament 1 start") == "too_soon"
    event.clients["a"].send("enter 1", "enter 1")
    assert event.table() == [("a",), ("c",)]


def test_a_pause_lets_live_matches_end_and_starts_and_forfeits_nothing(lobby):
    event = Event(lobby, "round-robin connect4")
    event.root.ok("tournament 1 pause")
    event.play_on()
    event.clients["d"].drop()
    lobby.wait(10_000)
    event.restart(without="d")
    assert (event.info["decided"], event.live) == (2, {})
    lobby.wait(10_000)
    event.root.ok("tournament 1 resume")
    event.play_on()
    assert "no_show" not in {result["reason"] for result in event.results()}


def test_aborted_and_chosen_pairings_are_replayed_also_after_the_end_and_a_restart(lobby):
    event = Event(lobby, "round-robin connect4 games=1", "abc")
    event.root.ok("abort 1")
    lobby.wait(1)
    event.play_on()
    assert (event.info["status"], sum(p for _, p in event.table("points"))) == ("finished", 2)
    event.restart()
    event.root.ok("replay 1 aborted")
    event.play_on()
    assert event.table("points") == [("a", 2), ("b", 1), ("c", 0)]
    pairing = next(r["pairing"] for r in event.results() if set(r["players"]) == {"a", "b"})
    event.root.ok(f"replay 1 {pairing}")
    event.play_on(loser=min)
    assert (event.table("points")[0], event.info["decided"]) == (("b", 2), 3)
    assert event.root.refused("replay 1 aborted") == "no_match"
    assert event.root.refused("replay 1 some") == "bad_argument"


def test_one_entrants_forfeits_can_be_replayed(lobby):
    event = Event(lobby, "round-robin connect4 games=1", start=False)
    for name in "ab":
        event.clients[name].drop()
    event.root.ok("tournament 1 start")
    event.play_on()
    lobby.wait(60)
    event.connect("a")
    assert event.root.refused("replay 1 forfeits c") == "no_match"
    message = event.root.ok("replay 1 forfeits a")["message"]
    assert "3 matches again. These are away, and forfeit unless they come: b." in message
    lobby.wait(3600)
    assert (event.info["status"], event.live) == ("paused", {})
    event.root.ok("tournament 1 resume")
    event.play_on()
    lobby.wait(60)
    assert event.table("points", "forfeits")[::3] == [("a", 3, 0), ("b", 0, 3)]


def test_a_knockout_replays_only_its_latest_round(lobby):
    event = Event(lobby, "knockout connect4 games=1")
    event.play_on()
    assert "latest round" in event.root.error("replay 1 1")["message"]
    event.root.ok("replay 1 all")
    event.play_on(loser=min)
    assert event.table()[:2] == [("b",), ("a",)]


def test_stop_ends_it_for_good(lobby):
    event = Event(lobby, "round-robin connect4")
    event.settle(min(event.live))
    event.root.ok("tournament 1 stop")
    event.restart()
    assert Counter(r["reason"] for r in event.results()) == {
        "resigned": 1,
        "aborted": 2,
        "cancelled": 9,
    }
    assert (event.live, event.root.refused("tournament 1 resume")) == ({}, "not_allowed")


@pytest.mark.parametrize("format_", ["round-robin", "swiss", "knockout"])
@pytest.mark.parametrize("seed", range(4))
def test_restarts_at_any_moment_play_and_rate_each_fixture_once(lobby, format_, seed):
    rng, event = Random(seed), Event(lobby, f"{format_} connect4 rated=yes", "abcde")
    while event.info["status"] == "running":
        if rng.random() < 0.3:
            lobby.stall_disk()  # What happens now is lost.
        table = rng.choice(list(event.live))
        event.clients[rng.choice(event.live[table])].send(f"#{table} resign")
        if lobby.stalled is not None or rng.random() < 0.3:
            event.restart()
    played = [result["match"] for result in event.results() if result["reason"] != "bye"]
    assert sorted(played) == list(range(1, lobby.store.snapshot().last_match + 1))
    rated = [m["match"] for n in "abcde" for m in event.root.ok(f"history connect4 {n}")["matches"]]
    assert Counter(rated) == dict.fromkeys(played, 2)


def test_after_a_restart_nobody_is_a_no_show_for_five_minutes(lobby):
    event = Event(lobby, "round-robin connect4 clock=off", "abc")
    (absent,) = set("abc") - set(*event.live.values())
    event.restart(without=absent)
    event.play_on()
    lobby.wait(299)
    assert event.info["status"] == "running"
    lobby.wait(1)
    assert event.info["status"] == "finished"


def test_a_ladder_keeps_pairing_whoever_is_connected(lobby):
    event = Event(lobby, "ladder connect4 games=1 rest=0s")
    for _ in range(60):
        event.settle(min(event.live))
    meetings = Counter(frozenset(result["players"]) for result in event.results())
    assert (len(meetings), max(meetings.values()) - min(meetings.values()) <= 2) == (6, True)
    assert event.table() == [("a",), ("b",), ("c",), ("d",)]

    before = event.table("points", "tie_breaks")
    event.restart()
    assert event.table("points", "tie_breaks") == before
    event.root.ok("tournament 1 pause")
    event.play_on()
    event.clients.pop("a").drop()
    event.clients["e"] = lobby.login("e")
    event.clients["e"].ok("enter 1")
    event.root.ok("tournament 1 resume")
    for _ in range(12):
        event.settle(min(event.live))
    assert {name for result in event.results()[-12:] for name in result["players"]} == set("bcde")
    assert {forfeits for _, forfeits in event.table("forfeits")} == {0}
    assert lobby.state.tournaments[1].fixtures == []


def test_on_a_ladder_two_meet_again_if_nobody_else_comes_free(lobby):
    event = Event(lobby, "ladder connect4 games=1")
    event.settle(min(event.live))
    lobby.wait(14)
    assert len(event.live) == 1
    lobby.wait(2)
    assert len(event.live) == 2


def test_a_guest_keeps_their_name_from_the_draw_to_the_end_and_no_longer(lobby):
    event = Event(lobby, "round-robin connect4 games=1", "a", start=False)
    early, late = lobby.login("early"), lobby.login("late")
    for guest in (early, late):
        guest.ok("enter 1")
    early.drop()
    lobby.wait(60)
    assert event.table() == [("a",), ("late",)]
    event.root.send("tournament 1 start", "tournament 1 pause")
    late.drop()
    lobby.restart()
    lobby.wait(10_000)
    assert lobby.connect().refused("login late") == "name_taken"
    event.restart()
    event.clients["late"] = lobby.resume(late)
    event.root.ok("tournament 1 resume")
    event.play_on()
    event.clients["late"].drop()
    lobby.wait(60)
    assert lobby.login("late").ok("standings 1")["standings"][1]["name"] == "late"


def test_who_may_enter_and_organise(make_lobby):
    lobby = make_lobby(max_entrants=2)
    root, guest = lobby.register("root", operator=True), lobby.login("wes")
    root.send("organise swiss pong rated=yes", "organise swiss pong entry=enrolled")
    assert "need an account" in guest.error("enter 1")["message"]
    assert "organiser enrols" in guest.error("enter 2")["message"]
    assert guest.refused("enter 3") == "no_such_tournament"
    for command in ("organise swiss pong", "tournament 1 start", "enrol 2 wes", "replay 1 all"):
        assert guest.refused(command) == "not_allowed"
    root.ok("roster x y z")
    assert root.refused("issue 2") == "server_full"
    assert len(lobby.state.accounts) == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("league connect4", "round-robin, swiss, knockout or ladder"),
        ("swiss connect4 games=0", "games must be 1 to 100"),
        ("knockout connect4 rounds=3", "Only a swiss"),
        ("swiss connect4 bot=easy", "takes no bot="),
        ("swiss connect4 lobby.gamse=2", "has no option"),
    ],
)
def test_bad_terms_open_no_tournament(lobby, words, cause):
    root = lobby.register("root", operator=True)
    assert cause in root.error(f"organise {words}")["message"]
    assert root.ok("tournaments")["tournaments"] == []


def test_a_tournaments_table_has_no_take_back_rematch_or_free_seat(lobby):
    event = Event(lobby, "knockout connect4 games=1", "ab")
    first, second = event.clients.values()
    first.ok("move 4")
    assert first.refused("takeback") == "not_allowed"
    second.send("resign", "stand")
    assert first.refused("ready") == event.root.refused("sit 1") == "not_allowed"


def test_closed_doors_and_a_full_server_only_delay_a_match(make_lobby):
    lobby = make_lobby(max_tables=1)
    event = Event(lobby, "round-robin connect4 games=1", "ab", start=False)
    event.root.send("create pong", "tournament 1 start")
    lobby.wait(100)
    event.root.send("doors closed", "stand")
    lobby.wait(100)
    assert event.live == {}
    event.root.ok("doors open")
    lobby.wait(1)
    assert len(event.live) == 1


def test_rules_that_fail_void_their_fixtures_and_missing_ones_pause(lobby, failures):
    event = Event(lobby, "round-robin fragile fails=start", "ab")
    assert [result["reason"] for result in event.results()] == ["aborted", None]
    lobby.wait(1)
    failures.clear()
    del lobby.games["fragile"]
    event.root.ok("replay 1 aborted")
    assert event.info["status"] == "paused"


def test_a_tournaments_own_finished_tables_never_fill_the_server(make_lobby):
    event = Event(make_lobby(max_tables=2), "round-robin connect4 games=1")
    event.play_on()
    assert event.info["status"] == "finished"


def test_nobody_whom_the_closed_doors_keep_out_is_a_no_show(lobby):
    event = Event(lobby, "round-robin connect4", "ab", start=False)
    event.clients["a"].drop()
    event.root.send("tournament 1 start", "doors closed")
    lobby.wait(1000)
    event.root.ok("doors open")
    lobby.wait(100)
    assert event.info["decided"] == 0


def test_a_ladder_lets_another_tournament_go_first(lobby):
    event = Event(lobby, "ladder connect4 games=1 rest=0s", "ab")
    event.root.send(
        "organise knockout pong games=1", "enrol 2 a", "enrol 2 b", "tournament 2 start"
    )
    started = []
    for _ in range(3):
        event.settle(min(event.live))
        lobby.wait(1)
        started.append(event.clients["a"].last("start")["tournament"])
    assert started == [2, 1, 1]


def test_the_results_of_guests_who_have_gone_are_not_replayed_away(lobby):
    event = Event(lobby, "knockout connect4 games=1", "a", start=False)
    guest = event.clients["b"] = lobby.login("b")
    guest.ok("enter 1")
    event.root.ok("tournament 1 start")
    event.play_on(loser=min)
    guest.ok("quit")
    assert (event.root.refused("replay 1 1"), event.table()[0]) == ("no_match", ("b",))


@pytest.mark.parametrize("is_banned", [True, False])
def test_a_tournament_keeps_no_code_alive_past_a_ban_or_a_logout(lobby, is_banned):
    event = Event(lobby, "round-robin connect4 rest=1m", "a", start=False)
    guest = lobby.login("b")
    guest.ok("enter 1")
    event.root.ok("tournament 1 start")
    guest.ok("resign")
    assert event.root.ok("ban b") if is_banned else guest.ok("logout")
    assert lobby.connect().refused(f"resume {guest.token}") == "bad_credentials"
    assert event.info["status"] == "finished"


def test_a_stopped_knockout_awards_nothing(lobby):
    event = Event(lobby, "knockout connect4 games=1")
    event.root.ok("tournament 1 stop")
    assert {rank for _, rank in event.table("rank")} == {1}


def test_a_roster_makes_all_of_its_accounts_or_none(lobby):
    root = lobby.register("root", operator=True)
    lobby.login("wes")
    root.ok("roster ann ROOT wes b!b Ann 1ena lena")
    assert list(root.ok("issue")["problems"]) == ["Ann", "ROOT", "b!b", "lena", "wes"]
    assert len(lobby.state.accounts) == 1
    root.ok("roster ann")
    token = root.ok("issue")["tokens"]["ann"]
    lobby.restart()
    assert lobby.connect().refused(f"login ann {PASSWORD}") == "bad_credentials"
    assert lobby.connect().ok(f"login ann {token}")["registered"]


def test_a_person_plays_a_tournament_by_telnet(lobby):
    event = Event(lobby, "swiss connect4 games=1", "a", start=False)
    pat = lobby.person("pat")
    assert "Tournament 1, swiss of connect4 clock=5m+3s: open, 1 entered." in pat.type(
        "tournaments"
    )
    assert "You are in tournament 1." in pat.type("enter 1")
    event.root.ok("tournament 1 start")
    assert "Round 1 of tournament 1." in pat.screen()
    shown = pat.type("resign")
    assert "Try: standings 1" in shown and "rematch" not in shown
    assert pat.type("standings 1").splitlines()[-3:] == [
        "#  Name  Points  W-D-L  Forfeits  Buchholz  S-B",
        "1  a     1       1-0-0  0         0         0",
        "2  pat   0       0-0-1  0         1         0",
    ]
    assert pat.type("results 1").splitlines()[1].split() == [
        "1",
        "1",
        "a",
        "pat",
        "1-0",
        "resigned",
        "1",
    ]
