"""Listening, and saying where."""

import errno
from ipaddress import ip_address
from typing import Any

import ifaddr
from twisted.internet.endpoints import serverFromString
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IListeningPort, IProtocolFactory
from twisted.python.failure import Failure

from .settings import SettingsError

_BACKLOG = 4096  # Twisted's 50 turns away a class that connects all at once.
_EXAMPLE = "use a port such as 4040, or an endpoint such as tcp:4040:interface=127.0.0.1"


def endpoint_string(given: str, lan: bool) -> str:
    if given.isdecimal():
        given = f"tcp:{given}:interface={'0.0.0.0' if lan else '127.0.0.1'}"
    has_backlog = given.startswith(("tcp:", "tcp6:", "unix:", "ssl:")) and "backlog=" not in given
    return f"{given}:backlog={_BACKLOG}" if has_backlog else given


def listen(
    reactor: Any, flag: str, given: str, factory: IProtocolFactory, lan: bool
) -> IListeningPort:
    results: list[Any] = []
    try:
        serverFromString(reactor, endpoint_string(given, lan)).listen(factory).addBoth(
            results.append
        )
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
        raise SettingsError(f"--{flag} {given} is not an endpoint ({error}); {_EXAMPLE}") from error
    port: IListeningPort = results[0]
    return port


def where(port: IListeningPort) -> str:
    address: Any = port.getHost()
    if not hasattr(address, "port"):
        return str(address.name.decode(errors="replace"))
    return (
        f"[{address.host}]:{address.port}"
        if ":" in address.host
        else f"{address.host}:{address.port}"
    )


def how_to_join(port: IListeningPort, password: bool) -> list[str]:
    address: Any = port.getHost()
    if not hasattr(address, "port"):
        return [f"To play, run: nc -U {where(port)}"]
    bound = ip_address(address.host.partition("%")[0])
    local = "localhost" if bound.is_unspecified or address.host == "127.0.0.1" else address.host
    lines = [f"To play, run: telnet {local} {address.port}  (or nc {local} {address.port})"]
    if bound.is_unspecified:
        lines += [
            f"Tell friends on your network to run: telnet {host} {address.port}"
            for host in lan_addresses()
        ] or ["This machine has no network address for friends to connect to."]
        lines.append(
            "They also need the join password."
            if password
            else "Anyone who can reach this machine can join; --join-password keeps strangers out."
        )
    return lines


def lan_addresses() -> list[str]:
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = (ip_address(ip) for ip in found if isinstance(ip, str))  # IPv6 comes as a tuple.
    return [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
