"""What a handler is given: a Call in the lobby, or a MatchCall in a room."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, Self

from attrs import define, fields, frozen

from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.events import TableInfo
from gamelobby.match.match import Match
from gamelobby.match.room import Room, Update
from gamelobby.match.terms import Menu, Terms
from gamelobby.replies import Ok, Prompt

from ..identity.accounts import Accounts
from ..identity.players import Player, Roster
from ..identity.sessions import Proof, Session, Sessions
from ..journal import AccountRecord
from ..limits import Limits, Policy
from ..outbox import Later
from ..referee.hosted_room import HostedRoom, Viewer
from ..referee.plain_moves import OK
from ..referee.referee import Referee
from ..runtime import Runtime
from ..state import LobbyState
from ..tables.reopening import Reopening
from ..tables.table import Table
from ..tables.tables import Tables

Answer = Ok | Later
NOBODY = -1


@define
class Call:
    """Who sent a command, and to which table, with the parts of the lobby that look things up.

    A command that needs any other part takes one of the kinds in call_kinds.py.
    """

    session: Session
    named_table: int | None
    runtime: Runtime
    menu: Menu
    limits: Limits
    policy: Policy
    sessions: Sessions
    players: Roster
    accounts: Accounts
    tables: Tables
    reopening: Reopening

    @classmethod
    def of(cls, lobby: LobbyState, session: Session, named_table: int | None = None) -> Self:
        return cls(session, named_table, *cls._part_getter()(lobby))

    @classmethod
    @cache
    def _part_getter(cls) -> Callable[[LobbyState], tuple[Any, ...]]:
        _session, _named_table, *parts = (field.name for field in fields(cls))
        return attrgetter(*parts)

    @property
    def viewer(self) -> int:
        """Whose eyes a lookup has. Over HTTP, that may be someone who is not here, or nobody."""
        return NOBODY if self.session.player is None else self.session.player

    @property
    def player(self) -> Player:
        assert self.session.player is not None
        return self.players[self.session.player]

    @property
    def is_operator(self) -> bool:
        account = None if self.session.player is None else self.player.account
        return (
            account is not None and account.operator and self.session.proof is not Proof.BOT_TOKEN
        )

    @property
    def may_organise(self) -> bool:
        account = None if self.session.player is None else self.player.account
        return bool(account and account.operator) and (
            self.is_operator or self.session.may_organise
        )

    def with_password(
        self, given: str | None, question: str, missing: Refused, then: Callable[[str], Answer]
    ) -> Answer:
        """Go on with a password. A person who left it out is asked, and a program is refused."""
        if given is not None:
            return then(given)
        if not self.session.text:
            raise missing
        self.session.prompt, self.session.playing_at = then, None  # A password is no move.
        return Prompt(message=f"{question}, or an empty line to cancel:")

    def terms(self, game: str, options: dict[str, str]) -> Terms:
        return self.menu.terms(game, options, by_operator=self.is_operator)

    def find_table(self, table_id: int) -> Table:
        """A private table gets the same refusal as one that does not exist."""
        self.reopening.need_awake([self.tables.slow.of_table.get(table_id)])
        table = self.tables.get(table_id)
        if table is None or not table.is_visible_to(self.player.id):
            raise Refused("no_such_table", f"There is no table {table_id}.", "tables")
        return table

    def find_player(self, name: str) -> Player:
        """Someone else, who is connected."""
        other = self.players.names.get(name)
        if other is self.player:
            raise Refused("bad_argument", "That is your own name.", "who")
        if other is None or other.id not in self.sessions.present:
            raise Refused("no_such_player", f"Nobody called {quoted(name)} is here.", "who")
        return other

    def absent_account(self, name: str) -> AccountRecord | None:
        """The account of that name, if it is away and the sender can leave something for it."""
        account = self.accounts.named(name)
        is_away = account is not None and account.id not in self.sessions.present
        return account if is_away and self.player.account else None

    def own_account(self) -> AccountRecord:
        """The sender's account, for a command that no bot's token may use."""
        player = self.player
        if player.account is None:
            raise Refused("not_allowed", "You are a guest.", f"register {player.name}")
        if self.session.proof is Proof.BOT_TOKEN:
            advice = "Log in with your password."
            raise Refused("not_allowed", "A bot's token cannot do that.", advice=advice)
        return player.account

    def log_action(self, action: str, target: object, span: str = "") -> None:
        """Log what an operator did."""
        template = "{name}: {action} {target}" + (" {span}" if span else "")
        fields = {"action": action, "target": str(target), "span": span}
        self.players.log("operator", template, self.session, **fields)

    def table(self) -> Table | None:
        """The table named with #, or else the default one."""
        if self.named_table is not None:
            return self.find_table(self.named_table)
        return self.tables.default_of(self.player)

    def joined_table(self, otherwise: str = "tables") -> Table:
        table = self.table()
        if table is None:
            raise Refused("not_at_table", "You are not at a table.", otherwise)
        if table.id not in self.player.tables:
            raise Refused("not_at_table", f"You are not at table {table.id}.", f"watch {table.id}")
        return table

    def seat(self) -> tuple[Table, int]:
        table = self.table()
        if table is None:
            raise Refused("not_seated", "You have no seat.", "play GAME", "tables")
        if (seat := table.seat_of(self.session.player)) is None:
            raise Refused("not_seated", f"You have no seat at table {table.id}.", f"sit {table.id}")
        return table, seat

    def playing_table(self) -> Table | None:
        """As `table`, for a command that is meant for a match."""
        if self.named_table is not None:
            return self.find_table(self.named_table)
        return self.tables.playing_of(self.player)

    def seat_in_match(self) -> tuple[Table, int]:
        """The table of the sender's live match, and their seat."""
        table = self.playing_table()
        if table is None:
            raise Refused("no_match", "You are not in a match.", "play GAME")
        seat = table.seat_of(self.session.player)
        if seat is None:
            raise Refused("no_match", f"You are not playing at table {table.id}.", "play GAME")
        if not table.live_match:
            raise _no_live_match(table.id)
        return table, seat


@frozen
class ForMatch:
    """The lobby's word that a command is for this table's match."""

    table: Table
    otherwise: Refused | None = None
    """The answer if the match turns out to have no use for the command."""


def own_match(call: Call, *arguments: object) -> ForMatch:
    return ForMatch(call.seat_in_match()[0])


@frozen
class MatchCall:
    """Who sent a command to a room. There is no lobby here, since the room may be on any node."""

    referee: Referee
    hosted: HostedRoom
    viewer: Viewer
    describe_table: Callable[[], TableInfo]
    otherwise: Refused | None

    @property
    def room(self) -> Room:
        return self.hosted.room

    @property
    def match(self) -> Match:
        return self.hosted.room.match

    @property
    def seat(self) -> int | None:
        return self.hosted.seat_of(self.viewer.player)

    def live_seat(self) -> int:
        """The match may have ended while the command was on its way."""
        if (seat := self.seat) is None or not self.match.live:
            raise _no_live_match(self.match.record.table_id)
        return seat

    def carry_out(self, update: Update) -> Ok:
        self.referee.carry_out(self.hosted, update)
        return OK


def _no_live_match(table: int) -> Refused:
    return Refused("no_match", f"No match is being played at table {table}.", "ready")
