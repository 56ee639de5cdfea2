"""Someone who runs no server does not wait for one to be imported."""

import json
import sys
from subprocess import run

import pytest

from tests.kit.make_records import RECORDS

SERVER = (
    "twisted",
    *(f"gamelobby.{part}" for part in ("lobby", "net", "store", "daemon", "cluster", "web")),
)
LIGHT = "bot starter duel replay contest enrol standings new-game try check verify import psq"
PROGRAM = """
import json, sys
from gamelobby.cli import main
try:
    sys.exit(main(sys.argv[1:]))
finally:
    print(json.dumps(list(sys.modules)))
"""


def imported_by(*words, cwd=None):
    done = run([sys.executable, "-c", PROGRAM, *words], capture_output=True, text=True, cwd=cwd)
    assert done.returncode == 0, done.stderr
    return set(json.loads(done.stdout.splitlines()[-1]))


def test_the_list_of_commands_needs_nothing_of_gamelobby_but_itself():
    own = {name for name in imported_by("--help") if name.startswith(("gamelobby.", "twisted"))}
    assert own == {"gamelobby.cli"}


@pytest.mark.parametrize("command", LIGHT.split())
def test_a_light_command_starts_without_the_server(command):
    assert imported_by(command, "--help").isdisjoint(SERVER)


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_a_record_is_read_without_the_server(command):
    assert imported_by(command, RECORDS / "belot-1.json").isdisjoint(SERVER)
