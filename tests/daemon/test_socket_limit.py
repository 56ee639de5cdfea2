"""A reactor that rests on select, as on macOS. tests/windows has the same story for Windows."""

import socket
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from gamelobby.client import Disconnected, connect
from gamelobby.daemon.descriptors import raise_limit
from tests.daemons import BIN, PATIENCE, eventually


def check_a_crowd_is_turned_away(daemon, limit, crowd):
    raise_limit()
    with connect(daemon.address) as ann, ExitStack() as sockets:
        heard = []
        for _ in range(crowd):
            place = "127.0.0.1", daemon.port
            heard.append(sockets.enter_context(socket.create_connection(place, PATIENCE)).recv(999))
        words = f"at its limit of {limit} connections"
        assert [words.encode() in each for each in heard] == [n >= limit - 1 for n in range(crowd)]
        assert ann.play("connect4", lambda turn: turn.legal[0], bot="easy").reason == "rules"

        def is_explained():
            """Just after a flood, a socket is closed so soon that its farewell may be lost."""
            with pytest.raises(Disconnected) as refusal:
                connect(daemon.address)
            return words in str(refusal.value)

        eventually(is_explained)
        with pytest.raises(HTTPError, match="503"):
            urlopen(daemon.web)
    eventually(lambda: _is_let_in(daemon))
    assert daemon.log.count("new ones are turned away") == 1
    assert "Traceback" not in daemon.log


def _is_let_in(daemon):
    try:
        with connect(daemon.address):
            return True
    except Disconnected:
        return False


def test_past_the_limit_of_select_newcomers_are_told_and_the_others_play_on(daemons):
    daemon = daemons.start(runner=(BIN / "twistd", "-n", "--pidfile=", "--reactor=select"))
    check_a_crowd_is_turned_away(daemon, 800, 1100)
