"""From scores to a gradebook, Gradescope's results and pages of feedback."""

import csv
import io
import json

import pytest

from gamelobby.common.refusals import Refused
from gamelobby.contest import classlist
from gamelobby.contest.course_sites import Identity, Site
from gamelobby.contest.grading import HandIn, Loss, Score, Student, grade, parse_scheme

DAY = 86_400_000
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (7),Bots (8)
,,,,,Manual Posting,
    Points Possible,,,,,10.00,50.00
"Lee, Ann",21,a1,alee,B,-2,
"Roy, Bob",22,a2,broy,B,7.5,
"Fox, Cy",23,a3,cfox,B,,EX
"Student, Test",90,,5e1f,B,,
"""


def student(name="ann", late_ms=0, **known):
    return Student(name=name, hand_in=HandIn(label="bot.py", late_ms=late_ms), **known)


def listed(text):
    return classlist.read(text.encode(), [], None, False, classlist.Advice("", "", ""))


def rows(grades, file="grades.csv"):
    return list(csv.reader(io.StringIO(grades.files[file].decode("utf-8-sig"))))


def graded(class_list, *students, title="Bots"):
    return grade(title, parse_scheme("10 for running"), students, listed(class_list))


def test_a_scheme_spells_itself_back_and_names_its_baselines():
    typed = "30 Points for 70 % vs house:Medium.\r\n up to 7,5 for 50% against ref;;20 for rank\n"
    scheme = parse_scheme(typed + "\u201310% per day late, at most 30%")
    assert str(scheme) == (
        "30 for 70% against medium; up to 7.5 for 50% against ref; 20 for rank; "
        "-10% for each day late, at most 30%"
    )
    assert parse_scheme(str(scheme)) == scheme
    assert (scheme.baselines, scheme.needs_rank, scheme.total) == (["medium", "ref"], True, 57.5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No rule gives any points"),
        ("-5 for late", "No rule gives any points"),
        ("30 for style", "is not a rule"),
        ("30 for 70% against medium, 20 for rank", "separated by semicolons"),
        ("30 for 170% against easy", "at most 100"),
        ("5 for rank; 6 for rank", "a second time"),
        ("5 for top 2.5", "whole number"),
        ("5 for rank; -1 for late; -2% for late", "second rule for lateness"),
        ("5 for rank; -1% for each day late, at most 5", "mixes points and a percentage"),
        ("5 for rank;" * 51, "over 50 rules"),
    ],
)
def test_a_scheme_that_is_unclear_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        parse_scheme(text)


@pytest.mark.parametrize(
    ("scheme", "known", "points"),
    [
        ("30 for 70% against easy", {"against": {"house-easy": Score(7, 10)}}, "30"),
        ("30 for 70% against easy", {"against": {"easy": Score(6.5, 10)}}, "0"),
        ("30 for 55% against easy", {"against": {"easy": Score(55, 100)}}, "30"),
        ("up to 30 for 60% against easy", {"against": {"easy": Score(2, 10)}}, "10"),
        ("up to 30 for 60% against easy", {"against": {"easy": Score(9, 10)}}, "30"),
        ("30 for 70% against easy", {}, "0"),
        ("20 for rank", {"rank": 1, "ranked": 1}, "20"),
        ("20 for rank", {"rank": 2, "ranked": 4}, "13.33"),
        ("20 for rank", {"rank": 4, "ranked": 4}, "0"),
        ("5 for top 2; 1 for top 25%", {"rank": 3, "ranked": 10}, "1"),
        ("50 for running; -10% for each day late", {"late_ms": DAY}, "45"),
        ("50 for running; -10% for each day late", {"late_ms": DAY + 1}, "40"),
        ("50 for running; -10% for each day late", {"late_ms": None}, "45"),
        ("50 for running; -10% for each day late", {"late_ms": 30 * DAY}, "0"),
        ("50 for running; -2 for each hour late, at most 9", {"late_ms": DAY}, "41"),
        ("50 for running; -7 for late", {"late_ms": 9 * DAY}, "43"),
        ("50 for running; -7 for late", {"failure": "It has no choose."}, "0"),
    ],
)
def test_points(scheme, known, points):
    grades = grade("Bots", parse_scheme(scheme), [student(**known)])
    assert rows(grades) == [["name", "Bots"], ["ann", points]]
    results = json.loads(grades.files["gradescope/ann/results.json"])
    assert results["score"] == float(points) == sum(test["score"] for test in results["tests"])


def test_a_canvas_list_keeps_its_rows_and_gains_one_column():
    grades = graded(CANVAS, student("Lee_Ann"), student("broy", failure="No."), title="Lab")
    assert [row[:-1] for row in rows(grades)] == [
        [cell.strip() for cell in row] for row in csv.reader(io.StringIO(CANVAS))
    ]
    assert [row[-1] for row in rows(grades)] == ["Lab", "", "10", "10", "0", "0", ""]
    assert grades.notes == ["Nothing was handed in by: Fox_Cy.", "No bot could run for: broy."]


def test_an_assignments_own_column_is_filled_and_an_excused_student_stays_so():
    grades = graded(CANVAS, student("alee"))
    assert [row[-1] for row in rows(grades)] == ["Bots (8)", "", "50.00", "10", "0", "EX", ""]
    assert "is out of 50.00 in the class list, but the rules give 10" in grades.notes[0]


def test_no_title_overwrites_who_a_student_is_and_one_that_fits_twice_is_named():
    assert rows(graded(CANVAS, student("alee"), title="section"))[3][4:] == ["B", "-2", "", "10"]
    twice = CANVAS.replace("Essay (7)", "Bots (7)")
    assert 'fits each of "Bots (7)", "Bots (8)"' in graded(twice, student("alee")).notes[0]
    assert rows(graded(twice, student("alee"), title="Bots (8)"))[3][5:] == ["-2", "10"]


def test_a_download_joins_a_list_that_was_changed_or_is_in_another_language():
    ann = student("leeann_21", identity=Identity("leeann", site=Site.CANVAS, number="21"))
    assert rows(graded(CANVAS.replace(",21,", ",21.0,"), ann))[3][-1] == "10"
    german, advice = b"Nachname;Vorname\nLee;Ann\n", classlist.Advice("", "", "")
    names = classlist.read(german, ["Nachname", "Vorname"], None, False, advice)
    assert rows(grade("Bots", parse_scheme("10 for running"), [ann], names))[1][-1] == "10"


def test_a_moodle_worksheet_gets_grades_and_comments_by_participant():
    sheet = (
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
        "Participant 7,Ann Lee,Submitted,,10.00,-,\nParticipant 8,Ann Lee,No submission,,10.00,-,\n"
    )
    identity = Identity("Ann Lee", site=Site.MOODLE_WORKSHEET, number="8")
    _, first, second = rows(graded(sheet, student("Ann_Lee_8", identity=identity)))
    assert first[3:] == ["0", "10.00", "-", "Nothing was handed in."]
    assert second[3:] == ["10", "10.00", "-", "[10 for running] 10: The bot runs."]
    failed = student("Ann_Lee_8", identity=identity, failure="It raised in <module>")
    assert rows(graded(sheet, failed))[2][-1] == "It raised in &lt;module&gt;"


def test_a_hand_in_that_fits_two_rows_or_none_is_named_and_not_guessed():
    people = "First name,Last name,Email address,Hand-in\nAnn,Lee,a@x.org,\nAnn,Lee,b@x.org,{}\n"
    ann = student("Ann_Lee_7", identity=Identity("Ann Lee", site=Site.MOODLE_WORKSHEET, number="7"))
    grades = graded(people.format(""), ann, student("zed"))
    assert [row[-1] for row in rows(grades)] == ["Bots", "", ""]
    assert grades.notes[:2] == [
        "Ann_Lee_7, with 10 of 10 points, is not in grades.csv: lines 2, 3 all fit it.",
        "zed, with 10 of 10 points, is not in grades.csv: no row has that name.",
    ]
    assert [row[0] for row in rows(grades, "details.csv")[1:]] == ["Ann_Lee_7", "zed"]
    settled = graded(people.format("Ann_Lee_7"), ann)
    assert [row[3:] for row in rows(settled)] == [
        ["Hand-in", "Bots"],
        ["", "0"],
        ["Ann_Lee_7", "10"],
    ]


def test_two_hand_ins_for_one_row_and_a_namesake_who_left_join_nothing():
    left = student("leeann_99", identity=Identity("leeann", site=Site.CANVAS, number="99"))
    grades = graded(CANVAS, left, student("broy"), student("a2"), title="Lab")
    assert [row[-1] for row in rows(grades)[3:5]] == ["0", ""]
    assert grades.notes[0].endswith("no row has the number 99.")
    assert "line 5 fits each of broy, a2" in grades.notes[1]


def test_repositories_join_by_user_or_by_team():
    roster = (
        "identifier,github_username,github_id,name,group_name\n"
        "s1,lee,1,,\ns2,ann-lee,2,,\ns3,bo,3,,\ns4,cy,4,,Red Fox\ns5,di,5,,Red Fox\n"
    )
    grades = graded(roster, *map(student, ("lab-1-ann-lee", "lab-1-bo", "lab-1-red-fox")))
    assert [row[-1] for row in rows(grades)[1:]] == ["0", "10", "10", "10", "10"]


def test_the_tokens_of_a_list_never_reach_the_gradebook():
    grades = graded("account,token,Pupil\nann,secret,Ann Lee\n", student())
    assert rows(grades) == [["Pupil", "Bots"], ["Ann Lee", "10"]]


def test_users_text_stays_text_in_pages_sheets_and_paths():
    evil = "<script>alert(1)</script>\x1b[2J\ud800"
    loss = Loss(match=4, opponent=evil, reason=evil, board="X . O\n. X .", output=evil)
    names = ["../../up", "=cmd", "CON", "Ann", "ann", evil]
    grades = grade(evil, parse_scheme("1 for running"), [student(n, losses=[loss]) for n in names])
    assert [grades.pages[name].removeprefix("feedback/") for name in names[:5]] == [
        *("______up.html", "_cmd.html", "CON_.html", "Ann.html", "ann.2.html")
    ]
    page = grades.files[grades.pages[evil]].decode()
    assert "<script" not in page
    assert "\x1b" not in page
    assert ">X . O\n. X .</pre>" in page
    assert rows(grades)[2][0] == "'=cmd"
