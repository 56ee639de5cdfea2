"""What operators have forbidden: bans and mutes by name, blocks by address."""

from collections.abc import Iterable

from gamelobby.match.clocks import spell_ms

from ..journal import SanctionRecord
from .names import folded


class Sanctions:
    def __init__(self) -> None:
        self._by_target: dict[tuple[str, str], SanctionRecord] = {}

    def set(self, sanction: SanctionRecord) -> None:
        self._by_target[sanction.kind, sanction.target] = sanction

    def erase(self, name: str, stand_in: str) -> list[SanctionRecord]:
        """Forget a deleted account. The result is the sanctions that it had imposed, renamed."""
        for kind in ("ban", "mute"):
            self._by_target.pop((kind, folded(name)), None)
        imposed = [s for s in self._by_target.values() if s.operator == name and s.until_ms != 0]
        for sanction in imposed:
            sanction.operator = stand_in
        return imposed

    def find(self, kind: str, target: str | None, now_ms: int) -> SanctionRecord | None:
        sanction = self._by_target.get((kind, target or ""))
        return sanction if sanction and _holds(sanction, now_ms) else None

    def in_force(self, now_ms: int) -> Iterable[SanctionRecord]:
        return (sanction for sanction in self._by_target.values() if _holds(sanction, now_ms))


def how_long(sanction: SanctionRecord, now_ms: int) -> str:
    if sanction.until_ms is None:
        return "until an operator lifts it"
    minutes = -((now_ms - sanction.until_ms) // 60_000)
    return f"for {spell_ms(minutes * 60_000) if minutes < 120 else f'{-(-minutes // 60)}h'}"


def _holds(sanction: SanctionRecord, now_ms: int) -> bool:
    return sanction.until_ms is None or now_ms < sanction.until_ms
