"""Which connection speaks for a player, and what follows when one begins or ceases to."""

from collections.abc import Callable

from gamelobby.events import Bye

from ..identity.players import Player, Roster
from ..identity.sessions import Session, Sessions
from ..runtime import Runtime
from ..tables.absences import Absences
from ..tables.matches import Matches
from ..tables.seating import Seating
from ..tables.tables import Tables

REPLACED = Bye("replaced", "You entered again from another connection.")


class Presence:
    def __init__(
        self,
        runtime: Runtime,
        login_seconds: int,
        players: Roster,
        sessions: Sessions,
        tables: Tables,
        seating: Seating,
        absences: Absences,
        matches: Matches,
    ) -> None:
        self._runtime, self._login_seconds = runtime, login_seconds
        self._players, self._sessions, self._tables = players, sessions, tables
        self._seating, self._absences, self._matches = seating, absences, matches
        self.on_enter: list[Callable[[Player], object]] = []
        self.on_leave: list[Callable[[Player], object]] = []

    def await_login(self, session: Session) -> None:
        seconds = self._login_seconds

        def too_slow() -> None:
            message = f"You did not log in within the limit of {seconds} seconds. Connect again."
            self.disconnect(session)
            self._runtime.environment.hang_up(session.id, Bye("login_timeout", message))

        session.login_timer = self._runtime.later(seconds, too_slow)

    def check_ready_for(self, player: Player) -> None:
        """Call this before `enter`, and before anything else is changed. Raises NotYet."""
        self._matches.check_ready_for(player, self._tables.seated_at(player))

    def enter(self, session: Session, player: Player) -> None:
        """Let this connection speak for the player, in place of any other."""
        if old := self._sessions.present.get(player.id):
            # The old socket may close much later. By then it no longer owns anything.
            old.player = None
            self.dismiss(old, REPLACED)
        _stop_login_timer(session)
        session.entered_ms = self._runtime.now_ms()
        session.player, self._sessions.present[player.id] = player.id, session
        for table in self._tables.seated_at(player):
            self._absences.end(table, player)
        if (account := player.account) and account.untold:
            for over in account.untold:
                self._sessions.tell(player.id, over)
            account.untold = ()
            self._runtime.store(account)
        for table in [self._tables[table_id] for table_id in player.tables]:
            self._matches.catch_up(table, player)
            self._absences.end_match_if_abandoned(table)
        for action in self.on_enter:
            action(player)

    def leave(self, session: Session, *, excused: bool = False) -> None:
        """Part a connection from its player, who keeps their seats for a while and nothing else.

        If that is the server's doing, they are `excused`, as after a restart.
        """
        if session.player is None:
            return
        player = self._players[session.player]
        session.player = session.playing_at = None
        del self._sessions.present[player.id]
        if player.fleeting:
            self.give_up_seats(player, excused=excused)
        for action in self.on_leave:
            action(player)
        for table in [self._tables[table_id] for table_id in player.tables]:
            if player.id in table.watchers:
                self._seating.stop_watching(table, player)
            else:
                self._absences.begin(table, player, excused=excused)
        self._players.lapse_if_idle(player)

    def give_up_seats(self, player: Player, *, excused: bool = False) -> None:
        for table in self._tables.seated_at(player):
            self._absences.give_up_seat(table, player, excused=excused)

    def dismiss(self, session: Session, bye: Bye) -> None:
        self._runtime.send(session.id, bye)
        self.disconnect(session)

    def disconnect(self, session: Session, *, excused: bool = False) -> None:
        del self._sessions[session.id]
        _stop_login_timer(session)
        self.leave(session, excused=excused)


def _stop_login_timer(session: Session) -> None:
    if session.login_timer:
        session.login_timer.cancel()
        session.login_timer = None
