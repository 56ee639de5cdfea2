"""A game's rules on the page."""

import json
import re

from playwright.sync_api import expect

from gamelobby.games.connect4 import Connect4
from gamelobby.web.rulebook import rules_for_the_page
from tests.web.accessibility import check_screen
from tests.web.browsing import press

TYPED = re.compile(r"\b[Tt]ype\b|\b[a-o]\d\b|\w=\w|[Ss]eat \d")
TOO_WIDE = "node => node.scrollWidth - node.clientWidth"


def test_the_rules_of_each_drawn_board_fit_a_phone_with_a_picture_and_nothing_to_type(
    server, visit
):
    page = visit(server, "ann", phone=True, viewport={"width": 320, "height": 640})
    rules = page.locator(".rules")
    for title in ("Connect Four", "Gomoku", "Pong", "Belot", "Isles"):
        press(page.get_by_role("article", name=title), "Rules")
        expect(page.get_by_role("dialog")).to_have_accessible_name(f"How to play {title}")
        picture = rules.get_by_role("img")
        assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 100
        assert (TYPED.findall(rules.inner_text()), rules.evaluate(TOO_WIDE)) == ([], 0)
        if title == "Isles":
            check_screen(page)
        press(page, "Close")


def test_a_manual_serves_a_game_with_no_rules_of_its_own_and_its_markup_stays_text():
    class Plain(Connect4):
        browser_files = None
        manual = "Take <b>one</b>\nor [two](javascript:alert(1)).\n\n    a  b"

    paragraph, layout = rules_for_the_page(Plain())
    assert "".join(paragraph["children"]) == "Take <b>one</b> or [two](javascript:alert(1))."
    assert (layout["tag"], layout["children"]) == ("pre", ["a  b\n"])


def test_the_rules_of_no_game_are_refused(lobby):
    status, body = lobby.get("/api/games/nothing/rules")
    assert (status, json.loads(body)["type"]) == (400, "error")
