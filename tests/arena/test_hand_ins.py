"""What course sites really export, read in place, with the results that its README gives."""

import re
import shutil

import pytest

from tests.records import hand_in

from .helpers import PATIENT
from .test_grades import rows


@pytest.mark.parametrize(
    ("file", "accounts", "skipped"),
    [
        ("canvas.csv", ["One_Pupil", "Two_Pupil"], ["Points Possible", "Student, Test"]),
        (
            "canvas-manual-posting.csv",
            ["One_Pupil", "Two_Pupil"],
            ["Manual Posting", "Points Possible"],
        ),
        ("google-classroom.csv", ["Pupil_One", "Pupil_Two"], ["Date", "Points"]),
    ],
)
def test_a_class_list_gives_two_accounts(command, file, accounts, skipped):
    printed = command("accounts", str(hand_in(file)), "--dry-run")
    assert printed.out.split() == accounts
    assert re.findall(r'"(.*)", is skipped: .* not a person', printed.err) == skipped


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize(
    ("download", "class_list", "entrants"),
    [
        (
            "canvas",
            "canvas.csv",
            [("onepupil_11", "bot.py", "15"), ("twopupil_12", "bot.py, helper.py", "12")],
        ),
        (
            "moodle",
            "google-classroom.csv",
            [("Pupil_One_501", "bot.py", "15"), ("Pupil_Two_502", "work.zip", "15")],
        ),
    ],
)
def test_a_download_gives_two_working_entrants_who_join_the_list(
    tmp_path, command, download, class_list, entrants, is_zipped
):
    path = hand_in(download)
    if is_zipped:
        path = shutil.make_archive(tmp_path / "download", "zip", path)
    words = "contest", str(path), "--game=connect4", *PATIENT, "--games=1", "--out=out"
    words += "--points=10 for running; 5 for top 2; -3 for late", "--title=Lab 1"
    command(*words, "--class", str(hand_in(class_list)))

    assert [row[-2] for row in rows(tmp_path / "out/results.csv")[1:]] == ["rules"]
    headings, *details = rows(tmp_path / "out/grades/details.csv")
    wanted = [headings.index(heading) for heading in ("name", "hand-in", "points")]
    assert [tuple(row[place] for place in wanted) for row in details] == entrants
    given, graded = rows(hand_in(class_list)), rows(tmp_path / "out/grades/grades.csv")
    assert [row[:-1] for row in graded] == [[cell.strip() for cell in row[:-1]] for row in given]
    assert [row[-1] for row in graded if "Pupil" in "".join(row)] == [e[-1] for e in entrants]
