"""The page in real Chromium: the room, tables, coming back, and what is read without playing."""

import socket

import pytest
from playwright.sync_api import expect

from tests.daemons import PATIENCE, run
from tests.web.browsing import is_my_move, new_table, play, press, verdict
from tests.world import PASSWORD, WIN_FOR_SEAT_0

MARKUP = '<img src=x onerror="alert(1)"><b>hi</b>'


@pytest.fixture
def daemon(daemons):
    run("gamelobby", "operator", "root", input=PASSWORD, cwd=daemons.folder)
    return daemons.start()


def log_in(page, name):
    press(page, "Log in")
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password or token").fill(PASSWORD)
    press(page, "Enter")


def test_a_browser_beats_a_telnet_player_through_a_reload_and_a_restart(daemon, visit, console):
    ann = visit(daemon, "ann")
    ann.get_by_role("article", name="Connect Four").get_by_text("Quick match").click()
    expect(ann.locator(".banner")).to_contain_text("Waiting for an opponent: Connect Four")

    def telnet(lines, until):
        """The last line that it waits for. It leaves without a word, and keeps its seat."""
        sock = socket.create_connection(("127.0.0.1", daemon.port), PATIENCE)
        with sock, sock.makefile(encoding="utf-8") as screen:
            sock.sendall("".join(f"{line}\r\n" for line in lines).encode())
            return next(line for line in screen if until in line)

    code = telnet(["login bob", "play connect4"], "resume").split()[-1]
    for interruption in ("none", "reload", "restart"):
        assert is_my_move(ann)
        play(ann, "1")
        if interruption == "reload":
            ann.reload()
        elif interruption == "restart":
            assert console == []
            daemon.kill()
            expect(ann.locator(".banner.offline")).to_be_visible()
            daemon.start()
        telnet([f"resume {code}", "2"], "You played 2.")
    assert is_my_move(ann)
    assert (ann.locator(".disc:not(.ghost)").count(), ann.locator(".log li").count()) == (6, 6)
    play(ann, "1")
    assert verdict(ann) == "You win"
    assert telnet([f"resume {code}"], "wins") == "ann wins: four in a line.\n"
    # Chromium itself logs each try at a server that is down.
    console[:] = [line for line in console if "ERR_CONNECTION_" not in line]
    ann.reload()
    assert verdict(ann) == "You win"


def test_the_room_shows_seats_and_ready_flags_live_and_a_click_sits_or_watches(daemon, visit):
    ann, wes = visit(daemon, "ann"), visit(daemon, "wes", phone=True)
    bob = daemon.connect("login bob", "create gomoku rule=renju clock=5+3")
    card = wes.get_by_role("article", name="Table 1")
    expect(card).to_contain_text("rule: renju")
    bob.ask("ready")
    expect(card.locator(".seat").first).to_have_text("bobready")
    press(ann, "Sit here, at table 1")
    press(ann, "I am ready")
    bob.next("turn")
    bob.ask("move h8")
    card.get_by_role("link", name="Watch").click()
    expect(wes.locator(".log")).to_contain_text("bob h8")
    expect(wes.locator(".sign")).to_have_text("Waiting for ann")
    expect(wes.locator(".players .to-move .clock")).to_contain_text("4:5")
    assert wes.locator(".target").count() == 0
    assert ann.title().startswith("Your move!")

    bob.ask("draw")
    press(ann, "Accept")
    assert verdict(wes) == "A draw"
    bob.ask("ready")
    press(ann, "Rematch")
    expect(ann.locator(".sign")).to_have_text("Your move")
    assert bob.next("start")["match"] == 1
    assert bob.next("start")["players"] == ["ann", "bob"]


def test_a_link_invites_a_friend_to_a_private_table(daemon, visit):
    ann = visit(daemon, "ann")
    new_table(ann, "Gomoku", size=9, swap2=True, private=True)
    press(ann, "Invite a friend")
    link = ann.get_by_label("Link").input_value()
    press(ann, "Close")
    stranger = visit(daemon, "eve", "#/table/1")
    expect(stranger.locator("main h1")).to_have_text("There is no table 1.")
    bob = visit(daemon, "bob", link.removeprefix(f"{daemon.web}/"))
    press(bob, "Take the free seat")
    for page in (bob, ann):
        press(page, "I am ready")
    assert is_my_move(ann)
    for point in ("e5", "e6", "f5"):
        play(ann, point)
    play(bob, "black")
    expect(bob.locator(".player").last).to_contain_text("you, black")
    assert ann.locator(".target").count() == 9 * 9 - 3


def test_chat_and_refusals_stay_text(daemon, visit, console):
    ann, bob = visit(daemon, "ann"), daemon.connect("login bob")
    ann.get_by_label("Say to everyone").fill(MARKUP)
    ann.keyboard.press("Enter")
    assert bob.next("chat")["text"] == MARKUP
    bob.ask(f"tell ann {MARKUP}")
    expect(ann.locator(".chat li")).to_have_text([f"ann {MARKUP}"])
    assert ann.locator(".chat img, .chat bdi b").count() == 0
    ann.goto(f"{daemon.web}/#/messages/bob")
    expect(ann.locator(".thread li bdi, .conversation .faint")).to_have_text([MARKUP, MARKUP])
    assert ann.locator(".messages img, .messages bdi b").count() == 0
    ann.goto(f"{daemon.web}/#/player/<b>x")
    expect(ann.locator("main h1")).to_contain_text("<b>x")
    console[:] = [line for line in console if "404" not in line]


def test_a_refusal_is_shown_whole_whatever_the_name_in_it(daemon, visit):
    daemon.connect("login Type")
    page = visit(daemon)
    page.get_by_label("Your name").fill("Type")
    press(page, "Enter")
    expect(page.locator(".problem")).to_have_text("The name Type is taken.")


def test_accounts_a_taken_name_and_a_second_login(daemon, visit):
    page = visit(daemon)
    page.get_by_label("Your name").fill("root")
    press(page, "Enter")
    expect(page.locator(".problem")).to_contain_text("root is registered")
    page.get_by_label("Your name").fill("Zoë")
    press(page, "Enter")
    expect(page.locator(".me")).to_be_visible()
    page.reload()
    expect(page.locator(".me")).to_contain_text("Zoë")
    press(page, "Register")
    page.get_by_label("New password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator(".me a")).to_have_text("Zoë")
    other = visit(daemon)
    log_in(other, "zoë")
    press(other, "Log out")
    expect(other.locator(".entry")).to_be_visible()
    page.get_by_label("Say to everyone").fill("still here")
    page.keyboard.press("Enter")
    expect(page.locator(".chat li")).to_contain_text("still here")
    assert other.evaluate("localStorage.length + sessionStorage.length") == 0


def test_a_challenge_is_answered_with_a_click(daemon, visit):
    ann, bob = visit(daemon, "ann"), daemon.connect("login bob")
    bob.ask("challenge ann pennies")
    press(ann, "Accept")
    assert bob.next("start")["players"] == ["bob", "ann"]
    assert is_my_move(ann)


def test_a_contest_is_entered_followed_and_replayed(daemon, visit):
    root = daemon.connect(
        f"login root {PASSWORD}", "organise round-robin connect4 games=1 rated=yes", "enter 1"
    )
    daemon.connect(f"register ann {PASSWORD}", "quit")
    ann, projector = visit(daemon), visit(daemon, path="#/tournaments")
    log_in(ann, "ann")
    expect(ann.locator(".me")).to_contain_text("ann")
    for page in (ann, projector):
        page.get_by_role("link", name="Tournaments").click()
        page.get_by_role("link", name="Round robin 1").click()
    press(ann, "Enter")
    expect(projector.locator("tbody tr")).to_have_count(2)
    root.ask("tournament 1 start")
    expect(projector.locator(".live")).to_contain_text("root")
    for ply, move in enumerate(WIN_FOR_SEAT_0):
        if ply % 2:
            assert is_my_move(ann)
            play(ann, move)
        else:
            root.next("turn")
            root.ask(f"move {move}")
    expect(ann.locator(".sign")).to_contain_text("root 1619 (+119), ann 1381 (-119)")
    expect(projector.locator("tbody tr").first).to_contain_text("root11-0-0")
    projector.get_by_role("link", name="Cross-table").click()
    expect(projector.locator(".cross .won")).to_have_attribute("title", "root 1, ann 0")

    projector.get_by_role("link", name="Leaderboards").click()
    projector.get_by_role("link", name="ann", exact=True).click()
    expect(projector.locator(".plot")).to_have_attribute(
        "aria-label", "The rating, from 1500 to 1381"
    )
    projector.get_by_role("link", name="Replay").click()
    expect(projector.locator(".disc")).to_have_count(7)
    projector.get_by_label("Position").fill("3")
    expect(projector.locator(".disc")).to_have_count(3)
    press(projector, "Share a link")
    link = projector.get_by_label("Link").input_value()
    shared = visit(daemon, path=link.removeprefix(f"{daemon.web}/"))
    expect(shared.locator(".disc")).to_have_count(3)
    press(shared, "Play")
    expect(shared.locator(".disc")).to_have_count(4)


def test_a_player_watches_their_own_bot_without_displacing_it(daemon, visit):
    bot = daemon.connect(
        f"register ann {PASSWORD}", "token mybot", "play cards bot=easy", "move bury ace"
    )
    page = visit(daemon, path="#/bot")
    page.get_by_label("Its token").fill(bot.replies[2]["token"])
    press(page, "Watch")
    expect(page.locator(".board")).to_contain_text(
        f"Your card: {bot.next('notice')['data']['card']}"
    )
    assert bot.ask("ping")["type"] == "ok"


def test_no_page_is_wider_than_a_phone_and_dark_is_dark(daemon, visit):
    name = "W" * 24
    daemon.connect(
        f"login root {PASSWORD}",
        "organise swiss gomoku",
        "enter 1",
        "create gomoku opening=a1,b2,c3,d4,e5,f6,g7,h8",
    )
    page = visit(daemon, name, phone=True, color_scheme="dark")
    for path, sign in {
        "": ".table",
        "table/1": ".before",
        "tournaments": "a.panel",
        "tournament/1": ".standings",
        "leaderboard": ".tabs",
        "player/root": ".empty",
        "bot": "form",
    }.items():
        page.goto(f"{daemon.web}/#/{path}")
        page.locator(f"main {sign}").first.wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") == 375, path
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(21, 25, 28)"


def test_a_reload_keeps_a_ready_flag_and_a_place_in_the_queue(daemon, visit):
    ann, cat = visit(daemon, "ann"), visit(daemon, "cat")
    new_table(ann, "Connect Four")
    press(ann, "I am ready")
    new_table(cat, "Gomoku", "quick")
    for page in (ann, cat):
        expect(page.get_by_text("Waiting for an opponent")).to_be_visible()
        page.reload()
        expect(page.get_by_text("Waiting for an opponent")).to_be_visible()
    bob = daemon.connect("login bob", "sit 1", "ready", "play gomoku")
    assert [bob.next("start")["players"][0] for _ in range(2)] == ["ann", "cat"]


def test_a_phone_shows_the_clocks_and_a_watcher_keeps_a_closed_tables_result(daemon, visit):
    bob = daemon.connect("login bob", "play isles bot=easy clock=5+3")
    wes = visit(daemon, "wes", "#/table/1", phone=True)
    expect(wes.locator(".players .clock").first).to_be_in_viewport()
    bob.ask("quit")
    expect(wes.locator(".sign")).to_contain_text("bob resignedBack to the room")


def test_the_latest_invitation_is_the_one_accepted(daemon, visit):
    ivy, bob = visit(daemon, "ivy"), daemon.connect("login bob", "create connect4", "invite ivy")
    expect(ivy.locator(".banner")).to_contain_text("invites you")
    bob.send("stand", "create connect4", "invite ivy", "shout now")
    expect(ivy.locator(".chat")).to_contain_text("now")
    press(ivy, "Accept")
    expect(ivy.locator(".heading")).to_contain_text("Table 2")


def test_a_page_with_no_login_says_that_the_server_is_away_and_recovers(daemon, visit, console):
    page = visit(daemon)
    expect(page.locator(".entry")).to_be_visible()
    daemon.kill()
    page.get_by_role("link", name="Leaderboards").click()
    expect(page.locator(".banner.offline")).to_be_visible()
    daemon.start()
    expect(page.locator("main")).to_contain_text("Nobody is rated yet")
    expect(page.locator(".banner.offline")).to_have_count(0)
    console[:] = [line for line in console if "ERR_CONNECTION_" not in line]


def test_a_private_replay_offers_its_player_a_login(daemon, visit, console):
    daemon.connect(f"login root {PASSWORD}", "play connect4 bot=easy private=yes", "resign")
    page = visit(daemon, path="#/match/1")
    press(page, "It is private, and mine: log in")
    log_in(page, "root")
    assert verdict(page) == "House bot (easy) wins"
    console[:] = [line for line in console if "404" not in line]
