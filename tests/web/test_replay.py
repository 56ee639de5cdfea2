"""A replay in real Chromium: stepping, downloading, and trying other moves."""

from playwright.sync_api import expect

from tests.daemons import run
from tests.web.accessibility import check_screen
from tests.web.browsing import play, press
from tests.world import WIN_FOR_SEAT_0


def played(daemon, names, terms, choose):
    """The id of a match in which `choose` makes each move from its `turn` event."""
    first = daemon.connect(f"login {names[0]}", f"create {terms}", "ready")
    wires = [
        first,
        daemon.connect(f"login {names[1]}", f"sit {first.replies[2]['table']}", "ready"),
    ]
    while not (looked := first.ask("look")).get("result"):
        wire = wires[looked["to_move"][0]]
        assert wire.ask(f"move {choose(wire.next('turn'))}")["type"] == "ok"
    return looked["match"]


def download(page, label):
    with page.expect_download() as begun:
        press(page, label)
    return begun.value


def test_a_replay_is_stepped_through_downloaded_and_varied(server, visit):
    match = played(server, ("ann", "bob"), "connect4", lambda turn: WIN_FOR_SEAT_0[turn["ply"]])
    page = visit(server, path=f"#/match/{match}")
    discs, sign = page.locator(".disc:not(.ghost)"), page.locator(".sign")
    expect(discs).to_have_count(7)
    page.locator(".log li").nth(2).click()
    expect(discs).to_have_count(3)
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Next").dblclick()
    expect(discs).to_have_count(6)
    expect(page.locator(".log [aria-current]")).to_have_attribute("data-number", "6")

    press(page, "Download")
    check_screen(page)
    text = download(page, "Moves as text").path().read_text().splitlines()
    assert (text[3], text[-1]) == (f"1. ann: {WIN_FOR_SEAT_0[0]}", "ann wins, four in a line")
    record = download(page, "Record as JSON")
    assert record.suggested_filename == f"connect4-{match}.json"
    assert run("gamelobby", "verify", record.path()).returncode == 0
    press(page, "Close")
    check_screen(page)

    press(page, "Try other moves")
    expect(sign).to_have_text("Try a move for ann")
    play(page, "7")
    expect(sign).to_have_text("Try a move for bob")
    page.get_by_label("The house bot's level").select_option("medium")
    press(page, "Ask the bot")
    bobs_column = WIN_FOR_SEAT_0[1]
    expect(sign).to_contain_text(f"The medium bot would play {bobs_column}")
    expect(page.locator(".advised")).to_have_attribute("data-move", bobs_column)
    check_screen(page)
    press(page, "Play it")
    expect(sign).to_have_text("In this line: bob wins, four in a line")
    expect(page.locator(".log .tried")).to_have_text(["ann 7", f"bob {bobs_column}"])
    press(page, "Undo")
    expect(discs).to_have_count(7)
    press(page, "Back to the match")
    expect(discs).to_have_count(6)
    expect(sign).to_have_text("ann wins, four in a line")


def test_the_winners_score_comes_first_and_secrets_stay_with_their_players(server, visit):
    def seat_0_misses(turn):
        ball, legal = turn["view"]["ball"], turn["legal"]
        by_distance = sorted(legal, key=lambda y: abs(int(y) - (ball["arrives"] if ball else 0)))
        return by_distance[0 if turn["view"]["to_move"] else -1]

    pong = played(server, ("cat", "dan"), "pong target=1", seat_0_misses)
    page = visit(server, path=f"#/match/{pong}", phone=True)
    expect(page.locator(".verdict")).to_have_text("dan wins, 1 to 0 (first to 1)")
    expect(page.get_by_role("button", name="Back")).to_be_in_viewport(ratio=1)

    belot = server.connect("login eve", "play belot bot=easy", "resign").next("over")["match"]
    page.goto(f"{server.web}/#/match/{belot}")
    expect(page.locator(".verdict")).to_have_text("House bot (easy) wins, eve resigned")
    assert page.get_by_role("button", name="Try other moves").count() == 0
    press(page, "Download")
    expect(page.get_by_role("button", name="Record as JSON")).to_be_disabled()
