"""What reversi, Hex, Go and chess have in common."""

from random import Random

import pytest

from gamelobby.kit import check
from gamelobby.match.playthrough import Playthrough
from tests.world import GAMES

CLASSICS = ["chess", "go", "hex", "reversi"]


@pytest.mark.parametrize("name", CLASSICS)
def test_it_passes_check(name):
    assert check(name, matches=2).plies > 50


@pytest.mark.parametrize(
    ("terms", "typed", "verdict"),
    [
        ("chess", "e4, e7e5, Bc4, nc6, Qh5, Ng8-f6??, Qxf7#", "checkmate"),
        ("go", "e5, a1, pass, pass, dead a1, pass, pass", "black is ahead by 73.5 points"),
        ("hex size=3", "B1, swap, a1, b2, b1, c2", "a chain from left to right"),
        ("reversi", "d3, c3, b3, d2, e1, d6, d7, e3, F4", "more discs"),
    ],
)
def test_two_people_finish_a_match_by_typing(lobby, terms, typed, verdict):
    people = lobby.person("ann"), lobby.person("bob")
    for person in people:
        person.type(f"play {terms}")
    names = lobby.room(1).match.record.names
    seated = people if names[0] == "ann" else people[::-1]
    for move in typed.split(", "):
        shown = seated[lobby.room(1).match.to_move[0]].type(move)
    assert verdict in " ".join(shown.split())


@pytest.mark.parametrize("name", CLASSICS)
def test_the_same_seed_gives_the_same_moves_and_seeds_differ(name):
    def opening(seed):
        game, rng, match = GAMES[name], Random(seed), Playthrough(GAMES[name])
        for _ in range(4):
            match.play(game.house_move(match.seen(match.to_move[0]), "medium", rng))
        return [ply.move for ply in match.log]

    assert opening(0) == opening(0) != opening(1)
