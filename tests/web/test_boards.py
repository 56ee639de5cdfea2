"""Connect Four, gomoku, Pong, and a game with no drawing, each played to its end in Chromium."""

from itertools import count

import pytest
from playwright.sync_api import expect

from tests.web.accessibility import check_screen
from tests.web.browsing import (
    as_member,
    double_press,
    is_my_move,
    join,
    legal_moves,
    new_table,
    play,
    press,
    verdict,
    wait_until_lag_is_measured,
)
from tests.world import PASSWORD

NAMES = (f"p{number}" for number in count())
NOTE_MOVES = """() => {
    window.moves = 0;
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (line) {
        moves += line.includes("move ");
        send.call(this, line);
    };
}"""
WARNINGS = """async (lags) => {
    const rally = new (await import("./games/pong/rally.js")).Rally();
    const view = { ticks: 30, ball: null, paddles: [0, 0] };
    rally.follow({ view, seat: 0, deadline: null, lag: 0 }, 0);
    return lags.map((lag) => rally.warning(lag));
}"""


@pytest.fixture
def against_a_wire(server, visit):
    """A page in seat 1, and a socket in seat 0."""

    def begin(terms, **settings):
        wire = server.connect(f"login {next(NAMES)}", f"create {terms}", "ready")
        page = visit(server, next(NAMES), **settings)
        join(page, server, wire.replies[2]["table"])
        return page, wire

    return begin


def answer(wire, move):
    wire.next("turn")
    assert wire.ask(f"move {move}")["type"] == "ok"


def test_connect_four_against_the_house_in_three_clicks(server, visit):
    page = visit(server, next(NAMES))
    page.get_by_role("article", name="Connect Four").get_by_text("Play a bot").click()
    press(page, "Medium")
    while is_my_move(page):
        play(page, legal_moves(page)[0])
    assert verdict(page) == "House bot (medium) wins"
    assert page.locator(".connect4 .mark").count() >= 4
    press(page, "Rematch")
    expect(page.locator(".player").last).to_contain_text("you, yellow rings")


@pytest.mark.parametrize("by_touch", [False, True])
def test_a_double_press_drops_one_disc_however_soon_the_opponent_answers(against_a_wire, by_touch):
    page, wire = against_a_wire("connect4", phone=by_touch)
    answer(wire, "1")
    assert is_my_move(page)

    def the_opponent_answers():
        answer(wire, "1")
        expect(page.locator(".log li")).to_have_count(3)
        assert is_my_move(page)

    column = page.locator('.board [data-move="4"]').bounding_box()
    double_press(page, column, by_touch=by_touch, between=the_opponent_answers)
    play(page, "7")
    assert [entry["move"] for entry in wire.ask("moves")["moves"]] == ["1", "4", "1", "7"]


def test_connect_four_by_keyboard_alone(against_a_wire):
    page, wire = against_a_wire("connect4")
    answer(wire, "1")
    assert is_my_move(page)
    while not page.locator(".target:focus").count():
        page.keyboard.press("Tab")
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    for theirs in "121":
        page.keyboard.press("Enter")
        answer(wire, theirs)
        expect(page.locator(".target:focus")).to_have_attribute("aria-label", "Column 5")
        expect(page.locator(".log li").last).to_contain_text(f" {theirs}")
    page.keyboard.press("Space")
    assert verdict(page) == "You win"


def test_gomoku_on_a_phone_previews_first_and_shows_forbidden_points(server, visit):
    page = visit(server, next(NAMES), phone=True)
    new_table(page, "Gomoku", rule="renju", opening="h8 a1 i8 a3 g9 a5 g10 o15")
    press(page, "I am ready")
    table = page.url.rpartition("/")[2]
    wire = server.connect(f"login {next(NAMES)}", f"sit {table}", "ready")
    assert is_my_move(page)
    assert "g8" not in legal_moves(page)
    page.locator(".forbidden").tap()
    expect(page.locator("#toast")).to_contain_text("double three")
    for ours, theirs in (("j8", "o1"), ("k8", "o3"), ("l8", None)):
        assert is_my_move(page)
        for point in ("c3", ours):
            page.locator(f'[data-move="{point}"]').tap()
            expect(page.locator(".preview")).to_have_attribute("data-move", point)
        expect(page.locator("#toast")).to_contain_text("Tap there again")
        play(page, ours, "tap")
        assert "Tap there again" not in page.locator("#toast").text_content()
        if theirs:
            answer(wire, theirs)
    assert (verdict(page), page.locator(".log li").count()) == ("You win", 5)
    expect(page.get_by_role("img", name="The winning line, from h8 to l8")).to_be_visible()


def court_point(page, height):
    box = page.locator(".pong svg").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] * (height + 10) / 500


def test_pong_by_clicks_and_keys_at_the_pace_of_turns(against_a_wire):
    page, wire = against_a_wire("pong target=1")
    answer(wire, "240")
    assert is_my_move(page)
    ball = wire.ask("look")["view"]["ball"]["arrives"]
    page.mouse.click(*court_point(page, ball))
    assert wire.next("notice")["data"]["status"] == "INIT"
    assert wire.next("notice")["data"]["status"] == "HIT"
    turn = wire.next("turn")
    wire.ask(
        f"move {min(turn['legal'], key=lambda y: abs(int(y) - turn['view']['ball']['arrives']))}"
    )
    assert is_my_move(page)
    is_high = wire.ask("look")["view"]["ball"]["arrives"] < 240
    for _ in range(60):
        page.keyboard.press("ArrowDown" if is_high else "ArrowUp")
    page.keyboard.press("Enter")
    assert verdict(page).endswith("wins")
    assert wire.ask("moves")["moves"][-1]["move"] == ("440" if is_high else "40")


def test_the_opponents_paddle_glides_to_its_place(against_a_wire):
    page, wire = against_a_wire("pong")
    paddle = page.locator(".pong .paddle:not(.own)")
    expect(paddle).to_have_attribute("y", "200")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    answer(wire, "400")
    heights = []
    while not heights or heights[-1] != 360:
        page.clock.run_for(20)
        heights.append(float(paddle.get_attribute("y")))
    assert len(set(heights) - {200, 360}) >= 3


@pytest.mark.parametrize("how", ["mouse", "touch", "keys"])
def test_live_pong_sends_the_paddle_as_the_ball_arrives(daemons, visit, how):
    daemon = daemons.start("--lag-grace-ms", "60000")  # However slow the machine, it is not late.
    page = visit(daemon, "ann", phone=how == "touch")
    page.clock.install()
    new_table(page, "Pong", target=1)
    press(page, "I am ready")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    wire = daemon.connect("login bob", "sit 1", "ready")
    assert wire.next("start")["options"]["pace"] == "live"
    while not page.locator(".sign.yours").count():
        page.clock.run_for(20)
    if how == "keys":
        page.locator(".heading").click(force=True)  # The keys work wherever the last click was.
        page.keyboard.down("ArrowDown")
    else:
        (page.mouse.move if how == "mouse" else page.touchscreen.tap)(*court_point(page, 470))
    page.clock.run_for(2000)
    page.clock.resume()
    assert wire.next("moved")["move"] == "440"
    turn = wire.next("turn")
    wire.ask(f"move {40 if turn['view']['ball']['arrives'] > 240 else 440}")
    assert verdict(page) == "You win"


def test_live_pong_sends_a_round_trip_early_and_says_when_that_is_too_much(daemons, visit, relayed):
    daemon = daemons.start("--lag-grace-ms", "60000")
    relay, address = relayed(daemon)
    page = visit(address, "ann")
    page.clock.install()
    new_table(page, "Pong", target=1)
    press(page, "I am ready")
    relay.delay = 0.16
    wait_until_lag_is_measured(page, 320)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.evaluate(NOTE_MOVES)
    wire = daemon.connect("login bob", "sit 1", "ready")
    wire.next("start")
    while not page.locator(".sign.yours").count():
        page.clock.run_for(1)
    serve_ms = wire.ask("look")["view"]["ticks"] * 1000 // 30
    page.clock.run_for(serve_ms - 320)
    assert page.evaluate("moves") == 1
    expect(page.locator(".pong-lag")).to_contain_text("round trip")

    warning = page.evaluate(WARNINGS, [20, 320, 900])
    assert warning[0] == ""
    assert "To allow for it" in warning[1]
    assert "too slow" in warning[2]


def test_any_other_game_is_played_from_its_text_board(against_a_wire):
    page, wire = against_a_wire("pennies")
    for theirs in ("heads", "tails"):
        assert is_my_move(page)
        assert legal_moves(page) == ["Heads", "Tails"]
        page.locator('[data-move="Heads"]').click()
        expect(page.locator(".target")).to_have_count(0)
        answer(wire, theirs)
    assert verdict(page) == "You win"
    expect(page.locator(".board pre")).to_have_text("Coins: ['Heads', 'Heads', 'Tails', 'Heads']")
    page.get_by_role("link", name="Replay").click()
    press(page, "Back")
    expect(page.locator(".board pre")).to_have_text("Coins: ['Heads', 'Heads']")


def test_a_game_of_openspiel_is_started_from_the_room(server, visit):
    pytest.importorskip("pyspiel")
    page = visit(server, next(NAMES))
    card = page.get_by_role("article", name="OpenSpiel")
    card.get_by_role("combobox").select_option(label="Tic tac toe")
    card.get_by_text("Play a bot").click()
    press(page, "Hard")
    while is_my_move(page):
        play(page, legal_moves(page)[0])
    assert verdict(page) == "House bot (hard) wins"


def test_every_drawn_board_fits_a_phone_with_long_names_and_no_slow_challenge_covers_it(
    daemons, visit
):
    daemon = daemons.start()
    page = as_member(visit, daemon, "M" * 24, phone=True)
    rival = daemon.connect(f"register {'W' * 24} {PASSWORD}")
    own = daemon.connect("share on", f"login {'M' * 24} {PASSWORD}")
    daemon.connect(f"register cat {PASSWORD}", f"challenge {'M' * 24} gomoku clock=1d/move")
    challenge = page.locator(".banner", has_text="cat challenges you")
    expect(challenge).to_be_visible()
    for game, plies in {"connect4": 2, "gomoku": 2, "pong": 2, "belot": 6, "isles": 12}.items():
        rival.ask(f"challenge {'M' * 24} {game} clock=3d/move")
        table = own.ask(f"accept {'W' * 24}")["table"]
        for wire in (own, rival) * plies:
            if legal := wire.ask(f"#{table} look").get("legal"):
                wire.ask(f"#{table} move {legal[0]}")
        page.goto(f"{daemon.web}/#/table/{table}")
        page.locator(f".board .{game}").wait_for()
        expect(challenge).to_be_hidden()
        check_screen(page)
