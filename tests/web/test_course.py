"""A teacher and their students run a course from the page alone, with real runners."""

import csv
import json
from datetime import UTC, datetime
from hashlib import sha256
from importlib import resources
from zipfile import ZipFile
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from gamelobby.common.archives import zipped
from gamelobby.lobby.courses.settings import Settings
from tests.daemons import eventually, need
from tests.web.accessibility import check_screen
from tests.web.browsing import as_member, is_my_move, legal_moves, play, press
from tests.web.test_console import confirm, downloaded, open_console
from tests.world import PASSWORD

ZONE = "Asia/Tokyo"
CLASS = b"username,Section\r\nann,<b>A</b>\r\nbob,B\r\ncy,B\r\ndee,B\r\n"
FIRST = b"def choose(turn):\n    return turn.legal[0]\n"
BROKEN = b"def choose(turn):\n    raise ValueError('<img src=x>')\n"
TALKER = b"def choose(turn):\n    print('<b>thinking</b>')\n    return turn.legal[-1]\n"
DROP = """(zone, [name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def choose(page, files, label="Choose files"):
    with page.expect_file_chooser() as choosing:
        press(page, label)
    choosing.value.set_files(files)


def hand_in(page, files, label="Choose files"):
    choose(page, files, label)
    press(page, "Hand in")


def log_in(visit, daemon, name, token, **settings):
    page = visit(daemon, path="#/course/1", **settings)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password or token").fill(token)
    press(page, "Enter")
    return page


def host_a_course(page, **limits):
    press(page, "Host a course")
    page.get_by_role("textbox", name="Name").fill("AI <b>101</b>")
    page.locator('[name="lobby.game"]').select_option("connect4")
    page.get_by_role("textbox", name="Deadline").fill("2100-05-17T23:59")
    page.get_by_label("Late work until").fill("2100-05-19T23:59")
    page.get_by_text("Limits").click()
    for name, usual in Settings(zone=ZONE).typed().items():
        if name != "ponder":
            expect(page.locator(f'[name="lobby.{name}"]')).to_have_value(str(usual))
    for name, value in limits.items():
        page.locator(f'[name="lobby.{name}"]').fill(str(value))
    check_screen(page)
    press(page, "Open it for entry")
    expect(page.locator(".summary h2")).to_have_text("AI <b>101</b>")


def enrol_the_class(page):
    page.get_by_role("link", name="Make accounts from a class list").click()
    page.get_by_label("A list saved as CSV").set_input_files(file("class.csv", CLASS))
    press(page, "Check the names")
    press(page, "Make 4 accounts")
    rows = csv.DictReader(downloaded(page, "Download as CSV").open(encoding="utf-8-sig"))
    tokens = {row["account"]: row["token"] for row in rows}
    page.get_by_role("link", name="tournament 1").click()
    return tokens


def test_a_course_goes_from_the_class_list_to_the_grades(daemons, visit):
    need("bwrap")
    daemon, teacher = open_console(daemons, visit, "--runners", "2", timezone_id=ZONE)
    host_a_course(teacher, ladder_games=2, baseline_games=2)
    tokens = enrol_the_class(teacher)
    press(teacher, "Set the points")
    teacher.get_by_label("Rules").fill("60 for running\n40 for 100% against easy")
    confirm(teacher, "Save")
    press(teacher, "Add a baseline")
    teacher.get_by_label("Opponent").select_option("own")
    teacher.get_by_label("Its name").fill("lefty")
    choose(teacher, file("secret.py", FIRST))
    check_screen(teacher)
    confirm(teacher, "Add it")
    expect(region(teacher, "Baselines").locator(".tag")).to_have_text(["plays", "plays"])
    expect(region(teacher, "Runners")).to_contain_text("Connected: 2 runners")

    # A student, on a phone in another zone, starts from the starter.
    ann = log_in(visit, daemon, "ann", tokens["ann"], phone=True, timezone_id="Europe/Paris")
    expect(ann.get_by_role("heading", level=1)).to_have_text("AI <b>101</b>")
    expect(region(ann, "The terms")).to_contain_text("May 17, 2100, 11:59 PM GMT+9")
    with ann.expect_download() as download:
        ann.get_by_role("link", name="Python").click()
    starter = download.value.path().read_bytes()
    hand_in(ann, file(download.value.suggested_filename, starter))
    verdict = ann.locator(".finding")
    expect(verdict).to_have_text("Version 1 has passed its trial, and plays.")
    versions = region(ann, "My versions")
    expect(versions).to_contain_text(sha256(starter).hexdigest()[:8])
    assert downloaded(ann, "Download").read_bytes() == starter
    expect(versions).to_contain_text("Rating")

    ann.locator(".chooser").evaluate(DROP, ["bot.py", BROKEN.decode()])
    expect(ann.locator(".chooser")).to_contain_text("bot.py 1 file")
    press(ann, "Hand in")
    expect(verdict).to_contain_text("Version 2 has failed its trial.")
    expect(verdict).to_contain_text("ValueError: <img src=x>")
    expect(verdict).to_contain_text("Version 1 plays on.")
    games = region(ann, "My games")
    games.get_by_role("combobox").last.select_option(label="Version 2")
    expect(games.get_by_role("listitem").first).to_contain_text("your bot crashed")
    check_screen(ann)

    folder = daemons.folder / "my bot"
    (folder / ".git").mkdir(parents=True)
    (folder / ".git" / "HEAD").write_text("junk")
    (folder / "bot.py").write_bytes(b"from brain import choose\n")
    (folder / "brain.py").write_bytes(TALKER)
    choose(ann, folder, "Choose a folder")
    expect(ann.locator(".chooser")).to_contain_text("my bot/ 2 files")
    press(ann, "Hand in")
    expect(verdict).to_have_text("Version 3 has passed its trial, and plays.")
    expect(versions.get_by_role("img")).to_contain_text("v1v3")

    press(ann, "Test against lefty")
    expect(games.get_by_role("listitem")).to_contain_text(["Baseline (lefty)test"] * 2)
    check_screen(ann)
    games.get_by_role("link", name="Replay").first.click()
    output = region(ann, "Output")
    expect(output.get_by_role("listitem").first).to_contain_text("<b>thinking</b>")
    expect(output.get_by_role("listitem").first).to_contain_text(" ms, CPU ")
    expect(ann.locator(".board svg").first).to_be_visible()
    output.get_by_role("listitem").first.click()
    shown = output.locator("[aria-current]").get_attribute("data-ply")
    expect(ann.locator(".steps output")).to_contain_text(f"{shown} of ")
    check_screen(ann)
    ann.go_back()

    press(ann, "Play against my bot")
    assert is_my_move(ann)
    play(ann, legal_moves(ann)[0], "tap")
    expect(ann.locator(".log li").nth(1)).to_contain_text("ann-v3 7")

    # The teacher makes a team, and hands in its notebook for it.
    press(teacher, "Make a team")
    teacher.get_by_label("The team's name").fill("owls")
    teacher.get_by_label("Members").fill("bob cy")
    confirm(teacher, "Save")
    entrants = region(teacher, "Entrants")
    entrants.get_by_role("link", name="owls").click()
    cells = [{"cell_type": "code", "source": FIRST.decode()}]
    hand_in(teacher, file("owls.ipynb", json.dumps({"nbformat": 4, "cells": cells}).encode()))
    expect(teacher.locator(".finding")).to_have_text("Version 1 has passed its trial, and plays.")
    teacher.get_by_role("link", name="Manage").click()
    press(teacher, "Close now")
    confirm(teacher, "Close it")
    expect(teacher.locator(".summary")).to_contain_text("Finished")
    expect(entrants.get_by_role("button", name="Enrol")).to_be_visible()

    entrants.get_by_role("link", name="ann").click()
    teacher.get_by_label("Show").select_option("baseline")
    teacher.get_by_role("button", name="Play again").first.click()
    confirm(teacher, "Play it again")
    expect(region(teacher, "Changes")).to_contain_text("Before: version 3")
    teacher.get_by_role("link", name="Manage").click()
    expect(region(teacher, "Runners")).to_contain_text("There is nothing left to play.")
    expect(entrants.locator(".student")).to_contain_text(["Version 3", "Nothing", "bob, cy"])
    check_screen(teacher)

    teacher.get_by_label("Your class list").set_input_files(file("class.csv", CLASS))
    with ZipFile(downloaded(teacher, "Download the grades")) as packed:
        rows = list(csv.reader(packed.read("grades.csv").decode("utf-8-sig").splitlines()))
    assert [row[:2] for row in rows] == list(csv.reader(CLASS.decode().splitlines()))
    grades = [float(row[2]) for row in rows[1:]]
    assert (grades[0] >= 60, grades[1] == grades[2] >= 60, grades[3]) == (True, True, 0)

    press(teacher, "Archive")
    confirm(teacher, "Archive it")
    ann.goto(f"{daemon.web}/#/tournament/1")
    marks = ann.locator(".ladder .mark bdi")
    expect(marks).to_have_count(2)
    table = daemon.connect("login wes").ask("standings 1")
    rated = [row["tie_breaks"]["rating"] for row in table["standings"][:2]]
    rated += [mark["rating"] for mark in table["marks"]]
    ladder = [*map(str, sorted(rated, reverse=True)), "–"]
    expect(ann.locator('.ladder [data-label="Rating"]')).to_have_text(ladder)
    expect(ann.locator(".ladder .range")).to_have_count(4)
    check_screen(ann)
    ann.get_by_role("link", name="My versions and games").click()
    expect(ann.locator(".course")).to_contain_text("This tournament is archived.")
    expect(region(ann, "Changes")).to_contain_text("ann")
    expect(ann.get_by_role("button", name="Hand in")).to_have_count(0)

    teacher.goto(f"{daemon.web}/#/projector/1")
    expect(teacher.locator(".ladder .mark")).to_have_count(2)
    teacher.go_back()
    press(teacher, "Copy for another class")
    confirm(teacher, "Copy it")
    expect(teacher.locator(".summary")).to_contain_text("Ladder 2")
    expect(region(teacher, "Baselines").locator("b")).to_have_text(["easy", "lefty"])


def test_a_zone_that_the_browser_lacks_is_shown_in_utc_and_keeps_its_deadline(
    daemons, visit, tmp_path, monkeypatch
):
    (tmp_path / "Atlantis").write_bytes((resources.files("tzdata.zoneinfo") / ZONE).read_bytes())
    monkeypatch.setenv("PYTHONTZPATH", str(tmp_path))
    daemon, teacher = open_console(daemons, visit)
    root = daemon.connect(f"login root {PASSWORD}")
    root.ask("organise ladder connect4 hosted=yes zone=Atlantis deadline=2100-01-02T12:04")
    ann = as_member(visit, daemon, "ann", path="#/course/1")
    expect(region(ann, "The terms")).to_contain_text("Jan 2, 2100, 3:04 AM UTC")
    teacher.get_by_role("link", name="Ladder 1").click()
    press(teacher, "Deadlines and limits")
    confirm(teacher, "Save")
    deadline = datetime(2100, 1, 2, 3, 4, tzinfo=UTC)
    assert root.ask("course 1")["deadline_ms"] == 1000 * deadline.timestamp()


def test_a_refused_submission_says_why_and_loses_nothing(daemons, visit):
    daemon, teacher = open_console(daemons, visit, timezone_id=ZONE)
    root = daemon.connect(f"login root {PASSWORD}")
    root.ask(f"organise swiss connect4 hosted=yes upload=1 files=2 daily=1 zone={ZONE}")
    ann = as_member(visit, daemon, "ann", path="#/tournament/1")
    expect(ann.locator(".entering > *")).to_have_text(["Hand in a bot"])
    ann.get_by_role("link", name="Hand in a bot").click()
    problem, chooser = ann.locator(".order .problem"), ann.locator(".chooser")
    for files, refusal in [
        (
            file("big.py", bytes(1 + (1 << 20))),
            "1.1 MiB, and a submission here is limited to 1 MiB",
        ),
        ([file(f"{n}.py", FIRST) for n in "abc"], "3 files, and a submission here is limited to 2"),
        (file("out.zip", zipped({"../bot.py": FIRST})), "outside its folder"),
        (file("empty.py", b""), "There is nothing in what you chose."),
    ]:
        hand_in(ann, files)
        expect(problem).to_contain_text(refusal)

    # It takes several batches of lines, and comes back in several parts.
    large = zipped({"bot.py": FIRST, "book": bytes(range(256)) * 2000})
    hand_in(ann, file("large.zip", large))
    expect(ann.locator(".finding")).to_contain_text("No runner is connected just now.")
    assert downloaded(ann, "Download").read_bytes() == large
    hand_in(ann, file("large.zip", large))
    expect(region(ann, "Hand in your bot")).to_contain_text("which was handed in before")
    hand_in(ann, file("<i>next.py", TALKER))
    expect(problem).to_contain_text("limited to 1 in 24 hours. Try again at")

    teacher.get_by_role("link", name="Swiss 1").click()
    expect(region(teacher, "Runners")).to_contain_text("No runner is connected")
    press(teacher, "Deadlines and limits")
    teacher.get_by_role("textbox", name="Deadline").fill("2020-05-17T12:00")
    teacher.get_by_text("Limits", exact=True).click()
    teacher.get_by_label("Submissions in 24 hours").fill("5")
    confirm(teacher, "Save")
    press(ann, "Hand in")
    expect(problem).to_contain_text("It is too late: the deadline was Sun 2020-05-17 12:00 JST.")
    expect(chooser).to_contain_text("<i>next.py")

    press(teacher, "Extension: ann")
    teacher.get_by_label("Their deadline").fill("2100-01-02T03:04")
    confirm(teacher, "Save")
    until = datetime(2100, 1, 2, 3, 4, tzinfo=ZoneInfo(ZONE))
    assert root.ask("course 1")["extensions"] == {"ann": 1000 * until.timestamp()}
    expect(region(ann, "The terms")).to_contain_text("Jan 2, 2100, 3:04 AM GMT+9")
    press(ann, "Hand in")
    expect(ann.locator(".finding")).to_contain_text("Version 2 is kept")
    expect(region(ann, "My versions")).to_contain_text("<i>next.py")

    press(teacher, "Add a runner")
    teacher.get_by_label("A label for its machine").fill("lab")
    confirm(teacher, "Make its token")
    runner = daemon.connect(f"resume {teacher.locator('.command').inner_text().split()[-1]}")
    check_screen(teacher)
    press(teacher, "Close")
    lease = eventually(lambda: runner.ask("lease")["job"])["lease"]
    runner.ask(f"giveup {lease} <b>no java</b>")
    expect(region(teacher, "Runners")).to_contain_text("<b>no java</b>")
    press(teacher, "End its token")
    confirm(teacher, "End it")
    assert runner.next("bye")["reason"] == "logged_out"

    guest = visit(daemon, "gus")
    guest.goto(f"{daemon.web}/#/course/1")
    expect(region(guest, "You are a guest")).to_be_visible()
