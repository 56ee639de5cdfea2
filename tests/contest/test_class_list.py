"""Reading a class list, and writing CSV that a spreadsheet shows as text."""

import csv
import io
import re

import pytest

from gamelobby.cli import main
from gamelobby.common.spreadsheets import as_csv

NAMES = ["ann", "Zoë", "bob-2"]
PLAIN = "id,name\n1,ann\n2,Zoë\n3,bob-2\n"


@pytest.fixture
def read(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(content, *flags):
        data = content if isinstance(content, bytes) else content.encode()
        (tmp_path / "class.csv").write_bytes(data)
        status = main(["accounts", "class.csv", "--dry-run", *flags])
        out, err = capsys.readouterr()
        return out.split() if status == 0 else err.splitlines()

    return run


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("cp1252"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.encode("utf-16-le"),
        PLAIN.encode("utf-16-be"),
        PLAIN.encode("utf-32"),
        PLAIN.encode("cp1252") + b"\x1a",
        'id;name;fee\r\n1;"ann";5€;;;\r\n2;"Zoë";5€;;;\r\n3;"bob-2";5€;;;\r\n',
        PLAIN.replace(",", ";").replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("ë", "e\u0308"),
        PLAIN.replace("name", " User Name "),
        "sep=;\n" + PLAIN.replace(",", ";"),
        "7b, autumn;;\nTeam;;\n;;\nNAME;Mail;\nann;a@example.org;\n;;\n\nZoë;;\nbob-2 ;;\n;;\n",
        'Name,Username,Note\n"Lee, Ann",ann,"two\nlines"\nZ,Zoë,\nB,"bob-2","said ""hi"""',
        "name,height\nann,5'2\"\nZoë,\nbob-2,\n",
        "ann\nZoë\n\nbob-2",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(read, content):
    assert read(content) == NAMES


def test_columns_can_be_chosen_joined_and_tidied(read):
    content = "Nr;First name;Last name\n7;Ann Marie;O'Neil\n"
    assert read(content, "--column", "nr") == ["7"]
    assert read(content, "--tidy") == ["Ann_Marie_ONeil"]
    assert "--tidy" in read("name\nAnn Lee\n")[-1]


def test_each_bad_name_is_reported_by_its_line(read):
    lines = read('Year 9\n\nname,note\nann,"a\nb"\n=SUM(1)\nANN\n,late\nlena\n1ena\nbob,a,b\n')
    assert lines == [
        "class.csv: Line 1 and all above it are taken for a title.",
        'class.csv, line 6: "=SUM(1)" cannot be a name. Use 1 to 24 letters, digits, _ or -.',
        "class.csv, line 7: The name ANN is listed twice.",
        "class.csv, line 8: It has no name.",
        "class.csv, line 10: The name 1ena looks too much like lena.",
        "class.csv, line 11: It has more cells than there are headings.",
        "gamelobby: No account was made.",
    ]


def test_another_code_page_is_asked_for_and_not_guessed(read):
    content = "name\nИван\n".encode("cp1251")
    assert "give --encoding" in read(content)[0]
    assert read(content, "--encoding", "cp1251") == ["Иван"]


def test_a_guess_is_named_with_the_names_that_depend_on_it(tmp_path, capsys):
    (file := tmp_path / "class.csv").write_bytes("name\nann\nJiří\n".encode("cp1250"))
    assert main(["accounts", str(file), "--dry-run"]) == 0
    assert "Windows-1252 (Jiøí). If that is wrong, give --encoding" in capsys.readouterr().err


def test_a_short_western_list_never_turns_into_han_letters(read):
    content = "name,,,,,,\nSTRÖM,,,,,,\n\n".encode("cp1252")
    assert read(content) == ["STRÖM"]
    (line,) = read("Ove,STRÖM,,,,,,\n".encode("cp1252"))
    assert "--encoding" in line or "--column" in line


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "has no names"),
        ("name\n\n", "has no names"),
        ("Nr;Pupil\n1;ann\n", 'Give --column and one of: "Nr", "Pupil"'),
        ('name,note\nann,"oops\nbob,x\n', "a quote that is never closed"),
        ("ann\nbob\nBot\ncid", "may be a heading or a name"),
        ("Surname,Role\nLee,Student\nLo,Teacher", "may be a heading or a name"),
        (b"PK\x03\x04\x14\0", "is a workbook"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_in_one_line(read, content, cause):
    (line,) = read(content)
    assert cause in line


def test_no_text_becomes_a_formula_and_numbers_stay_numbers():
    texts = ["=1+1", "-A1", "+1", "@x", " =1", "\t=1", "a;=1", '"=1', "\uff1d1"]
    data = as_csv([[*texts, "Zoë", -3, 1.5, 2.0, None, True]])
    (cells,) = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert data.startswith(b"\xef\xbb\xbf")
    assert cells[len(texts) :] == ["Zoë", "-3", "1.5", "2", "", "yes"]
    parts = [part for cell in cells[: len(texts)] for part in cell.split(";") if part != "a"]
    assert [part[0] for part in parts] == ["'"] * len(texts)


@pytest.mark.parametrize("flags", [(), ("--tidy",)])
@pytest.mark.parametrize(
    ("content", "names", "skipped"),
    [
        (
            "Student,ID,SIS User ID,SIS Login ID,Section,Essay (7)\n,,,,,Manual Posting\n"
            '  Points Possible,,,,,9.00\n"Lee, Ann",21,a1,alee,B,\n"O\'Roy, Bob",22,a2,broy,B,3\n'
            '"Lee, Ann",23,a3,alee2,B,\n"Student, Test",90,,5e1f,B,\n',
            ["Lee_Ann_21", "ORoy_Bob", "Lee_Ann_23"],
            ['2, "Manual Posting"', '3, "Points Possible"', '7, "Student, Test"'],
        ),
        (
            "Last Name,First Name,Email Address,Essay\nDate,,,1 May\nPoints,,,9\n"
            "Class average,,,4\nPoints,Ann,ann@x.org,\nRoy,Bob,,4\n",
            ["Ann_Points", "Bob_Roy"],
            ['2, "Date"', '3, "Points"', '4, "Class average"'],
        ),
        (
            "First name,Surname,ID number,Email address,Groups\nAnn,Lee,,a@x.org,A\n"
            "Ann,Lee,,a@x.org,B\nBob,Roy,,b@x.org,A\n",
            ["Ann_Lee", "Bob_Roy"],
            ['3, "Ann"'],
        ),
        (
            "Identifier,Full name,Status,Grade\nParticipant 7,Ann Lee,No submission,\n",
            ["Ann_Lee"],
            [],
        ),
        (
            'Student,ID,SIS Login ID,Section\n"Li, Wei 伟",1,wli@x.org,B\n"Ruiz, Mª",2,mr,B\n'
            "Total\n",
            ["wli", "Ruiz_Ma"],
            ['4, "Total"'],
        ),
        (
            "First name,Last name,Email address\nИван,Ким,ik1@x.org\nИван,Ким,ik2@x.org\nЯн,Ли,\n",
            ["ik1", "ik2", "Ян_Ли"],
            [],
        ),
        ("Identifier,Status,Grade\nParticipant 7,No submission,\n", ["Participant_7"], []),
        (
            "Last Name\tFirst Name\tUsername\tStudent ID\tLast Access\nLee\tAnn\talee\t\t\n"
            "Fox_PreviewUser\tCy\tcfox_previewuser\t\t\n".encode("utf-16"),
            ["alee"],
            ['3, "Fox_PreviewUser"'],
        ),
        (
            "identifier,github_username,github_id,name\nalee@x.org,ann-l,1,\nBob Roy,,,\n",
            ["alee", "Bob_Roy"],
            [],
        ),
    ],
)
def test_a_course_sites_list_gives_each_student_one_name_and_says_what_is_skipped(
    tmp_path, capsys, content, names, skipped, flags
):
    file = tmp_path / "class.csv"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    assert main(["accounts", str(file), "--dry-run", *flags]) == 0
    out, err = capsys.readouterr()
    assert out.split() == names
    assert re.findall("Line (.*), is skipped", err) == skipped
