"""Steps that many browser tests take."""

import time

from playwright.sync_api import expect

from tests.daemons import eventually
from tests.world import PASSWORD


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def new_table(page, title, opponent="table", **options):
    """Fill in the form for a game. `opponent` is table, quick, easy, medium or hard."""
    page.get_by_role("article", name=title).get_by_role("button", name="New table").click()
    for name, value in {"lobby.opponent": opponent, **options}.items():
        field = page.locator(f'dialog [name="{name}"]')
        if value is True:
            field.check()
        elif field.evaluate("node => node.localName") == "select":
            field.select_option(value)
        else:
            field.fill(str(value))
    press(page, "Start")


def join(page, daemon, table):
    """Take the free seat of a table, and get ready."""
    page.goto(f"{daemon.web}/#/table/{table}")
    press(page, "Take the free seat")
    press(page, "I am ready")


def is_my_move(page):
    """Wait for one's turn, or for the end of the match."""
    page.locator(".sign.yours, .sign.over").wait_for()
    return page.locator(".sign.over").count() == 0


def pause_between_taps(page):
    """A test taps faster than a hand. This keeps its next tap from being half of a double one."""
    page.evaluate("document.body.dispatchEvent(new MouseEvent('click', {detail: 1, clientX: -99}))")


NEXT_LAG = """async () => {
    const { state } = await import("./static/lobby.js");
    const before = state.lag;
    const value = await new Promise((set) => {
        Object.defineProperty(state, "lag", { get: () => before, set });
        dispatchEvent(new Event("online")); // The page pings at this.
    });
    return Object.defineProperty(state, "lag", { value, writable: true }).lag;
}"""


def wait_until_lag_is_measured(page, ms):
    """Over several round trips, so that one more, timed by a paused clock, cannot sway it."""
    eventually(lambda: all(page.evaluate(NEXT_LAG) >= ms for _ in range(2)))


def tap_at(page, box, at):
    """A tap that the page dates `at`, however long the test has taken since the last one."""
    device = page.context.new_cdp_session(page)
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for kind, points in (("touchStart", [point]), ("touchEnd", [])):
        device.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at}
        )


def double_press(page, box, *, by_touch, between):
    """Two presses 150 ms apart by the page's time. `between` waits for the board to change."""
    at = time.time()
    if by_touch:
        tap_at(page, box, at)
        between()
        tap_at(page, box, at + 0.15)
        return
    device = page.context.new_cdp_session(page)
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
    for count, timestamp in ((1, at), (2, at + 0.15)):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "clickCount": count, "timestamp": timestamp}
            device.send("Input.dispatchMouseEvent", point | event)
        if count == 1:
            between()


def play(page, move, how="click"):
    """Click or tap a move, and wait until the log has it."""
    logged = page.locator(".log li").count()
    pause_between_taps(page)
    getattr(page.locator(f'.board [data-move="{move}"]').first, how)()
    expect(page.locator(".log li")).not_to_have_count(logged)


def legal_moves(page):
    page.locator(".board .target").first.wait_for(state="attached")
    return page.locator(".board .target").evaluate_all("all => all.map(n => n.dataset.move)")


def verdict(page):
    return page.locator(".sign.over strong").inner_text()


def as_member(visit, daemon, name, *, is_new=True, path="", **settings):
    """Open the page, logged in to an account, which is made first if it is new."""
    if is_new:
        daemon.connect(f"register {name} {PASSWORD}", "quit").next("bye")
    page = visit(daemon, **settings)
    press(page, "Log in")
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password or token").fill(PASSWORD)
    press(page, "Enter")
    expect(page.locator(".me")).to_contain_text(name)
    if path:
        page.goto(f"{daemon.web}/{path}")
    return page
