"""Real daemons, a real mail server and a real service, all on loopback."""

import json
import os
import socket
import ssl
import sys
import time
from contextlib import ExitStack, closing
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from gamelobby.store.sqlite import SQLiteStore
from tests.club.members import HOUR, code_in, slow_pair, subscribe
from tests.daemons import eventually, refusal
from tests.services import free_port
from tests.world import PASSWORD


class MailServer(ExitStack):
    def __init__(self):
        super().__init__()
        self.port, self.mails = free_port(), []
        self.flags = ["--mail", f"smtp://127.0.0.1:{self.port}", "--mail-from", "club@example.org"]

    def start(self, host="127.0.0.1", **options):
        controller = pytest.importorskip("aiosmtpd.controller")
        server = controller.Controller(self, host, self.port, ready_timeout=60, **options)
        server.start()
        self.callback(server.stop)

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def next(self):
        eventually(lambda: self.mails)
        return self.mails.pop(0)


@pytest.fixture
def mail():
    with MailServer() as server:
        yield server


def test_every_kind_arrives_through_a_kill_and_the_mail_servers_outage(daemons, make_lobby, mail):
    db = str(daemons.folder / "gamelobby.db")
    lobby = make_lobby(db=db, mail="smtp://127.0.0.1")
    lobby.restart(downtime=time.time() - lobby.clock.seconds())
    root = lobby.register("root", operator=True)
    ann, bob = slow_pair(lobby, "connect4 clock=1h/move")
    subscribe(lobby, bob)
    bob.ok("quit")
    lobby.is_mail_down = True
    ann.send("move 4", "tell bob hello", "challenge bob gomoku clock=1d/move")
    root.send("organise ladder connect4", "enrol 1 bob", "tournament 1 start")
    lobby.wait(0.8 * HOUR)
    lobby.store.close()

    daemon = daemons.start(*mail.flags, "--club-name", 'Zoë\'s "club", <1>')
    eventually(lambda: "A notification waits" in daemon.log)
    daemon.kill()
    daemon.start()
    eventually(lambda: "A notification waits" in daemon.log)
    mail.start()
    got = mail.next()
    assert (got["To"], len(got["From"].addresses)) == ("bob@example.org", 1)
    assert got["From"].addresses[0].display_name == 'Zoë\'s "club", <1>'
    assert got.get_content().splitlines()[:5] == [
        "Your time is running low in match 1, against ann.",
        "It is your move in match 1, against ann.",
        "Tournament 1 has started.",
        "ann challenges you.",
        "ann has sent you a message.",
    ]
    assert "example.org" not in daemon.log

    visitor = daemon.connect("recover bob")
    code = code_in(mail.next().get_content(), "recover")
    assert visitor.ask(f"recover {code} new words")["type"] == "ok"
    assert visitor.ask("login bob new words")["type"] == "ok"
    daemon.stop()
    with closing(SQLiteStore(db)) as store:
        assert store.snapshot().notifications == []


def test_a_service_is_called_and_one_that_hangs_holds_up_neither_moves_nor_mail(daemons, mail):
    pytest.importorskip("apprise")
    calls = []

    class Service(BaseHTTPRequestHandler):
        def do_POST(self):
            calls.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.end_headers()

    mail.start()
    with (
        HTTPServer(("127.0.0.1", 0), Service) as good,
        socket.create_server(("127.0.0.1", 0)) as hung,
    ):
        Thread(target=good.handle_request, daemon=True).start()
        places = [f"json://127.0.0.1:{s.getsockname()[1]}/" for s in (good.socket, hung)]
        daemon = daemons.start(*mail.flags, *(f"--notify-service={place}" for place in places))
        ann = daemon.connect(f"register ann {PASSWORD}", f"notify {places[0]}ann")
        code = code_in(eventually(lambda: calls)[0]["message"], "confirm")
        assert ann.ask(f"confirm {code}")["confirmed"]

        bob = daemon.connect(f"register bob {PASSWORD}", f"notify {places[1]}bob")
        with closing(hung.accept()[0]):
            replies = [bob.ask(line)["type"] for line in ("play connect4 bot=easy", "move 4")]
            ann.ask("notify ann@example.org")
            assert (replies, mail.next()["To"]) == (["ok", "ok"], "ann@example.org")


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a second loopback address")
@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_another_machines_mail_server_gets_the_password_only_over_trusted_tls(
    daemons, mail, scheme
):
    smtp, trustme = pytest.importorskip("aiosmtpd.smtp"), pytest.importorskip("trustme")
    host, authority, logins = "127.0.0.2", trustme.CA(), []
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(host).configure_cert(context)
    authority.cert_pem.write_to_path(trusted := daemons.folder / "authority.pem")

    def let_in(server, session, envelope, mechanism, given):
        logins.append((given.login, given.password, server.transport.get_extra_info("cipher")))
        return smtp.AuthResult(success=True)

    tls = {"ssl_context" if scheme == "smtps" else "tls_context": context}
    mail.start(host, authenticator=let_in, auth_require_tls=False, **tls)
    flags = "--mail", f"{scheme}://club:a%40b%2Fc@{host}:{mail.port}", *mail.flags[2:]
    wary = daemons.start(*flags)
    wary.connect(f"register ann {PASSWORD}", "notify ann@example.org")
    eventually(lambda: "A notification waits: SSLCertVerificationError" in wary.log)
    wary.stop()
    assert logins == []

    daemons.start(*flags, env=os.environ | {"SSL_CERT_FILE": str(trusted)})
    assert mail.next()["To"] == "ann@example.org"
    ((name, password, cipher),) = logins
    assert (name, password) == (b"club", b"a@b/c")
    assert cipher


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--mail", "smtp://127.0.0.1"], "--mail needs --mail-from"),
        (["--mail", "mail.example.org"], "--mail must be such as smtp://"),
        (["--notify-service", "ntfys://push.example.org"], "must end in a slash"),
        (["--time-zone", "Sofia"], "such as Europe/Sofia"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, flags, cause):
    assert cause in refusal(tmp_path, *flags)
