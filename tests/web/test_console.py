"""An operator runs a contest and a club from the page alone."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from gamelobby.common.spreadsheets import as_csv
from tests.daemons import run
from tests.web.accessibility import check_screen
from tests.web.browsing import press
from tests.world import PASSWORD

CLASS = [
    ["Pupil's name", "Note"],
    ["Zoë O'Neil", '=HYPERLINK("x","y")'],
    ["007", "late;@SUM(1) & <b>"],
    ["-ann", "-1,5"],
]
ZONE = "Asia/Tokyo"


def open_console(daemons, visit, *flags, **settings):
    run("gamelobby", "operator", "root", input=PASSWORD, cwd=daemons.folder)
    daemon = daemons.start(*flags)
    page = visit(daemon, path="#/console", **settings)
    press(page, "Log in")
    page.get_by_label("Your name").fill("root")
    page.get_by_label("Password or token").fill(PASSWORD)
    press(page, "Enter")
    return daemon, page


def go_to(page, tab):
    page.get_by_role("navigation", name="Console").get_by_role("link", name=tab).click()


def confirm(page, label):
    dialog = page.get_by_role("dialog")
    name = dialog.get_attribute("aria-label")
    press(dialog, label)
    expect(page.get_by_role("dialog", name=name)).to_have_count(0)


def downloaded(page, label):
    with page.expect_download() as download:
        press(page, label)
    return download.value.path()


def test_a_teacher_runs_a_contest_from_the_class_list_to_a_replayed_pairing(daemons, visit):
    daemon, page = open_console(daemons, visit, "--max-line-bytes", "160", timezone_id=ZONE)
    press(page, "Organise a tournament")
    page.get_by_role("textbox", name="Name").fill("Friday <b>Cup</b>")
    page.locator('[name="lobby.game"]').select_option("gomoku")
    page.locator('[name="size"]').fill("9")
    page.get_by_label("Format").select_option("round-robin")
    page.get_by_label("Matches in each pairing").fill("1")
    page.get_by_label("Who may enter").select_option("enrolled")
    page.get_by_label("Rest between matches").fill("soon")
    press(page, "Open it for entry")
    expect(page.locator("dialog .problem")).to_contain_text("rest must be a time")
    check_screen(page)
    page.get_by_label("Rest between matches").fill("0 s")
    press(page, "Open it for entry")
    expect(page.locator(".summary h2")).to_have_text("Friday <b>Cup</b>")
    watcher = daemon.connect("login wes")

    def info():
        return watcher.ask("standings 1")["info"]

    assert (info()["options"]["size"], info()["games"], info()["entry"]) == (9, 1, "enrolled")

    start = datetime.now(ZoneInfo(ZONE)).replace(hour=19, minute=30, second=0, microsecond=0)
    start += timedelta(days=3)
    press(page, "Schedule")
    page.get_by_label("Day").fill(f"{start:%Y-%m-%d}")
    page.get_by_label("Time", exact=True).fill("19:30")
    page.get_by_label("Every week").check()
    check_screen(page)
    confirm(page, "Save")
    assert (info()["starts_ms"], info()["weekly"]) == (1000 * start.timestamp(), True)
    expect(page.locator(".summary")).to_contain_text("7:30")
    press(page, "Unschedule")
    expect(page.locator(".summary")).not_to_contain_text("weekly")
    press(page, "Rename")
    page.get_by_role("textbox", name="Name").fill("7b")
    confirm(page, "Save")

    # The list is as a European Excel saves it, and longer than a line may be.
    lines = [";".join('"' + cell.replace('"', '""') + '"' for cell in row) for row in CLASS]
    saved = "\r\n".join(["Class 7b;", *lines, ";"]).encode("cp1252")
    page.get_by_role("link", name="Make accounts from a class list").click()
    file = {"name": "7b.csv", "mimeType": "text/csv", "buffer": saved}
    page.get_by_label("A list saved as CSV").set_input_files(file)
    press(page, "Check the names")
    expect(page.locator(".problem").first).to_contain_text("Say which of these has the names")
    page.get_by_label("Column").fill("Pupil's name")
    press(page, "Check the names")
    names = page.get_by_role("region", name="The names")
    expect(names).to_contain_text("1 name cannot be had. Tick Tidy the names")
    expect(names.get_by_role("listitem")).to_contain_text("line 3")
    check_screen(page)
    page.get_by_label("Tidy the names").check()
    expect(names).to_have_count(0)
    press(page, "Check the names")
    expect(names.locator("bdi")).to_have_text(["Zoë_ONeil", "007", "-ann"])
    page.get_by_role("button", name="Make 3 accounts").dblclick()
    expect(page.locator(".tokens li")).to_have_count(3)
    page.reload()
    expect(page.locator(".tokens li")).to_have_count(3)
    check_screen(page)
    accounts = ["account", "Zoë_ONeil", "007", "-ann"]
    tokens = ["token", *page.locator(".tokens code").all_inner_texts()]
    sheet = [[name, token, *row] for name, token, row in zip(accounts, tokens, CLASS, strict=True)]
    assert downloaded(page, "Download as CSV").read_bytes() == as_csv(sheet)
    press(page, "Done")
    confirm(page, "Forget them here")
    assert tokens[1] not in page.evaluate("JSON.stringify(sessionStorage)")

    zoe = daemon.connect(f"login Zoë_ONeil {tokens[1]}")
    go_to(page, "Tournaments")
    page.get_by_role("link", name="7b").click()
    entrants = page.get_by_role("region", name="Entrants")
    expect(entrants.locator(".entrant")).to_have_text(["-annaway", "007away", "Zoë_ONeil"])
    for name in ("-ann", "007"):
        press(page, f"Withdraw {name}")
        confirm(page, "Withdraw")
    entrants.get_by_role("textbox").fill("wes")
    press(page, "Enrol")
    expect(entrants.locator(".entrant")).to_have_text(["wes", "Zoë_ONeil"])
    press(page, "Start now")
    zoe.next("start")
    press(page, "Pause")
    expect(page.locator(".summary")).to_contain_text("Paused")
    press(page, "Resume")
    expect(page.locator(".summary")).to_contain_text("Running")
    zoe.send("resign", "quit")
    press(page, "Play again")
    confirm(page, "Play it again")
    expect(page.locator(".news")).to_contain_text("forfeit unless they come: Zoë_ONeil.")
    check_screen(page)
    zoe = daemon.connect(f"login Zoë_ONeil {tokens[1]}")
    press(page, "Resume")
    assert zoe.next("start")["match"] == 2
    watcher.ask("resign")
    press(page, "Play matches again")
    page.locator('select[name="name"]').select_option(label="wes")
    press(page, "Play them again")
    expect(page.locator("dialog .problem")).to_contain_text("No such match can be replayed")
    page.locator('[name="which"]').select_option("all")
    confirm(page, "Play them again")
    assert zoe.next("start")["match"] == 3
    press(page, "Stop")
    confirm(page, "Stop it for good")
    assert info()["status"] == "stopped"


def test_a_teacher_gives_a_tournament_its_openings(daemons, visit):
    _, page = open_console(daemons, visit)
    press(page, "Organise a tournament")
    page.locator('[name="lobby.game"]').select_option("gomoku")
    page.get_by_label("Opening plies").fill("4")
    press(page, "Open it for entry")
    expect(page.locator(".summary")).to_contain_text("4-ply openings")

    def choose(text):
        file = {"name": "book.txt", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
        page.get_by_label("A file with a line of moves").set_input_files(file)

    press(page, "Add a book")
    choose("a1 b2\r\n8,-3, 6,-4\r\n")
    press(page, "Add them")
    expect(page.locator("dialog .problem")).to_contain_text("line 2: 8,-3 from the middle is off")
    check_screen(page)
    choose("h8 i9\r\n7,-3, 6,-4\r\n")
    confirm(page, "Add them")
    expect(page.locator(".summary")).to_contain_text("a book of 2")


def test_an_operator_keeps_order_and_closes_the_doors_from_a_phone(daemons, visit):
    daemon, page = open_console(daemons, visit, phone=True)
    ann = daemon.connect(f"register ann {PASSWORD}")
    bob = daemon.connect(f"register bob {PASSWORD}", "tell ann <i>boo</i>")
    ann.ask("report bob He is rude")
    go_to(page, "Reports")
    report = page.get_by_role("article", name="Report 1")
    expect(report).to_contain_text("He is rude")
    expect(report.get_by_role("listitem")).to_contain_text("<i>boo</i>")
    expect(page.locator(".console .badge")).to_have_text("1")
    check_screen(page)
    press(page, "Mute bob")
    check_screen(page)
    confirm(page, "Mute")
    assert bob.ask("shout boo")["code"] == "muted"
    press(report, "Dismiss")
    confirm(page, "Dismiss")
    expect(page.locator(".console .empty")).to_have_text("There are no open reports.")

    def find(name):
        page.get_by_label("Name", exact=True).fill(name)
        press(page, "Find")

    go_to(page, "People")
    in_force = page.get_by_role("region", name="Mutes, bans and blocks")
    press(in_force, "Unmute bob")
    expect(in_force).to_contain_text("None is in force")
    find("bob 7d")
    expect(page.locator(".problem")).to_have_text("A name is one word, with no spaces.")
    find("BOB")
    press(page, "Block bob")
    press(page, "Block")
    expect(page.locator("dialog .problem")).to_contain_text("the server's address, or yours")
    press(page, "Close")
    press(page, "Disconnect")
    confirm(page, "Disconnect")
    assert bob.next("bye")["reason"] == "kicked"
    press(page, "Ban bob")
    page.get_by_label("For how long").select_option(label="Until it is lifted")
    confirm(page, "Ban")
    expect(in_force).to_contain_text("banned until it is lifted, by root")
    check_screen(page)
    press(in_force, "Unban bob")
    press(page, "Reset password")
    confirm(page, "Reset")
    bob = daemon.connect(f"login bob {page.get_by_label('New password').input_value()}")
    assert bob.replies[-1]["name"] == "bob"
    press(page, "Close")
    press(page, "Make operator")
    confirm(page, "Confirm")
    assert bob.ask("operators")["operators"] == ["bob", "root"]
    press(page, "End as operator")
    confirm(page, "Confirm")
    press(page, "Delete account")
    page.get_by_label("Your own password").fill(PASSWORD)
    confirm(page, "Delete for ever")
    assert bob.next("bye")["reason"] == "deleted"

    ann.ask("play connect4 bot=easy")
    ann.forget()
    go_to(page, "Server")
    page.get_by_label("To everyone who is here").fill("Back at six\ndoors closed")
    press(page, "Announce")
    assert ann.next("chat")["text"] == "Back at six doors closed"
    press(page, "Close the doors")
    confirm(page, "Close them")
    doors = page.get_by_role("region", name="Doors")
    expect(doors).to_contain_text("The doors are closed. Live: 1 match,")
    check_screen(page)
    press(page, "Abort match 1")
    confirm(page, "Abort")
    assert ann.next("over")["reason"] == "aborted"
    press(page, "Open the doors")
    expect(doors).to_contain_text("The doors are open. Live: 0 matches,")
    press(page, "Count them")
    expect(page.get_by_role("region", name="Old matches")).to_contain_text("No such match")

    guest = visit(daemon, "eve", "#/console/server")
    expect(guest.locator("main h1")).to_have_text("The console is for operators.")
