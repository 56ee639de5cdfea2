"""House bots run the code that the server loaded, and one game's fault stays its own."""

import os
import shutil
import signal
import sys

import pytest

from gamelobby.bots.house.process import LOGGED_BYTES
from tests.daemons import eventually, is_running
from tests.rules.test_discovery import NIM, package
from tests.rules.test_versions import nim, saved


def nim_whose_bot(*lines, version=1):
    body = "".join(f"        {line}\n" for line in lines)
    return f"{nim(version)}\n    def house_move(self, seen, level, rng):\n{body}"


def bots_reply(player, game="nim", move="1"):
    """The bot's first move in a new match, or else how that match ended."""
    player.forget()
    player.ask(f"play {game} bot=easy")
    player.ask(f"move {move}")
    player.next("moved")
    event = player.next("moved", "over")
    if event["type"] == "over":
        return event["reason"]
    player.ask("resign")
    player.next("over")
    return event["move"]


def kill_bots(daemon):
    for worker in daemon.children():
        os.kill(int(worker), signal.SIGKILL)
    eventually(lambda: not daemon.children())


def test_a_syntax_error_saved_in_a_running_servers_file_troubles_no_bot(daemons, tmp_path):
    file = saved(tmp_path / "nim.py", nim_whose_bot("return '2'"))
    ann = daemons.start("--rules", file).connect("login ann")
    file.write_text("def oops(:")
    assert bots_reply(ann, "connect4") in list("1234567")
    assert bots_reply(ann) == "2"


@pytest.mark.parametrize(
    ("imports", "neighbour"),
    [
        ("import brain", "brain.py"),
        ("from parts import brain", "parts/brain.py"),
        ("from parts.deep import brain", "parts/deep/brain/__init__.py"),
    ],
)
def test_a_bots_neighbours_outlast_edits_deletion_and_its_process(
    daemons, tmp_path, imports, neighbour
):
    folder = tmp_path / "rules"
    file = saved(folder / "nim.py", nim_whose_bot(imports, "return brain.MOVE"))
    brain = saved(folder / neighbour, "from habits import MOVE")
    habits = saved(folder / "habits.py", "MOVE = '2'")
    daemon = daemons.start("--rules", file)
    ann = daemon.connect("login ann")
    brain.write_text("MOVE = '3'")
    habits.write_text("MOVE = '1'")
    assert bots_reply(ann) == "2"
    shutil.rmtree(folder)
    kill_bots(daemon)
    assert bots_reply(ann) == "2"


def test_a_module_that_a_game_finds_by_itself_is_kept_too(daemons, tmp_path):
    brain = saved(tmp_path / "lib" / "brain.py", "MOVE = '2'")
    opening = f"import sys\nsys.path.append({str(brain.parent)!r})\nimport brain\n"
    file = saved(tmp_path / "nim.py", opening + nim_whose_bot("return brain.MOVE"))
    ann = daemons.start("--rules", file).connect("login ann")
    brain.write_text("MOVE = '3'")
    assert bots_reply(ann) == "2"


@pytest.mark.parametrize("place", ["edited-in-place", "site-packages"])
def test_an_installed_games_bot_runs_what_the_server_loaded(daemons, tmp_path, place):
    folder = tmp_path / place
    saved(folder / "sticks" / "__init__.py", nim_whose_bot("from .brain import M", "return M"))
    brain = saved(folder / "sticks" / "brain.py", "M = '2'")
    package(folder, "nim = sticks:Nim")
    ann = daemons.start(env=os.environ | {"PYTHONPATH": str(folder)}).connect("login ann")
    brain.write_text("M = '3'")
    assert bots_reply(ann) == "2"


def test_a_live_match_keeps_the_bot_of_its_own_version(daemons, tmp_path):
    source = ("import brain", "return brain.MOVE")
    old = saved(tmp_path / "old" / "nim.py", nim_whose_bot(*source))
    saved(tmp_path / "old" / "brain.py", "MOVE = '2'")
    daemon = daemons.start("--rules", old)
    token = daemon.connect("login ann", "play nim bot=easy").replies[1]["token"]
    daemon.stop()
    new = saved(tmp_path / "nim.py", nim_whose_bot(*source, version=2))
    saved(tmp_path / "brain.py", "MOVE = '3'")
    daemon = daemons.start("--rules", old, "--rules", new)
    ann = daemon.connect(f"resume {token}", "move 1")
    assert [ann.next("moved", "over").get("move") for _ in range(2)] == ["1", "2"]
    assert bots_reply(daemon.connect("login bob")) == "3"


@pytest.mark.parametrize("fault", ["raise ImportError('only here')", "os._exit(0)", "sys.exit()"])
def test_a_game_that_fails_to_load_in_a_bots_process_fails_alone(daemons, tmp_path, fault):
    opening = f"import os, sys\nif 'worker' in sys.argv[0]: {fault}\n"
    ann = daemons.start("--rules", saved(tmp_path / "nim.py", opening + NIM)).connect("login ann")
    assert bots_reply(ann) == "aborted"
    assert bots_reply(ann, "connect4") in list("1234567")


def test_a_bot_that_spoils_its_process_spoils_no_other_games(daemons, tmp_path):
    vandal = nim_whose_bot("import sys", "sys.modules['__main__'].Random = None", "return '2'")
    ann = daemons.start("--rules", saved(tmp_path / "nim.py", vandal)).connect("login ann")
    assert bots_reply(ann) == "2"
    assert bots_reply(ann, "connect4") in list("1234567")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a bot's memory")
def test_a_bot_cannot_take_most_of_the_memory(daemons, tmp_path):
    most = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") * 2 // 3
    glutton = nim_whose_bot(f"bytes({most})", "return '2'")  # Its pages are never touched.
    daemon = daemons.start("--rules", saved(tmp_path / "nim.py", glutton))
    assert bots_reply(daemon.connect("login ann")) == "aborted"
    assert "MemoryError" in daemon.log


def test_a_bot_that_reads_its_input_fails_with_the_line_that_it_ran(daemons, tmp_path):
    file = saved(tmp_path / "nim.py", nim_whose_bot("return input('which?')"))
    daemon = daemons.start("--rules", file)
    file.write_text("# Another text.\n" * 100)
    assert bots_reply(daemon.connect("login ann")) == "aborted"
    assert "return input('which?')" in daemon.log
    assert "EOFError" in daemon.log


def test_a_bot_cannot_flood_the_log(daemons, tmp_path):
    file = saved(tmp_path / "nim.py", nim_whose_bot("print('~' * 10**6, flush=True)", "return '2'"))
    daemon = daemons.start("--rules", file)
    assert bots_reply(daemon.connect("login ann")) == "2"
    assert daemon.log.count("~") == LOGGED_BYTES


def test_a_hung_bot_ends_by_itself_after_its_daemon_is_killed(daemons, tmp_path):
    # The bot brings its alarm forward, if it has one, so that the test need not wait for it.
    hang = nim_whose_bot(
        "import signal, time",
        "print('hanging', flush=True)",
        "signal.alarm(min(signal.alarm(0), 2))",
        "time.sleep(100)",
    )
    daemon = daemons.start("--rules", saved(tmp_path / "nim.py", hang))
    daemon.connect("login ann", "play nim bot=easy", "move 1")
    eventually(lambda: "hanging" in daemon.log)
    (worker,) = daemon.children()
    daemon.kill()
    assert eventually(lambda: not is_running(worker))


def test_hung_bots_leave_room_for_another_games(daemons):
    daemon = daemons.start()
    for player in range(10):
        daemon.connect(f"login slow{player}", "play fragile fails=bot_hangs bot=easy", "move go")
    assert bots_reply(daemon.connect("login ann"), "connect4") in list("1234567")
    daemon.stop()
    assert "more than 60 seconds" not in daemon.log
