"""Sending at once. Twisted's `write` waits for the reactor to report the socket writable.

That wait costs two more system calls and a turn of the reactor, for a socket that is nearly
always writable. Skipping it needs two private fields, which only this module reads.
"""

from socket import socket
from typing import Any

from twisted.internet.tcp import Connection


def bare_socket(transport: Any) -> socket | None:
    """None under TLS or a proxy's layer, and in a Twisted whose fields have changed."""
    if not isinstance(transport, Connection) or transport.TLS:
        return None
    is_known = hasattr(transport, "dataBuffer") and hasattr(transport, "_tempDataLen")
    return transport.getHandle() if is_known else None


def send(transport: Any, bare: socket | None, data: bytes) -> None:
    """Whatever the socket does not take goes to the transport, which also finds any error."""
    if bare is not None and not (transport.dataBuffer or transport._tempDataLen):
        try:
            if (sent := bare.send(data)) == len(data):
                return
            data = data[sent:]
        except OSError:
            pass
    transport.write(data)
