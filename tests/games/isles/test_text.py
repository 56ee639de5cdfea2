"""What a person reads."""

import re
from random import Random

from gamelobby.games.isles.play import VERBS
from gamelobby.lobby.commands.registry import COMMANDS
from gamelobby.match.playthrough import Playthrough

from .positions import GAME, HELD_PORT, Player, Position

_WORDS = ("", "g3", "z9", "f3-g3", "g2-g3", "h4-g4", "g2-g3 f3-g3", "ore", "ore for ore", "\0é")


def test_the_board_shows_pieces_gifts_and_ones_own_secrets():
    x = Player("g3", "j4", "g3 h3 i3 j3 j4", "g3 g2 h2", hand="ore ore wood", cards="knight point")
    o = Player(
        "m6", roads="m6 n6 n5", ports={"l6-m6": "any-port"}, cards="roads", items=(HELD_PORT,)
    )
    game = Position(x, o, rolled=False, robber="m5")
    assert GAME.board(game.view(0)) == BOARD.strip("\n")
    assert "knight" not in GAME.board(game.view(None))


def test_no_move_begins_with_a_word_of_the_lobby():
    assert not VERBS.keys() & COMMANDS.keys()


def test_the_manual_fits_a_terminal_and_names_every_move():
    assert max(map(len, GAME.manual.splitlines())) <= 78
    assert VERBS.keys() <= set(re.findall(r"\w+", GAME.manual))


def test_throughout_a_match_text_fits_hints_are_legal_and_refusals_have_a_cause():
    match, rng = Playthrough(GAME, {"turns": 70}), Random(0)
    while match.outcome is None:
        seat = match.to_move[0]
        view, legal = match.view(seat), match.legal(seat)
        assert any(move in GAME.hint(view, seat) for move in legal)
        for verb in rng.sample(sorted(VERBS), 5) + [move.split()[0] for move in legal[:3]]:
            text = f"{verb} {rng.choice(_WORDS)}".strip()
            assert (GAME.explain(view, seat, text) is None) == (text in legal)
        wanders = rng.random() < 0.3
        move = rng.choice(legal) if wanders else GAME.house_move(match.seen(seat), "medium", rng)
        (ply,) = match.play(move)
        lines = [*GAME.board(view).splitlines(), *(notice.text for notice in ply.notices)]
        assert all(line.isascii() and 0 < len(line) <= 78 for line in lines)


def test_a_person_types_bare_moves_and_is_told_what_comes_next(lobby):
    ann, bob = lobby.person("ann"), lobby.person("bob")
    ann.type("create isles")
    bob.type("sit 1")
    bob.type("ready")
    assert "Type settle and a corner" in ann.type("ready")
    assert "Type road f4-g4, road g4-g5, or road g4-h4." in ann.type("settle g4")
    assert "the other way round: f4-g4" in ann.type("road g4-f4")
    assert "You hold no knight. Wait for ann." in bob.type("use knight")


BOARD = """
   a   b   c   d   e   f   g   h   i   j   k   l   m   n   o   p   q   r   s
1  (X) settlement      +-$-+---+               +---+-?-+       $ gift point  1
   [X] city            | P:ore |               | P:any |       ? gift card
2  =X= road        + . +-P-+~X~+ . + . + . + . +---+-P-+ . +   P port        2
   ~X~ ship        :      ~X~      :       :       :       :   #8# robber
3              + . + . +--(X)==+=X=+=X=+---+---+---+---+ . + . +             3
               :       | wood  | sheep | clay  |  ore  |       :
               :       |   8   |   4  =X= 10   |   3   |       :
4  +---+---+ . + . +---+---+---+---+--[X]--+---+---+---+---+ . + . +---+---+ 4
   |       |       | wheat |  ore  |desert | wood  | sheep |       |       |
   |       |       |   5   |   9   |       |  11   |   2   |       |       |
5  +---+---+ . + . +---+---+---+---+---+---+---+---+---+---+ . + . +---+---+ 5
               :       | clay  | wheat | sheep | wood  |       :
               :       |  12   |   4   |  10   |  #6# =O=      :
6              + . + . +---+---+---+---+---+---+-P(O)==+ . + . +             6
                   :       :       :       :       :       :
7  Corner: f3      + . +---+---+ . + . + . + . +---+---+ . +   --- land      7
   Edge: f3-g3         |       |               |       |        .  sea
8                      +---+---+               +---+---+                     8
   a   b   c   d   e   f   g   h   i   j   k   l   m   n   o   p   q   r   s
Turn 1 of 300: X has yet to roll. Development cards for sale: 24.
X: 4 points (1 secret), 3 cards, route 6, army 0.
   Inventory: 1 knight (playable), 1 point (kept).
O: 1 point, 0 cards, route 2, army 0, any-port at l6-m6.
   Inventory: 1 ore-port (playable), 1 secret.
Your hand (X): 2 ore + 1 wood.
"""
