"""The table in real Chromium: true clocks, true words, no lost ends, and a phone's screen."""

import pytest
from playwright.sync_api import expect

from tests.daemons import eventually
from tests.web.accessibility import check_screen
from tests.web.browsing import is_my_move, join, new_table, play, press, verdict
from tests.world import PASSWORD


def clock(page, seat):
    return page.locator(".player").nth(seat).get_by_role("timer")


def seconds_on(page, seat):
    minutes, seconds = clock(page, seat).inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def draw_again(page):
    """Let the page's own time pass a few ticks of its clocks."""
    page.clock.run_for(300)


def answer(wire, move):
    wire.next("turn")
    assert wire.ask(f"move {move}")["type"] == "ok"


@pytest.fixture
def against(visit):
    """A page in seat 1 and a socket in seat 0, at a table whose number is returned too."""

    def begin(daemon, names, terms, *, address=None, **settings):
        wire = daemon.connect(f"login {names[0]}", f"create {terms}", "ready")
        page = visit(address or daemon, names[1], **settings)
        join(page, address or daemon, table := wire.replies[2]["table"])
        return page, wire, table

    return begin


def test_clocks_are_true_through_a_stall_and_a_restart(daemons, relayed, against, console):
    daemon = daemons.start()
    relay, address = relayed(daemon)
    ann, bob, _ = against(daemon, ("bob", "ann"), "connect4 clock=30m+0s", address=address)
    expect(ann.locator(".sign")).to_have_text("Waiting for bob")

    with relay.paused():
        answer(bob, "1")
        expect(ann.locator(".sign")).to_contain_text("Your clock may be running.")
        expect(ann.locator(".clock.in-doubt")).to_have_count(2)
        assert ann.locator(".to-move").count() == 0
        eventually(lambda: bob.ask("look")["clock_ms"][1] < 1_798_000)
    assert is_my_move(ann)
    # The turn that was held up says 30:00, and the page does not count down from there.
    true_ms = bob.ask("look")["clock_ms"][1]
    ann.wait_for_function("() => !document.querySelector('.in-doubt')")
    assert seconds_on(ann, 1) <= true_ms / 1000
    play(ann, "2")

    daemon.kill()
    expect(ann.locator(".sign.stalled")).to_be_visible()
    daemon.start()
    expect(ann.locator(".sign")).to_have_text(
        "Waiting for bobTheir clock stands until they are back."
    )
    ann.clock.install()
    before = seconds_on(ann, 0)
    ann.clock.fast_forward(40_000)
    draw_again(ann)
    assert seconds_on(ann, 0) == before

    bob = daemon.connect(f"resume {bob.replies[1]['token']}")
    expect(ann.locator(".sign")).to_have_text("Waiting for bob")
    eventually(lambda: seconds_on(ann, 0) < before)
    console[:] = [line for line in console if "ERR_" not in line and "WebSocket" not in line]


def test_offers_are_shown_only_as_they_stand(server, against):
    ann, bob, _ = against(server, ("bob", "ann"), "connect4")
    sign = ann.locator(".sign")
    bob.next("turn")
    bob.ask("draw")
    expect(sign).to_contain_text("bob offers a draw.")
    press(ann, "Take back")
    expect(ann.locator("#toast")).to_contain_text("You have made no move to take back.")

    bob.ask("move 1")
    play(ann, "2")
    expect(sign).to_have_text("Waiting for bob")
    bob.ask("draw")
    press(ann, "Take back")
    expect(ann.get_by_role("button", name="Take back")).to_be_disabled()
    expect(sign).to_contain_text("bob offers a draw.")
    press(ann, "Decline")
    expect(sign).to_contain_text("You have asked to take back a move.")
    ann.reload()
    expect(sign).to_contain_text("You have asked to take back a move.")
    bob.ask("decline")
    expect(sign).to_have_text("Waiting for bobbob declined to take back your move.")

    bob.ask("move 3")
    expect(sign).to_have_text("Your move")
    bob.ask("takeback")
    press(ann, "Accept")
    expect(ann.locator(".log li s")).to_have_text(["3"])
    press(ann, "Offer a draw")
    expect(sign).to_contain_text("You have offered a draw.")
    bob.ask("accept")
    expect(ann.locator(".verdict")).to_have_text("A draw, by agreement")


def test_a_phone_keeps_the_clock_the_chat_and_a_rematch_in_sight(server, visit):
    cat = visit(server, "cat", phone=True, viewport={"width": 320, "height": 560})
    new_table(cat, "Gomoku", clock="15m+10s")
    press(cat, "I am ready")
    press(cat, "Invite a friend")
    expect(cat.get_by_label("Link")).to_be_visible()
    dan = server.connect("login dan", f"sit {cat.url.rpartition('/')[2]}", "ready")
    assert is_my_move(cat)
    expect(cat.locator("dialog")).to_have_count(0)

    press(cat, "Rules")
    expect(cat.locator("dialog").get_by_role("timer")).to_be_in_viewport()
    press(cat, "Close")
    cat.locator('[data-move="h8"]').press("Enter")
    expect(cat.locator(".sign")).to_have_text("Waiting for dan")
    press(cat, "Rules")
    expect(cat.locator("dialog")).to_be_visible()
    answer(dan, "h9")
    expect(cat.locator("dialog")).to_have_count(0)

    cat.evaluate("scrollTo(0, 0)")
    expect(cat.locator(".chat")).not_to_be_in_viewport(ratio=0.5)
    dan.ask("say good luck")
    expect(cat.locator(".chat-quote")).to_have_text("dan good luck")
    expect(cat.locator(".chat-quote")).to_be_in_viewport(ratio=1)
    check_screen(cat)
    press(cat, "Go to the chat: 1 unread")
    for part in (cat.locator(".chat li"), cat.get_by_label("Say to this table"), clock(cat, 0)):
        expect(part).to_be_in_viewport(ratio=1)
    expect(cat.locator(".chat-opener .badge")).to_be_hidden()
    expect(cat.locator(".player").get_by_role("button", name="dan")).to_be_visible()

    press(cat, "Resign")
    dan.send("resign", "ready")
    expect(cat.locator("dialog")).to_have_count(0)
    cat.locator(".log").scroll_into_view_if_needed()
    expect(cat.get_by_text("dan wants a rematch.")).to_be_in_viewport(ratio=1)
    check_screen(cat)
    dan.ask("stand")
    expect(cat.locator(".sign")).to_contain_text("dan has left.")


def test_slow_clocks_a_holiday_and_the_next_match(server, visit):
    eve = server.connect(f"register eve {PASSWORD}")
    fay = server.connect(f"register fay {PASSWORD}")
    tables = []
    for game in ("connect4", "gomoku"):
        fay.ask(f"challenge eve {game} clock=3d/move")
        tables.append(eve.ask("accept fay")["table"])
    page = visit(server, path=f"#/table/{tables[0]}")
    press(page, "Log in")
    page.get_by_label("Your name").fill("fay")
    page.get_by_label("Password or token").fill(PASSWORD)
    press(page, "Enter")
    assert is_my_move(page)
    expect(page.get_by_role("timer")).to_have_text(["2d 23h", "3d"])

    play(page, "4")
    eve.ask("holiday 5d")
    expect(page.locator(".player").last).to_contain_text("on holiday")
    expect(page.locator(".sign")).to_contain_text("Their clock stands")
    press(page, "Next match")
    expect(page.locator(".heading")).to_contain_text(f"Table {tables[1]}")
    play(page, "h8")
    expect(page.locator(".sign")).to_have_text(
        "Waiting for eveTheir clock stands until they are back."
    )
    expect(clock(page, 1)).to_have_text("3d")

    eve.ask(f"#{tables[0]} resign")
    ended = page.locator(".banner.ended")
    expect(ended).to_contain_text("Against eve: You win, eve resigned.")
    ended.get_by_role("link", name="See it").click()
    assert verdict(page) == "You win"
    expect(ended).to_have_count(0)
    page.reload()
    assert verdict(page) == "You win"
    assert ended.count() == 0


def test_a_closed_table_leads_to_its_replay(server, relayed, against, visit, console):
    relay, address = relayed(server)
    hal, gus, table = against(server, ("gus", "hal"), "connect4 absence=1", address=address)
    answer(gus, "4")
    assert is_my_move(hal)
    hal.clock.install()
    hal.clock.pause_at(hal.evaluate("Date.now()") / 1000 + 1)  # As a phone that sleeps does.
    relay.cut()
    eventually(lambda: gus.ask("claim")["type"] == "ok")
    gus.ask("stand")
    eventually(lambda: gus.ask(f"#{table} look")["type"] == "error")
    hal.clock.resume()
    replay = f"#/match/{gus.next('over')['match']}"
    expect(hal).to_have_url(f"{address.web}/{replay}")
    assert verdict(hal) == "gus wins"

    for path in (f"#/table/{table}", f"#/table/{table}?match={replay.rpartition('/')[2]}"):
        hal.goto(f"{address.web}/{path}")
        expect(hal).to_have_url(f"{address.web}/{replay}")
    nameless = visit(server, path=f"#/table/{table}")
    expect(nameless.locator(".verdict")).to_have_text("gus wins, hal stayed away")
    console[:] = [line for line in console if "WebSocket" not in line]
