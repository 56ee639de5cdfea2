"""Account settings in real Chromium, with a real mail server."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.club.test_mail import MailServer
from tests.daemons import Daemons
from tests.web.accessibility import check_screen
from tests.web.browsing import press
from tests.world import PASSWORD

PUBLIC = "https://games.example.org/"
LONG = "W" * 24


@pytest.fixture(scope="module")
def mail():
    with MailServer() as server:
        server.start()
        yield server


@pytest.fixture(scope="module")
def club(tmp_path_factory, mail):
    with Daemons(tmp_path_factory.mktemp("club")) as daemons:
        yield daemons.start(*mail.flags, "--public-url", PUBLIC)


def fill_in(scope, fields):
    for label, text in fields.items():
        scope.get_by_label(label, exact=True).fill(text)


def log_in(page, name, password=PASSWORD):
    page.locator(".entry").get_by_role("button", name="Log in", exact=True).click()
    fill_in(page, {"Your name": name, "Password or token": password})
    press(page, "Enter")


def section(page, title):
    page.get_by_role("navigation", name="Account").get_by_role("link", name=title).click()
    expect(page.locator(".settings header h1")).to_have_text(title)


def links_in(message):
    return re.findall(rf"{PUBLIC}(#\S+)", message.get_content())


def problem(page):
    return page.locator(".problem:visible")


def test_an_address_is_confirmed_recovers_a_password_and_is_unsubscribed(club, mail, visit):
    page = visit(club, "Zoë", "#/account/notifications")
    check_screen(page)
    press(page, "Keep my name")
    page.get_by_label("New password").fill(PASSWORD)
    page.keyboard.press("Enter")

    fill_in(page, {"E-mail address": "zoe@example.org", "Your password": "a guess"})
    press(page, "Send a code")
    expect(problem(page)).to_have_text("That is not the password of Zoë.")
    expect(page.get_by_label("E-mail address")).to_have_value("zoe@example.org")
    fill_in(page, {"Your password": PASSWORD})
    page.keyboard.press("Enter")
    fill_in(page, {"Code": "1-aaaa"})
    page.keyboard.press("Enter")
    expect(problem(page)).to_have_text("That is not the code that was sent to you.")
    check_screen(page)
    confirm, stop = links_in(mail.next())
    page.goto(f"{club.web}/{confirm}")
    page.get_by_label("I am challenged").uncheck()
    check_screen(page)
    wire = club.connect(f"login Zoë {PASSWORD}")
    assert wire.ask("notify")["kinds"] == ["turn", "clock", "message", "tournament"]

    phone = visit(club, phone=True)
    phone.locator(".entry").get_by_role("button", name="Log in", exact=True).click()
    phone.get_by_role("link", name="Forgot your password?").click()
    expect(phone.locator("main h1")).to_have_text("Set a new password")
    fill_in(phone, {"Your name": "zoë"})
    press(phone, "Send a code")
    fill_in(phone, {"Code": "aaaa", "New password": "new words"})
    phone.keyboard.press("Enter")
    expect(problem(phone)).to_have_text("That code is wrong, or has lapsed.")
    check_screen(phone)
    phone.goto(f"{club.web}/{links_in(mail.next())[0]}")
    expect(phone.get_by_label("Your name")).to_have_value("Zoë")
    fill_in(phone, {"New password": "new words"})
    phone.get_by_label("Show what I type").check()
    expect(phone.get_by_label("New password")).to_have_attribute("type", "text")
    phone.get_by_label("New password").press("Enter")
    expect(phone.locator(".me")).to_contain_text("Zoë")
    expect(problem(page)).to_contain_text("This login was ended")

    page.goto(f"{club.web}/{stop}")
    expect(page.get_by_role("button", name="Stop all notifications")).to_be_visible()
    check_screen(page)
    wire = club.connect("login Zoë new words")
    assert wire.ask("notify")["confirmed"]
    press(page, "Stop all notifications")
    expect(page.locator("main [role=status]")).to_contain_text("The address is forgotten")
    assert wire.ask("notify")["address"] is None


def test_a_member_looks_after_password_devices_friends_and_bots_and_then_leaves(club, visit):
    club.connect(f"register {LONG} {PASSWORD}")
    played = ["play connect4 bot=easy", "resign"] * 51
    laptop = club.connect(f"register ann {PASSWORD}", *played)
    page = visit(club, path="#/account/devices")
    log_in(page, "ann")
    expect(page.locator(".items b")).to_have_text(["This device", "Another device"])
    check_screen(page)
    page.get_by_role("button", name="End the login").click()
    assert laptop.next("bye")["reason"] == "logged_out"
    expect(page.locator(".items b")).to_have_text(["This device"])

    section(page, "Password")
    fill_in(page, {"Present password": "a guess", "New password": "two  words"})
    page.keyboard.press("Enter")
    expect(problem(page)).to_have_text("That is not the password of ann.")
    check_screen(page)
    fill_in(page, {"Present password": PASSWORD})
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_have_text("Your password is changed.")
    page.reload()

    section(page, "Friends")
    for title, verb in (("Your friends", "Add a friend"), ("Ignored", "Ignore")):
        fill_in(page.get_by_role("region", name=title), {"Name": LONG})
        press(page, verb)
    expect(page.locator(".items li")).to_have_count(2)
    check_screen(page)
    page.get_by_role("button", name="from the ignored").click()
    expect(page.locator(".items li")).to_have_count(1)

    section(page, "Bots and tokens")
    fill_in(page, {"Label of a new token": "old script"})
    page.keyboard.press("Enter")
    script = club.connect(f"resume {page.get_by_label('Token', exact=True).input_value()}")
    check_screen(page)
    press(page, "Close")
    fill_in(page, {"Name of a new bot": "deep"})
    page.keyboard.press("Enter")
    deep = club.connect(f"resume {page.get_by_label('Token', exact=True).input_value()}")
    assert [each.replies[1]["name"] for each in (script, deep)] == ["ann", "deep"]
    press(page, "Close")
    fill_in(page, {"Name of a new bot": "Deep"})
    page.keyboard.press("Enter")
    expect(problem(page)).to_have_text("You have a bot called deep already.")
    assert deep.ask("ping")["type"] == "ok"
    check_screen(page)
    press(page, "Revoke old_script")
    press(page, "Revoke it")
    assert script.next("bye")["reason"] == "logged_out"
    press(page, "New token for deep")
    press(page, "Replace the token")
    assert deep.next("bye")["reason"] == "logged_out"
    deep = club.connect(f"resume {page.get_by_label('Token', exact=True).input_value()}")
    press(page, "Close")
    press(page, "Delete deep")
    fill_in(page, {"Type the name to confirm": "deep", "Your password": "two  words"})
    page.keyboard.press("Enter")
    assert deep.next("bye")["reason"] == "deleted"
    expect(page.locator(".items li")).to_have_count(0)

    section(page, "Your data")
    with page.expect_download() as download:
        press(page, "Download")
    data = json.loads(download.value.path().read_text())
    assert (data["name"], data["friends"], len(data["matches"])) == ("ann", [LONG], 51)
    check_screen(page)
    press(page, "Delete my account")
    fill_in(page, {"Type the name to confirm": "bob", "Your password": "two  words"})
    page.keyboard.press("Enter")
    expect(problem(page)).to_have_text("That is not the name ann, so nothing is deleted.")
    check_screen(page)
    fill_in(page, {"Type the name to confirm": "ann"})
    page.keyboard.press("Enter")
    expect(page.locator(".entry")).to_contain_text("deleted")
    assert club.connect("login ann two  words").replies[1]["type"] == "error"
