"""Real thinking processes, with a fake clock for their time limit."""

import socket
from contextlib import ExitStack
from cProfile import Profile
from types import SimpleNamespace

import pytest
from pytest_twisted import async_yield_fixture, ensureDeferred
from twisted.internet import reactor
from twisted.internet.defer import DeferredQueue
from twisted.internet.task import Clock

from gamelobby.bots.house.pool import RETRY_SECONDS, Pool
from gamelobby.bots.house.spawning import spawn
from gamelobby.bots.python.wire import PATIENCE_SECONDS
from gamelobby.catalog.discovery import discover
from gamelobby.match.bot_request import BotRequest
from tests.daemons import SAMPLES


def request(fails="never", level="easy", match=1):
    return BotRequest(match, 0, "fragile", level, 0, {"fails": fails}, 0, None, ("go",), ())


@async_yield_fixture()
async def house():
    clock, answers, code = Clock(), DeferredQueue(), discover([SAMPLES]).code
    house = SimpleNamespace(answer=answers.get, clock=clock, refusal=None)

    def start(protocol, command):
        if house.refusal:
            raise house.refusal
        spawn(reactor, protocol, command)

    pool = Pool(clock, start, code, lambda _: True, lambda *both: answers.put(both), size=1)
    house.think = pool.think
    yield house
    await pool.stop()


@pytest.mark.parametrize(
    ("fails", "words"), [("bot", "ZeroDivisionError"), ("bot_dies", "exit code 3")]
)
@ensureDeferred
async def test_a_failure_is_reported_and_the_next_request_is_solved(house, fails, words):
    house.think(request(fails))
    house.think(request("bot_prints"))
    assert words in str((await house.answer())[1])
    assert (await house.answer())[1] == "go"


@ensureDeferred
async def test_a_bot_that_hangs_is_ended(house):
    house.think(request("bot_hangs"))
    house.think(request())
    house.clock.pump([1] * PATIENCE_SECONDS)
    assert "more than 60 seconds" in str((await house.answer())[1])
    assert (await house.answer())[1] == "go"


@ensureDeferred
async def test_a_stall_of_the_daemon_is_not_charged_to_a_bot(house):
    house.think(request())
    house.clock.advance(10 * PATIENCE_SECONDS)
    assert (await house.answer())[1] == "go"


@ensureDeferred
async def test_a_request_waits_while_no_process_can_be_started(house):
    house.refusal = OSError(24, "Too many open files")
    house.think(request())
    house.clock.advance(RETRY_SECONDS)
    house.refusal = None
    house.clock.advance(RETRY_SECONDS)
    assert (await house.answer())[1] == "go"


@ensureDeferred
async def test_starting_a_bot_does_not_look_at_each_open_socket(house):
    profile = Profile()
    with ExitStack() as sockets:
        for _ in range(500):
            sockets.enter_context(socket.socket())
        profile.runcall(house.think, request())
    assert max(entry.callcount for entry in profile.getstats()) < 500
    assert (await house.answer())[1] == "go"


def test_a_house_bot_that_cheats_aborts_its_match(lobby, failures):
    ann = lobby.login("ann")
    ann.send("play fragile fails=bot_cheats bot=easy", "move go")
    lobby.house_thinks()
    assert ann.last("over")["reason"] == "aborted"
    assert "'stop' is not legal" in failures.pop()
