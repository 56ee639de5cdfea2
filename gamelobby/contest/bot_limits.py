"""What a sandboxed bot may use. The lobby stores this, and `bots.sandbox` enforces it."""

from typing import Literal, get_args

from msgspec import Struct

Breach = Literal["memory", "processes", "disk", "output"]
BREACHES: tuple[Breach, ...] = get_args(Breach)
"""The reasons of a match that a bot has forfeited by passing a limit."""

ALLOWED = {
    "memory_mib": range(64, 65_536 + 1),
    "processes": range(4, 1024 + 1),
    "disk_mib": range(1, 16_384 + 1),
    "output_kib": range(16, 1_048_576 + 1),
}


class BotLimits(Struct, frozen=True):
    """Making or decoding one with a number that is not ALLOWED raises ValueError."""

    memory_mib: int = 512
    """Resident in all its processes, with its files in /tmp and its shared memory."""
    processes: int = 64
    """At once. Each thread counts as one."""
    disk_mib: int = 64
    """In its /tmp, and again for what its build adds to its folder."""
    output_kib: int = 4096
    """In one match, on both streams."""
    ponder: bool = False
    """Whether it may run while it has not been asked anything."""

    def __post_init__(self) -> None:
        for name, allowed in ALLOWED.items():
            if getattr(self, name) not in allowed:
                raise ValueError(f"{name} must be from {allowed[0]:,} to {allowed[-1]:,}")
