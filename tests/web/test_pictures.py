"""Boards that games describe in Python, played by mouse, touch and keyboard."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.daemons import EXAMPLES, ROOT, Daemons
from tests.web.accessibility import check_screen
from tests.web.browsing import join, pause_between_taps, play, press, verdict


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    files = EXAMPLES / "battleship.py", ROOT / "tests" / "bending.py"
    with Daemons(tmp_path_factory.mktemp("pictures")) as daemons:
        yield daemons.start(*(f"--rules={file}" for file in files))


@pytest.fixture
def sit(server, visit, request):
    """sit(terms) gives a page in seat 1, and a wire in seat 0."""

    def at_table(terms, **settings):
        name = f"{abs(hash(request.node.name)) % 10**8}"
        wire = server.connect(f"login w{name}", f"create {terms}", "ready")
        page = visit(server, f"p{name}", **settings)
        join(page, server, wire.replies[2]["table"])
        wire.next("start")
        return page, wire

    return at_table


def place(page, name):
    return page.locator(f'.board [data-place="{name}"]')


def choose(page, *places, how="click"):
    for name in places:
        pause_between_taps(page)
        getattr(place(page, name).and_(page.locator(".target")), how)()


def heard(wire):
    while (moved := wire.next("moved"))["seat"] == 0:
        pass
    return moved["move"]


def test_chess_is_finished_by_clicks_a_drag_and_keys_on_a_board_turned_to_black(sit):
    page, wire = sit("chess")
    wire.ask("move f3")
    expect(place(page, "f3").locator(".pic-last")).to_be_attached()
    assert place(page, "a8").bounding_box()["y"] > place(page, "a1").bounding_box()["y"]
    choose(page, "d7", "e7")
    expect(page.locator(".pic-open")).to_have_count(2)
    check_screen(page)
    choose(page, "e6")
    assert heard(wire) == "e6"
    wire.ask("move a3")
    place(page, "a7").and_(page.locator(".target")).drag_to(place(page, "a6"))
    assert heard(wire) == "a6"
    wire.ask("move g4")
    place(page, "e8").and_(page.locator(".target")).focus()
    for key in ("Enter", "Escape", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(place(page, "d8")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="d8 to h4").press("Enter")
    assert verdict(page) == "You win"
    page.get_by_role("link", name="Replay").click()
    press(page, "Try other moves")
    choose(page, "a6", "a5")
    expect(page.locator(".log li.tried")).to_contain_text("a5")


def test_a_promotion_asks_which_piece(sit):
    page, wire = sit("chess fen=4k3/8/8/8/8/8/p7/7K_b_-_-_0_1", phone=True)
    choose(page, "a2", "a1", how="tap")
    check_screen(page)
    pause_between_taps(page)
    page.get_by_role("button", name="Knight").tap()
    assert heard(wire) == "a1=N"


@pytest.mark.parametrize("terms", ["reversi", "hex size=5"])
def test_a_game_of_placing_is_finished_by_clicks(sit, terms):
    (page, wire), rng = sit(terms), Random(1)
    while "result" not in (look := wire.ask("look")):
        if "legal" in look:
            wire.ask(f"move {rng.choice(look['legal'])}")
            continue
        expect(page.locator(".log li")).to_have_count(look["ply"])
        play(page, page.locator(".board .target").first.get_attribute("data-move"))
    assert verdict(page)
    check_screen(page)


def test_go_takes_two_taps_on_a_small_point_and_ends_by_marking_the_dead(sit):
    page, wire = sit("go size=13", phone=True)
    wire.ask("move a1")
    choose(page, "g7", how="tap")
    expect(place(page, "g7")).to_have_class("target preview")
    play(page, "g7", "tap")
    wire.ask("move pass")
    play(page, "pass", "tap")
    wire.ask("move pass")
    choose(page, "a1", "a1", how="tap")
    press(page, "Undo")
    expect(page.locator(".log li.undone")).to_contain_text("dead a1")
    choose(page, "a1", "a1", how="tap")
    expect(page.locator(".log li").last).to_contain_text("dead a1")
    check_screen(page)
    play(page, "pass", "tap")
    wire.ask("move pass")
    assert verdict(page) == "You win"


def test_a_fleet_is_laid_by_its_ends_or_at_random_or_typed_while_the_opponent_lays_theirs(sit):
    page, wire = sit("battleship")
    choose(page, "own c3")
    wire.ask("move a1-a5")
    expect(page.locator(".log li")).to_have_count(1)
    play(page, "c3-c7")
    press(page, "Undo")
    expect(page.locator(".log li.undone")).to_have_count(1)
    choose(page, "own h9")
    expect(page.locator(".pic-open")).to_have_count(2)
    expect(place(page, "own h5")).to_have_attribute("data-move", "h5-h9")
    page.get_by_label("Your move").fill("a1 a5 b1 b4")
    wire.ask("move b1-b4")
    expect(page.locator(".log li")).to_have_count(4)
    page.get_by_label("Your move").press_sequentially(" c1 c3 d1 d3 e1 e2\n")
    expect(page.locator(".log li").last).to_contain_text("fleet a1-a5 b1-b4")
    press(page, "Undo")
    pause_between_taps(page)
    press(page, "At random")
    play(page, "done")
    expect(page.locator(".pic-grid")).to_have_count(2)
    check_screen(page)


def test_cards_and_dice_are_places_and_a_games_text_stays_text(sit):
    page, wire = sit("stakes", phone=True)
    for places, move in ((["7♥", "b1"], "7♥ to b1"), (["die 1"], "double")):
        wire.ask("move double")
        choose(page, *places, how="tap")
        assert heard(wire) == move
    wire.ask("move double")
    expect(page.get_by_role("button", name="Give up")).to_be_visible()
    expect(page.locator(".picture")).to_contain_text("<i>Plain</i> words.")
    check_screen(page)


_GAPS = """async ([rows, edges]) => {
    const { drawGrid } = await import("./static/picture/grid.js");
    const numbers = rows.map((_, row) => String(row + 1));
    const columns = [...rows[0]].map((_, column) => "abcdefghij"[column]);
    const grid = { kind: "hexagons", surface: "wood", names: "{column}{row}", title: "" };
    Object.assign(grid, { rows, edges, numbers, columns, pieces: {}, last: [], marked: [] });
    const figure = drawGrid(grid, { place: (node) => node });
    document.body.append(figure);
    const [frame, ...parts] = [...figure.querySelectorAll(".pic-frame, .pic-cell, .pic-edge, text")]
        .map((node) => node.getBoundingClientRect());
    const gaps = Object.entries({ left: 1, top: 1, right: -1, bottom: -1 }).map(([side, sign]) =>
        Math.min(...parts.map((part) => sign * (part[side] - frame[side]))));
    return gaps.map((gap) => gap / figure.querySelector(".pic-cell").getBoundingClientRect().width);
}"""


def test_hexagons_fill_their_frame_and_stay_inside_it(server, visit):
    page = visit(server)
    for rows, edges in [
        (["...", "...", "..."], ["black", "white"]),
        (["." * (7 - row) + " " * row for row in range(7)], None),
        (["  ...", " ....", ".....", ".... ", "...  "], None),
    ]:
        gaps = page.evaluate(_GAPS, [rows, edges])
        assert all(0 <= cells < 0.4 for cells in gaps), (rows, gaps)
