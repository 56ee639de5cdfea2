"""Where a client finds a server."""

from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import urlsplit

from attrs import frozen

Addresses = str | Sequence[str]
DEFAULT_ADDRESS = "localhost:4040"


@frozen
class Address:
    host: str
    port: int
    tls: bool

    @classmethod
    def parse(cls, text: str) -> "Address":
        with suppress(ValueError, TypeError):
            parts = urlsplit(text if "://" in text else "//" + text)
            if parts.hostname and not parts.path and parts.scheme in ("", "tls"):
                return cls(parts.hostname, parts.port or 4040, parts.scheme == "tls")
        raise ValueError(f"{text!r} is not an address. Use HOST, HOST:PORT or tls://HOST:PORT.")

    @classmethod
    def parse_all(cls, given: Addresses) -> list["Address"]:
        texts = [each.strip() for each in given.split(",")] if isinstance(given, str) else given
        return [cls.parse(text) for text in texts or [""]]

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"
