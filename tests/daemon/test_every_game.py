"""Two bots finish each game over TCP, with and without a kill -9 in the middle."""

import asyncio
from random import Random

import pytest

from gamelobby.client.asyncio import connect
from gamelobby.match.verification import verify
from tests.world import GAMES

TERMS = {
    "belot": {},
    "chess": {"fen": "3k4/pppppppp/8/8/8/8/PPPPPPPP/RR2K3_w"},
    "connect4": {},
    "go": {},
    "gomoku": {"rule": "renju"},
    "hex": {"size": 7},
    "isles": {},
    "pong": {},
    "reversi": {},
    "pong live": {"pace": "live", "target": 1},
}


async def play(address, game, options, on_turn):
    def bot(rng):
        async def choose(turn):
            await on_turn(turn)
            assert turn.game.legal(turn.sample(rng), turn.seat)[0] == turn.legal[0]
            if game == "pong":  # A miss, so that a live match is short.
                ball = turn.view["ball"] or {"arrives": 0}
                return max(turn.legal, key=lambda height: abs(int(height) - ball["arrives"]))
            return turn.game.house_move(turn, "easy", rng)

        return choose

    async with connect(address) as first, connect(address) as second:
        results = await asyncio.gather(
            first.play(game, bot(Random(0)), **options),
            second.play(game, bot(Random(1)), **options),
        )
        return results, await first.export(results[0].match)


def assert_finished(results, document):
    record = verify(document, GAMES)
    assert {(result.reason, result.winner) for result in results} == {
        ("rules", record.result.winner)
    }
    assert results[0].seed == (record.seed if GAMES[record.game].has_dice else None)
    return record


@pytest.mark.parametrize("terms", list(TERMS)[:-1])
def test_two_bots_finish_a_match(server, terms):
    async def nothing(turn):
        pass

    assert_finished(*asyncio.run(play(server.address, terms, TERMS[terms], nothing)))


@pytest.mark.parametrize("terms", TERMS)
def test_two_bots_finish_a_match_through_a_kill(daemons, terms):
    daemon, asked = daemons.start(), []
    kill_at = {"belot": 30, "isles": 60, "pong live": 1}.get(terms, 5)

    async def kill_once(turn):
        asked.append(turn.ply)
        if turn.ply == kill_at:
            daemon.kill()
            await asyncio.to_thread(daemon.start)

    game = terms.split()[0]
    record = assert_finished(*asyncio.run(play(daemon.address, game, TERMS[terms], kill_once)))
    assert asked == list(range(len(record.moves)))
    assert len(asked) > kill_at
