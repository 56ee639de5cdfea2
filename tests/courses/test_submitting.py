from hashlib import sha256
from zipfile import ZIP_DEFLATED

import pytest

from gamelobby.common.archives import zipped
from gamelobby.store import files
from tests.world import World

from .school import School, attach, fetched, upload

# A World begins on 1970-01-12, and a time before 2000 is taken for a slip.
YEAR_2030 = 1_893_456_000 - 1_000_000
DUE = "deadline=2030-01-10 late=2030-01-12 zone=Europe/Sofia"


@pytest.fixture
def school(lobby):
    return School(lobby)


def school_with_deadlines(lobby, terms="ladder"):
    lobby.restart(YEAR_2030)
    return School(lobby, f"{terms} {DUE}")


def test_a_submission_enters_its_student_and_plays_once_it_has_passed(school):
    version = school.submit("ann", 30)["version"]
    assert (version["status"], school.order()) == ("waiting", ["ann"])
    assert school.runner.work(1)[0]["kind"] == "trial"
    assert school.versions("ann")[0]["is_playing"]
    assert "passed its trial" in school["ann"].received("tournament")[0]["message"]


def test_every_version_is_kept_and_a_failing_one_leaves_the_last_good_one(school):
    school.submit("ann", 30)
    school.submit("ann", {"bot.py": b"oops"})
    school.runner.work()
    school.restart()
    failed, good = school.versions("ann")
    assert (failed["status"], failed["message"]) == ("failed", "raised SyntaxError")
    assert "\x1b" not in failed["detail"]
    assert good["is_playing"]
    assert good["sha256"] == sha256(zipped({"bot.py": b"30"})).hexdigest()
    assert fetched(school["ann"], failed["id"]) == {"bot.py": b"oops"}


def test_sending_the_same_again_makes_no_second_version(school):
    assert school.submit("ann", 30)["version"] == school.submit("ann", 30)["version"]


def test_a_large_file_comes_back_whole_from_a_backup(tmp_path):
    school = School(World(str(tmp_path / "db")))
    sent = {"bot.py": b"30", "data/weights": bytes(range(256)) * 2000}
    version = school.submit("ann", sent)["version"]
    files.back_up(str(tmp_path / "db"), tmp_path / "copy")
    school.world.store.close()
    restored = World(str(tmp_path / "copy"))
    assert fetched(restored.resume(school["ann"]), version["id"]) == sent
    restored.store.close()


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"a.zip": zipped({"../bot.py": b"1"})}, "outside its folder"),
        ({"a.zip": zipped({"/etc/bot.py": b"1"})}, "outside its folder"),
        ({"../bot.py": b"1"}, "outside its folder"),
        ({"a.zip": b"PK, but no more"}, "not a sound zip"),
        ({"a.zip": zipped({".DS_Store": b"1"})}, "no file in it"),
        ({"a.zip": zipped({f"{n}.py": b"" for n in range(6)})}, "over 5 files"),
        ({"a.zip": (BOMB := zipped({"x": bytes(11 << 20)}, ZIP_DEFLATED))}, "over 10 MiB"),
        ({"a.zip": zipped({"b.zip": BOMB})}, "over 10 MiB"),
        ({"a.zip": BOMB, "notes": b""}, "over 10 MiB"),
    ],
)
def test_a_bad_archive_is_refused_and_nothing_is_lost(lobby, sent, cause):
    school = School(lobby, "ladder upload=1 files=5")
    school.submit("ann", 30)
    assert cause in school.submit("ann", sent)["message"]
    assert [each["number"] for each in school.versions("ann")] == [1]


def test_what_a_tool_leaves_in_a_zip_does_not_count_as_files(lobby):
    repository = {f".git/objects/{n}": b"" for n in range(9)} | {"bot.py": b"1"}
    assert School(lobby, "ladder files=2").submit("ann", {"a.zip": zipped(repository)})["version"]


def test_an_upload_is_refused_as_it_passes_the_size(lobby):
    ann = School(lobby, "ladder upload=1")["ann"]
    upload(ann, bytes(1 << 20))
    assert "over 1 MiB" in ann.error("upload AAAA")["message"]


def test_the_rate_is_limited_and_the_refusal_says_until_when(lobby):
    school = School(lobby, "ladder daily=2")
    assert [school.submit("ann", n).get("code") for n in (1, 2, 3)] == [None, None, "slow_down"]
    assert "Try again at Tue 1970-01-13" in school["ann"].error("submit 1")["message"]
    school.pass_days(1)
    assert school.submit("ann", 3)["version"]["number"] == 3


def test_an_upload_that_has_lost_a_part_is_refused(school):
    attach(school["ann"], 30)
    assert school["ann"].refused("submit 1 bytes=3") == "stale"


def test_work_is_on_time_then_late_then_refused(lobby):
    school = school_with_deadlines(lobby)
    school.restart(9 * 86_400 + 21 * 3600 + 59 * 60)  # 23:59 in Sofia, on the tenth.
    assert school.submit("ann", 1)["version"]["late_ms"] == 0
    school.restart(61)
    assert school.submit("ann", 2)["version"]["late_ms"] == 2000
    school.pass_days(2)
    refusal = school.submit("ann", 3)
    assert refusal["code"] == "too_late"
    assert "Sat 2030-01-12 23:59 EET" in refusal["message"]
    school.teacher.ok("extend 1 ann 2030-01-20")
    assert school["ann"].ok("submit 1")["version"]["late_ms"] == 0  # The files were still held.
    assert school.submit("bob", 3)["code"] == "too_late"


def test_a_team_shares_its_versions_and_its_place(school):
    school.teacher.ok("team 1 Owls ann bob")
    school.submit_all(bob=30, ann=60, cy=20)
    school.runner.work()
    school.restart()
    assert school.order() == ["Owls", "cy"]
    assert school.versions("bob") == school.versions("ann")
    assert [each["number"] for each in school.versions("bob")] == [2, 1]
    assert school["bob"].ok("course 1")["team"] == ["ann", "bob"]
    assert school.teacher.refused("team 1 Cats cy ann") == "not_allowed"
    assert school.teacher.refused("team 1 ann cy") == "name_taken"


def test_nobody_sees_anothers_code_or_output(school):
    attach(school.teacher, 70)
    baseline = school.teacher.ok("baseline 1 mine")["version"]["id"]
    school.submit_all(ann=30, bob=60)
    school.runner.work()
    ann, bobs = school["ann"], school.versions("bob")[0]["id"]
    assert ann.refused(f"fetch {bobs}") == ann.refused(f"fetch {baseline}") == "not_allowed"
    assert ann.refused("versions 1 bob") == ann.refused("played 1 bob") == "not_allowed"
    assert ann.refused("lease") == ann.refused("grades 1") == "not_allowed"
    for result in school.results():
        match = result["match"]
        ann.send(f"output 1 {match}", f"moves {match}", f"export {match}")
        status, body = school.world.get(f"/api/matches/{match}/record")
        assert status == 200 and b"secret" not in body
    heard = str(ann.lines).split("secret of ")[1:]
    assert heard and all(each.startswith("ann") for each in heard)


def test_only_an_account_that_may_enter_can_submit(lobby):
    school = School(lobby, "ladder entry=enrolled")
    assert lobby.login("guest").refused("upload AAAA") == "not_allowed"
    assert school.submit("ann", 1)["code"] == school["ann"].refused("enter 1") == "not_allowed"
    school.teacher.ok("enrol 1 ann")
    assert school["ann"].ok("submit 1")["version"]["number"] == 1


def test_deleting_an_account_deletes_its_code_and_its_output(school):
    school.submit_all(ann=30, bob=60)
    school.runner.work()
    version = school.versions("ann")[0]["id"]
    assert [each["id"] for each in school["ann"].ok("mydata")["data"]["submissions"]] == [version]
    school.teacher.ok("delete ann forever")
    school.world.wait(5)
    assert school.teacher.refused(f"fetch {version}") == "not_allowed"
    stored = str(list(school.world.store.everything()))
    assert "'ann'" not in stored and "secret of ann" not in stored
    assert "secret of bob" in stored


@pytest.mark.parametrize(
    "options",
    [
        *("clock=off", "clock=3d/move", "rated=yes", "memory=1", "baseline_games=3"),
        *("deadline=friday", "late=2030-01-01", "zone=Mars", "deadline=0001-01-01"),
    ],
)
def test_bad_settings_open_nothing(lobby, options):
    teacher = lobby.register("teach", operator=True)
    assert teacher.refused(f"organise ladder connect4 hosted=yes {options}") == "bad_argument"
    assert teacher.ok("tournaments")["tournaments"] == []
