"""The TCP settings that the server and the client share."""

import os
import socket
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

_KEEPALIVE = {"TCP_KEEPIDLE": 30, "TCP_KEEPALIVE": 30, "TCP_KEEPINTVL": 10, "TCP_KEEPCNT": 3}
LONGEST_WAIT = 0.2 if sys.platform == "win32" else None
"""In seconds, at one go. On Windows, Ctrl-C takes effect only once a wait on a socket is over."""


def open_connection(host: str, port: int, seconds: float) -> socket.socket:
    """A blocking socket. Ctrl-C ends the wait for it. Raises OSError."""
    if sys.platform != "win32":
        return socket.create_connection((host, port), seconds)
    opened: Future[socket.socket] = Future()

    def dial() -> None:
        # Windows tries IPv6 first, and takes two seconds over each refusal.
        for address in ("127.0.0.1", "::1") if host == "localhost" else (host,):
            try:
                return opened.set_result(socket.create_connection((address, port), seconds))
            except (OSError, UnicodeError) as error:
                errors.append(error)
        return opened.set_exception(errors[0])

    errors: list[Exception] = []
    (thread := threading.Thread(target=dial, daemon=True)).start()
    while thread.is_alive():
        thread.join(LONGEST_WAIT)
    return opened.result()


def cause_of(error: OSError) -> str:
    """Why a connection failed, in the system's words and without those that asyncio adds."""
    if not error.errno or error.errno < 0:
        return str(error)
    if sys.platform == "win32":
        import ctypes

        return ctypes.FormatError(getattr(error, "winerror", None) or error.errno).rstrip(".")
    return os.strerror(error.errno)


def tune(sock: Any) -> None:
    """Send each line at once, and notice a dead peer within a minute.

    A bot that is thinking cannot answer pings, so that is left to TCP's keepalive.
    """
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in _KEEPALIVE.items():
        with suppress(AttributeError, OSError):  # Systems differ in which they have.
            sock.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


def socket_under(transport: Any) -> Any:
    """The socket of a Twisted transport, beneath any TLS or proxy layer."""
    while hasattr(transport, "wrappedProtocol"):
        transport = transport.transport
    return transport.getHandle()
