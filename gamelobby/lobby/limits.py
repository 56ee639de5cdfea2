"""How much the lobby allows, and to whom. Each field is also a flag of the daemon."""

from typing import Any

from attrs import define, field, frozen

from gamelobby.match.room import LAG_GRACE_MS, MAX_PLIES
from gamelobby.match.terms import ABSENCE_SECONDS


def setting(default: Any, what: str, metavar: str | None = "N", least: int = 1) -> Any:
    """A field with its help. A switch has no metavar."""
    return field(default=default, metadata={"help": what, "metavar": metavar, "least": least})


@frozen(kw_only=True)
class Policy:
    public_url: str = setting(
        "", "Where browsers find the web port, behind a proxy or a name.", "URL"
    )
    club_name: str = setting(
        "gamelobby", "What the greeting and notifications call this server.", "NAME"
    )
    welcome: str = setting("", "A text for the greeting.", "TEXT")
    time_zone: str = setting("UTC", "The zone of the times at which tournaments start.", "ZONE")
    mail: str = setting("", "The server that sends notifications by mail.", "smtp://HOST")
    mail_from: str = setting("", "The address that those mails come from.", "ADDRESS")
    notify_service: tuple[str, ...] = setting(
        (), "The beginning of the Apprise addresses at which members may be notified.", "PREFIX"
    )
    join_password: str = setting("", "A password for guests and for new accounts.", "PASSWORD")
    no_guests: bool = setting(False, "Let only accounts in.", None)
    no_registration: bool = setting(False, "Let nobody make an account.", None)

    @property
    def can_notify(self) -> bool:
        return bool(self.mail or self.notify_service)


@frozen(kw_only=True)
class Limits:
    max_players: int = setting(20_000, "Players who are connected or hold a seat.")
    max_accounts: int = setting(100_000, "Registered names.")
    max_tables: int = setting(10_000, "Open tables.")
    max_player_tables: int = setting(64, "Tables that one player sits at, watches or waits for.")
    max_player_connections: int = setting(8, "Connections that one player has at once.")
    max_slow_matches: int = setting(
        100, "Slow matches of one player, with their offers of more.", least=0
    )
    max_challenges: int = setting(20, "Challenges that one player has made, or that wait for one.")
    max_messages: int = setting(50, "Messages and invitations that wait for one account.", least=0)
    max_account_bots: int = setting(10, "Bots that one account owns.", least=0)
    holiday_days: int = setting(
        30, "Days a year for which a player can pause their slow clocks.", least=0
    )
    notify_minutes: int = setting(30, "The least time between notifications to one member.")
    heartbeat_seconds: int = setting(20, "How often a quiet connection is shown to be alive.")
    max_bot_matches: int = setting(200, "Live matches against house bots.", least=0)
    max_entrants: int = setting(1000, "Entrants of one tournament.", least=2)
    max_plies: int = setting(MAX_PLIES, "Plies after which a match is aborted.")
    max_address_connections: int = setting(256, "Connections from one address, but loopback.")
    max_line_bytes: int = setting(4096, "The length of a command.", least=80)
    max_unread_bytes: int = setting(1 << 20, "Unread output at which a connection is dropped.")
    login_seconds: int = setting(120, "The time that a new connection has to log in.")
    absence_seconds: int = setting(
        ABSENCE_SECONDS, "How long a seat waits, where a table has no absence=."
    )
    restart_seconds: int = setting(300, "How long every seat waits after a restart.")
    lag_grace_ms: int = setting(
        LAG_GRACE_MS, "How late a move may be before it loses on time.", least=0
    )
    rules_seconds: int = setting(10, "How long rule code may run before its match is aborted.")
    chat_burst: int = setting(10, "Lines of chat that a player may send at once.")
    chat_per_second: int = setting(2, "Lines of chat a second after that.")
    commands_in_flight: int = setting(32, "Commands read from a connection before it must wait.")


@define
class Allowance:
    """A rate limit that allows a burst. It keeps one number: when the burst is whole again."""

    whole_at: float = 0.0

    def spend(self, now: float, burst: int, per_second: float) -> bool:
        whole_at = max(self.whole_at, now) + 1 / per_second
        if (whole_at - now) * per_second > burst + 1e-3:
            return False
        self.whole_at = whole_at
        return True


class Allowances:
    """An Allowance for each of any number of keys. Those that are whole again are forgotten."""

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst, self.per_second = burst, per_second
        self._by_key: dict[object, Allowance] = {}

    def spend(self, key: object, now: float) -> bool:
        allowance = self._by_key.pop(key, None) or Allowance()
        while self._by_key and self._by_key[oldest := next(iter(self._by_key))].whole_at <= now:
            del self._by_key[oldest]
        self._by_key[key] = allowance
        return allowance.spend(now, self.burst, self.per_second)
