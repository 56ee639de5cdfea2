"""How much the lobby allows."""

from attrs import define, field, frozen


def _limit(default: int, what: str) -> int:
    return field(default=default, metadata={"help": what})


@frozen(kw_only=True)
class Limits:
    """Each field is also a flag of the daemon."""

    max_players: int = _limit(20_000, "Players who are connected or hold a seat.")
    max_tables: int = _limit(10_000, "Open tables.")
    max_player_tables: int = _limit(64, "Tables that one player sits at, watches or waits for.")
    max_bot_matches: int = _limit(200, "Live matches against house bots.")
    max_plies: int = _limit(20_000, "Plies after which a match is aborted.")
    max_line_bytes: int = _limit(4096, "The length of a command.")
    max_unread_bytes: int = _limit(1 << 20, "Unread output at which a connection is dropped.")
    login_seconds: int = _limit(120, "The time that a new connection has to log in.")
    absence_seconds: int = _limit(60, "How long a seat waits, where a table has no absence=.")
    chat_burst: int = _limit(10, "Lines of chat that a player may send at once.")
    chat_per_second: int = _limit(2, "Lines of chat a second after that.")


@define
class Allowance:
    """A rate limit that allows a burst. It keeps one number: when the burst is whole again."""

    _whole_at: float = 0.0

    def spend(self, now: float, burst: int, per_second: float) -> bool:
        whole_at = max(self._whole_at, now) + 1 / per_second
        if (whole_at - now) * per_second > burst + 1e-3:
            return False
        self._whole_at = whole_at
        return True
