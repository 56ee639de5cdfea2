"""A file, a folder and a zip are each a bot, wherever they are named from."""

import shutil
import stat
import zipfile
from pathlib import Path

import pytest

from gamelobby.bots.opening import open_spec
from gamelobby.bots.python.calling import load_bot
from gamelobby.bots.sandbox import open_sandbox
from gamelobby.bots.submissions import entries_of, submissions_among
from gamelobby.catalog.discovery import LoadError
from gamelobby.common import archives
from gamelobby.common.files import MIB, Limit
from tests.arena.helpers import GAMES, turn_of, write
from tests.bots.helpers import first_move, notebook

READER = "def choose(turn):\n    return open('weights.txt').read()\n"
FILES = {"bot.py": READER, "weights.txt": "5"}


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    Path(path).parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.fixture
def ann(here):
    for name, content in FILES.items():
        write(here / "ann" / name, content)
    write(here / "ann" / "work.ipynb", notebook(READER))
    zipped("ann.zip", FILES)


@pytest.mark.usefixtures("ann")
@pytest.mark.parametrize("name", ["ann", "ann/bot.py", "ann.zip", "ann/work.ipynb"])
def test_a_bot_finds_its_own_files_apart_and_in_this_process(here, name):
    write(here / "weights.txt", "1")  # Those of a newer version.
    assert first_move(name) == "5"
    with open_spec(name, "connect4") as spec:
        assert load_bot(spec).choose(turn_of()) == "5"
        assert Path.cwd() == here


def test_a_helper_or_an_f_string_may_name_the_file(here):
    write(here / "ann/bot.py", "from brain import choose")
    write(here / "ann/brain.py", "def choose(turn): return open(f'w{turn.seat}.txt').read()")
    write(here / "ann/w0.txt", "6")
    assert first_move("ann/bot.py") == "6"


@pytest.mark.parametrize("path", ["ann/weights.txt", "shared.txt"])
@pytest.mark.usefixtures("ann")
def test_a_file_that_was_written_for_the_working_folder_stays_there(here, path):
    write(here / "shared.txt", "5")
    write(here / "ann/bot.py", f"NOTE = 'weights.txt'\n{READER.replace('weights.txt', path)}")
    assert first_move("ann/bot.py") == "5"


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
@pytest.mark.usefixtures("ann")
def test_a_sandboxed_file_has_the_files_that_it_names_and_no_others(here):
    write(here / "ann/bot.py", f"import os\nassert len(os.listdir()) == 2\n{READER}")
    write(here / "bot.sh", "echo @ready; while read w _; do [ $w = go ] && echo @move 3; done")
    sandbox = open_sandbox("bubblewrap", GAMES["connect4"], (), ())
    names = "ann/bot.py", "ann/work.ipynb", "exec:sh bot.sh"
    assert [first_move(name, sandbox) for name in names] == ["5", "5", "3"]


@pytest.mark.parametrize(
    "files",
    [
        {"ann/": "", "ann/v2/bot.py": READER, "ann/v2/weights.txt": "5", "__MACOSX/ann/._x": ""},
        {"ann\\": "", "ann\\bot.py": READER, "ann\\weights.txt": "5"},
        {"./Untitled0.ipynb": notebook(READER), "./weights.txt": "5", "helper.py": "X = 1"},
    ],
    ids=["macOS", "PowerShell", "notebook"],
)
def test_a_zip_is_read_however_it_was_made(here, files):
    assert first_move(zipped("Ann.ZIP", files)) == "5"


def test_a_folder_that_holds_a_zip_and_a_report_is_that_zip(here):
    zipped("Ann_501_assignsubmission_file/final.zip", FILES)
    write(here / "Ann_501_assignsubmission_file/report.pdf", "")
    assert first_move("Ann_501_assignsubmission_file") == "5"


@pytest.mark.parametrize("name", ["../x", "a/../../x", "/x", "..\\x", "C:x", "a/C:/x", ".. /x"])
def test_a_zip_cannot_write_outside_its_folder(here, name):
    (here / "copy").mkdir()
    with pytest.raises(Exception, match="outside its folder"):
        archives.unpack(zipped("a.zip", FILES | {name: ""}), here / "copy")
    assert sorted(path.name for path in here.rglob("*")) == ["a.zip", "copy"]


def test_a_link_in_a_zip_is_left_out(here):
    link = zipfile.ZipInfo("data")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with open_spec(zipped("a.zip", FILES | {link: str(here)}), "connect4") as spec:
        assert sorted(path.name for path in spec.folder.iterdir()) == sorted(FILES)
    assert not spec.folder.exists()


def test_a_zip_that_cannot_be_unpacked_says_why(here, monkeypatch):
    monkeypatch.setattr(archives, "SUBMISSION", Limit("a submission", MIB))
    (here / "cut.zip").write_bytes(Path(zipped("whole.zip", FILES)).read_bytes()[:-30])
    causes = {
        zipped("big.zip", FILES | {"zeros": bytes(MIB)}): "is over 1 MiB",
        zipped("deep.zip", FILES | {"a/" * 101 + "x": ""}): "folders over 100 deep",
        zipped("odd.zip", FILES, zipfile.ZIP_BZIP2): "zip it again",
        zipped("empty.zip", {}): "needs a bot.py",
        "cut.zip": "is not a sound zip",
    }
    for name, cause in causes.items():
        with pytest.raises(LoadError, match=f"{name} cannot be loaded: .*{cause}"):
            first_move(name)


def test_a_contest_takes_a_zip_or_a_notebook_unless_it_was_unpacked_beside_it(here):
    for name in ("ann.zip", "ann/bot.py", "bob.ipynb", "bob.py", "cy.zip", "di.ipynb"):
        write(here / name, "")
    found, strays = submissions_among(entries_of(here, []), ())
    assert [each.path.name for each in found] == ["ann", "bob.py", "cy.zip", "di.ipynb"]
    assert strays == ["ann.zip", "bob.ipynb"]
