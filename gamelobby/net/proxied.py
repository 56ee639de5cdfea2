"""The layer that reads a proxy's PROXY header."""

from typing import Any, cast

from twisted.internet.interfaces import IHalfCloseableProtocol, IProtocolFactory
from twisted.protocols.haproxy._wrapper import HAProxyProtocolWrapper, HAProxyWrappingFactory
from zope.interface import implementer


@implementer(IHalfCloseableProtocol)
class _ProxyLayer(HAProxyProtocolWrapper):
    """Twisted's own takes the end of input for the end of the connection, and so drops replies."""

    wrappedProtocol: Any

    def readConnectionLost(self) -> None:
        self.wrappedProtocol.readConnectionLost()

    def writeConnectionLost(self) -> None:
        pass


def behind_proxy(inner: IProtocolFactory) -> IProtocolFactory:
    factory: Any = HAProxyWrappingFactory(inner)
    factory.protocol, factory.noisy = _ProxyLayer, False
    return cast(IProtocolFactory, factory)
