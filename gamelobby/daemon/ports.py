"""Listening, and saying where."""

import errno
from importlib.util import find_spec
from ipaddress import ip_address
from typing import Any

import ifaddr
from attrs import frozen
from twisted.internet.endpoints import serverFromString
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IListeningPort, IProtocolFactory
from twisted.python.failure import Failure

from gamelobby.net.direct import take_short_way
from gamelobby.net.proxied import behind_proxy

from .settings import SettingsError

_BACKLOG = 4096  # Twisted's 50 turns away a class that connects all at once.
_PROXY = "haproxy:"
_EXAMPLE = "use a port such as 4040, or an endpoint such as tcp:4040:interface=127.0.0.1"


@frozen
class Door:
    """A listening port, with the endpoint that it was opened by."""

    port: IListeningPort
    endpoint: str

    @property
    def is_tls(self) -> bool:
        return _is_tls(self.endpoint)

    def __str__(self) -> str:
        address: Any = self.port.getHost()
        if not hasattr(address, "port"):
            return str(address.name.decode(errors="replace"))
        return f"{f'[{address.host}]' if ':' in address.host else address.host}:{address.port}"

    def lan_urls(self) -> list[str]:
        """Where others find a web port that is open to them."""
        address: Any = self.port.getHost()
        if getattr(address, "host", None) not in ("0.0.0.0", "::"):
            return []
        scheme = "https" if self.is_tls else "http"
        return [f"{scheme}://{host}:{address.port}/" for host in lan_addresses()]

    def how_to_join(self, password: bool) -> list[str]:
        address: Any = self.port.getHost()
        if _is_proxied(self.endpoint):
            return [f"To play, connect through the proxy in front of {self}"]
        if not hasattr(address, "port"):
            return [f"To play, run: nc -U {self}"]
        is_open = ip_address(address.host.partition("%")[0]).is_unspecified
        local = "localhost" if is_open or address.host == "127.0.0.1" else address.host
        command = "openssl s_client -quiet -connect {}:{}" if self.is_tls else "telnet {} {}"
        lines = [f"To play, run: {command.format(local, address.port)}"]
        if is_open:
            lines += [
                f"Tell friends on your network to run: {command.format(host, address.port)}"
                for host in lan_addresses()
            ] or ["This machine has no network address for friends to connect to."]
            lines.append(
                "They also need the join password."
                if password
                else "Anyone who can reach this machine can join; --join-password keeps them out."
            )
        return lines


def endpoint_string(given: str, lan: bool) -> str:
    """What Twisted listens on. `listen` adds the proxy's layer."""
    if _is_proxied(given):
        given = given[len(_PROXY) :]
    if given.isdecimal():
        given = f"tcp:{given}:interface={'0.0.0.0' if lan else '127.0.0.1'}"
    kind = given.lower().partition(":")[0]
    needs_backlog = kind in ("tcp", "tcp6", "unix", "ssl", "tls") and "backlog=" not in given
    return f"{given}:backlog={_BACKLOG}" if needs_backlog else given


def listen(reactor: Any, flag: str, given: str, factory: IProtocolFactory, lan: bool) -> Door:
    if _is_tls(given) and not find_spec("OpenSSL"):
        raise SettingsError(f"--{flag} {given} needs the tls extra: pip install '.[tls]'")
    results: list[Any] = []
    try:
        endpoint = serverFromString(reactor, endpoint_string(given, lan))
        endpoint.listen(factory).addBoth(results.append)  # Twisted's endpoints answer at once.
        if isinstance(results[0], Failure):
            results[0].raiseException()
    except CannotListenError as error:
        cause = error.socketError
        if getattr(cause, "errno", None) == errno.EADDRINUSE:
            cause = f"it is in use; stop the program that has it, or choose another with --{flag}"
        raise SettingsError(f"cannot listen on {given}: {cause}") from error
    except OSError as error:
        raise SettingsError(f"--{flag} {given}: {error}") from error
    except Exception as error:
        if given.removeprefix(_PROXY).startswith("systemd:") and isinstance(error, LookupError):
            raise SettingsError(f"--{flag} {given}: systemd passed no such socket") from error
        raise SettingsError(f"--{flag} {given} is not an endpoint ({error}); {_EXAMPLE}") from error
    _set_layers(results[0], given)
    return Door(results[0], given)


def _set_layers(port: Any, given: str) -> None:
    take_short_way(port)
    if _is_tls(given):
        from gamelobby.net.tls import TlsLayer

        port.factory.protocol = TlsLayer
    if _is_proxied(given):
        # The header comes before TLS's handshake. Twisted's own haproxy: looks for it after.
        port.factory = behind_proxy(port.factory)


def _is_proxied(endpoint: str) -> bool:
    return endpoint.lower().startswith(_PROXY)


def _is_tls(endpoint: str) -> bool:
    return endpoint.lower().removeprefix(_PROXY).startswith(("ssl:", "tls:"))


def lan_addresses() -> list[str]:
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = (ip_address(ip) for ip in found if isinstance(ip, str))  # IPv6 comes as a tuple.
    return [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
