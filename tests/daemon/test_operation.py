"""Endpoints, logs, metrics, and the commands that work on the database."""

import asyncio
import json
import os
import socket
import struct
from urllib.request import urlopen

import pytest
import trustme
from prometheus_client.parser import text_string_to_metric_families
from pytest_twisted import ensureDeferred
from twisted.internet import reactor

from gamelobby.client import Disconnected, connect
from gamelobby.client import asyncio as for_asyncio
from gamelobby.client import twisted as for_twisted
from tests.daemons import BIN, EXAMPLES, Wire, eventually, refusal, run


def second_port(daemon):
    return int(daemon.log.split("Listening on 127.0.0.1:")[2].split()[0])


@ensureDeferred
async def test_all_three_fronts_play_over_tls_and_check_the_certificate(daemons, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(daemons.folder / "ca.pem")
    certificate = authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem
    certificate.write_to_path(daemons.folder / "server.pem")
    daemon = daemons.start("--listen", "ssl:0:interface=127.0.0.1:privateKey=server.pem")
    address = f"tls://127.0.0.1:{second_port(daemon)}"
    eventually(lambda: "openssl s_client" in daemon.log)

    with pytest.raises(Disconnected, match="certificate verify failed"):
        connect(address)
    with pytest.raises(Disconnected, match="certificate verify failed"):
        await for_twisted.connect(reactor, address)
    monkeypatch.setenv("SSL_CERT_FILE", str(daemons.folder / "ca.pem"))

    def play(lobby):
        return lobby.play("connect4", lambda turn: turn.legal[0], bot="easy")

    async def with_asyncio():
        async with for_asyncio.connect(address) as lobby:
            return await play(lobby)

    with connect(address) as lobby:
        assert play(lobby).reason == "rules"
    assert asyncio.run(with_asyncio()).reason == "rules"
    async with await for_twisted.connect(reactor, address) as lobby:
        assert (await play(lobby)).reason == "rules"
    assert "Traceback" not in daemon.log


def test_behind_a_proxy_the_limit_counts_the_address_in_its_header(daemons):
    flags = ["--listen", "haproxy:tcp:0:interface=127.0.0.1", "--max-address-connections", "1"]
    daemon = daemons.start(*flags)

    def through_proxy(header):
        wire = Wire(socket.create_connection(("127.0.0.1", second_port(daemon)), 60))
        daemons.callback(wire.close)
        wire.socket.sendall(header)
        return wire

    def version_1(host, then=b"mode json\n"):
        return through_proxy(f"PROXY TCP4 {host} 127.0.0.1 5000 4040\r\n".encode() + then)

    kinds = [version_1(host).next("ok", "bye")["type"] for host in ["192.0.2.1", "127.0.0.1"] * 2]
    assert kinds == ["ok", "ok", "bye", "bye"]
    assert version_1("192.0.2.1", then=b"").next("bye")["reason"] == "too_many_connections"
    addresses = socket.inet_aton("192.0.2.2") + socket.inet_aton("127.0.0.1")
    version_2 = b"\r\n\r\n\0\r\nQUIT\n\x21\x11" + struct.pack(">H8sHH", 12, addresses, 5000, 4040)
    assert through_proxy(version_2 + b"mode json\nlogin ann\nping\n").next("ok")["protocol"] == 1
    assert version_1("192.0.2.2").next("ok", "bye")["type"] == "bye"


def test_a_socket_from_systemd_is_served(daemons):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        script = f'LISTEN_PID=$$ LISTEN_FDS=1 LISTEN_FDNAMES=lobby exec "$@" 3<&{listener.fileno()}'
        daemon = daemons.start(
            *("--listen", "systemd:domain=INET:name=lobby"),
            runner=["bash", "-c", script, "-", BIN / "twistd", "-n", "--pidfile="],
            pass_fds=[listener.fileno()],
        )
        assert (
            daemon.connect("login ann", port=listener.getsockname()[1]).replies[1]["name"] == "ann"
        )


def test_a_missing_socket_or_key_is_named(tmp_path):
    assert "systemd passed no" in refusal(tmp_path, "--listen", "systemd:domain=INET:index=0")
    assert "lost.pem" in refusal(
        tmp_path, "--listen", "ssl:0:interface=127.0.0.1:privateKey=lost.pem"
    )


def test_metrics_count_what_happened(daemons):
    daemon = daemons.start()
    ann, _ = (daemon.connect(f"login {name}", "play connect4") for name in ("ann", "bob"))
    for command in ("move 4", "move 4", "resign", "play gomoku bot=easy"):
        ann.ask(command)
    with urlopen(f"{daemon.web}/metrics") as page:
        families = text_string_to_metric_families(page.read().decode())
        samples = {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}
    assert samples["gamelobby_connections",] == samples["gamelobby_tables",] == 2
    assert samples["gamelobby_live_matches",] == samples["gamelobby_moves_total", "connect4"] == 1
    assert samples["gamelobby_matches_total", "resigned"] == 1
    assert samples["gamelobby_refusals_total", "not_your_turn"] == 1
    assert samples["gamelobby_commit_seconds_count",] >= 6


def test_the_web_port_takes_no_upload(server):
    with socket.create_connection(("127.0.0.1", int(server.web.rpartition(":")[2])), 60) as sock:
        sock.sendall(b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 999999999999\r\n\r\n")
        with pytest.raises(ConnectionError):
            sock.sendall(bytes(50_000_000))
    assert "Traceback" not in server.log


def test_logs_are_structured_and_no_secret_is_logged_or_stored(daemons):
    made = run("gamelobby", "operator", "root", input="r00t secret\n", cwd=daemons.folder)
    assert "root is an operator" in made.stdout
    daemon = daemons.start("--json-log", "events.log", "--join-password", "sesame")
    ann = daemon.connect("login ann sesame", "register ann first-secret", "password second-secret")
    replies = [*ann.replies, ann.ask("token bot")]
    root = daemon.connect("login root wrong-secret", "login root r00t secret", "announce {0} \x9b")
    replies += [*root.replies, root.ask("reset ann")]
    secrets = [r[key] for r in replies for key in ("token", "password") if key in r]
    assert len(secrets) == 6
    daemon.kill()

    kept = b"".join(file.read_bytes() for file in daemons.folder.iterdir())
    for secret in [*secrets, "sesame", "-secret", "r00t"]:
        assert secret.encode() not in kept
        assert secret.replace("-", "").encode() not in kept
    assert (daemons.folder / "gamelobby.db").stat().st_mode & 0o077 == 0
    entries = [
        json.loads(line) for line in (daemons.folder / "events.log").read_text().splitlines()
    ]
    assert [e["account"] for e in entries if e["event"] == "login_failed"] == ["root"]
    assert {key: value for key, value in entries[-2].items() if key != "time"} == {
        "level": "info",
        "event": "operator",
        "message": "root: announce {0}  ",
        "name": "root",
        "address": "local",
        "action": "announce",
        "span": "",
        "target": "{0}  ",
    }


def test_the_operator_command_promotes_resets_and_refuses_clearly(daemons):
    def operator(*words, typed=""):
        done = run("gamelobby", "operator", *words, input=typed, cwd=daemons.folder)
        return done.stdout + done.stderr

    daemon = daemons.start()
    daemon.connect("register ann old")
    daemon.connect("login sitter", "create gomoku")
    daemon.connect("login idler")
    assert "ann is an operator" in operator("ann")
    daemon.stop()
    assert "keeps their password" in operator("ANN")
    assert "has an account or a seat" in operator("sitter", typed="x")
    assert "cannot be a name" in operator("a b")
    assert "empty" in operator("idler")
    assert "is an operator" in operator("idler", typed="x")
    assert "is an operator" in operator("ann", "--reset", typed="new")
    daemon.start()
    for login in ("login ann new", "login idler x"):
        assert daemon.connect(login).ask("sanctions")["type"] == "ok"


def test_a_backup_of_a_live_database_can_be_played_on(daemons):
    daemon = daemons.start()
    ann, _ = (daemon.connect(f"login {name}", "play connect4") for name in ("ann", "bob"))
    ann.ask("move 4")
    assert run("gamelobby", "backup", "copy.db", cwd=daemons.folder).returncode == 0
    assert [file.name for file in daemons.folder.glob("copy*")] == ["copy.db"]
    for words, cause in ((["copy.db"], "exists"), (["x.db", "--db", "no.db"], "No such file")):
        done = run("gamelobby", "backup", *words, cwd=daemons.folder)
        assert (done.returncode, cause in done.stderr) == (1, True)
    ann.ask("resign")
    restored = daemons.start("--db", "copy.db").connect(f"resume {ann.replies[1]['token']}")
    assert restored.next("start")["ply"] == 1


def test_a_bot_plays_under_an_account_with_a_token_from_the_environment(server):
    with connect(server.address, name="Owner", password="pass word", register=True) as owner:
        token = owner.token("mine")
    flags = ["--game", "connect4", "--against", "easy", "--server", server.address]
    command = ["gamelobby", "bot", EXAMPLES / "random_bot.py", *flags]
    assert run(*command, env={**os.environ, "GAMELOBBY_TOKEN": token}).returncode == 0
    assert "Owner entered, as bot token" in server.log
    with connect(server.address, name="owner", password="pass word") as owner:
        assert [each.label for each in owner.tokens()] == ["mine"]
        owner.revoke("mine")
        owner.password("another")
        owner.logout()
    assert (
        "wrong, or has lapsed" in run(*command, env={**os.environ, "GAMELOBBY_TOKEN": token}).stderr
    )
