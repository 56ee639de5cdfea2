"""The frame around every page: presses, banners, a silent network, and the ways to get about."""

import time

from playwright.sync_api import expect

from tests.daemons import eventually, run
from tests.web.accessibility import check_screen
from tests.web.browsing import press, tap_at, verdict, wait_until_lag_is_measured
from tests.world import PASSWORD

LONG_NAME = "W" * 24
STATE = "async (key) => (await import('./static/lobby.js')).state[key]"
PING = "async () => { await (await import('./static/lobby.js')).ask('ping'); }"


def enter(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Enter")
    expect(page.locator(".me")).to_contain_text(name)


def game(page, title):
    return page.get_by_role("article", name=title)


def banner(page, text):
    return page.locator(".banner").filter(has_text=text)


def test_a_phone_keeps_what_matters_on_screen_and_through_a_reload(daemons, visit):
    run("gamelobby", "operator", "root", input=PASSWORD, cwd=daemons.folder)
    daemon = daemons.start("--club-name", "Rooks of Sofia")
    root = daemon.connect(f"login root {PASSWORD}")
    ann = visit(daemon, "ann", phone=True)
    expect(ann).to_have_title("Room · Rooks of Sofia")

    # Her private replay is her own after a reload, and its end is no reason to stop waiting.
    helper = daemon.connect("share on", f"resume {ann.evaluate(STATE, 'me')['token']}")
    helper.ask("play connect4 bot=easy private=yes")
    ann.wait_for_url("**/#/table/1")
    helper.ask("resign")
    helper.ask("play gomoku clock=3d/move")
    helper.ask("quit")
    assert verdict(ann) == "House bot (easy) wins"
    ann.goto(f"{daemon.web}/#/match/1")
    ann.reload()
    expect(ann.locator(".sign.over")).to_contain_text("you resigned")

    # At a board, the menu stands in for the bar.
    expect(ann.get_by_role("navigation", name="Site")).to_be_hidden()
    press(ann, "Menu")
    check_screen(ann)
    ann.get_by_role("dialog").get_by_role("link", name="Room").click()
    game(ann, "Isles").get_by_role("button", name="Quick match").click()
    root.ask("shout Good evening")
    root.ask("announce We close at ten.")
    rivals = [daemon.connect(f"login {name}") for name in ("bob", "cat", LONG_NAME)]
    for rival in rivals:
        rival.ask("challenge ann connect4")
    news = ["Waiting for an opponent: Isles", "root: We close at ten.", "bob challenges you"]
    for height in (0, 10_000):
        ann.evaluate(f"scrollTo(0, {height})")
        for text in news:
            expect(banner(ann, text)).to_be_in_viewport()
        expect(ann.get_by_role("link", name="Tournaments")).to_be_in_viewport()

    ann.reload()
    for text in news:
        expect(banner(ann, text)).to_be_in_viewport()
    expect(ann.locator(".chat")).to_contain_text("Good evening")
    waits = ["isles", "gomoku clock=3d/move"]
    eventually(lambda: root.ask("whois ann")["player"]["queued"] == waits)
    banner(ann, "We close").get_by_role("button", name="Dismiss").click()
    expect(banner(ann, "We close")).to_have_count(0)

    # The second half of a double tap finds another challenge under the finger, and leaves it.
    now, box = time.time(), banner(ann, "cat").get_by_text("Decline").bounding_box()
    tap_at(ann, box, now)
    assert rivals[1].next("challenge")["status"] == "declined"
    next_box = banner(ann, LONG_NAME).get_by_text("Decline").bounding_box()
    assert abs(next_box["y"] - box["y"]) < box["height"] / 2
    tap_at(ann, box, now + 0.35)
    check_screen(ann)
    assert len(rivals[2].ask("challenges")["challenges"]) == 1

    # Neither giving up a wait nor starting a match withdraws her offer of a slow one.
    press(ann, "Stop waiting")
    expect(banner(ann, "Waiting")).to_have_count(0)
    game(ann, "Pong").get_by_role("button", name="Quick match").click()
    expect(banner(ann, "Waiting")).to_be_visible()
    banner(ann, "bob").get_by_role("button", name="Accept").click()
    ann.wait_for_url("**/#/table/2")
    eventually(lambda: root.ask("whois ann")["player"]["queued"] == waits[1:])
    expect(ann.locator(".banner")).to_have_count(1)


def test_a_slow_network_doubles_nothing_and_a_silent_one_is_said(daemons, visit, relayed):
    daemon = daemons.start()
    relay, address = relayed(daemon)
    bob, ann = daemon.connect("login bob"), visit(address)
    ann.clock.install()
    enter(ann, "ann")
    relay.delay = 0.16
    wait_until_lag_is_measured(ann, 320)
    relay.delay = 0
    game(ann, "Connect Four").get_by_role("button", name="New table").click()
    start = ann.get_by_role("button", name="Start", exact=True)
    start.wait_for()

    # From here the page's time passes only as the test says.
    ann.clock.pause_at(ann.evaluate("Date.now()") / 1000 + 60)
    ann.evaluate(PING)
    ann.clock.run_for(100)
    assert not ann.evaluate(STATE, "isStalled")
    with relay.paused():
        start.dblclick()
        expect(start).to_have_attribute("aria-busy", "true")
        ann.clock.run_for(4900)
        assert ann.evaluate(STATE, "isStalled")
        assert "not answering" in ann.locator(".banner.offline").inner_text()
        assert "not answering" in ann.locator("#toast:popover-open").inner_text()
        start.click(force=True)
        ann.keyboard.press("Enter")
    ann.evaluate(PING)
    ann.clock.resume()
    ann.wait_for_url("**/#/table/1")
    expect(ann.locator(".banner.offline")).to_have_count(0)
    assert [table["table"] for table in bob.ask("tables")["tables"]] == [1]

    # A connection that stays silent gives way to a new one, where she is still ready.
    press(ann, "I am ready")
    expect(ann.locator(".sign")).to_contain_text("Waiting for an opponent")
    relay.muted.update(relay.connections)
    with ann.expect_websocket():
        ann.clock.run_for(11_000)
    relay.cut(only=relay.muted)
    bob.send("sit 1", "ready")
    expect(ann.locator(".sign.yours")).to_be_visible()


def test_a_toast_hides_nothing_of_the_page(daemons, visit):
    """Only the pixels can tell, since a popover's backdrop lets every click through."""
    page = visit(daemons.start(), "ann")
    name = page.locator(".brand span")
    before = name.screenshot()
    page.evaluate("import('./static/dom.js').then(({ toast }) => toast('Hello.'))")
    expect(page.locator("#toast:popover-open")).to_be_attached()
    assert name.screenshot() == before


def test_a_visitor_fetches_pages_on_demand_and_is_told_of_a_silence(daemons, visit, relayed):
    relay, address = relayed(daemons.start())
    page = visit(address)
    fetched = "performance.getEntriesByType('resource').map(({ name }) => name).join(' ')"
    expect(page.locator(".entry")).to_be_visible()
    assert "tournaments.js" not in page.evaluate(fetched)
    tournaments = page.get_by_role("link", name="Tournaments")
    tournaments.click()
    expect(page.locator("main h1")).to_have_text("Tournaments")
    expect(tournaments).to_have_attribute("aria-current", "page")
    assert "tournaments.js" in page.evaluate(fetched)

    page.evaluate("location.hash = '#/nowhere'")
    expect(page.locator("main h1")).to_have_text("There is no such page.")
    check_screen(page)
    with relay.paused():
        tournaments.click()
        expect(page.locator(".banner.offline")).to_contain_text("not answering")
    expect(page.locator("main h1")).to_have_text("Tournaments")
    expect(page.locator(".banner.offline")).to_have_count(0)

    # Every place that needs a login shows the way in.
    for path in ("home", "messages", "account", "console"):
        page.evaluate("location.hash = '#/nowhere'")
        expect(page.get_by_label("Your name")).to_have_count(0)
        page.evaluate(f"location.hash = '#/{path}'")
        expect(page.get_by_label("Your name")).to_be_visible()


def test_many_matches_share_one_banner_which_leads_to_one_of_them(server, visit):
    page = visit(server, "busy", phone=True)
    helper = server.connect("share on", f"resume {page.evaluate(STATE, 'me')['token']}")
    for _ in range(4):
        helper.ask("play connect4 bot=easy")
    expect(page.locator(".banner")).to_have_text(["Your move in Connect Four, and 2 more"])
    shown = page.url
    page.locator(".banner a").click()
    expect(page).not_to_have_url(shown)
    expect(page.locator(".sign.yours")).to_be_visible()
