"""The bulk downloads of course sites, each split into one hand-in for each student."""

import shutil
from datetime import datetime

import pytest

from gamelobby.bots.downloads import open_download
from gamelobby.bots.failures import BotFailed
from gamelobby.bots.sandbox import Sandbox
from gamelobby.catalog.discovery import LoadError
from gamelobby.common.archives import zipped
from gamelobby.contest import classlist
from gamelobby.contest.grading import Student
from gamelobby.contest.grading.joining import join

BOT = b"def choose(turn):\n    return turn.legal[0]\n"
ZIP = zipped({"work/bot.py": BOT})
RECEIPT = b"Name: Bob Roy (b_roy)\n\nFiles:\n\tOriginal filename: bot.py\n\tFilename: %s\n"
BOB = "Lab_1_b_roy_attempt_2031-05-02-09-00-00"
NAMES = "First name,Last name,Email address\nAnn,Lee,a@x.org\nBob,Roy,b@x.org\n"
SITES = {
    "canvas": (
        {
            "leeann_21_700_work.zip": zipped({"bot.zip": ZIP, "README": b""}),
            "roybob_LATE_22_702_bot-1.py": BOT,
            "roybob_LATE_22_703_my_2_tools-1.py": b"",
        },
        {"leeann_21": ["work.zip"], "roybob_22": ["bot.py", "my_2_tools.py"]},
        'Student,ID,Section\nPoints Possible,,\n"Lee, Annie",21,B\n"Roy, Bob",22,B\n',
    ),
    "moodle": (
        {
            "Ann Lee_7_assignsubmission_file/work.zip": ZIP,
            "Ann Lee_7_assignsubmission_onlinetext/onlinetext.html": b"Hello",
            "Bob Roy_8_assignsubmission_file_bot.py": BOT,
            "Bob Roy_8_assignsubmission_file_tools.py": b"",
        },
        {"Ann_Lee_7": ["work.zip"], "Bob_Roy_8": ["bot.py", "tools.py"]},
        NAMES,
    ),
    "blackboard": (
        {
            "Lab_1_alee_attempt_2031-05-01-09-00-00_old.py": BOT,
            "Lab_1_alee_attempt_2031-05-01-10-00-00_new.py": BOT,
            f"{BOB}.txt": RECEIPT % f"{BOB}_b6ft.py".encode(),
            f"{BOB}_b6ft.py": BOT,
        },
        {"alee": ["new.py"], "b_roy": ["bot.py"]},
        "Last Name,First Name,Username,Student ID\nLee,Ann,alee,\nRoy,Robert,b_roy,\n",
    ),
    "google": (
        {"Ann Lee - Lab One.py": BOT, "Bob Roy - Lab One.py": BOT, "Bob Roy - tools(1).py": b""},
        {"Ann_Lee": ["Lab One.py"], "Bob_Roy": ["Lab One.py", "tools.py"]},
        NAMES,
    ),
    "plain": (
        {"all/lab-alee/bot.py": BOT, "all/lab-alee/.git/HEAD": b"", "all/lab-b-roy/bot.py": BOT},
        {"lab-alee": ["bot.py"], "lab-b-roy": ["bot.py"]},
        "identifier,github_username,github_id,name\ns1,alee,1,\ns2,b-roy,2,\n",
    ),
}


def folder_of(tmp_path, files):
    for name, content in files.items():
        (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return tmp_path / "class"


def files_in(download):
    return {each.name: [str(place) for place, _ in each.files()] for each in download.hand_ins}


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize("site", SITES)
def test_each_student_has_one_entrant_that_installs_and_joins_the_list(tmp_path, site, is_zipped):
    files, expected, class_list = SITES[site]
    path = folder_of(tmp_path, files)
    if is_zipped:
        path = tmp_path / shutil.make_archive(tmp_path / "download", "zip", tmp_path, "class")
    with open_download(path) as download:
        assert (download.layout, files_in(download), download.strays) == (site, expected, [])
        for each in download.hand_ins:
            assert each.install(tmp_path / each.name, "connect4", Sandbox()).kind == "python"
    students = [Student(name=each.name, identity=each.identity) for each in download.hand_ins]
    listed = classlist.read(class_list.encode(), [], None, False, classlist.Advice("", "", ""))
    assert [join(students, listed).students[row.line] for row in listed.rows] == [0, 1]


def test_a_student_keeps_their_name_when_macos_has_unzipped_the_download(tmp_path):
    files = {"Zoe\u0308 Lee_7_assignsubmission_file/bot.py": BOT}
    with open_download(folder_of(tmp_path, files)) as download:
        assert list(files_in(download)) == ["Zo\u00eb_Lee_7"]


def test_a_late_mark_and_a_time_are_kept(tmp_path):
    with open_download(folder_of(tmp_path / "1", SITES["canvas"][0])) as download:
        assert [each.is_late for each in download.hand_ins] == [False, True]
    with open_download(folder_of(tmp_path / "2", SITES["blackboard"][0])) as download:
        ann = download.hand_ins[0]
    assert ann.time == datetime(2031, 5, 1, 10)
    assert ann.remarks == ("The latest of 2 attempts counts.",)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("leeann_21_text.html", "only a typed answer"),
        ("leeann_21_700_work.rar", "this one has work.rar"),
        ("leeann_21_700_work.zip", "not a sound zip"),
        ("Ann Lee_7_assignsubmission_onlinetext/onlinetext.html", "only a typed answer"),
    ],
)
def test_a_hand_in_that_cannot_run_is_an_entrant_with_its_reason(tmp_path, file, cause):
    with open_download(folder_of(tmp_path, {file: b"x"})) as download:
        (hand_in,) = download.hand_ins
    with pytest.raises(BotFailed, match=cause):
        hand_in.install(tmp_path / "copy", "connect4", Sandbox())


@pytest.mark.parametrize(
    "names",
    [
        ["mcts_100_2_fast", "mcts_200_2_fast"],
        ["net_3_1_small", "net_3_2_large"],
        ["Alpha Beta - v1", "Alpha Beta - v2"],
        ["ann", "bob", "net_3_1_small"],
    ],
)
def test_bots_whose_names_only_look_like_a_sites_stay_apart(tmp_path, names):
    with open_download(folder_of(tmp_path, {f"{name}.py": BOT for name in names})) as download:
        assert list(files_in(download)) == names


def test_a_download_that_would_unpack_elsewhere_is_refused(tmp_path):
    (tmp_path / "class.zip").write_bytes(zipped({"../ann.py": BOT}))
    with (
        pytest.raises(LoadError, match="outside its folder"),
        open_download(tmp_path / "class.zip"),
    ):
        pass
