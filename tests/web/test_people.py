"""Names as controls, private conversations, profiles, and the room on a phone."""

from playwright.sync_api import expect

from gamelobby.contest.ratings import Rating
from tests.daemons import run
from tests.web.accessibility import check_screen
from tests.web.browsing import as_member, new_table, press
from tests.world import PASSWORD, WIN_FOR_SEAT_0

LONG = "W" * 24


def choose(page, name, label):
    """Open the menu of a name, and press something in it."""
    page.locator("main").get_by_role("button", name=name, exact=True).first.click()
    page.get_by_role("dialog", name=name).get_by_text(label).click()


def type_line(page, label, text):
    page.get_by_label(label).fill(text)
    page.keyboard.press("Enter")


def test_nothing_private_reaches_the_room_and_a_name_does_the_rest(daemons, visit):
    run("gamelobby", "operator", "root", input=PASSWORD, cwd=daemons.folder)
    daemon = daemons.start("--chat-burst", "100")
    root = daemon.connect(f"login root {PASSWORD}")
    bob = daemon.connect(f"register {LONG} {PASSWORD}")
    ann = as_member(visit, daemon, "ann", phone=True)

    # A phone shows one part of the room at a time, and counts what is said out of sight.
    bob.send("create gomoku opening=a1,b2,c3,d4,e5,f6,g7,h8", "play cards clock=3d/move")
    bob.send("shout hello all", "tell ann a secret")
    expect(ann.locator(".room-tabs .badge")).to_have_text("1")
    expect(ann.get_by_role("button", name="Take up")).to_be_visible()
    check_screen(ann)
    press(ann, "Tables")
    expect(ann.get_by_role("article", name="Table 1")).to_be_in_viewport(ratio=1)
    press(ann, "Chat")
    expect(ann.get_by_label("Say to everyone")).to_be_in_viewport(ratio=1)
    expect(ann.locator(".chat li")).to_have_text([f"{LONG} hello all"])

    for line, problem in {
        "/tel root psst": "After a slash, these work: /tell NAME TEXT",
        " /tell root": "Type it as /tell NAME TEXT",
        "\\tell nobody psst": "Nobody called",
        "/constructor x": "Nothing was sent",
        "\u200b/ignore": "Type it as /ignore NAME",
    }.items():
        type_line(ann, "Say to everyone", line)
        expect(ann.locator(".chat .problem")).to_contain_text(problem)
        expect(ann.get_by_label("Say to everyone")).to_have_value(line.strip(" "))
    check_screen(ann)
    type_line(ann, "Say to everyone", f"/TELL {LONG} by a slash")

    # The conversation is kept apart, and outlasts its tab.
    messages = ann.get_by_role("navigation", name="Site").get_by_role("link", name="Messages")
    expect(messages.locator(".badge")).to_have_text("1")
    messages.click()
    expect(ann.locator(".conversation")).to_contain_text("You: by a slash")
    check_screen(ann)
    type_line(ann, "Write to", "nobody")
    expect(ann.locator(".problem")).to_have_text("Nobody is called nobody.")
    type_line(ann, "Write to", LONG.lower())
    type_line(ann, f"Write to {LONG} alone", "a reply")
    expect(messages.locator(".badge")).to_have_count(0)
    said = ["a secret", "by a slash", "a reply"]
    expect(ann.locator(".thread li bdi")).to_have_text(said)
    ann.reload()
    expect(ann.locator(".thread li bdi")).to_have_text(said)
    expect(ann.get_by_label(f"Write to {LONG} alone")).to_be_in_viewport(ratio=1)
    check_screen(ann)
    other_tab = ann.context.new_page()
    other_tab.goto(f"{daemon.web}/#/messages/{LONG}")
    other_tab.get_by_role("button", name="Continue as ann").click()
    expect(other_tab.locator(".thread li bdi")).to_have_text(said)
    other_tab.close()
    ann.goto(f"{daemon.web}/#/messages/root%20psst")
    expect(ann.locator("main h1")).to_have_text('"root psst" cannot be a name.')
    ann.goto(f"{daemon.web}/#/")
    press(ann, "Chat")
    type_line(ann, "Say to everyone", "for all")
    assert [root.next("chat")["text"] for _ in range(2)] == ["hello all", "for all"]
    heard = [bob.next("chat") for _ in range(5)]
    assert [chat["text"] for chat in heard if chat["scope"] == "private"] == said

    press(ann, "People")
    choose(ann, LONG, "Add friend")
    expect(ann.locator("#toast")).to_have_text(f"{LONG} is among your friends.")
    press(ann, LONG)
    expect(ann.locator("dialog")).to_contain_text("Member, wants a matchfriend")
    check_screen(ann)
    press(ann, "Report")
    ann.get_by_label("What happened?").fill("rude\nshout twice")
    check_screen(ann)
    press(ann, "Send the report")
    root.next("chat")
    (filed,) = root.ask("reports")["reports"]
    assert (filed["accused"], filed["text"]) == (LONG, "rude shout twice")

    choose(ann, LONG, "Ignore")
    expect(ann.locator("#toast")).to_contain_text("is ignored")
    bob.send("shout unheard", "tell ann unheard")
    assert root.next("chat")["text"] == "unheard"
    root.ask("shout heard")
    press(ann, "Chat")
    expect(ann.locator(".chat li")).to_have_text(["ann for all", "root heard"])
    type_line(ann, "Say to everyone", f"/unignore {LONG}")
    expect(ann.locator("#toast")).to_contain_text("can reach you again")

    # An invitation goes by a button, by a typed name, or from the menu of a name.
    press(ann, "Play")
    new_table(ann, "Connect Four", private=True)
    press(ann, "Invite a friend")
    press(ann, f"Invite {LONG}")
    assert bob.next("invited")["table"] == 2
    check_screen(ann)
    type_line(ann, "Or invite by name", "root")
    assert root.next("invited")["table"] == 2
    ann.goto(f"{daemon.web}/#/player/root")
    press(ann, "Challenge, message…")
    press(ann, "Invite to Connect Four, table 2")
    assert root.next("invited")["table"] == 2

    ann.set_viewport_size({"width": 1280, "height": 800})
    press(ann, "Log out")
    expect(ann.locator(".me")).to_have_count(0)
    assert ann.evaluate("localStorage.length + sessionStorage.length") == 0


def test_a_profile_has_every_match_the_head_to_head_and_a_plot_from_the_start(server, visit):
    bob = server.connect(f"register {LONG} {PASSWORD}")
    cat = server.connect(f"register cat {PASSWORD}", f"challenge {LONG} connect4 rated=yes")
    bob.ask("accept cat")
    for ply, move in enumerate(WIN_FOR_SEAT_0):
        (cat, bob)[ply % 2].ask(f"move {move}")
    cat.ask("stand")
    for _ in range(51):
        assert cat.ask("play gomoku bot=easy")["type"] == cat.ask("resign")["type"] == "ok"
    page = as_member(visit, server, LONG, is_new=False, path="#/leaderboard/connect4")
    expect(page.locator(".leaders tbody tr").first).to_contain_text("cat1619")
    check_screen(page)
    choose(page, "cat", "Profile")

    first = round(Rating().mean)
    plot = page.get_by_role("img", name=f"The rating, from {first} to 1619")
    start, end = plot.locator("polyline").get_attribute("points").split()
    assert float(start.split(",")[1]) - float(end.split(",")[1]) > 40
    versus = page.get_by_role("region", name="Head-to-head")
    expect(versus.locator("td")).to_have_text(["Connect Four", "1", "0", "0"])
    expect(page.locator(".game-row")).to_have_count(50)
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".game-row .who")).to_have_text(["LostHouse bot (easy)", f"Won{LONG}"])
    page.get_by_label("Game").select_option("connect4")
    expect(page.locator(".game-row")).to_have_count(1)
    page.get_by_role("link", name="Replay").click()
    expect(page.locator(".disc")).to_have_count(7)

    page.goto(f"{server.web}/#/player/{LONG}")
    type_line(page, "Against whom?", "CAT")
    expect(versus.locator("td")).to_have_text(["Connect Four", "0", "0", "1"])
    check_screen(page)
    server.connect("login guest", "play connect4 bot=easy")
    page.goto(f"{server.web}/#/player/GUEST/9")
    expect(page.locator("main h1 + p")).to_have_text("Guest, playing")
    page.get_by_role("link", name="Watch").click()
    expect(page.locator(".sign")).to_contain_text("guest")
