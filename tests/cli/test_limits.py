"""Past its limit a file is refused in one line. Within it, a gigabyte of memory is enough."""

import io
import json
import os
import resource
import subprocess
import sys

import pytest

from gamelobby.arena.progress_file import FILE, open_progress_file
from gamelobby.arena.progress_lines import Header
from gamelobby.bots.submissions import bot_in
from gamelobby.catalog.discovery import LoadError
from gamelobby.cli import main
from gamelobby.common.files import CLASS_LIST, CONFIG, MIB, SUBMISSION
from gamelobby.common.refusals import Refused
from gamelobby.contest.fixtures import Fixture
from gamelobby.lobby.limits import Limits
from gamelobby.match.exports import as_text, sealed
from gamelobby.match.record_file import _VALUES_PER_MIB, DEFAULT_MIB
from tests.daemons import ROOT, run
from tests.kit.make_records import RECORDS
from tests.world import PASSWORD

RECORD = json.loads((RECORDS / "connect4-1.json").read_text())
MOST_VALUES = DEFAULT_MIB * _VALUES_PER_MIB - 2000
READERS = [
    (["verify"], "24 MiB, the limit for a record"),
    (["replay"], "24 MiB, the limit for a record"),
    (["psq"], "24 MiB, the limit for a record"),
    (["import"], "1 MiB, the limit for a .psq"),
    (["accounts", "--dry-run"], "8 MiB, the limit for a class list"),
    (["backup", "copy.db", "--config"], "256 KiB, the limit for a config file"),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def refusal(capsys):
    def one_line(*words):
        assert main(list(map(str, words))) == 1
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return one_line


def in_a_gigabyte(*words, **options):
    if sys.platform != "linux":
        pytest.skip("only Linux enforces a cap on memory")

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

    return run("gamelobby", *words, preexec_fn=cap, **options)


def hollow(path, size):
    """A file that takes no room on the disk."""
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        file.truncate(size)
    return path


@pytest.mark.parametrize(("words", "limit"), READERS, ids=[words[0] for words, _ in READERS])
def test_a_huge_file_or_an_endless_device_is_refused(folder, words, limit):
    for source in (hollow(folder / "huge", 200 * 10**6), "/dev/zero"):
        done = in_a_gigabyte(*words, source)
        (line,) = done.stderr.splitlines()
        assert (done.returncode, limit in line) == (1, True)


@pytest.mark.parametrize(
    ("words", "limit"),
    [
        (["verify", "/dev/stdin"], "24 MiB"),
        (["operator", "root"], "The password is over 64 KiB"),
        (["try", "connect4"], "The move is over 64 KiB"),
    ],
    ids=["verify", "operator", "try"],
)
def test_an_endless_pipe_is_refused(words, limit):
    with subprocess.Popen(["cat", "/dev/zero"], stdout=subprocess.PIPE) as endless:
        (line,) = in_a_gigabyte(*words, stdin=endless.stdout).stderr.splitlines()
    assert limit in line


def test_a_record_can_come_through_a_pipe():
    assert run("gamelobby", "verify", "/dev/stdin", input=as_text(RECORD)).returncode == 0


def test_a_pipe_is_no_database(refusal):
    run("mkfifo", "pipe")
    for words in (["backup", "copy.db"], ["operator", "root"], ["export", "1"]):
        assert "is a pipe or a device" in refusal(*words, "--db", "pipe")


def test_a_password_file_from_windows_is_read_or_its_encoding_is_named(
    make_lobby, monkeypatch, refusal
):
    def give(encoding):
        data = io.BytesIO(f"{PASSWORD}ß\r\n".encode(encoding))
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(data, "utf-8", "surrogateescape"))

    for encoding in ("utf-16", "cp1252"):
        give(encoding)
        assert "The password is not UTF-8" in refusal("operator", "root")
    give("utf-8-sig")
    assert main(["operator", "root"]) == 0
    make_lobby(db="gamelobby.db").connect().ok(f"login root {PASSWORD}ß")


@pytest.mark.parametrize(
    "text",
    [
        "listen = " + "[" * 5000 + "]" * 5000,
        "listen = " + "{a=" * 5000 + "1" + "}" * 5000,
        "a" + ".a" * 100_000 + " = 1",
        "[a" + " . 'a'.\"a\"" * 5000 + "]",
    ],
    ids=["lists", "tables", "key", "section"],
)
def test_deeply_nested_toml_is_refused(folder, text):
    (folder / "deep.toml").write_text(text)
    (line,) = in_a_gigabyte("backup", "copy.db", "--config", "deep.toml").stderr.splitlines()
    assert "deep.toml is nested too deeply" in line


@pytest.mark.parametrize("number", ["9" * 5000, "0x" + "f" * 5000], ids=["decimal", "hex"])
def test_a_number_that_python_will_not_convert_is_refused(folder, refusal, number):
    (folder / "big.toml").write_text(f"max-tables = {number}")
    assert "big.toml" in refusal("backup", "copy.db", "--config", "big.toml")


@pytest.mark.parametrize("depth", [201, 950, 100_000])
def test_deeply_nested_json_is_refused(folder, refusal, depth):
    nested = "[" * depth + "]" * depth
    (folder / "deep.json").write_text(json.dumps(RECORD)[:-1] + f', "more": {nested}}}')
    for command in ("verify", "replay", "psq"):
        assert "200 levels of nesting" in refusal(command, "deep.json")


def test_a_record_of_the_longest_match_is_read_however_it_was_saved(folder, refusal):
    """Belot has the longest plies. These pass the checksums, and stop at the replay."""
    record = json.loads((RECORDS / "belot-1.json").read_text())
    plies = Limits().max_plies
    moves = (record["moves"] * plies)[:plies]
    turns = [{"ply": ply, "seat": 0, "ms": 1000, "output": "ten bytes\n"} for ply in range(plies)]
    longest = sealed(record | {"moves": moves, "arena": {"turns": turns}})
    (folder / "long.json").write_text(as_text(longest), "utf-16")
    assert f"ply {len(record['moves'])} was altered" in refusal("verify", "long.json")


def test_the_limit_for_a_record_can_be_raised(folder, refusal):
    (folder / "wide.json").write_text(as_text(RECORD) + " " * DEFAULT_MIB * MIB)
    (folder / "busy.json").write_text(json.dumps(sealed(RECORD | {"more": [0] * 60_000})))
    assert "raise it with --max-mib" in refusal("verify", "wide.json")
    assert "over 50,000 keys and values" in refusal("verify", "busy.json", "--max-mib", 1)
    for command in ("verify", "replay"):
        assert main([command, "wide.json", "--max-mib", "25"]) == 0


def costly_record():
    """The values that take the most memory, and then a text of four bytes a character."""
    objects = [{f"ā{number:x}": {f"ē{number:x}": 0}} for number in range(MOST_VALUES // 5)]
    text = "\U0001f600" + "\x7f" * (DEFAULT_MIB * MIB - 28 * len(objects) - 20_000)
    document = RECORD | {"more": [text, objects]}
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def talkative_record():
    turn = {"ply": 0, "seat": 0, "ms": 1, "output": "\U0001f600" + "\t\n" * 6_000_000 + "end"}
    notes = {"seeds": [0, 0], "opening": 0, "turns": [turn]}
    return json.dumps(sealed(RECORD | {"arena": notes}), ensure_ascii=False)


@pytest.mark.parametrize(
    ("words", "content", "said"),
    [
        (["verify"], costly_record, '"more" was added'),
        (["replay"], talkative_record, "| end"),
        (["accounts", "--dry-run"], lambda: "a\n" * (CLASS_LIST.size // 2), "100,000 rows"),
        (["accounts", "--dry-run"], lambda: "a," * (CLASS_LIST.size // 2), "16,384 columns"),
        (["accounts", "--dry-run"], lambda: "name" + ",x" * 16_000 + "\na" * 20_000, "twice"),
        (["accounts", "--dry-run"], lambda: "name\n" + ("ā," * 99 + "\n") * 28_000, "more cells"),
        (
            ["backup", "copy.db", "--config"],
            lambda: "".join(f"k{n}{'.a' * 99}=1\n" for n in range(CONFIG.size // 210)),
            "no sections",
        ),
    ],
    ids=["values", "output", "rows", "columns", "ragged", "cells", "keys"],
)
def test_the_costliest_files_within_the_limits_fit(folder, words, content, said):
    (folder / "costly").write_text(content(), "utf-8")
    done = in_a_gigabyte(*words, "costly")
    assert "Traceback" not in done.stderr
    assert said in done.stdout + done.stderr


def test_a_progress_file_is_read_line_by_line_with_room_for_a_whole_round_robin(folder):
    names = {f"bot{number}": "" for number in range(600)}
    fixtures = [Fixture(n + 1, 599, n // 2, (598, 599)) for n in range(600 * 599)]
    with open_progress_file(folder) as progress:
        progress.begin(Header(1, {"games": 2}, names))
        progress.schedule(fixtures)
    assert (folder / FILE).stat().st_size > 8 * MIB
    with open_progress_file(folder) as progress:
        assert progress.fixtures == fixtures


def test_a_progress_file_past_its_limits_is_refused_and_kept(folder):
    file = hollow(folder / FILE, 200 * 10**6)
    with pytest.raises(Refused, match="line 1 is over 8 MiB"), open_progress_file(folder):
        pass
    assert file.stat().st_size == 200 * 10**6
    file.write_text('{"gamelobby_contest": 1, "settings": ' + '{"a":' * 100_000 + "\n")
    with pytest.raises(Refused, match="damaged at line 1"), open_progress_file(folder):
        pass


@pytest.mark.parametrize(
    ("name", "size", "limit"),
    [
        ("bot.txt", MIB, "bot.txt is over 64 KiB"),
        ("bot.py", 65 * MIB, "bot.py is over 64 MiB"),
        ("weights", SUBMISSION.size + 1, "2,048 MiB, the limit for a submission"),
    ],
)
def test_a_submission_past_a_limit_fails_alone(folder, name, size, limit):
    hollow(folder / "ann" / name, size)
    with pytest.raises(LoadError, match=limit):
        bot_in(folder / "ann", folder / "copy", "connect4")


def test_a_submission_of_deeply_nested_folders_fails_alone(folder):
    (folder / "ann").joinpath(*"a" * 150).mkdir(parents=True)
    (folder / "ann" / "bot.py").touch()
    with pytest.raises(LoadError, match="folders over 100 deep"):
        bot_in(folder / "ann", folder / "copy", "connect4")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_bot_txt_is_read_however_it_was_saved(folder, encoding):
    (folder / "ann").mkdir()
    (folder / "ann" / "bot.txt").write_bytes("exec:java Zoë\r\n".encode(encoding))
    assert bot_in(folder / "ann", folder / "copy", "connect4").words == ("java", "Zoë")


def test_a_locale_without_accents_spoils_no_password_and_stops_no_output(folder, make_lobby):
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    (folder / "class.csv").write_text("name\nZoë\n", "utf-8")
    assert run("gamelobby", "accounts", "class.csv", "--dry-run", env=plain).stdout == "Zo\\xeb\n"
    run("gamelobby", "operator", "root", input="sécret\n", env=plain)
    make_lobby(db="gamelobby.db").connect().ok("login root sécret")


def test_a_progress_file_that_an_editor_has_saved_loses_no_game(folder):
    original = (ROOT / "tests/arena/formats/1" / FILE).read_bytes()

    def fixtures(content):
        (folder / FILE).write_bytes(content)
        with open_progress_file(folder) as progress:
            return progress.fixtures

    assert fixtures(original.replace(b"\n", b"\r\n \r\n")) == fixtures(original) != []
    with pytest.raises(Refused, match="line 1 ends in CR alone"):
        fixtures(original.replace(b"\n", b"\r"))
    assert (folder / FILE).stat().st_size == len(original)
