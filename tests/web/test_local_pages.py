"""`try --web` and `replay --web`."""

import re
from subprocess import PIPE
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from tests.daemons import BIN, EXAMPLES, run
from tests.web.accessibility import check_screen
from tests.web.browsing import play, press, verdict


def serving(daemons, *words):
    process = daemons.spawn(BIN / "gamelobby", *words, "--web", stdout=PIPE, text=True)
    return SimpleNamespace(web=re.search(r"http://[\d.:]+", process.stdout.readline())[0])


def test_a_new_game_is_drawn_and_the_page_follows_each_save(daemons, visit, tmp_path):
    run("gamelobby", "new-game", "mine", cwd=tmp_path)
    rules = tmp_path / "mine" / "mine_rules.py"
    source, page = rules.read_text(), visit(serving(daemons, "try", rules), phone=True)
    for move in ("a3", "a2", "b3"):
        play(page, move, "tap")
    check_screen(page)
    rules.write_text(source.replace('"cross", "red"', '"diamond", "green"'))
    expect(page.get_by_role("img", name="b3, green diamond")).to_be_visible()
    rules.write_text(source.replace("CELLS.index(move)", "CELLS.index(mvoe)"))
    expect(page.locator(".local-problem")).to_contain_text("name 'mvoe' is not defined")
    rules.write_text(source + "def (")
    expect(page.locator(".local-problem")).to_contain_text("SyntaxError")
    rules.write_text(source)
    expect(page.locator(".log li")).to_have_count(3)
    press(page, "Bot's move")
    expect(page.locator(".log li").last).to_contain_text("c3")
    press(page, "Undo")
    expect(page.locator(".log li")).to_have_count(3)
    for move in ("b2", "c3"):
        play(page, move, "tap")
    assert verdict(page) == "Seat 0 wins"


def test_the_bot_takes_seat_1_and_seat_0_sees_no_secret(daemons, visit):
    page = visit(serving(daemons, "try", EXAMPLES / "battleship.py", "--bot=easy"))
    press(page, "At random")
    play(page, "done")
    play(page, "e5")
    expect(page.locator(".log li")).to_have_count(6)
    expect(page.locator(".log li").nth(2)).to_have_text("Seat 1 a fleet")


def test_a_board_js_that_does_not_load_is_shown_with_its_fault(daemons, visit, tmp_path):
    (tmp_path / "board.js").write_text("export const draw = missing;")
    own = f'    name = "nim"\n    browser_files = __import__("pathlib").Path({str(tmp_path)!r})'
    (tmp_path / "nim.py").write_text(
        (EXAMPLES / "nim.py").read_text().replace('    name = "nim"', own)
    )
    page = visit(serving(daemons, "try", tmp_path / "nim.py"))
    expect(page.locator(".local-problem")).to_contain_text("missing is not defined")
    (tmp_path / "board.js").write_text('export const draw = (_, { el }) => el("p", {}, "Mended");')
    expect(page.locator(".board")).to_have_text("Mended")


def test_another_site_cannot_read_the_page(daemons):
    request = Request(f"{serving(daemons, 'try', 'hex').web}/api/about", headers={"Host": "x.test"})
    with pytest.raises(HTTPError, match="403"):
        urlopen(request)


def test_a_duels_folder_opens_with_each_moves_time_and_output(daemons, visit, tmp_path):
    bot = "def choose(turn):\n    print('<b>at', turn.ply)\n    return turn.legal[0]\n"
    (tmp_path / "talker.py").write_text(bot)
    words = "talker.py", "house:easy", "--game=hex", "--option=size=5", "--games=2", "--opening=0"
    assert run("gamelobby", "duel", *words, "--out=out", cwd=tmp_path).returncode == 0
    (tmp_path / "out" / "game-10.json").write_text("{}")
    page = visit(serving(daemons, "replay", "out"))
    page.locator(".log li").first.click()
    expect(page.get_by_label("What the bot did")).to_contain_text(re.compile(r"\d+ ms.*<b>at 0"))
    expect(page.locator(".pic-piece")).to_have_count(1)
    check_screen(page)
    page.get_by_label("Record").select_option(index=1)
    expect(page.locator(".player").first).to_contain_text("house-easy")
    page.get_by_label("Record").select_option(index=2)
    expect(page.locator(".local-problem")).to_contain_text("game-10.json")
