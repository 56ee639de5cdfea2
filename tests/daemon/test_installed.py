"""The product as a user gets it: installed outside the checkout, and played from a terminal."""

import os
import re
import select
import shutil
import subprocess
import sys

import pytest

from tests.daemons import EXAMPLES, PATIENCE, ROOT, need, run

SOURCES = ["gamelobby", "twisted", "setup.cfg", "pyproject.toml", "README.md"]


def succeed(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def install(folder, way):
    """A new environment with gamelobby in it, from a copy of the checkout."""
    source = folder / "source"
    source.mkdir()
    succeed("cp", "-R", *(ROOT / name for name in SOURCES), source)
    if way == "wheel":
        succeed("python", "-m", "build", "--outdir", folder, source)
        target = list(folder.glob("*.whl"))
    elif way == "git":
        git = [need("git"), "-C", source, "-c", "user.name=test", "-c", "user.email=test@test"]
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "test"]):
            succeed(*git, *step)
        target = [f"git+{source.as_uri()}"]
    else:
        target = ["--editable", source]
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "env"], check=True)
    succeed("pip", "--python", folder / "env/bin/python", "install", "--no-compile", *target)
    if way != "editable":
        shutil.rmtree(source)
    return folder / "env/bin"


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    return install(tmp_path_factory.mktemp("wheel"), "wheel")


@pytest.mark.parametrize("way", ["wheel", "git", "editable"])
def test_twistd_and_twist_work_from_any_folder(request, daemons, tmp_path_factory, way):
    if way == "wheel":
        scripts = request.getfixturevalue("from_wheel")
    else:
        scripts = install(tmp_path_factory.mktemp(way), way)
    for runner in ([scripts / "twistd", "-n"], [scripts / "twist", "--log-format=text"]):
        daemon = daemons.start("--db", ":memory:", runner=runner)
        ann = daemon.connect("login ann", "help gomoku", "play gomoku bot=easy", "move h8")
        assert "swap2" in ann.replies[2]["message"]
        assert [ann.next("moved")["seat"] for _ in range(2)] == [0, 1]


def test_the_wheel_holds_every_file_of_the_package(from_wheel):
    def files(package):
        found = (file.relative_to(package) for file in package.rglob("*") if file.is_file())
        return {file for file in found if "__pycache__" not in file.parts}

    (installed,) = from_wheel.parent.glob("lib/*/site-packages/gamelobby")
    assert files(installed) == files(ROOT / "gamelobby")


class Terminal:
    """A program on a pseudo-terminal, and a person at its keyboard."""

    def __init__(self, daemons, *command):
        self._keys, tty = os.openpty()
        daemons.callback(os.close, self._keys)
        streams = {"stdin": tty, "stdout": tty, "stderr": tty}
        self.process = daemons.spawn(*command, **streams, preexec_fn=lambda: os.login_tty(0))
        os.close(tty)
        self._screen = ""

    def type(self, keys):
        os.write(self._keys, keys.encode())

    def expect(self, pattern):
        while not (found := re.search(pattern, self._screen)):
            assert select.select([self._keys], [], [], PATIENCE)[0], self._screen
            self._screen += os.read(self._keys, 65536).decode(errors="replace")
        self._screen = self._screen[found.end() :]
        return found[0]


@pytest.mark.parametrize("program", ["telnet", "nc"])
def test_a_person_plays_a_whole_game_against_a_python_bot(daemons, from_wheel, program):
    client = need(program)
    daemon = daemons.start(runner=[from_wheel / "twistd", "-n"])
    flags = ["--game", "connect4", "--server", daemon.address, "--games", "1"]
    bot = daemons.spawn(
        from_wheel / "gamelobby", "bot", EXAMPLES / "search_bot.py", *flags, stdout=subprocess.PIPE
    )
    assert b"is waiting" in bot.stdout.readline()
    person = Terminal(daemons, client, "127.0.0.1", str(daemon.port))
    person.expect("login YOURNAME")
    person.type("login anx\x7fn\r")
    person.expect("Hello, ann")
    person.type("play connect4\r")
    column = 1
    while (shown := person.expect(r"Your move|is full|You win|search_bot wins|a draw")) in (
        "Your move",
        "is full",
    ):
        column += shown == "is full"
        person.type(f"{column}\r")
    assert bot.wait(PATIENCE) == 0
    verdict = {
        "You win": b"lost to ann",
        "search_bot wins": b"beat ann",
        "a draw": b"drew with ann",
    }
    assert verdict[shown] in bot.stdout.read()
    person.type("quit\r")
    person.expect("Goodbye")


def test_telnet_hides_a_password_and_then_shows_typing_again(daemons):
    telnet = need("telnet")
    person = Terminal(daemons, telnet, "127.0.0.1", str(daemons.start().port))
    person.expect("for boards in colour")
    person.type("register ann\r")
    shown = ""
    for prompt in ("Type a new password", "Type it again"):
        shown += person.expect(f"(?s).*{prompt}")
        person.type("hunter2\r")
    shown += person.expect("(?s).*Hello, ann")
    person.type("ping\r")
    assert "hunter2" not in shown
    assert "ping" in person.expect("(?s).*pong")


def test_output_still_shows_after_ctrl_c_ctrl_z_and_ctrl_d_in_telnet(daemons):
    telnet = need("telnet")
    person = Terminal(daemons, telnet, "127.0.0.1", str(daemons.start().port))
    person.expect("for boards in colour")
    person.type("\x03")
    person.expect(r"\^C")
    for keys in ("", "\x1b[A", "\x04", "\x1a"):
        person.type(keys)
        person.type("\rping\r")
        assert person.expect("pong|no command|UTF-8") == "pong"


def test_a_telnet_that_negotiates_is_refused_each_option_once_and_plays_on(daemons):
    person = Terminal(daemons, need("telnet"))
    person.type("toggle options\r")
    person.type(f"open 127.0.0.1 -{daemons.start().port}\r")  # The minus makes it negotiate.
    shown = person.expect("(?s).*for boards in colour")
    person.type("ping\r")
    shown += person.expect("(?s).*pong")
    asked = re.findall(r"SENT (DO|WILL) (.*)", shown)
    refusals = [({"DO": "WONT", "WILL": "DONT"}[verb], option) for verb, option in asked]
    assert len(asked) > 3
    assert re.findall(r"RCVD (\w+) (.*)", shown) == refusals
