"""A tournament's page and its projector."""

import re

import pytest
from playwright.sync_api import expect

from tests.daemons import eventually, run
from tests.web.accessibility import check_screen
from tests.web.browsing import press
from tests.world import PASSWORD, WIN_FOR_SEAT_0

LONG = "W" * 24
_OUT_OF_SIGHT = """cells => cells.filter((cell) => {
    const { width, right } = cell.getBoundingClientRect();
    return cell.textContent && (width === 0 || right > innerWidth);
}).map((cell) => cell.outerHTML)"""


@pytest.fixture
def daemon(daemons):
    run("gamelobby", "operator", "root", input=PASSWORD, cwd=daemons.folder)
    return daemons.start()


def numbers(page, heading):
    """A column of the standings, all of which must be in sight."""
    cells = page.locator(f'.standings td[data-label="{heading}"]')
    cells.first.wait_for(state="attached")
    assert cells.evaluate_all(_OUT_OF_SIGHT) == []
    return cells.all_text_contents()


def test_the_standings_show_what_decides_them_and_offer_only_what_can_be_had(daemon, visit):
    root = daemon.connect(f"login root {PASSWORD}", "organise swiss connect4 entry=enrolled")
    names = [LONG, *(f"pupil{letter}" for letter in "abcdefghjkmnopqrstuvwx")]
    guests = {name: daemon.connect(f"login {name}") for name in names}
    for name in names:
        root.ask(f"enrol 1 {name}")
    page = visit(daemon, "wes", phone=True)
    page.goto(f"{daemon.web}/#/tournament/1")
    expect(page.locator(".entering")).to_have_text("Its organiser enrols the entrants.")

    root.ask("tournament 1 start")
    first = guests[LONG].next("start")
    guests[LONG].ask("resign")
    expect(page.locator(".standings")).to_contain_text("0-0-1")
    root.ask("tournament 1 pause")
    expect(page.locator(".summary")).to_contain_text("Paused")
    rows = root.ask("standings 1")["standings"]
    for width in (320, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        expect(page.locator(".standings table")).to_have_count(1 if width == 320 else 2)
        for heading, key in {"Buchholz": "buchholz", "S-B": "sonneborn_berger"}.items():
            assert numbers(page, heading) == [f"{row['tie_breaks'][key]:g}" for row in rows]
        assert numbers(page, "Byes") == ["1", *[""] * 22]
    expect(page.locator(".tie-rule")).to_contain_text("A bye scores 2 points.")
    expect(page.locator(".standings button.name")).to_have_count(23)
    check_screen(page)
    page.get_by_role("link", name="Results").click()
    expect(page.locator(".fixtures li").filter(has_text="No opponent").first).to_contain_text("bye")
    expect(page.locator(".fixtures .winner").first).to_contain_text(first["players"][1])
    check_screen(page)
    page.get_by_role("link", name="Cross-table").click()
    expect(page.locator(".cross button.name")).to_have_count(23)
    check_screen(page)

    # A link to a live match is followed only after its table has closed.
    live = page.locator(".live a").first.get_attribute("href")
    root.ask("tournament 1 stop")
    for guest in guests.values():
        guest.send("quit")
    eventually(lambda: root.ask("tables")["tables"] == [])
    page.goto(f"{daemon.web}/{live}")
    expect(page).to_have_url(re.compile(f"#/match/{live.rpartition('=')[2]}$"))

    for line in ("organise ladder connect4 games=1 rest=1h", "tournament 2 start", "enter 2"):
        root.ask(line)
    page.set_viewport_size({"width": 320, "height": 800})
    page.goto(f"{daemon.web}/#/tournaments")
    page.get_by_role("link", name="Ladder 2").wait_for()
    check_screen(page)
    page.get_by_role("link", name="Ladder 2").click()
    press(page, "Enter")
    root.next("start")
    expect(page).to_have_url(re.compile("#/table/"))
    root.ask("resign")
    page.goto(f"{daemon.web}/#/tournament/2")
    assert numbers(page, "Rating") == ["1619", "1381"]
    assert numbers(page, "Margin") == ["±658", "±658"]
    assert numbers(page, "Score") == ["961", "723"]
    press(page, "Withdraw")
    press(page.get_by_role("dialog"), "Withdraw")
    expect(page.locator(".standings .own")).to_contain_text("withdrawn")

    # An enrolled account's page is seated only once it asks to be, as its bot may be the player.
    daemon.connect(f"register ann {PASSWORD}", "quit")
    for line in ("organise knockout connect4 entry=enrolled", "enrol 3 ann", "enrol 3 root"):
        root.ask(line)
    root.ask("tournament 3 start")
    ann = visit(daemon, path="#/tournament/3")
    press(ann, "Log in to play")
    press(ann, "Log in")
    ann.get_by_label("Your name").fill("ann")
    ann.get_by_label("Password or token").fill(PASSWORD)
    press(ann, "Enter")
    assert numbers(ann, "Reached") == ["Final", "Final"]
    press(ann, "Play here")
    assert root.next("start")["players"] == ["ann", "root"]


def test_a_projector_follows_one_match_after_another_by_itself(daemon, visit):
    root = daemon.connect(f"login root {PASSWORD}", "organise round-robin connect4 games=3")
    ann, bob = (daemon.connect(f"login {name}", "enter 1") for name in ("ann", "bob"))
    page = visit(daemon, "wall", "#/projector/1")
    page.clock.install()
    page.reload()
    expect(page.locator(".standings tbody tr")).to_have_count(2)

    def play(first, second, moves):
        for ply, move in enumerate(moves):
            (first, second)[ply % 2].next("turn")
            (first, second)[ply % 2].ask(f"move {move}")

    discs, sign = page.locator(".screening .disc:not(.ghost)"), page.locator(".screening .sign")
    root.ask("tournament 1 start")
    play(ann, bob, WIN_FOR_SEAT_0[:2])
    expect(discs).to_have_count(2)
    expect(sign).to_have_text("Live: Connect Four")
    check_screen(page)

    # The second match is over by the time that the projector hears of it.
    held = []
    page.route("**/crosstable", lambda route: held.append((route, route.fetch())), times=1)
    play(ann, bob, WIN_FOR_SEAT_0[2:])
    expect(sign).to_contain_text("ann wins")
    play(bob, ann, WIN_FOR_SEAT_0[:2])
    page.clock.fast_forward(6000)
    while not held:
        page.evaluate("0")
    play(bob, ann, WIN_FOR_SEAT_0[2:])
    ann.next("turn")
    held[0][0].fulfill(response=held[0][1])
    expect(sign).to_have_text("Just played: Connect Four")
    page.clock.fast_forward(4000)
    expect(sign).to_contain_text("bob wins")
    expect(discs).to_have_count(7)
    page.clock.fast_forward(6000)
    expect(sign).to_have_text("Live: Connect Four")
    ann.ask("resign")
    expect(sign).to_contain_text("bob wins, ann resigned")
    page.clock.fast_forward(6000)
    expect(page.locator(".screening")).to_have_count(0)
    expect(page.locator(".standings tbody tr").first).to_contain_text("bob22-0-1")

    # With no tournament named, any public match will do, also of a game that is not drawn.
    for line in ("create connect4 private=yes bot=easy", "invite wall", "ready"):
        bob.ask(line)
    ann.ask("play cards bot=easy")
    page.goto(f"{daemon.web}/#/projector")
    expect(page.locator(".screening .player").first).to_contain_text("ann")
    expect(page.locator(".screening pre")).not_to_be_empty()
    ann.ask("resign")
    expect(sign).to_contain_text("ann resigned")
    page.clock.fast_forward(6000)
    expect(page.locator(".stage")).to_have_text("The next match will be shown here.")
