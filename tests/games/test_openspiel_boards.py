"""What a person is shown of OpenSpiel's games, and the ways in which chess may be written."""

import re
from itertools import islice

import pytest

from gamelobby.games.openspiel.boards import BOARDS
from gamelobby.games.openspiel.boards.board import DrawnBoard
from gamelobby.games.openspiel.catalog import OPEN, SECRET
from gamelobby.match.playthrough import Playthrough
from gamelobby.rules.drawing import Grid
from gamelobby.rules.hosting import lay_out, text_board
from tests.games.test_openspiel import positions, spiel

DRAWN = [name for name, board in BOARDS.items() if issubclass(board, DrawnBoard)]
BUTTONS = re.compile(r"(?i)(. )?pass|Choose.*|Up|Down|Left|Right|Place Stone")
MAY_CHANGE_NOTHING = {"battleship", "pentago"}
"""A shot may be repeated, and a quarter may turn a like stone into the place."""


def cells(match, viewer):
    """What the picture has on each of its grids' places."""
    parts = match.game.picture(match.view(viewer)).parts
    layouts = [lay_out(part, viewer) for part in parts if isinstance(part, Grid)]
    return {
        name: symbol
        for layout in layouts
        for names, symbols in zip(layout.names, layout.symbols, strict=True)
        for name, symbol in zip(names, symbols, strict=True)
    }


def played(name, moves):
    match = Playthrough(spiel(name))
    for move in moves.split():
        match.play(move)
    return match


def board(match):
    seat = match.to_move[0]
    return text_board(match.game, match.view(seat), seat)


@pytest.mark.parametrize("name", sorted(set(DRAWN) - MAY_CHANGE_NOTHING))
def test_a_moves_place_is_where_the_board_changes(name):
    """The first place of two is left, or gives a piece from a hand, and the last is reached."""
    before = None
    for match in islice(positions(name), 80):
        if before:
            (seat, ties, was), move = before, match.log[-1].move
            now, places = cells(match, seat), ties.get(move, ())
            changed = {place for place in was if was[place] != now.get(place, ".")}
            assert set(places) & set(was) <= changed, move
            assert bool(places) != bool(BUTTONS.fullmatch(move)), move
            if name in OPEN:
                grid = match.game.picture(match.view(seat)).parts[0]
                assert list(grid.last) == list(places)
            if len(places) == 2 and places[0] in was and name != "hive":
                assert now[places[0]] in (".", *map(str, range(24))), move
        seat = match.to_move[0]
        before = seat, match.match.picture(seat)["ties"], cells(match, seat)


@pytest.mark.parametrize("name", DRAWN)
def test_the_last_position_is_drawn_for_everyone(name):
    *_, match = positions(name)
    for viewer in (0, 1, None):
        first = match.match.picture(viewer)["parts"][0]
        assert first["type"] == ("text" if name in SECRET and viewer is None else "grid")


def test_a_ship_or_a_shot_appears_at_its_place():
    for match in islice(positions("battleship"), 30):
        if ply := match.log[-1:] and match.log[-1]:
            place = match.game.picture(match.view(ply.seat)).moves(ply.move)
            assert cells(match, ply.seat)[place] in ("@#" if "shoot" in ply.move else "abcde")
    assert "nothing here" in text_board(match.game, match.view(None), None)


@pytest.mark.parametrize(
    ("move", "label", "lands"),
    [
        ("a1s", "Top left, anticlockwise", "a3"),
        ("a1t", "Top left, clockwise", "c1"),
        ("d1u", "Top right, anticlockwise", "d3"),
        ("d1v", "Top right, clockwise", "f1"),
        ("d4w", "Bottom right, anticlockwise", "d6"),
        ("d4x", "Bottom right, clockwise", "f4"),
        ("a4y", "Bottom left, anticlockwise", "a6"),
        ("a4z", "Bottom left, clockwise", "c4"),
        ("f6s", "Top left, anticlockwise", "f6"),
    ],
)
def test_pentagos_buttons_say_how_the_quarter_turns(move, label, lands):
    shown = played("pentago", "").match.picture(0)
    assert (shown["ties"][move], shown["labels"][move]) == ((move[:2],), label)
    assert cells(played("pentago", move), 0)[lands] == "O"


def neighbours(place):
    x, y = map(int, place.split(","))
    return {f"{x + a},{y + b}" for a, b in ((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1))}


def test_a_step_in_chinese_checkers_is_to_a_neighbour():
    for match in islice(positions("chinese_checkers"), 60):
        for move, (origin, target) in match.match.picture(match.to_move[0])["ties"].items():
            assert (target in neighbours(origin)) == ("->" in move)


def test_where_openspiel_ends_hive_the_losing_queen_is_drawn_surrounded():
    *_, match = positions("hive", seed=2)
    shown = cells(match, 0)
    loser = "bw"[match.outcome.winner]
    queen = "{},{}".format(*match.game.shown(match.view(0))._cells[f"{loser}Q"])
    assert all(len(shown[place]) > 1 for place in neighbours(queen))


@pytest.mark.parametrize("name", [*OPEN, *SECRET])
def test_no_side_goes_by_its_number(name):
    for match in islice(positions(name), 0, 12, 3):
        sides = [match.game.side(match.view(None), seat) for seat in (0, 1)]
        assert len(set(sides)) == 2
        assert not re.search(r"(?i)player:? ?[01]", " ".join([*sides, board(match)]))


def test_the_die_of_einstein_shows_the_cube_that_must_move():
    for seed in range(6):
        match = next(positions("einstein_wurfelt_nicht", seed))
        _, die = match.game.picture(match.view(0)).parts
        assert {int(move[1]) for move in match.legal(match.to_move[0])} == set(die.values)


def test_maedn_lists_the_fields_that_its_moves_name():
    for match in positions("maedn"):
        seat = match.to_move[0]
        listed = re.search(f"Fields of {seat + 1}: (.*)", board(match))[1].split(", ")
        assert set(re.findall(r"\d+", " ".join(match.legal(seat)))) <= set(listed)


def test_backgammons_moves_start_on_points_that_are_numbered_so():
    for match in islice(positions("backgammon"), 30):
        lines, seat = board(match).replace("|", "").splitlines(), match.to_move[0]
        marks = f"{lines[1]} {lines[11]}".split()
        points = dict(zip(f"{lines[0]} {lines[12]}".split(), marks, strict=True))
        starts = {move.split("/")[0] for move in match.legal(seat) if " " not in move}
        assert all(points[start] not in (".", "ox"[seat]) for start in starts & points.keys())


@pytest.mark.parametrize(
    ("name", "moves", "shown"),
    [
        ("mancala", "2 12", "Pit    13  12  11  10   9   8\n      ( 5)( 0)( 4)"),
        ("dots_and_boxes", "P1(h,1,0)", "\n1 ├───┼"),
        ("nim", "", "Pile 4: 7"),
        ("nine_mens_morris", "", "9---10--11 "),
        ("chinese_checkers", "", "\n111           2 2 2 2           114\n"),
        ("ultimate_tic_tac_toe", "", "Board 6   Board 7   Board 8\n  0 1 2 "),
        ("hanabi", "", "\n4: XX"),
        ("yacht", "", "\nNo.   0 1 2 3 4\n"),
    ],
)
def test_a_text_board_has_the_numbers_that_its_moves_use(name, moves, shown):
    assert shown in board(played(name, moves))


CHECK = "e4 f6"
BISHOP_TAKES = "Nc3 e6 a3 Bb4 a4"
BOTH_TAKE = "e3 c5 b3 c4"
CASTLE = "e4 e5 Nf3 Nf6 Bc4 Bc5"
PROMOTE = "a4 b5 axb5 h6 b6 h5 bxc7 h4"


@pytest.mark.parametrize("name", ["chess", "crazyhouse"])
@pytest.mark.parametrize(
    ("moves", "spellings", "meant"),
    [
        (CHECK, "Qh5 Qh5+ d1h5 qh5+ QH5 Qd1-h5 Qdh5 Qh5+!? 2.Qh5# ♕h5 D1H5", "Qh5+"),
        (CHECK, "b4 B4 b2b4 b2-b4", "b4"),
        (CHECK, "Bc4 bc4 BC4 f1c4", "Bc4"),
        (CHECK, "b1c3 nc3", "Nc3"),
        ("e4 d5", "exd5 Exd5 EXD5 ed5 e4xd5 e4:d5", "exd5"),
        ("e4 a6 e5 d5", "exd6 exd6e.p. e5d6", "exd6"),
        (BISHOP_TAKES, "Bxc3 BXC3 Bc3 b4c3", "Bxc3"),
        (BISHOP_TAKES, "bxc3 bc3", None),
        ("Nc3 e6 a3 Bb4 a4 Bxc3", "Bxc3", None),
        (BOTH_TAKE, "bxc4 b3c4 bc4", "bxc4"),
        (BOTH_TAKE, "Bxc4 f1c4 Bc4", "Bxc4"),
        (CASTLE, "O-O o-o 0-0 e1g1 e1h1 Kg1 O-O+", "O-O"),
        (PROMOTE, "cxb8=N cxb8N c7b8n cxb8(N) CXB8=N", "cxb8=N"),
        (PROMOTE, "cxb8 c7b8 cxb8=K", None),
        (CHECK, "Qh6 e4 d5 O-O + x", None),
    ],
)
def test_the_ways_to_write_a_move_of_chess(name, moves, spellings, meant):
    match = played(name, moves)
    found = {text: match.canonical(match.to_move[0], text) for text in spellings.split()}
    assert {text: move and move.split()[0] for text, move in found.items()} == dict.fromkeys(
        found, meant
    )


def test_crazyhouse_takes_drops_and_the_usual_letters_for_promoted_pieces():
    match = played("crazyhouse", f"{PROMOTE} cxb8=Q h3")
    assert [match.canonical(1, text) for text in ("Qxa8", "@e4", "n@F3")] == [
        "Exa8",
        "P@e4",
        "N@f3",
    ]
    for piece in "RBN":
        shown = played("crazyhouse", f"{PROMOTE} cxb8={piece}").match.picture(0)["parts"][0]
        shape = shown["pieces"][shown["rows"][7][6]]["shape"]
        assert shape == {"R": "rook", "B": "bishop", "N": "knight"}[piece]


@pytest.mark.parametrize("name", ["chess", "antichess", "crazyhouse"])
def test_a_move_in_another_case_means_what_it_did_unless_a_pawn_could_be_meant(name):
    for match in islice(positions(name), 0, 160, 8):
        seat = match.to_move[0]
        shown = match.game.shown(match.view(seat))
        for move in match.legal(seat):
            assert shown.meanings(move.upper()) == [move]
            if not re.fullmatch(r"(Axb|Bx[ac]|Cx[bd]|Ex[df]|Hxg)\d[+#]?", move):
                assert shown.meanings(move.lower()) == [move]


def test_python_chess_agrees_on_each_moves_san_and_uci():
    chess = pytest.importorskip("chess")
    for match in islice(positions("chess", seed=1), 0, 200, 10):
        view = match.view(match.to_move[0])
        theirs, shown = chess.Board(view["text"].splitlines()[0][5:]), match.game.shown(view)
        for move in theirs.legal_moves:
            (ours,) = shown.meanings(move.uci())
            assert [ours] == shown.meanings(theirs.san(move))
            assert "".join(shown.places(ours)) == move.uci()[:4]


@pytest.mark.parametrize(
    ("moves", "typed", "why"),
    [
        (BISHOP_TAKES, "bxc3", "bxc3 is a pawn's move, and is not legal. Did you mean Bxc3?"),
        ("d3 a6 Nf3 a5", "Nd2", "Nd2 is ambiguous: it could be Nbd2 or Nfd2."),
        (PROMOTE, "cxb8", "Say what the pawn becomes, as in cxb8=Q."),
    ],
)
def test_a_refusal_in_chess_says_why(moves, typed, why):
    match = played("chess", moves)
    assert match.match.explain(match.to_move[0], typed)[0].message == why
