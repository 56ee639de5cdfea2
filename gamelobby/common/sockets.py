"""The TCP settings that the server and the client share."""

import socket
from typing import Any

_KEEPALIVE = {"TCP_KEEPIDLE": 30, "TCP_KEEPALIVE": 30, "TCP_KEEPINTVL": 10, "TCP_KEEPCNT": 3}


def tune(sock: Any) -> None:
    """Send each line at once, and notice a dead peer within a minute.

    A bot that is thinking cannot answer pings, so that is left to TCP's keepalive.
    """
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in _KEEPALIVE.items():
        if hasattr(socket, name):  # Systems differ in which they have.
            sock.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


def socket_under(transport: Any) -> Any:
    """The socket of a Twisted transport, beneath any TLS or proxy layer."""
    while hasattr(transport, "wrappedProtocol"):
        transport = transport.transport
    return transport.getHandle()
