"""OpenSpiel's drawn boards on a phone. tests/games/test_openspiel_boards.py has every game."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import is_my_move, join, pause_between_taps, press

pytest.importorskip("pyspiel")


def tap(page, *places):
    assert is_my_move(page)
    for place in places:
        pause_between_taps(page)
        page.locator(f'.board [data-place="{place}"]').tap()


def test_crazyhouse_is_played_by_tapping_squares_and_the_hand(server, visit):
    black = server.connect("login black", "create openspiel:crazyhouse", "ready")
    page = visit(server, "white", phone=True)
    join(page, server, black.replies[2]["table"])
    turns = [("e2", "e4", "d7d5"), ("e4", "d5", "c6"), ("d5", "c6", "h6"), ("c6", "b7", "h5")]
    for origin, target, answer in turns:
        tap(page, origin, target)
        black.next("turn")
        black.ask(f"move {answer}")
        expect(page.locator(".log")).to_contain_text(answer[-2:])
    tap(page, "b7", "a8")
    press(page, "Knight")
    black.next("turn")
    black.ask("move h4")
    expect(page.locator(".log")).to_contain_text("h4")
    tap(page, "White R", "e4")
    expect(page.locator(".log")).to_contain_text("bxa8=N")
    expect(page.locator(".log")).to_contain_text("R@e4")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
