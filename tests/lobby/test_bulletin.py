"""Following the tables, when there are more changes than everyone can be told of."""

import pytest

from gamelobby.lobby.tables import bulletin


@pytest.fixture
def follower(lobby, monkeypatch):
    monkeypatch.setattr(bulletin, "_LINES_A_SECOND", 1)
    client = lobby.login("wes")
    client.ok("follow")
    return client


def test_past_the_rate_each_table_waits_and_is_told_once_as_it_is_by_then(lobby, follower):
    ann = lobby.login("ann")
    for _ in range(30):
        ann.send("create connect4", "ready")
    assert len(follower.received("table_changed")) == 10
    lobby.wait(1)
    assert len(follower.received("table_changed")) == 20
    lobby.wait(5)
    late = follower.received("table_changed")[10:]
    assert [(e["table"], e["info"]["ready"][0]) for e in late] == [(n, True) for n in range(6, 31)]


def test_a_table_that_comes_and_goes_meanwhile_is_skipped_but_a_known_one_closes(lobby, follower):
    ann = lobby.login("ann")
    ann.send(*["create connect4"] * 11, "#11 stand", "#1 stand")
    lobby.wait(5)
    told = [(e["type"], e["table"]) for e in follower.received("table_changed", "table_closed")]
    assert told[10:] == [("table_closed", 1)]


def test_a_table_that_was_listed_is_not_skipped(lobby, follower):
    ann = lobby.login("ann")
    ann.send(*["create connect4"] * 11)
    follower.ok("tables")
    ann.ok("#11 stand")
    lobby.wait(5)
    assert follower.last("table_closed")["table"] == 11
