from playwright.sync_api import expect

from .browsing import is_my_move, legal_moves, new_table, pause_between_taps, play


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
