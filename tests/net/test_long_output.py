"""A long log is written out in slices, and a connection cannot tell."""

import json
from functools import partial

import pytest

from gamelobby.match import exports
from gamelobby.net import long_events
from gamelobby.net.text import listings, narrator
from tests.lobby.test_stalls import Treadmill, long_match, longest_turn

PLIES = 2100


@pytest.fixture
def players(lobby):
    lobby.games.add(Treadmill())
    pair = long_match(lobby, "steps=5000", plies=0)
    for ply in range(PLIES):
        pair[ply % 2].write(b"move step\n")
    return pair


def charge(lobby, monkeypatch, module, name, seconds):
    """Make a function take `seconds` for each thing in its argument."""
    function = getattr(module, name)

    def slowly(things):
        lobby.hold_up(seconds * (len(things) if isinstance(things, list | str) else 1))
        return function(things)

    monkeypatch.setattr(module, name, slowly)


def test_a_program_gets_the_same_bytes_as_if_they_were_made_at_once(lobby, players, monkeypatch):
    cy, _ = players
    cy.ok("resign")

    def answers():
        return cy.type("moves"), cy.type("export"), lobby.get("/api/matches/1")

    in_slices = answers()
    monkeypatch.setattr(long_events, "MOVES_AT_A_TIME", PLIES)
    assert in_slices == answers()
    assert len(json.loads(in_slices[0])["moves"]) == PLIES


def test_a_person_gets_the_whole_record_and_log(lobby, players):
    cy, _ = players
    cy.ok("resign")
    reader = lobby.person("wes")
    text = reader.type("export 1")
    assert json.loads(text) == cy.ok("export")["record"]
    assert text == exports.as_text(json.loads(text)) + "\n"
    assert sum(line.startswith('    {"ply": ') for line in text.splitlines()) == PLIES
    rows = reader.type("moves 1").splitlines()[1:-1]
    assert [int(row.split()[0]) for row in rows] == list(range(PLIES))


def test_writing_it_out_shares_the_reactor(lobby, players, monkeypatch):
    cy, _ = players
    reader = lobby.person("wes")
    charge(lobby, monkeypatch, long_events, "encode", 0.00002)
    charge(lobby, monkeypatch, listings, "harmless", 0.000005)
    charge(lobby, monkeypatch, narrator, "_harmless_json", 0.0000004)
    cy.ok("resign")
    spent, hold_up = [], lobby.hold_up
    lobby.hold_up = lambda seconds: spent.append(seconds) or hold_up(seconds)
    for ask in (
        partial(cy.ok, "moves"),
        partial(cy.ok, "export"),
        partial(lobby.get, "/api/matches/1"),
        partial(reader.type, "moves 1"),
        partial(reader.type, "export 1"),
    ):
        spent.clear()
        assert longest_turn(lobby, ask) < 0.02
        assert sum(spent) > 0.04


def test_what_follows_it_keeps_its_place(lobby, players):
    cy, _ = players
    back = lobby.resume(cy)
    assert [line["type"] for line in back.lines[1:]] == ["ok", "start", "turn"]
    assert len(back.last("start")["moves"]) == PLIES
    listed, pong, again = back.send("moves", "ping", "moves from=100")
    assert [len(each.get("moves", ())) for each in (listed, pong, again)] == [PLIES, 0, PLIES - 100]


def test_it_is_sent_whole_before_the_connection_closes(lobby, players, monkeypatch):
    cy, _ = players
    charge(lobby, monkeypatch, long_events, "encode", 0.0001)
    reader = lobby.login("wes")
    reader.protocol.dataReceived(b"moves 1\n")
    reader.protocol.readConnectionLost()
    lobby.wait(1)
    assert reader.closed
    assert len(reader.last("ok")["moves"]) == PLIES

    takeover = lobby.connect()
    cy.protocol.dataReceived(b"moves\n")
    lobby.clock.callLater(0.06, takeover.protocol.dataReceived, f"resume {cy.token}\n".encode())
    lobby.wait(1)
    assert [line["type"] for line in cy.lines[-2:]] == ["ok", "bye"]
    assert len(cy.last("ok")["moves"]) == PLIES


def test_a_plain_move_that_is_made_meanwhile_is_told_after_it(lobby, players, monkeypatch):
    cy, dee = players
    charge(lobby, monkeypatch, long_events, "encode", 0.0001)
    dee.protocol.dataReceived(b"moves\n")
    lobby.clock.callLater(0.06, cy.protocol.dataReceived, b"move step\n")
    lobby.wait(1)
    assert [line["type"] for line in dee.lines[-3:]] == ["ok", "moved", "turn"]
    assert len(dee.last("ok")["moves"]) == PLIES
