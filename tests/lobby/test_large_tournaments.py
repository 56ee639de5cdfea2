"""A large tournament's long jobs pause for other requests, and survive a kill at any pause."""

from collections import Counter
from itertools import islice

import pytest

from gamelobby.contest.standings import Scorebook
from tests.lobby.test_tournaments import Event

NAMES = [f"p{letter}{number}" for letter in "abcd" for number in range(2, 12)]
FIXTURES = 40 * 39 * 2


@pytest.fixture
def lobby(make_lobby):
    return make_lobby(max_address_connections=1000)


@pytest.fixture
def event(lobby):
    return Event(lobby, "round-robin connect4 games=4 clock=off", NAMES, start=False)


def hold_slices(lobby):
    """Long work gets no turn of its own. The result collects it."""
    held = []
    lobby.hub.in_slices = held.append
    return held


def take_steps(lobby, held, steps=None):
    while held:
        taken = len(list(islice(held[0], steps)))
        lobby.wait(0)
        if taken == steps:
            return
        held.pop(0)


def stored(lobby):
    return lobby.store.fixtures(1, 1, 1_000_000)


def test_a_kill_halfway_through_scheduling_leaves_each_fixture_once(lobby, event):
    held = hold_slices(lobby)
    event.root.ok("tournament 1 start")
    take_steps(lobby, held, 300)
    assert 0 < len(stored(lobby)) < FIXTURES / 2
    event.restart()
    assert Counter(Counter(fixture.seats for fixture in stored(lobby)).values()) == {2: 40 * 39}
    assert (event.info["fixtures"], len(event.live)) == (FIXTURES, 20)


def test_the_standings_wait_for_a_half_done_job_and_heed_a_withdrawal_during_it(lobby, event):
    hold_slices(lobby)
    event.root.ok("tournament 1 start")
    event.clients["pa2"].ok("withdraw 1")
    assert (event.info["fixtures"], event.table("forfeits")[-1]) == (FIXTURES, ("pa2", 39 * 4))


def test_a_match_that_ends_while_a_restart_adds_up_the_fixtures_counts_once(
    lobby, event, monkeypatch
):
    event.root.ok("tournament 1 start")
    for _ in range(3):
        event.settle(max(event.live))
    held = []
    monkeypatch.setattr(type(lobby.hub), "in_slices", lambda _, steps: held.append(steps))
    event.restart()
    assert len(lobby.state.tournaments[1].fixtures) < FIXTURES
    for table in event.live:
        event.settle(table)
    take_steps(lobby, held)
    assert sum(points for _, points in event.table("points")) == event.info["decided"] == 23


def test_a_result_counts_whether_or_not_its_fixture_is_added_up_yet(lobby, event, monkeypatch):
    event.root.ok("tournament 1 start")
    monkeypatch.setattr("gamelobby.lobby.tournaments.tournament.FIXTURES_A_STEP", 1)
    monkeypatch.setattr(type(lobby.hub), "in_slices", lambda _, steps: None)
    event.restart()
    for table in event.live:
        event.settle(table)
    assert sum(points for _, points in event.table("points")) == 20


def test_a_stop_stores_only_what_was_live_and_reads_the_same_after_a_restart(lobby, event):
    event.root.ok("tournament 1 start")
    event.settle(min(event.live))
    event.root.ok("tournament 1 stop")
    assert Counter(fixture.reason for fixture in stored(lobby))[None] == FIXTURES - 21
    before = event.root.send("standings 1", "crosstable 1")
    event.restart()
    assert event.root.send("standings 1", "crosstable 1") == before
    reasons = Counter(result["reason"] for result in event.results())
    assert reasons == {"resigned": 1, "aborted": 20, "cancelled": FIXTURES - 21}


def test_a_crowd_shares_the_reading_of_a_tournament_that_is_over(lobby, event, monkeypatch):
    event.root.ok("tournament 1 start")
    event.root.ok("tournament 1 stop")
    event.restart()
    reads, read = [], lobby.store.fixtures
    monkeypatch.setattr(lobby.store, "fixtures", lambda *span: reads.append(span) or read(*span))
    for client in event.clients.values():
        client.protocol.dataReceived(b"standings 1\n")
    lobby.wait(0)
    assert reads == [(1, 1, 2000), (1, 2001, FIXTURES)]
    assert {len(client.last("ok")["standings"]) for client in event.clients.values()} == {40}


def test_one_who_comes_while_no_shows_are_decided_keeps_the_rest(lobby, event):
    for name in NAMES[1:]:
        event.clients[name].drop()
    event.root.ok("tournament 1 start")
    held = hold_slices(lobby)
    lobby.wait(60)
    last = list(lobby.state.tournaments[1].waiting[lobby.state.accounts.names.get("pa2").id])[-1]
    event.connect(name := lobby.state.accounts.get(last).name)
    take_steps(lobby, held)
    assert [set(pair) for pair in event.live.values()] == [{"pa2", name}]


def test_all_of_a_large_tournament_is_replayed_though_its_operator_hangs_up(lobby, event):
    for name in NAMES[1:]:
        event.clients[name].drop()
    event.root.ok("tournament 1 start")
    lobby.wait(60)
    assert event.info["status"] == "finished"
    event.root.protocol.dataReceived(b"replay 1 all\n")
    event.root.drop()
    event.restart()
    assert (event.info["status"], event.info["decided"]) == ("paused", 0)
    assert {points for _, points in event.table("points")} == {0}


def test_a_crowd_gets_a_table_that_is_at_most_three_seconds_old(lobby, event, monkeypatch):
    event.root.ok("tournament 1 start")
    rankings, rank = [], Scorebook.standings
    monkeypatch.setattr(Scorebook, "standings", lambda *given: rankings.append(1) or rank(*given))
    seen = []
    for _ in range(30):
        event.settle(min(event.live))
        seen.append(event.info["decided"])
    assert (seen[:10], len(rankings)) == (list(range(1, 11)), 11)
    lobby.wait(3)
    assert event.info["decided"] == 30
    event.root.ok("tournament 1 pause")
    assert event.info["status"] == "paused"


def test_a_large_ladder_seats_everyone(lobby):
    assert len(Event(lobby, "ladder connect4", NAMES).live) == 20
