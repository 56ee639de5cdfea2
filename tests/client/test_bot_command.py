import signal
import subprocess

import pytest

from gamelobby import events
from gamelobby.client import connect
from tests.daemons import BIN, EXAMPLES, PATIENCE, run


def bot(server, file, *flags):
    return run("gamelobby", "bot", file, "--server", server.address, *flags)


@pytest.mark.parametrize("example", ["random_bot.py", "search_bot.py"])
def test_the_example_bots_play_a_house_bot(server, example):
    done = bot(server, EXAMPLES / example, "--game", "connect4", "--against", "easy", "--games", 2)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("house:easy") == 2


def test_a_bot_file_can_import_its_neighbours_and_take_options(server, tmp_path):
    (tmp_path / "helper.py").write_text(
        "def pick(turn): assert turn.options['size'] == 5; return 0"
    )
    (tmp_path / "my bot.py").write_text(
        "import helper\ndef choose(t): return t.legal[helper.pick(t)]"
    )
    flags = ["--game", "gomoku", "--option", "size=5", "--option", "bot=easy"]
    assert bot(server, tmp_path / "my bot.py", *flags).stdout.startswith("Match ")


def test_it_takes_quick_matches_rematches_and_challenges_until_stopped(server, daemons):
    flags = ["--game", "connect4", "--server", server.address]
    with connect(server.address, name="random_bot") as person:
        process = daemons.spawn(
            *(BIN / "gamelobby", "bot", EXAMPLES / "random_bot.py", *flags),
            stdout=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        name = process.stdout.readline().split()[0]
        table = person.queue("connect4").table
        person.wait(table), person.resign()
        person.ready()
        assert person.wait(table).players == ("random_bot", name)
        person.resign()
        person.challenge(name, "gomoku")
        assert next(e for e in person.events() if isinstance(e, events.Challenge)).to == name
        person.challenge(name, "connect4")
        assert person.wait(table + 1).ply == 0
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 130
        assert person.wait(table + 1).won


@pytest.mark.parametrize(
    ("source", "game", "words"),
    [
        ("x = 1", "connect4", "defines no function choose(turn)"),
        ("import nothing_here", "connect4", "line 1: ModuleNotFoundError"),
        ("def choose(turn): return 1 / 0", "connect4", "line 1, in choose"),
        ("def choose(turn): return 0", "connect4", "choose returned 0."),
        ("def choose(turn): pass", "connect4", "choose returned None."),
        ("def choose(turn): pass", "conect4", "Did you mean connect4?"),
    ],
)
def test_a_mistake_is_named(server, tmp_path, source, game, words):
    (tmp_path / "mine.py").write_text(source)
    done = bot(server, tmp_path / "mine.py", "--game", game, "--against", "easy")
    assert done.returncode == 1
    assert words in done.stderr
    assert "gamelobby/" not in done.stderr
