"""The way in and the way out: several devices, a join password, and what a logout would lose."""

from playwright.sync_api import expect

from tests.daemons import eventually, run
from tests.web.accessibility import check_screen
from tests.web.browsing import is_my_move, play, press
from tests.world import PASSWORD

STORED = "localStorage.length + sessionStorage.length"


def log_in(page, name):
    press(page, "Log in")
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password or token").fill(PASSWORD)
    press(page, "Enter")
    expect(page.locator(".me")).to_contain_text(name)


def test_a_phone_and_a_laptop_are_logged_in_together_until_one_is_put_out(daemons, visit):
    run("gamelobby", "operator", "root", input=PASSWORD, cwd=daemons.folder)
    daemon = daemons.start("--max-player-connections", "2")
    daemon.connect(f"register ann {PASSWORD}", "play gomoku clock=3d/move", "quit").next("bye")
    root = daemon.connect(
        *(f"login root {PASSWORD}", "play gomoku clock=3d/move"),
        *("organise round-robin connect4 games=1", "enter 1", "enrol 1 ann", "tournament 1 start"),
    )

    # A login comes back to where she was, although a slow match waits for her first move.
    laptop = visit(daemon, path="#/leaderboard/gomoku")
    laptop.get_by_role("link", name="Log in").click()
    log_in(laptop, "ann")
    expect(laptop).to_have_title("Your move! Leaderboards · gamelobby")
    assert laptop.url.endswith("/#/leaderboard/gomoku")
    phone = visit(daemon, path="#/table/1", phone=True)
    log_in(phone, "ann")
    assert is_my_move(phone)
    play(phone, "h8")
    expect(laptop).to_have_title("Leaderboards · gamelobby")

    # Neither device has come for the tournament, so it seats her on neither.
    assert root.ask("crosstable 1")["live"] == []

    # The oldest connection makes way for a third, and its browser keeps no way back in.
    third = daemon.connect("available off", f"login ann {PASSWORD}")
    expect(laptop.locator(".me")).to_have_count(0)
    laptop.get_by_role("link", name="Room").click()
    expect(laptop.locator(".entry")).to_contain_text("You entered again from another connection.")
    expect(laptop.get_by_text("Continue as")).to_have_count(0)
    assert laptop.evaluate(STORED) == 0

    # A new tab says that the browser is logged in, and can end that.
    third.ask("quit")
    tab = phone.context.new_page()
    tab.goto(daemon.web)
    expect(tab.locator(".earlier")).to_contain_text("This browser is still logged in.")
    check_screen(tab)
    press(tab, "Log out")
    expect(phone.locator(".entry")).to_contain_text("This login was ended from another.")
    expect(tab.locator(".entry")).to_be_visible()
    expect(tab.get_by_text("Continue as")).to_have_count(0)
    assert root.ask("matches")["matches"][0]["result"] is None


def test_a_guest_passes_the_join_password_once_and_is_asked_before_a_forfeit(daemons, visit):
    run("gamelobby", "operator", "root", input=PASSWORD, cwd=daemons.folder)
    daemon = daemons.start("--join-password", "open sesame")
    root = daemon.connect(f"login root {PASSWORD}", "organise round-robin connect4", "enter 1")
    page = visit(daemon)
    join_password = page.get_by_label("This server's join password")

    press(page, "Just look around")
    expect(join_password).to_be_focused()
    join_password.fill("open barley")
    press(page, "Register")
    new_password = page.get_by_label("New password")
    new_password.fill(PASSWORD)
    page.get_by_label("Show what I type").check()
    expect(new_password).to_have_attribute("type", "text")
    check_screen(page)
    press(page, "Log in")
    expect(page.get_by_role("link", name="Forgot your password?")).to_be_visible()
    press(page, "Just look around")
    expect(page.locator(".problem")).to_contain_text("not this server's join password")
    expect(join_password).to_have_value("open barley")
    join_password.fill("open sesame")
    press(page, "Just look around")
    name = page.locator(".me bdi").inner_text()

    # The guest's code lapses while the page is away, here because someone borrows the name.
    page.goto("about:blank")
    borrower = daemon.connect("knock open sesame")
    eventually(lambda: borrower.ask(f"login {name}")["type"] == "ok")
    borrower.ask("logout")
    page.goto(f"{daemon.web}/#/tournament/1")
    press(page, "Enter")
    eventually(lambda: root.ask("standings 1")["info"]["entrants"] == 2)
    root.ask("title 1 Friday Cup")
    root.ask("tournament 1 start")
    page.wait_for_url("**/#/table/1")

    press(page, "Log out")
    expect(page.locator(".losses li")).to_have_text(
        [
            "You leave Friday Cup, and forfeit your matches in it.",
            "You resign your match of Connect Four against root.",
        ]
    )
    check_screen(page)
    press(page, "Stay")
    assert len(root.ask("crosstable 1")["live"]) == 1
    press(page, "Log out")
    press(page, "Log out anyway")
    expect(page.get_by_label("Your name")).to_be_visible()
    assert root.next("over")["reason"] == "resigned"
    assert [row["withdrawn"] for row in root.ask("standings 1")["standings"]] == [False, True]
    assert page.evaluate(STORED) == 0
