from playwright.sync_api import expect

from tests.daemons import eventually

from .browsing import (
    double_press,
    is_my_move,
    join,
    legal_moves,
    new_table,
    pause_between_taps,
    play,
)


def test_a_match_by_clicking_while_someone_watches(server, visit):
    ann = visit(server, "ann")
    new_table(ann, "Belot", "easy", target=1)
    assert is_my_move(ann)
    watcher = visit(server, "wendy", f"#{ann.url.partition('#')[2]}", color_scheme="dark")
    expect(watcher.locator(".hidden-hand")).to_have_count(2)
    expect(watcher.locator(".target, .own-hand")).to_have_count(0)

    while is_my_move(ann):
        play(ann, legal_moves(ann)[0])

    totals = ann.locator('[data-score="total"] td').all_inner_texts()
    assert max(map(int, totals)) > 0
    expect(watcher.locator('[data-score="total"] td')).to_have_text(totals)
    expect(watcher.locator(".last-trick .playing-card")).to_have_count(2)
    expect(watcher.locator(".bonuses")).to_contain_text("+10 Last trick")


def test_on_a_phone_one_tap_lifts_a_card_and_another_plays_it(server, visit):
    bob = visit(server, "bob", phone=True)
    new_table(bob, "Belot", "easy", target=1)
    while is_my_move(bob) and "pass" in legal_moves(bob):
        play(bob, legal_moves(bob)[0], "tap")

    hand, card = bob.locator(".own-hand .playing-card"), bob.locator(".own-hand .target").first
    pause_between_taps(bob)
    card.tap()
    expect(bob.locator(".own-hand .preview")).to_have_count(1)
    expect(hand).to_have_count(8)
    card.tap()
    expect(hand).to_have_count(7)
    assert bob.evaluate("document.documentElement.scrollWidth") == 375


def test_a_double_pass_calls_nothing_and_the_end_of_a_deal_stays_in_sight(server, visit):
    wire = server.connect("login dan", "create belot", "ready")
    cat = visit(server, "cat")
    join(cat, server, wire.replies[2]["table"])
    wire.next("start")
    if wire.ask("look")["view"]["to_move"] == 0:
        wire.ask("move pass")

    def the_opponent_passes():
        eventually(lambda: wire.ask("move pass")["type"] == "ok")
        cat.locator('[data-move="nothing"]').wait_for()

    passing = cat.locator('.board [data-move="pass"]').bounding_box()
    double_press(cat, passing, by_touch=False, between=the_opponent_passes)
    play(cat, "nothing")
    assert wire.ask("look")["view"]["contract"] == "nothing"

    while (look := wire.ask("look"))["view"]["deal"] == 1 or look["view"]["to_move"] == 0:
        if look["view"]["to_move"] == 0:
            wire.ask(f"move {look['legal'][0]}")
        else:
            expect(cat.locator(".log li")).to_have_count(look["ply"])
            play(cat, legal_moves(cat)[0])
    expect(cat.locator(".log li")).to_have_count(look["ply"])
    expect(cat.locator(".recap")).to_contain_text("no trumps")
    expect(cat.locator(".last-trick")).to_contain_text("Last deal's last trick")
    expect(cat.locator(".last-trick .playing-card")).to_have_count(2)
