"""Which connection speaks for a player, and what follows when one begins or ceases to."""

from collections.abc import Callable, Iterable

from gamelobby.events import Bye

from ..identity.players import Player, Roster
from ..identity.sessions import Session, Sessions
from ..journal import Token
from ..limits import Limits
from ..runtime import Runtime
from ..tables.absences import Absences
from ..tables.matches import Matches
from ..tables.reopening import Reopening
from ..tables.seating import Seating
from ..tables.tables import Tables

REPLACED = Bye("replaced", "You entered again from another connection.")


class Presence:
    def __init__(
        self,
        runtime: Runtime,
        limits: Limits,
        players: Roster,
        sessions: Sessions,
        tables: Tables,
        seating: Seating,
        absences: Absences,
        matches: Matches,
        reopening: Reopening,
    ) -> None:
        self._reopening = reopening
        self._runtime, self._limits = runtime, limits
        self._players, self._sessions, self._tables = players, sessions, tables
        self._seating, self._absences, self._matches = seating, absences, matches
        self.on_enter: list[Callable[[Player, Session], object]] = []
        self.on_change: Callable[[int], object] = lambda player: None
        """For when one of a player's connections has gone, and others stay."""
        self.on_leave: list[Callable[[Player], object]] = []

    def await_login(self, session: Session) -> None:
        seconds = self._limits.login_seconds

        def too_slow() -> None:
            message = f"You did not log in within the limit of {seconds} seconds. Connect again."
            self.disconnect(session)
            self._runtime.environment.hang_up(session.id, Bye("login_timeout", message))

        session.login_timer = self._runtime.later(seconds, too_slow)

    def check_ready_for(self, player: Player) -> None:
        """Call this before `enter`, and before anything else is changed. Raises NotYet."""
        self._reopening.need_awake(self._tables.slow.of(player.id))
        self._matches.check_ready_for(player, self._tables.seated_at(player))

    def enter(self, session: Session, player: Player) -> None:
        """Let this connection speak for the player, in place of any that does not share."""
        others = self._sessions.of(player.id)
        displaced = [old for old in others if not (old.shares or session.shares)]
        if len(others) - len(displaced) >= self._limits.max_player_connections:
            displaced.append(others[0])
        for old in displaced:
            # The old socket may close much later. By then it no longer owns anything.
            self._sessions.detach(old)
            self.dismiss(old, REPLACED)
        _stop_login_timer(session)
        session.entered_ms = self._runtime.now_ms()
        self._sessions.attach(session, player.id)
        self._players.stop_lingering(player)
        for table in self._tables.seated_at(player):
            self._absences.end(table, player)
        if (account := player.account) and account.untold and not session.is_quiet:
            for over in account.untold:
                self._sessions.tell(player.id, over)
            account.untold = ()
            self._runtime.store(account)
        for table in [self._tables[table_id] for table_id in player.tables]:
            self._matches.catch_up(table, player, [session])
            self._absences.end_match_if_abandoned(table)
        for action in self.on_enter:
            action(player, session)

    def leave(self, session: Session, *, excused: bool = False, for_good: bool = False) -> None:
        """Part a connection from its player, whose seats wait for a while if it was the last.

        If that is the server's doing, they are `excused`, as after a restart. Unless they have
        left `for_good`, their name and their challenges wait too.
        """
        if session.player is None:
            return
        player = self._players[session.player]
        self._sessions.detach(session)
        if player.id in self._sessions.present:
            self._matches.refresh(player)
            self.on_change(player.id)
            return
        player.left_at, player.left_from = self._runtime.play_time(), session.address
        if player.fleeting:
            self.give_up_seats(player, excused=excused)
        for action in self.on_leave:
            action(player)
        for table in [self._tables[table_id] for table_id in player.tables]:
            if player.id in table.watchers:
                self._seating.stop_watching(table, player)
            else:
                self._absences.begin(table, player, excused=excused)
        if for_good or player.fleeting:
            self._players.let_go(player)
        elif self._players.get(player.id):
            limits = self._limits
            self._players.linger(
                player, limits.restart_seconds if excused else limits.absence_seconds
            )

    def give_up_seats(
        self, player: Player, *, excused: bool = False, keep_slow: bool = False
    ) -> None:
        for table in self._tables.seated_at(player):
            if not (keep_slow and table.is_slow):
                self._absences.give_up_seat(table, player, excused=excused)

    def dismiss_holders(self, player: int, tokens: Iterable[Token], but: Session | None) -> None:
        """Close the connections that logged in with tokens which have just been ended."""
        hashes = {token.hash for token in tokens}
        for session in self._sessions.of(player):
            if session is not but and session.token_hash in hashes:
                self.dismiss(session, Bye("logged_out", "This login was ended from another."))

    def dismiss(self, session: Session, bye: Bye) -> None:
        self._runtime.send(session.id, bye)
        self.disconnect(session)

    def disconnect(
        self, session: Session, *, excused: bool = False, for_good: bool = False
    ) -> None:
        del self._sessions[session.id]
        _stop_login_timer(session)
        self.leave(session, excused=excused, for_good=for_good)


def _stop_login_timer(session: Session) -> None:
    if session.login_timer:
        session.login_timer.cancel()
        session.login_timer = None
