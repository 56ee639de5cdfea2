"""TLS that goes on writing after the client has finished. Importing this needs the tls extra."""

from typing import Any

from twisted.internet.interfaces import IHalfCloseableProtocol
from twisted.internet.protocol import connectionDone
from twisted.protocols.tls import TLSMemoryBIOProtocol
from twisted.python.failure import Failure
from zope.interface import implementer


class _CloseNotify(Exception):
    """Leaves Twisted's loop of reads, which would otherwise close the connection."""


@implementer(IHalfCloseableProtocol)
class TlsLayer(TLSMemoryBIOProtocol):
    """A client ends its input by TLS's close_notify, by TCP's FIN, or by both.

    Twisted's usual layer gathers writes until the reactor's next turn. The fronts gather their own.
    """

    transport: Any
    wrappedProtocol: Any
    _input_ended = False

    def dataReceived(self, data: bytes) -> None:
        if self._input_ended:
            return
        try:
            TLSMemoryBIOProtocol.dataReceived(self, data)
        except _CloseNotify:
            self.readConnectionLost()

    def readConnectionLost(self) -> None:
        if self.disconnecting or not self._handshakeDone:
            self.transport.loseConnection()
        elif not self._input_ended:
            self._input_ended = True
            self.wrappedProtocol.readConnectionLost()

    def writeConnectionLost(self) -> None:
        pass

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.disconnecting = True
        TLSMemoryBIOProtocol.connectionLost(self, reason)

    def _shutdownTLS(self) -> None:
        """Twisted calls this when either side closes, and has no public hook for the client's."""
        if not self.disconnecting:
            raise _CloseNotify
        TLSMemoryBIOProtocol._shutdownTLS(self)
        if self._input_ended:  # No answering close_notify can come.
            self.transport.loseConnection()
