import re

import pytest
from playwright.sync_api import expect

from tests.daemons import run

from .accessibility import check_screen
from .browsing import is_my_move, join, legal_moves, new_table, pause_between_taps, play, verdict

SEED = "s1762"
"""With the story's moves, X wins the any-port, draws a knight, and can then pay the bank."""
IS_UNCOVERED = """(spot) => {
    const { x, y, width, height } = spot.getBoundingClientRect();
    return spot.closest("svg").contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
TELL = """async (notice) => {
    const { describe } = await import("./games/isles/story.js");
    return describe({ move: "take ore", notices: [notice] }, { players: ["ann", "bob"] }).notices;
}"""


@pytest.fixture
def seeded(daemons, visit):
    """Ann plays X on a phone, and Bob plays O with a mouse."""
    run("gamelobby", "operator", "root", input="r00t secret\n", cwd=daemons.folder)
    daemon = daemons.start()
    root = daemon.connect("login root r00t secret", f"create isles turns=3 seed={SEED}")
    bob = visit(daemon, "bob")
    join(bob, daemon, 1)
    root.ask("stand")
    ann = visit(daemon, "ann", phone=True)
    join(ann, daemon, 1)
    return ann, bob


def control(page, move):
    return page.locator(f'.board [data-move="{move}"]')


def tap(page, *keys):
    for key in keys:
        pause_between_taps(page)
        page.locator(f'.board [data-key="{key}"]').tap()


def make(page, *moves, how="click"):
    for move in moves:
        control(page, move).wait_for()
        play(page, move, how)


def tap_twice(page, move):
    pause_between_taps(page)
    expect(control(page, move)).to_be_in_viewport()
    assert control(page, move).evaluate(IS_UNCOVERED), move
    control(page, move).tap()
    expect(page.locator(".preview")).to_have_attribute("data-move", move)
    play(page, move, "tap")


def test_a_match_with_a_voyage_a_port_trades_and_a_knight(seeded):
    ann, bob = seeded
    control(ann, "settle m3").tap()
    expect(control(ann, "settle m3").locator(".ghost")).to_be_visible()
    tap_twice(ann, "settle g3")
    tap(ann, "free ship")
    tap_twice(ann, "ship g2-g3")
    make(bob, "settle k5", "road k5-l5", "settle h5", "road h5-i5")
    tap_twice(ann, "settle l3")
    tap(ann, "free ship")
    tap_twice(ann, "ship k3-l3")

    make(ann, "roll", how="tap")
    tap(ann, "sail", "ship k3-l3")
    tap_twice(ann, "sail k3-l3 f2-g2")
    tap_twice(ann, "port f3-g3")
    expect(bob.get_by_role("img", name="ann: ship at f2-g2")).to_be_visible()
    expect(bob.get_by_role("img", name="ann: any-port at f3-g3")).to_be_visible()

    tap(ann, "trade", "opponent")
    make(ann, "offer clay", "ask ore", how="tap")
    expect(control(ann, "ask ore")).to_contain_class("added")
    check_screen(ann)
    make(ann, "send", how="tap")
    expect(bob.locator(".terms")).to_have_text(["ann gives1 clay", "You give1 ore"])
    make(bob, "agree")

    make(ann, "buy", how="tap")
    tap(ann, "new knight")
    expect(ann.locator(".item-details")).to_contain_text("from your next turn")
    expect(bob.locator(".rivals")).to_contain_text("1 secret card")
    expect(bob.locator(".board")).not_to_contain_text("knight", ignore_case=True)
    make(ann, "end", how="tap")
    make(bob, "roll", "end")

    tap(ann, "playable knight")
    make(ann, "use knight", how="tap")
    tap_twice(ann, "robber i5")
    expect(ann.locator(".inventory")).to_have_text("Knightkept")
    expect(bob.get_by_role("list", name="News")).to_contain_text(
        re.compile(r"ann steals 1 \w+ from")
    )
    make(ann, "roll", how="tap")
    tap(ann, "trade", "give clay")
    expect(ann.locator(".desk")).to_contain_text("You give 3 clay")
    make(ann, "trade clay for ore", how="tap")
    tap(ann, "trade", "opponent")
    make(ann, "offer ore", "ask clay", "send", how="tap")
    make(bob, "refuse")
    expect(ann.get_by_role("list", name="News")).to_have_text("bob refuses your offer.")
    expect(ann.get_by_role("list", name="News")).to_be_in_viewport()
    make(ann, "end", how="tap")

    assert not is_my_move(ann)
    assert "draw" in verdict(ann).lower()
    assert ann.evaluate("document.documentElement.scrollWidth") == 375
    log = " ".join(ann.locator(".log li").all_text_contents())
    assert "builds a settlement by" in log
    assert re.findall(r"\b[XO]\b|\b[a-o]\d\b", log) == []
    monopoly = {"kind": "monopoly", "data": {"seat": 0, "resource": "ore", "count": 3}}
    assert ann.evaluate(TELL, monopoly) == ["Monopoly: ann takes 3 ore from bob."]


def test_a_match_by_keyboard_while_someone_watches(server, visit):
    ann = visit(server, "ann")
    new_table(ann, "Isles", "easy", turns=2)
    assert is_my_move(ann)
    watcher = visit(server, "wendy", "#/table/1", color_scheme="dark")
    expect(watcher.locator(".cue")).to_have_text("ann is placing a settlement.")
    expect(watcher.locator(".target, .own-hand")).to_have_count(0)

    control(ann, "settle g4").focus()
    ann.keyboard.press("ArrowDown")
    ann.keyboard.press("Enter")
    expect(watcher.get_by_role("img", name="ann: settlement at g5")).to_be_visible()
    while is_my_move(ann):
        moves = legal_moves(ann)
        move = "end" if "end" in moves else moves[0]
        logged = ann.locator(".log li").count()
        control(ann, move).press("Enter")
        expect(ann.locator(".log li")).not_to_have_count(logged)
    expect(watcher.locator(".cue")).to_have_text("The match is over.")
