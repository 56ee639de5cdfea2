"""What a run has found, and how that is printed."""

from attrs import Factory, define, frozen

from .probe import Times


@frozen
class Stall:
    scenario: str
    request: str
    """A command or a route, and after a comma whatever is special about the case."""
    mode: str
    turn: Times
    profile: list[tuple[str, int]]

    @property
    def ms(self) -> float:
        return 1000 * self.turn.stall


@define
class Findings:
    limit_ms: float
    stalls: list[Stall] = Factory(list)
    notes: list[str] = Factory(list)
    faults: list[str] = Factory(list)
    """Broken promises other than stalls."""

    @property
    def over_limit(self) -> list[Stall]:
        return [stall for stall in self._worst_first() if stall.ms > self.limit_ms]

    def table(self, rows: int | None) -> str:
        """The worst of each request. All that are over the limit are shown, whatever `rows`."""
        lines = [f"{'Stall':>7} {'Reactor':>8} {'Wall':>7}  {'Scenario':<12} {'Mode':<5} Request"]
        for stall in self._worst_first()[: rows and max(rows, len(self.over_limit))]:
            reactor_ms, wall_ms = 1000 * stall.turn.reactor_cpu, 1000 * stall.turn.wall
            lines.append(
                f"{stall.ms:7.1f} {reactor_ms:8.1f} {wall_ms:7.1f}"
                f"  {stall.scenario:<12} {stall.mode:<5} {stall.request}"
            )
            if stall.ms > self.limit_ms:
                lines += (f"{samples:>30} {function}" for function, samples in stall.profile)
        return "\n".join(lines)

    def _worst_first(self) -> list[Stall]:
        worst: dict[tuple[str, str], Stall] = {}
        for stall in sorted(self.stalls, key=lambda stall: -stall.ms):
            worst.setdefault((stall.request, stall.mode), stall)
        return list(worst.values())
