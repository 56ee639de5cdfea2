"""The time on which slow clocks run, and the holidays that pause it for one player.

*Club time* is play time, carried on from one run of the server to the next. It is stored every
minute, so a restart gives back its downtime and less than a minute more. A player's *own time* is
club time less their holidays.
"""

from msgspec.structs import replace

from gamelobby.common.refusals import Refused

from ..identity.accounts import Accounts
from ..journal import AccountRecord, Holidays
from ..runtime import Runtime
from ..waiting import ClubTime

DAY_MS = 86_400_000
_YEAR_MS = 365 * DAY_MS
_NO_HOLIDAYS = Holidays()


class ClubClock:
    def __init__(self, runtime: Runtime, accounts: Accounts, holiday_days: int) -> None:
        self._runtime, self._accounts, self._holiday_days = runtime, accounts, holiday_days
        self._offset_ms = 0
        self.go_on_from(0)

    def go_on_from(self, club_ms: int) -> None:
        self._offset_ms = club_ms - round(1000 * self._runtime.play_time())

    def now_ms(self) -> int:
        return self._offset_ms + round(1000 * self._runtime.play_time())

    def store(self) -> None:
        self._runtime.store(ClubTime(1, self.now_ms()))

    def own_ms(self, player: int) -> int:
        now, holidays = self.now_ms(), self._holidays_of(player)
        return now - holidays.taken - max(0, min(now, holidays.ends) - holidays.began)

    def when_own_time_is(self, player: int, own_ms: int) -> int:
        """In club time, if the player's latest holiday lasts as planned."""
        holidays = self._holidays_of(player)
        club_ms = own_ms + holidays.taken
        return club_ms + (holidays.ends - holidays.began) * (club_ms > holidays.began)

    def holiday_left_ms(self, player: int) -> int:
        """0 unless the player is on holiday."""
        return max(0, self._holidays_of(player).ends - self.now_ms())

    def allowance_ms(self, player: int) -> int:
        """What the holidays of the last year, up to now, have left of the allowance."""
        now, holidays = self.now_ms(), self._holidays_of(player)
        spans = (*holidays.recent, (holidays.began, min(now, holidays.ends)))
        used = sum(max(0, ended - max(began, now - _YEAR_MS)) for began, ended in spans)
        return max(0, self._holiday_days * DAY_MS - used)

    def set_holiday(self, account: AccountRecord, length_ms: int) -> None:
        """End any holiday, and begin one of this length. Raises Refused."""
        if length_ms > (left := self.allowance_ms(account.id)):
            raise Refused(
                "not_allowed",
                f"Holidays are limited to {self._holiday_days} days a year, of which you have "
                f"{left // DAY_MS} days and {left % DAY_MS // 3_600_000} hours left.",
            )
        now, old = self.now_ms(), self._holidays_of(account.id)
        began, ended = old.began, min(now, old.ends)
        # A holiday counts as an hour at least, which keeps their number within bounds.
        spans = (
            (*old.recent, (began, max(ended, began + 3_600_000))) if ended > began else old.recent
        )
        recent = tuple(span for span in spans if span[1] > now - _YEAR_MS)
        taken = old.taken + max(0, ended - began)
        account.holidays = replace(old, taken=taken, began=now, ends=now + length_ms, recent=recent)
        self._runtime.store(account)
        self.store()

    def _holidays_of(self, player: int) -> Holidays:
        account = self._accounts.get(player)
        return (account and account.holidays) or _NO_HOLIDAYS
