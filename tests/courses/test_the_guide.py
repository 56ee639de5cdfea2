"""docs/run-a-course.md is typed, line by line, from its first `gamelobby` command on."""

import csv
import re
import shlex
from zipfile import ZipFile

import pytest

from tests.daemons import EXAMPLES, PATIENCE, ROOT, need, run

from .live import until

GUIDE = (ROOT / "docs" / "run-a-course.md").read_text()
STEPS = [
    (kind, re.sub(r"\b20(3\d-)", r"21\1", line))
    for kind, block in re.findall(r"(?s)```(\w+)\n(.*?)```", GUIDE)[1:]
    for line in block.splitlines()
]
"""The first block installs it, as tests/release does. The dates are moved a century on."""


class Reader:
    """Fills in what the guide leaves open, and waits where a person would."""

    def __init__(self, daemons):
        self.daemons, self.folder, self.telnet = daemons, daemons.folder, None

    def shell(self, line):
        program, *words = shlex.split(line)
        if program == "twistd":
            # A test binds only loopback.
            self.daemon = self.daemons.start(*(word for word in words[1:] if word != "--lan"))
            self.telnet = self.daemon.connect("login teacher secret")
            return
        if words[0] in ("grades", "archive"):
            self.await_the_end()
        if "--operator" in words:
            words += ["--server", "HOST:4040"]
        if "TOKEN" in words:
            words[words.index("TOKEN")] = self.rows("tokens.csv")[0]["token"]
        words = [self.daemon.address if word == "HOST:4040" else word for word in words]
        done = run(program, *words, input="secret\n", cwd=self.folder)
        assert done.returncode == 0, (line, done.stdout, done.stderr)

    def type(self, line):
        if "MATCH" in line:
            self.await_the_end()
            line = line.replace("MATCH", str(self.type("played 1 cy")["games"][0]["match"]))
        fewer_games = " ladder_games=6 baseline_games=2" * line.startswith("organise")
        reply = self.telnet.ask(line + fewer_games)
        assert reply["type"] == "ok", reply
        return reply

    def await_the_end(self):
        until(
            lambda: (c := self.type("course 1"))["is_settled"] and c["info"]["status"] == "finished"
        )

    def rows(self, name):
        return list(csv.DictReader((self.folder / name).read_text("utf-8-sig").splitlines()))


@pytest.mark.timeout(10 * PATIENCE)
def test_it_goes_from_an_empty_folder_to_the_gradebook(daemons):
    need("bwrap")
    reader, folder = Reader(daemons), daemons.folder
    (folder / "class.csv").write_text("name,group\ndee,a\nann,a\nbob,b\ncy,b\n")
    for name in ("reference.py", "mended.py"):
        (folder / name).write_bytes((EXAMPLES / "random_bot.py").read_bytes())

    for kind, line in STEPS:
        reader.shell(line) if kind == "sh" else reader.type(line)

    grades = {row["name"]: row["Lab-4"] for row in reader.rows("grades/grades.csv")}
    assert grades == {"dee": "50", "ann": "0", "bob": "0", "cy": "0"}
    assert (folder / "grades" / "feedback" / "dee.html").is_file()
    assert (folder / "grades" / "gradescope" / "dee" / "results.json").is_file()
    with ZipFile(folder / "course-1.zip") as archive:
        assert "submissions/cy/version-1.zip" in archive.namelist()
    copied = reader.type("course 2")
    assert [each["name"] for each in copied["baselines"]] == ["medium", "reference"]
