import signal
import socket
import sqlite3
from contextlib import closing
from types import SimpleNamespace
from urllib.request import urlopen

import pytest
from twisted.internet.address import IPv4Address

from gamelobby.daemon import ports
from gamelobby.daemon.settings import FLAGS
from tests.daemons import BIN, eventually, is_running, refusal, run


def test_it_logs_where_it_listens_and_how_to_connect(daemons):
    daemon = daemons.start()
    assert f"To play, run: telnet localhost {daemon.port}" in daemon.log
    assert (daemons.folder / "gamelobby.db").exists()
    with urlopen(f"{daemon.web}/") as page, urlopen(f"{daemon.web}/healthz") as health:
        assert f"telnet localhost {daemon.port}" in page.read().decode()
        assert health.read() == b"ok\n"


def test_several_endpoints_serve_one_lobby(daemons):
    daemon = daemons.start("--listen", "unix:lobby.sock", "--listen=tcp:0:interface=127.0.0.1")
    second = int(daemon.log.split("Listening on 127.0.0.1:")[2].split()[0])
    daemon.connect("login ann")
    with socket.socket(socket.AF_UNIX) as unix, unix.makefile() as lines:
        unix.connect(str(daemons.folder / "lobby.sock"))
        unix.sendall(b"login bob\n")
        assert any("Hello, bob" in line for line in lines)
        who = daemon.connect("login cy", port=second).ask("who")
    assert [player["name"] for player in who["players"]] == ["ann", "bob", "cy"]


def test_the_limits_and_the_join_password_are_flags(daemons):
    daemon = daemons.start("--max-players", "1", "--max-tables=1", "--join-password", "a b")
    ann = daemon.connect("login ann", "login ann a b", "create gomoku", "create gomoku")
    assert [r.get("code") for r in ann.replies[1:]] == [
        "bad_credentials",
        None,
        None,
        "too_many_tables",
    ]
    assert daemon.connect().ask("login bob a b")["code"] == "server_full"
    assert "a b" not in daemon.log.replace("a bot", "")


def test_as_a_daemon_it_writes_a_pid_file_plays_and_stops(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    flags = ["--rundir", home, "--logfile", tmp_path / "log", "gamelobby", "--listen", 0]
    assert run("twistd", *flags, "--web", "off", cwd=tmp_path).returncode == 0
    pid = (tmp_path / "twistd.pid").read_text()
    try:
        port = int((tmp_path / "log").read_text().split("Listening on 127.0.0.1:")[1].split()[0])
        with socket.create_connection(("127.0.0.1", port), 60) as sock, sock.makefile() as lines:
            sock.sendall(b"login ann\nplay connect4 bot=easy\n4\n")
            assert any("house:easy played" in line for line in lines)
    finally:
        run("kill", pid)
    eventually(lambda: not is_running(pid))
    assert not (tmp_path / "twistd.pid").exists()
    assert (home / "gamelobby.db").exists()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_tells_everyone_ends_the_bots_and_keeps_the_match(daemons, stop):
    daemon = daemons.start()
    ann = daemon.connect("login ann", "play connect4 bot=easy", "move 4")
    ann.next("turn"), ann.next("turn")
    (worker,) = daemon.children()
    daemon.process.send_signal(stop)
    assert ann.next("bye")["reason"] == "shutdown"
    daemon.process.wait(60)
    assert not is_running(worker)
    assert "Traceback" not in daemon.log
    daemon.start()
    assert daemon.connect(f"resume {ann.replies[1]['token']}").next("turn")["ply"] == 2


def test_twist_runs_it_too(daemons):
    daemon = daemons.start("--db", ":memory:", runner=[BIN / "twist", "--log-format=text"])
    assert daemon.connect().ask("login ann")["type"] == "ok"
    assert not list(daemons.folder.glob("*.db*"))


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--max-player", "3"], "no flag --max-player. Did you mean --max-players?"),
        (["-n"], "before the word gamelobby"),
        (["--max-tables", "many"], "--max-tables must be a whole number"),
        (["--max-players", "0"], "at least 1"),
        (["--db"], "--db needs a value"),
        (["--listen", "nonsense"], "--listen nonsense is not an endpoint"),
        (["--listen", "99999"], "99999"),
        (["--db", "no/such/folder.db"], "there is no folder"),
        (["--rules", "missing.py"], "missing.py: there is no such file"),
        (["--join-password", ""], "cannot be empty"),
    ],
)
def test_a_bad_flag_gives_one_clear_line(tmp_path, flags, words):
    assert words in refusal(tmp_path, *flags)


@pytest.mark.parametrize("runner", [("twistd", "-n"), ("twistd",), ("twist",)])
def test_a_port_in_use_gives_one_clear_line(tmp_path, runner):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal(tmp_path, "--listen", port, runner=runner)
    assert f"cannot listen on {port}: it is in use" in line


def test_a_database_that_another_daemon_has_open_is_refused(daemons):
    daemon = daemons.start()
    assert "gamelobby.db is in use by another gamelobby" in refusal(daemons.folder)
    assert daemon.connect().ask("login ann")["type"] == "ok"


def test_another_programs_database_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "grades.db")) as db:
        db.execute("CREATE TABLE grades (name)")
    assert "grades.db is another program's" in refusal(tmp_path, "--db", "grades.db")


def test_help_lists_every_flag():
    text = run("twistd", "gamelobby", "--help").stdout
    assert [name for name in FLAGS if f"--{name}" not in text] == []


def test_lan_opens_bare_ports_and_leaves_spelled_out_endpoints_alone():
    assert "interface=127.0.0.1" in ports.endpoint_string("4040", lan=False)
    assert "interface=0.0.0.0" in ports.endpoint_string("4040", lan=True)
    assert "0.0.0.0" not in ports.endpoint_string("tcp:4040:interface=127.0.0.1", lan=True)


def test_an_open_port_says_what_to_tell_friends(monkeypatch):
    ips = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "192.0.2.7", ("fe80::1", 0, 2))]
    monkeypatch.setattr(ports.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    port = SimpleNamespace(getHost=lambda: IPv4Address("TCP", "0.0.0.0", 4040))
    _, friends, warning = ports.Door(port, "4040").how_to_join(password=False)
    assert friends == "Tell friends on your network to run: telnet 192.0.2.7 4040"
    assert "--join-password" in warning
