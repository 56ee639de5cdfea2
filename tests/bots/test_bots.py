"""Python files and `exec:` programs, well-behaved or not, each in a real process."""

import re

import pytest

from gamelobby.bots.drivers import driver
from gamelobby.bots.failures import BotFailed
from gamelobby.bots.solo import open_bot
from gamelobby.bots.specs import checked_spec
from gamelobby.catalog.discovery import LoadError
from tests.arena.helpers import FIRST, shell_bot, turn_of, write
from tests.daemons import ROOT, eventually, is_running


def failure_of(bot, turn):
    with pytest.raises(BotFailed) as caught:
        bot.choose(turn)
    return caught.value


def test_a_python_bot_may_print_read_flood_and_be_called_random(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GAMELOBBY_TOKEN", "secret")
    write(tmp_path / "neighbour.py", "COLUMNS = [4]")
    source = """
        import os, random, sys
        import neighbour
        print("loading")
        def choose(turn):
            assert sys.stdin.read() == "" and "GAMELOBBY_TOKEN" not in os.environ
            assert turn.game.to_move(turn.sample()) == turn.seat
            os.write(1, b'{"type":"answer","move":"1"}\\n\\xff')
            print("x" * 3_000_000, turn.moves, end="")
            return random.choice(neighbour.COLUMNS)
    """
    with open_bot(write(tmp_path / "random.py", source), "connect4") as bot:
        assert bot.choose(turn_of(moves="12")) == "4"
        output = bot.take_output()
        assert output.startswith("loading\n") and "bytes left out" in output and len(output) < 5000
        bot.choose(turn_of(moves="1243"))
        assert bot.take_output().endswith("['1', '2', '4', '3']")
    assert bot.name == "random"


@pytest.mark.parametrize(
    ("deed", "reason", "message", "detail"),
    [
        ("return 1 / 0", "crash", "raised ZeroDivisionError", "return 1 / 0"),
        ("sys.exit(3)", "crash", "raised SystemExit: 3", "sys.exit(3)"),
        ("os.abort()", "crash", "signal 6", "in choose"),
        ("return", "illegal", "`return` missing", ""),
        ("return 8", "illegal", '"8", which is not one of: 1, 2', ""),
        ("while True: pass", "timeout", "ran out of time", "while True: pass"),
    ],
)
def test_a_python_bot_that_fails_is_blamed(tmp_path, deed, reason, message, detail):
    file = write(tmp_path / "bot.py", f"import os, sys\ndef choose(turn):\n    {deed}")
    with open_bot(file, "connect4") as bot:
        bot.start()
        failure = failure_of(bot, turn_of(ms=10 if reason == "timeout" else None))
    assert failure.reason == reason
    assert message in failure.message
    assert detail in failure.detail


def test_a_bot_that_failed_has_a_new_process_for_its_next_match(tmp_path):
    crash_once = f"[ -e {tmp_path}/seen ] || {{ : > {tmp_path}/seen; echo oops >&2; exit 7; }}"
    with open_bot(shell_bot(f"{crash_once}; echo @move 2"), "connect4") as bot:
        failure = failure_of(bot, turn_of())
        assert (failure.message, failure.detail) == ("exited with status 7", "oops\n")
        assert bot.choose(turn_of(match=2)) == "2"


def test_a_hung_bot_is_killed_with_its_children(tmp_path):
    with open_bot(shell_bot("wait", f"sleep 600 & echo $! > {tmp_path}/pid"), "connect4") as bot:
        bot.start()
        assert failure_of(bot, turn_of(ms=10)).reason == "timeout"
        eventually(lambda: not is_running((tmp_path / "pid").read_text().strip()))


def test_a_crash_is_seen_even_while_a_child_holds_the_pipes():
    with open_bot(shell_bot("sleep 600 & exit 1"), "connect4") as bot:
        assert failure_of(bot, turn_of()).reason == "crash"


def test_start_up_is_bounded(monkeypatch):
    monkeypatch.setattr(driver, "START_SECONDS", 0.1)
    with open_bot("exec:yes", "connect4") as bot, pytest.raises(BotFailed, match="@ready"):
        bot.start()


def test_stray_prints_are_never_taken_for_a_move():
    chatter = (
        'echo 1; echo "move 2"; echo "@move 3" >&2; printf "thinking..."; printf "@move 4\\r\\n"'
    )
    with open_bot(shell_bot(chatter), "connect4") as bot:
        assert bot.choose(turn_of()) == "4"
        assert {"move 2", "@move 3"} < set(bot.take_output().replace("...", "\n").splitlines())


def test_a_second_answer_is_not_kept_for_the_next_turn():
    with open_bot(shell_bot('printf "@move $first\\n@move 7\\n"'), "connect4") as bot:
        assert [bot.choose(turn_of()), bot.choose(turn_of(moves="11"))] == ["1", "1"]


def test_a_move_may_have_spaces_and_capitals():
    turn = turn_of("isles")
    with open_bot(shell_bot("echo @move $(echo $first | tr a-z A-Z)"), "isles") as bot:
        assert bot.choose(turn) == turn.legal[0] != turn.legal[0].upper()


def test_the_lines_of_a_turn_are_as_documented():
    echo = 'echo @ready; while IFS= read -r l; do echo "$l"; [ "$l" = go ] && echo @move 4; done'
    manual = (ROOT / "docs" / "other-languages.md").read_text()
    with open_bot(f"exec:sh -c '{echo}'", "connect4") as bot:
        turn = turn_of(moves="4", ms=5000, clock="5s/move")
        bot.begin(turn.match, turn.options, seed=1207)
        bot.choose(turn)
        assert bot.take_output() == re.search(r"(?s)```text\n(game .*?)```", manual)[1]


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("mybot", "a bot is FILE.py, house:LEVEL"),
        ("missing.py", "no such file"),
        ("house:best", "easy, medium, hard"),
        ("exec:", "no command"),
        ("exec:sh 'open", "No closing quotation"),
        ("exec:no-such-program", "no program called no-such-program"),
        (f"exec:{ROOT}/README.md", "is not executable"),
        ("gomocup:sh", "plays only gomoku"),
    ],
)
def test_a_bad_name_is_refused_in_one_line(spec, cause):
    with pytest.raises(LoadError, match=cause), open_bot(spec, "connect4"):
        pass


def test_a_bot_is_named_after_what_it_runs():
    specs = ["house:easy", FIRST, f"exec:sh {ROOT}/tests/bots/engine.py"]
    assert [checked_spec(spec, "connect4").name for spec in specs] == ["house-easy", "sh", "engine"]
