"""Where connections come from, and how many each place has."""

from collections import Counter
from ipaddress import IPv6Address, ip_address, ip_network


def address_of(peer: object, named_by_proxy: bool = False) -> str | None:
    """What limits are counted by, or None for this machine. An IPv6 customer has a whole /64."""
    if (host := getattr(peer, "host", None)) is None:
        return None
    try:
        address = ip_address(host.partition("%")[0])
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    if address.is_loopback and not named_by_proxy:
        return None
    return str(address if address.version == 4 else ip_network((address, 64), strict=False))


class Headcount:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._open: Counter[str] = Counter()

    def enter(self, address: str) -> bool:
        """Count a connection, and say whether it is within the limit. Either way it must leave."""
        self._open[address] += 1
        return self._open[address] <= self._limit

    def leave(self, address: str) -> None:
        self._open[address] -= 1
        if not self._open[address]:
            del self._open[address]
