"""A member's home: slow matches, challenges, friends, holidays, and being told of a turn."""

from playwright.sync_api import expect

from gamelobby.match.clocks import control_of
from tests.daemons import eventually
from tests.web.accessibility import check_screen
from tests.web.browsing import as_member, is_my_move, new_table, play, press
from tests.world import PASSWORD

LONG = "W" * 24
COUNT_TONES = """() => {
    window.tones = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) { window.tones++; start.call(this, when) };
}"""
NOTIFICATIONS = """async () => {
    const worker = await navigator.serviceWorker.getRegistration("static/home/");
    return (await worker?.getNotifications() ?? []).map(({ title, body }) => `${title}: ${body}`);
}"""
PRESS_NOTIFICATION = """async () => {
    const [notification] = await registration.getNotifications();
    const press = new NotificationEvent("notificationclick", { notification });
    press.waitUntil = (work) => work.catch(() => {});  // Only a real press may focus a tab.
    dispatchEvent(press);
}"""


def go_home(page):
    page.evaluate("location.hash = '#/home'")
    expect(page.locator(".home")).to_be_visible()


def panel(page, title):
    return page.get_by_role("region", name=title, exact=True)


def test_a_member_runs_slow_matches_from_home(server, visit):
    server.connect(f"register {LONG} {PASSWORD}", "quit")
    bob = server.connect(f"register bob {PASSWORD}")
    server.connect(f"register ann {PASSWORD}", "play connect4 bot=easy", "resign", "quit").next(
        "bye"
    )
    bob.ask("challenge ann connect4 clock=3d/move")
    bob.ask("tell ann are you there?")
    ann = as_member(visit, server, "ann", is_new=False, phone=True)
    go_home(ann)
    expect(panel(ann, "Messages")).to_contain_text("bob1 unreadare you there?")
    expect(panel(ann, "Past matches")).to_contain_text("LostHouse bot (easy)")

    # Someone who is away can be challenged only to a slow match, which is not played in real time.
    ann.get_by_label("A member's name").fill(LONG)
    press(ann, "Add")
    panel(ann, "Friends").get_by_role("button", name=LONG).click()
    press(ann, "Challenge")
    ann.get_by_label("Clock").select_option("7d/move")
    clocks = (
        ann.get_by_label("Clock").locator("option").evaluate_all("all => all.map(o => o.value)")
    )
    assert {control_of(clock).is_slow for clock in clocks} == {True}
    ann.get_by_label("Rated").check()
    ann.locator("[name='lobby.game']").select_option("pong")
    expect(ann.locator("[name=pace]")).not_to_have_value("live")
    check_screen(ann)
    press(ann, "Send the challenge")
    asks = panel(ann, "Challenges")
    expect(asks.locator("li")).to_contain_text(["challenges you", "7d/moverated"])
    check_screen(ann)
    asks.get_by_role("button", name="Withdraw").click()
    expect(asks.locator("li")).to_have_count(1)
    asks.get_by_role("button", name="Accept").click()
    expect(ann.locator(".board")).to_be_visible()

    # An offer waits for anyone, with a clock that the list lacks.
    ann.goto(f"{server.web}/#/")
    new_table(ann, "Connect Four", "quick", clock="1d/move")
    expect(ann.locator("dialog")).to_have_count(0)
    ann.get_by_role("article", name="Gomoku").get_by_role("button", name="New table").click()
    ann.get_by_label("Opponent").select_option("quick")
    ann.get_by_label("Clock").select_option(label="Another…")
    ann.get_by_label("Time allowed").fill("soon")
    press(ann, "Start")
    expect(ann.locator("dialog .problem")).to_contain_text("clock")
    check_screen(ann)
    ann.get_by_label("Time allowed").fill("2d / move")
    press(ann, "Start")
    expect(ann.locator("dialog")).to_have_count(0)
    go_home(ann)
    asks.locator("li", has_text="2d/move").get_by_role("button", name="Withdraw").click()
    expect(asks.locator("li")).to_have_count(1)
    (offer,) = bob.ask("offers")["offers"]
    bob.ask(f"play {offer['request']}")

    # Her move comes first, and the most pressing of those.
    go_home(ann)
    due, waiting = panel(ann, "Your move").locator("li"), panel(ann, "Their move").locator("li")
    expect(due).to_contain_text(["1d/move"])
    expect(waiting).to_contain_text(["3d/move"])
    first_table = bob.next("start")["table"]
    bob.ask(f"#{first_table} move 4")
    expect(due).to_contain_text(["1d/move", "3d/move"])
    expect(due.last).to_contain_text("Your move · 3 days left")
    expect(due.first).to_be_in_viewport(ratio=1)
    home = ann.get_by_role("navigation", name="Site").get_by_role("link", name="Home")
    expect(home.locator(".badge")).to_have_text("2")
    due.first.get_by_role("link", name="Play").click()
    assert is_my_move(ann)
    play(ann, "1")
    following = "import('./static/home/next.js').then(({ nextMatch }) => nextMatch(%d))"
    assert [ann.evaluate(following % table) for table in (0, first_table)] == [first_table, None]

    go_home(ann)
    ann.get_by_label("Days").fill("99")
    press(ann, "Pause my clocks")
    expect(panel(ann, "Holiday").locator(".problem")).not_to_be_empty()
    ann.get_by_label("Days").fill("2")
    press(ann, "Pause my clocks")
    expect(panel(ann, "Holiday")).to_contain_text("paused for 2 days. You have 28 days more")
    while bob.next("presence")["status"] != "holiday":
        pass
    check_screen(ann)
    press(ann, "End the holiday")
    expect(ann.get_by_label("Days")).to_be_visible()
    panel(ann, "Past matches").get_by_role("link", name="Replay").click()
    expect(ann.locator(".sign")).to_contain_text("resigned")


def test_a_turn_sounds_and_notifies_someone_who_looks_elsewhere(server, visit):
    cat = visit(server, "cat", permissions=["notifications"])
    dan = server.connect("login dan", "challenge cat connect4")
    press(cat, "Accept")
    expect(cat.locator(".board")).to_be_visible()
    table = dan.next("start")["table"]
    go_home(cat)
    expect(panel(cat, "You are a guest")).to_be_visible()
    cat.get_by_label("Show a notification").check()
    cat.evaluate(COUNT_TONES)
    cat.evaluate("document.hasFocus = () => false")
    dan.ask("move 1")
    told = ["Your move: Connect Four against dan"]
    assert eventually(lambda: cat.evaluate(NOTIFICATIONS)) == told
    assert cat.evaluate("tones") == 2

    cat.get_by_label("Play a sound").uncheck()
    (worker,) = eventually(lambda: cat.title() and cat.context.service_workers)
    worker.evaluate(PRESS_NOTIFICATION)
    expect(cat).to_have_url(f"{server.web}/#/table/{table}")
    for move in "12":
        assert is_my_move(cat)
        play(cat, move)
        eventually(lambda: cat.evaluate(NOTIFICATIONS) == [])
        dan.ask("move 5")
        assert eventually(lambda: cat.evaluate(NOTIFICATIONS)) == told
    assert cat.evaluate("tones") == 2


def test_the_page_and_the_server_agree_on_which_clocks_are_slow(server, visit):
    typed = ["59m/move", "1h/move", "90m/move", "3601s/move", "3d+0", "1m+1h", "1d+59m", "5+3"]
    slow = {str(control_of(clock)): control_of(clock).is_slow for clock in typed} | {"off": False}
    ask = """async (clocks) => {
        const { isSlow } = await import("./static/home/clock-field.js");
        return Object.fromEntries(clocks.map((clock) => [clock, isSlow(clock)]));
    }"""
    assert visit(server).evaluate(ask, list(slow)) == slow
