"""A class list that is read over the wire."""

from base64 import b64encode

import pytest


@pytest.fixture
def root(lobby):
    return lobby.register("root", operator=True)


def upload(client, data):
    client.ok("upload")
    for first in range(0, len(data), 3000):
        client.ok(f"upload {b64encode(data[first : first + 3000]).decode()}")


def test_a_list_is_read_with_each_problem_and_makes_no_account(lobby, root):
    upload(root, "7b;\nPupil;Seat\nZoë O'Neil;1\nROOT;2\n;3\nzoë oneil;4\n".encode("cp1252"))
    assert "Say which of these has the names" in root.error("classlist")["cause"]
    read = root.ok("classlist column=Pupil tidy=yes")
    assert read["headings"] == ["Pupil", "Seat"]
    assert [tuple(row.values()) for row in read["rows"]] == [
        (3, "Zoë_ONeil", ["Zoë O'Neil", "1"], ""),
        (4, "ROOT", ["ROOT", "2"], "The name ROOT is registered."),
        (5, "", ["", "3"], "It has no name."),
        (6, "zoë_oneil", ["zoë oneil", "4"], "The name zoë_oneil is listed twice."),
    ]
    assert read["remarks"][0].endswith("If that is wrong, choose its encoding.")
    assert len(lobby.state.accounts) == 1
    assert root.error("classlist")["cause"] == "No file is uploaded."


@pytest.mark.parametrize(
    "line",
    [
        *("upload a", "upload é", "classlist tidy=perhaps", "classlist colour=red"),
        *(f"classlist encoding={name}" for name in ("klingon", "hex", "utf-32")),
    ],
)
def test_a_refusal_leaves_the_file_as_it_was(root, line):
    upload(root, b"name\nann\n")
    assert root.refused(line) == "bad_argument"
    assert [row["name"] for row in root.ok("classlist")["rows"]] == ["ann"]


def test_a_list_has_limits(root):
    upload(root, b"ann\n" * 2**18)
    assert "over 1 MiB" in root.error("upload YQ==")["cause"]
    upload(root, b"ann\n" * 2001)
    assert "over 2,000 names" in root.error("classlist")["cause"]
