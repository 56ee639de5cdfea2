"""One connection misbehaves. Memory stays bounded, and a match beside it goes on."""

import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.daemons import eventually

pytestmark = pytest.mark.skipif(not Path("/proc/self").exists(), reason="it reads Linux's /proc")


class Beside:
    """A match that is played on while something else happens, and a watch on memory."""

    def __init__(self, daemon):
        self._status = Path(f"/proc/{daemon.process.pid}/status")
        self.pair = [daemon.connect(f"login {name}", "play connect4") for name in ("ann", "bob")]
        self._before = self._peak_mib()

    def _peak_mib(self):
        return int(self._status.read_text().split("VmHWM:")[1].split()[0]) / 1024

    def during(self, trouble, most_mib=15):
        ann, bob = self.pair
        with ThreadPoolExecutor() as threads:
            outcome = threads.submit(trouble)
            while True:
                replies = [ann.ask("move 4"), ann.ask("takeback"), bob.ask("accept")]
                assert [reply["type"] for reply in replies] == ["ok"] * 3
                ann.forget(), bob.forget()
                if outcome.done():
                    break
        assert self._peak_mib() - self._before < most_mib
        return outcome.result()


@pytest.fixture
def daemon(daemons):
    return daemons.start(
        "--chat-burst", "1000000", "--max-plies", "1000000", "--absence-seconds", "3600"
    )


def test_a_100_mb_line_gets_one_error(daemon):
    def trouble():
        hog = daemon.connect()
        for _ in range(100):
            hog.socket.sendall(b"x" * 1_000_000)
        hog.send("", "ping")
        return [hog.next("ok", "error").get("code") for _ in range(2)]

    assert Beside(daemon).during(trouble) == ["line_too_long", None]


def test_a_watcher_that_never_reads_is_dropped_and_their_seat_waits(daemon):
    beside = Beside(daemon)
    talker = daemon.connect("login talker", "create gomoku")
    deaf = daemon.connect("login deaf", "create gomoku", "watch 1", "watch 2")

    def trouble():
        for _ in range(10_000):  # 40 MB, if it were all kept.
            talker.ask("say " + "x" * 4000)
            talker.forget()

    beside.during(trouble)
    assert daemon.log.count("dropped at the limit of 1048576 unread bytes") == 1
    assert daemon.connect(f"resume {deaf.replies[1]['token']}").replies[1]["tables"] == [3]


def test_a_healthy_client_survives_a_listing_longer_than_the_limit(daemons):
    daemon = daemons.start("--max-unread-bytes", "1000")
    ann, bob = (daemon.connect(f"login {name}", "play connect4") for name in ("ann", "bob"))
    for _ in range(1000):
        ann.ask("move 4"), ann.ask("takeback"), bob.ask("accept")
        ann.forget(), bob.forget()
    ann.send(*["moves 1"] * 100)
    assert [len(ann.next("ok")["moves"]) for _ in range(100)] == [2000] * 100


def test_a_flood_of_commands_is_answered_in_full(daemon):
    count = 100_000

    def trouble():
        hog = daemon.connect("login hog")
        with ThreadPoolExecutor() as threads:
            threads.submit(hog.send, *["who", "nonsense", "create gomoku", "stand"] * (count // 4))
            return sum(hog.next("ok", "error")["type"] == "error" for _ in range(count))

    assert Beside(daemon).during(trouble) == count // 4


def test_a_flood_of_commands_whose_answers_are_not_read_is_not_read_either(daemon):
    def trouble():
        hog = daemon.connect()
        hog.socket.settimeout(1)
        with pytest.raises(TimeoutError):
            hog.socket.sendall(b"help gomoku\n" * 5_000_000)

    Beside(daemon).during(trouble)


def test_a_flood_of_logins_guesses_and_registrations(daemon):
    def trouble():
        daemon.connect("register victim secret")
        for number in range(3000):
            with socket.create_connection(("127.0.0.1", daemon.port)) as sock:
                sock.sendall(f"login guest{number}\n".encode())
        for number in range(200):
            daemon.connect().send(f"register user{number} x" if number % 2 else "login victim no")
        return daemon.connect("login honest").replies[1]["type"]

    assert Beside(daemon).during(trouble, most_mib=60) == "ok"  # A hash takes 19 MiB.
    daemon.stop()
    assert "Traceback" not in daemon.log


def test_running_out_of_file_descriptors_is_logged_plainly_and_passes(daemons):
    daemon = daemons.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (50, 50)))
    assert "limit of 50 open files is below --max-players" in daemon.log
    beside = Beside(daemon)

    def trouble():
        with ExitStack() as sockets:
            for _ in range(80):
                sockets.enter_context(socket.create_connection(("127.0.0.1", daemon.port)))
            eventually(lambda: "Out of file descriptors at the limit of 50" in daemon.log)

    beside.during(trouble)
    eventually(lambda: len(list(Path(f"/proc/{daemon.process.pid}/fd").iterdir())) < 30)
    assert daemon.connect("login cy").replies[1]["type"] == "ok"
    assert daemon.log.count("Out of file descriptors") == 1


def test_connections_have_tcp_keepalive(daemon):
    port = daemon.connect().socket.getsockname()[1]

    def server_side_timer():
        rows = (line.split() for line in Path("/proc/net/tcp").read_text().splitlines())
        return next(row[5] for row in rows if row[2] == f"0100007F:{port:04X}")

    assert eventually(lambda: server_side_timer().startswith("02:"))  # The keepalive timer.
