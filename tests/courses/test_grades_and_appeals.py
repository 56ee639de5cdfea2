import csv
import json

import pytest

from .school import School, attach, upload
from .test_submitting import school_with_deadlines

POINTS = "points 1 50 for 70% against medium; 20 for running; 30 for rank; -10% for each day late"


def rows(data):
    return list(csv.reader(data.decode("utf-8-sig").splitlines()))


def finished(lobby, format_):
    school = school_with_deadlines(lobby, f"{format_} ladder_games=40")
    school.teacher.ok(POINTS)
    school.submit_all(ann=30, bob=70)
    school.runner.work()
    school.pass_days(13)
    school.runner.work()
    assert school.standings()["info"]["status"] == "finished"
    return school


def test_grades_follow_thresholds_rank_and_lateness_and_keep_the_lists_columns(lobby):
    school = school_with_deadlines(lobby, "ladder name=Lab ladder_games=40")
    school.teacher.send(POINTS, "enrol 1 cy")
    school.submit("ann", 30)
    school.pass_days(11)
    school.submit("bob", 70)
    school.runner.work()
    upload(school.teacher, b"name,group\ncy,=1\nbob,b\nann,a\n")
    made = school.grades()
    assert rows(made["grades.csv"]) == [
        ["name", "group", "Lab"],
        ["cy", "'=1", "0"],
        ["bob", "b", "80"],
        ["ann", "a", "20"],
    ]
    assert json.loads(made["gradescope/bob/results.json"])["score"] == 80
    page = made["feedback/ann.html"].decode()
    assert "secret of ann" in page and "secret of bob" not in page
    assert "may still change" in school.teacher.ok("grades 1")["remarks"][0]


def test_each_member_of_a_team_gets_its_grade_and_a_failure_has_its_reason(lobby):
    school = School(lobby)
    school.teacher.send(POINTS, "team 1 Owls ann bob")
    school.submit("ann", 70)
    school.submit("cy", {"bot.py": b"oops"})
    school.runner.work()
    made = school.grades()
    assert [(row[0], row[-1]) for row in rows(made["grades.csv"])[1:]] == [
        ("ann", "100"),
        ("bob", "100"),
        ("cy", "0"),
    ]
    assert b"raised SyntaxError" in made["details.csv"]


def test_points_for_a_baseline_that_is_not_there_are_refused(lobby):
    assert School(lobby).teacher.refused("points 1 9 for 50% against mine") == "bad_argument"


@pytest.mark.parametrize("format_", ["ladder", "round-robin", "swiss", "knockout"])
def test_a_replaced_submission_plays_only_its_own_games_again(lobby, format_):
    school = finished(lobby, format_)
    school.submit("ann", 99, by_teacher="excused")
    jobs = school.runner.work()
    assert all("ann" in [bot["name"] for bot in job["bots"]] for job in jobs)
    assert (school.order()[0], school.standings()["info"]["status"]) == ("ann", "finished")
    school.restart()
    (change,) = school["ann"].ok("changes 1")["changes"]
    assert change["before"] == "version 1, rank 2, 0% against medium"
    assert change["now"] == "version 2, rank 1, 100% against medium"
    assert school["bob"].ok("changes 1")["changes"] == []
    assert rows(school.grades()["grades.csv"])[1:] in (
        [["ann", "100"], ["bob", "70"]],
        [["bob", "70"], ["ann", "100"]],
    )


@pytest.mark.parametrize("format_", ["ladder", "round-robin"])
def test_late_work_is_added_to_a_finished_course(lobby, format_):
    school = finished(lobby, format_)
    before = school.results()
    school.submit("cy", 99, by_teacher="late")
    school.runner.work()
    assert school.results()[: len(before)] == before
    assert all("cy" in result["players"] for result in school.results()[len(before) :])
    assert (school.order()[0], school.standings()["info"]["status"]) == ("cy", "finished")
    assert ["cy", "90"] in rows(school.grades()["grades.csv"])


@pytest.mark.parametrize("format_", ["ladder", "round-robin"])
def test_a_rerun_has_the_same_seed_and_replaces_only_its_pair(lobby, format_):
    school = school_with_deadlines(lobby, format_)
    school.submit_all(ann=30, bob=70, cy=50)
    jobs = school.runner.work()
    school.pass_days(13)
    jobs += school.runner.work()
    before, table = school.results(), school.standings()["standings"]
    school.teacher.ok(f"rerun 1 {before[1]['match']}")
    school.restart()
    (job,) = school.runner.work()
    assert job["seed"] == next(each for each in jobs if each["kind"] == "ranked")["seed"]
    after = school.results()
    assert after[2:] == before[2:]
    assert [each["players"] for each in after] == [each["players"] for each in before]
    assert after[0]["match"] > before[-1]["match"]
    assert [r["points"] for r in school.standings()["standings"]] == [r["points"] for r in table]
    assert len(school.teacher.ok("changes 1")["changes"]) == 2
    assert school.teacher.refused(f"rerun 1 {before[1]['match']}") == "no_match"


def test_an_archived_course_can_be_read_but_not_changed(lobby):
    school = finished(lobby, "ladder")
    school.teacher.ok("archive 1")
    school.restart()
    assert school.submit("ann", 99, by_teacher="excused")["code"] == "not_allowed"
    assert school.teacher.refused("extend 1 ann 2031-01-01") == "not_allowed"
    assert len(rows(school.grades()["grades.csv"])) == 3
    school.teacher.ok("archive 1 off")
    school.teacher.ok("submit 1 ann")


def test_a_course_under_way_cannot_be_archived(lobby):
    assert School(lobby).teacher.refused("archive 1") == "too_soon"


def test_a_copy_has_the_baselines_and_points_but_no_students(lobby):
    school = school_with_deadlines(lobby, "ladder memory=256")
    attach(school.teacher, 60)
    school.teacher.send("baseline 1 mine", POINTS)
    school.submit("ann", 30)
    school.runner.work()
    school.teacher.ok("copy 1")
    school.restart()
    old, new = (school.teacher.ok(f"course {number}") for number in (1, 2))
    assert (new["points"], new["settings"]) == (old["points"], old["settings"])
    assert (new["deadline_ms"], new["info"]["entrants"]) == (None, 0)
    school.id = 2
    school.submit("bob", 55)
    school.runner.work()
    scores = school.versions("bob")[0]["baselines"]
    assert {each["baseline"]: each["points"] for each in scores} == {"mine": 0, "medium": 4}
