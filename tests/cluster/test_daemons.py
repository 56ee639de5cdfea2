"""Three real nodes, a real PostgreSQL and a real Redis, each of which fails while bots play."""

import os
import signal
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory

import pytest

from gamelobby.client import connect as connect_blocking
from tests.cluster.live import Lobby, health
from tests.daemons import BIN, EXAMPLES, PATIENCE, eventually, is_running, refusal
from tests.services import free_port, free_ports, sql


def kill(lobby):
    for choose in (lobby.other, lobby.host):
        (node := choose()).kill()
        lobby.plays_on()
        node.start()


def pause(lobby):
    (node := lobby.host()).process.send_signal(signal.SIGSTOP)
    try:
        eventually(lambda: sql(lobby.url, "SELECT count(*) FROM nodes") == [(2,)])
        before = lobby.moves.total()
        eventually(lambda: lobby.moves.total() > before + 5)
    finally:
        node.process.send_signal(signal.SIGCONT)
    eventually(lambda: "has lost its lease" in node.log and lobby.is_whole())


def restart_redis(lobby):
    lobby.redis.stop()
    try:
        eventually(lambda: all("Redis is away" in health(node) for node in lobby.nodes))
    finally:
        lobby.redis.start()
    eventually(lobby.is_whole)


def restart_postgres(lobby):
    lobby.postgres.stop()
    try:
        eventually(lambda: all("PostgreSQL is away" in health(node) for node in lobby.nodes))
        before = lobby.moves.total()
        assert "PostgreSQL is away" in health(lobby.nodes[0])
        assert lobby.moves.total() == before
    finally:
        lobby.postgres.start()
    eventually(lobby.is_whole)


def upgrade(lobby):
    for node in lobby.nodes:
        node.stop()
        assert (node.process.returncode in (0, -signal.SIGTERM), "Traceback" in node.log) == (
            True,
            False,
        )
        assert sql(lobby.url, "SELECT count(*) FROM nodes") == [(2,)]
        lobby.plays_on()
        assert not any("lease" in each.log or "is paused" in each.log for each in lobby.nodes)
        node.start()
        lobby.plays_on()


@pytest.mark.parametrize("trouble", [kill, pause, restart_redis, restart_postgres, upgrade])
def test_every_match_is_finished_whole_and_rated_once(daemons, postgres, redis, trouble):
    Lobby(daemons, postgres, redis).plays_whole_matches_through(trouble)


def test_a_mistake_in_the_addresses_is_one_line_with_no_password(tmp_path, postgres, redis):
    url, nowhere = postgres.new_database(), f"redis://nobody:hunter2@127.0.0.1:{redis.port}"
    for flags, words in {
        ("--bus", redis.url): "--db postgresql://",
        ("--db", url, "--bus", "localhost"): "such as redis://",
        ("--db", url, "--bus", nowhere): f"{redis.url}: ",
        ("--db", postgres.url("nothing")): 'database "nothing" does not exist',
    }.items():
        line = refusal(tmp_path, *flags)
        assert (words in line, "hunter2" in line) == (True, False), line


def test_the_script_of_make_cluster_starts_one_lobby_and_stops_it_all(daemons):
    first, web = (free_ports(3) for _ in range(2))
    with TemporaryDirectory() as folder:  # PostgreSQL's own user must be able to reach it.
        Path(folder).chmod(0o755)
        ports = {"PORT": first, "WEB": web, "PG_PORT": free_port(), "REDIS_PORT": free_port()}
        settings = {name: str(port) for name, port in ports.items()}
        settings |= {"FOLDER": folder, "PATH": f"{BIN}:{os.environ['PATH']}"}
        script = daemons.spawn(
            "bash", EXAMPLES / "cluster.sh", env=os.environ | settings, stdout=PIPE, text=True
        )
        try:
            nodes = [script.stdout.readline().split()[1].rstrip(":") for _ in range(3)]
            with (
                connect_blocking(f"127.0.0.1:{first}", name="ann"),
                connect_blocking(f"127.0.0.1:{first + 2}", name="bob") as bob,
            ):
                assert [player.name for player in bob.who()] == ["ann", "bob"]
        finally:
            script.terminate()
            script.wait(PATIENCE)
        assert not any(map(is_running, nodes))
        assert not Path(folder, "postgres", "postmaster.pid").exists()
