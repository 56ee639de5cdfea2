"""The asyncio and Twisted fronts."""

import asyncio
import socket

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.defer import CancelledError, Deferred, gatherResults

from gamelobby.client import Disconnected, Refused
from gamelobby.client import asyncio as for_asyncio
from gamelobby.client import twisted as for_twisted


def first_legal(turn):
    return turn.legal[0]


async def first_legal_later(turn):
    return turn.legal[0]


def test_asyncio_plays_several_matches_at_once_on_one_connection(server):
    async def main():
        async with for_asyncio.connect(server.address) as ann:
            bob = await for_asyncio.connect(server.address)
            results = await asyncio.gather(
                *(ann.play("connect4", first_legal) for _ in range(3)),
                *(bob.play("connect4", first_legal_later) for _ in range(3)),
            )
            await bob.close()
        return results

    results = asyncio.run(main())
    assert len({result.match for result in results}) == 3
    assert [result.won for result in results].count(True) == 3


def test_asyncio_streams_events_and_a_cancelled_play_leaves_the_queue(server):
    async def main():
        async with for_asyncio.connect(server.address, name="ann") as ann:
            plays = [asyncio.create_task(ann.play(g, first_legal)) for g in ("gomoku", "connect4")]
            await ann.ping()
            plays[0].cancel()
            await asyncio.wait(plays[:1])
            (me,) = await ann.who()
            await ann.unplay()
            with pytest.raises(Refused, match="withdrawn"):
                await plays[1]
            await ann.shout("hello")
        return me.queued, [event.text async for event in ann.events() if event.type == "chat"]

    assert asyncio.run(main()) == (["connect4"], ["hello"])


@ensureDeferred
async def test_twisted_plays_with_deferreds(server):
    ann, bob = await gatherResults([for_twisted.connect(reactor, server.address) for _ in range(2)])
    async with ann, bob:
        playing = ann.play("connect4", first_legal)
        assert isinstance(playing, Deferred)
        results = await gatherResults([playing, bob.play("connect4", first_legal_later)])
    assert {result.won for result in results} == {True, False}
    kinds = [event.type async for event in ann.events()]
    assert (kinds[0], kinds.count("over")) == ("start", 1)


@ensureDeferred
async def test_twisted_calls_can_fail_time_out_and_be_cancelled(server):
    async with await for_twisted.connect(reactor, server.address) as ann:
        with pytest.raises(Refused, match="no_such_table"):
            await ann.sit(10**9)
        with pytest.raises(TimeoutError):
            await ann.wait(timeout=0)
        playing = ann.play("gomoku", first_legal)
        playing.cancel()
        with pytest.raises(CancelledError):
            await playing
        assert [player.queued for player in await ann.who()] == [[]]


@ensureDeferred
async def test_a_match_that_starts_as_its_play_call_is_cancelled_is_resigned(server):
    async with await for_twisted.connect(reactor, server.address) as ann:
        playing = ann.play("gomoku", first_legal, bot="easy")
        playing.cancel()
        with pytest.raises(CancelledError):
            await playing
        events = [await ann.next_event() for _ in range(2)]
        assert (events[0].type, events[1].reason) == ("start", "resigned")


@ensureDeferred
async def test_both_fronts_say_when_no_server_answers():
    async def with_asyncio(address):
        await for_asyncio.connect(address)

    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(Disconnected, match="No server answers"):
            await for_twisted.connect(reactor, address)
        with pytest.raises(Disconnected, match="No server answers"):
            asyncio.run(with_asyncio(address))
