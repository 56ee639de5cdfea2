"""A real haproxy and a real nginx in front of a daemon, and a certificate for TLS behind them."""

import os
import shutil
import socket
import ssl

import pytest

from tests.daemons import PATIENCE, eventually
from tests.services import free_port


def _program(name):
    """Debian keeps both in /usr/sbin, which is not on every user's PATH."""
    path = os.pathsep.join([*os.get_exec_path(), "/usr/sbin"])
    return shutil.which(name, path=path) or pytest.skip(f"{name} is not installed")


def certify(folder):
    """Write server.pem, which an ssl: endpoint reads. The result is a client's context for it."""
    authority, context = pytest.importorskip("trustme").CA(), ssl.create_default_context()
    certificate = authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem
    certificate.write_to_path(folder / "server.pem")
    authority.configure_trust(context)
    return context


def haproxy(daemons, port, header):
    """Pass TCP on to `port`, after a `send-proxy` or `send-proxy-v2`. The result is its port."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        config = daemons.folder / f"haproxy-{port}.cfg"
        config.write_text(f"""
            global
                maxconn 50
            listen lobby
                bind fd@{listener.fileno()}
                timeout connect {PATIENCE}s
                timeout client {PATIENCE}s
                timeout server {PATIENCE}s
                server node 127.0.0.1:{port} {header}\n""")
        daemons.spawn(_program("haproxy"), "-db", "-f", config, pass_fds=[listener.fileno()])
        return listener.getsockname()[1]


def nginx(daemons, http):
    """Run one with this in its http block."""
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (daemons.folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log off; {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            {http}
        }}""")
    daemons.spawn(_program("nginx"), "-p", daemons.folder, "-c", "nginx.conf", "-e", "stderr")
    eventually((daemons.folder / "nginx.pid").exists)  # It writes that once it listens.


def compressing_nginx(daemons, url):
    """Pass HTTP on to `url`. The result is its port."""
    port = free_port()
    server = f"server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {url}; }} }}"
    nginx(daemons, f"gzip on; gzip_types *; {server}")
    return port
