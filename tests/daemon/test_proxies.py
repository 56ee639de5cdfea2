"""The daemon behind haproxy and nginx."""

import gzip
import re
import socket
from contextlib import closing
from http.client import HTTPConnection
from urllib.request import urlopen

import pytest

from gamelobby.web.files import STATIC
from tests.daemon.proxies import certify, compressing_nginx, haproxy
from tests.daemons import PATIENCE, Wire

PROXIED_TLS = "haproxy:ssl:0:interface=127.0.0.1"


@pytest.mark.parametrize("header", ["send-proxy", "send-proxy-v2"])
def test_tls_follows_the_header_and_the_limit_counts_the_address_in_it(daemons, header):
    context = certify(daemons.folder)
    daemon = daemons.start("--listen", PROXIED_TLS, "--max-address-connections", "1")
    port = haproxy(daemons, re.findall(r"Listening on [\d.]+:(\d+)", daemon.log)[1], header)

    def coming_from(host):
        plain = socket.create_connection(("127.0.0.1", port), PATIENCE, source_address=(host, 0))
        wire = Wire(context.wrap_socket(plain, server_hostname="127.0.0.1"))
        daemons.callback(wire.close)
        wire.send("mode json")
        return wire.next("ok", "bye")["type"]

    assert [coming_from(f"127.0.0.{n}") for n in (2, 3, 2)] == ["ok", "ok", "bye"]
    assert "Traceback" not in daemon.log


def test_the_web_port_is_https_behind_the_header(daemons):
    context = certify(daemons.folder)
    daemon = daemons.start("--web", PROXIED_TLS)
    port = haproxy(daemons, re.search(r"https://127.0.0.1:(\d+)", daemon.log)[1], "send-proxy-v2")
    with urlopen(f"https://127.0.0.1:{port}/healthz", timeout=PATIENCE, context=context) as page:
        assert page.read() == b"ok\n"


def fetch(port, path, *tags):
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        connection.putrequest("GET", path, skip_accept_encoding=True)
        connection.putheader("Accept-Encoding", "gzip")
        for tag in tags:
            connection.putheader("If-None-Match", tag)
        connection.endheaders()
        answer = connection.getresponse()
        return answer.status, answer.headers["etag"], answer.read()


def test_a_file_that_nginx_has_compressed_is_not_sent_twice(daemons, server):
    port = compressing_nginx(daemons, server.web)
    status, tag, body = fetch(port, "/static/app.js")
    assert (status, tag[:2]) == (200, "W/")
    assert gzip.decompress(body) == (STATIC / "app.js").read_bytes()
    assert fetch(port, "/static/app.js", tag)[::2] == (304, b"")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        (['"{}"'], 304),
        (['W/"{}"'], 304),
        (['"old","{}", W/"older"'], 304),
        (['W/"{}"', '"old"'], 304),
        (["*"], 304),
        (['W/"old", "*"'], 200),
        (['"{}0"'], 200),
        (["{}"], 200),
    ],
)
def test_a_file_is_unchanged_if_any_tag_of_the_request_matches(server, headers, status):
    port, path = int(server.web.rpartition(":")[2]), "/games/gomoku/board.js"
    _, tag, body = fetch(port, path)
    again = fetch(port, path, *(header.format(tag.strip('"')) for header in headers))
    assert again == (status, tag, body if status == 200 else b"")
    assert fetch(port, "/static/none.js", "*")[0] == 404
