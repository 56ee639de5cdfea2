import pytest

from gamelobby.games.chess import Chess
from gamelobby.match.playthrough import Playthrough

GAME = Chess()
BOTH_TAKE = "4k3/8/8/8/8/2n5/1P1B4/4K3 w"
ONLY_THE_BISHOP = "4k3/8/8/6p1/8/2n5/3B4/4K3 w"
CASTLES = "4k3/8/8/8/8/8/8/R3K2R w KQ"
CASTLES_960 = "4k3/8/8/8/8/8/8/1R3K1R w HB"
PROMOTES = "2n4k/1P6/8/8/8/8/8/K7 w"
ROOKS = "7k/8/8/8/8/K7/8/R4R2 w"


def match_at(fen):
    return Playthrough(GAME, {"fen": fen.replace(" ", "_"), "chess960": fen == CASTLES_960})


@pytest.mark.parametrize(
    ("fen", "move", "spellings"),
    [
        ("", "Nf3", "nf3, NF3, Nf3+, Nf3!?, Ngf3, Ng1f3, Ng1-f3, g1f3, G1F3, g1 f3, 1. Nf3, ♘f3"),
        ("", "e4", "E4, e2e4, e2-e4, Pe4, 1.e4!"),
        ("", "b4", "B4, b2b4, B2B4"),
        ("", "Nc3", "b1c3, B1C3"),
        (BOTH_TAKE, "bxc3", "bxc3+, b2c3, b2xc3"),
        (BOTH_TAKE, "Bxc3", "Bc3, BXC3, d2c3, Bd2xc3, bd2c3"),
        (ONLY_THE_BISHOP, "Bxc3", "bc3"),
        (ONLY_THE_BISHOP, "Bxg5", "bxg5, bg5"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", "ed6, exd6 e.p., exd6ep, e5d6"),
        (CASTLES, "O-O", "0-0, o-o, OO, O-O+, e1g1, e1h1, Kg1"),
        (CASTLES, "O-O-O", "0-0-0, ooo, e1c1, e1a1"),
        (CASTLES_960, "O-O", "f1h1"),
        (CASTLES_960, "Kg1", "f1g1"),
        (CASTLES_960, "O-O-O", "f1b1, f1c1"),
        (PROMOTES, "b8=Q", "b8Q, b8q, b7b8q, b8(Q), B8=Q"),
        (PROMOTES, "bxc8=B", "bc8b, b7c8b, bxc8=B+"),
        (ROOKS, "Rad1", "Ra1d1, a1d1, rad1"),
    ],
)
def test_many_spellings_are_one_move(fen, move, spellings):
    match = match_at(fen)
    texts = [move, *spellings.split(", ")]
    assert {text: match.canonical(0, text) for text in texts} == dict.fromkeys(texts, move)


@pytest.mark.parametrize(
    ("fen", "text", "why"),
    [
        (ONLY_THE_BISHOP, "bxc3", "bxc3 is a pawn's move. For the bishop, type Bxc3."),
        (BOTH_TAKE, "bc3", "bc3 is ambiguous: it could be Bxc3 or bxc3."),
        (BOTH_TAKE, "c3", "No pawn of yours can go to c3."),
        (ROOKS, "Rd1", "Rd1 is ambiguous: it could be Rad1 or Rfd1."),
        (PROMOTES, "b7b8", "Say what the pawn becomes: b8=B, b8=N, b8=Q or b8=R."),
        ("", "Nd4", "No knight of yours can go to d4."),
        ("", "e2e5", "Your pawn on e2 cannot go to e5."),
        ("", "e4e5", "You have no piece on e4."),
        ("", "Bg1f3", "You have no bishop on g1."),
        ("", "e4=Q", "No pawn of yours can promote on e4."),
        ("", "O-O", "You cannot castle while a piece is in the way, or through or into check."),
        (ROOKS, "O-O", "You cannot castle on that side, since the king or the rook has moved."),
        ("k3r3/8/8/8/8/8/8/4K2R w K", "O-O", "You cannot castle out of check."),
        ("k3r3/8/8/8/8/8/8/4K2R w K", "Rh2", "You are in check, and that move does not end it."),
        ("k3r3/8/8/8/8/8/4N3/4K3 w", "Nc3", "That move would put your king in check."),
    ],
)
def test_a_refusal_names_its_cause(fen, text, why):
    match = match_at(fen)
    assert match.canonical(0, text) is None
    assert GAME.explain(match.view(0), 0, text).message == why


@pytest.mark.parametrize("text", ["", "--", "0000", "b", "e9", "Nf3 Nf6", "x" * 4000, "İ4"])
def test_other_text_is_no_move(text):
    match = match_at("")
    assert (match.canonical(0, text), GAME.explain(match.view(0), 0, text)) == (None, None)


def test_the_picture_ties_each_move_to_its_squares():
    assert GAME.picture(match_at(CASTLES).view(0)).moves("O-O") == ("e1", "g1")
    assert GAME.picture(match_at(CASTLES_960).view(0)).moves("O-O") == ("f1", "h1")
    picture = GAME.picture(match_at(PROMOTES).view(0))
    assert (picture.moves("bxc8=N"), picture.labels["bxc8=N"]) == (("b7", "c8"), "Knight")


def test_the_hint_gives_a_quiet_move_as_its_example():
    assert GAME.hint(match_at("").view(0), 0) == "a move, such as e4 or e2e4"
    queen_can_be_lost = match_at("4k2r/7p/8/7Q/8/8/P7/4K3 b")
    queen_can_be_lost.play("Ke7")
    assert GAME.hint(queen_can_be_lost.view(0), 0) == "a move, such as a3 or a2a3"
