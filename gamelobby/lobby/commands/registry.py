"""How a command is declared, and what its handler is given."""

import inspect
from collections.abc import Callable, Sequence
from typing import TypeVar

from attrs import define, frozen

from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.match.match import Match
from gamelobby.match.terms import Terms
from gamelobby.replies import Ok, Prompt

from ..afar import Elsewhere
from ..hall import Hall
from ..identity import names
from ..identity.players import Player, Proof, Session
from ..identity.sanctions import how_long
from ..outbox import Later, NotYet
from ..tables import seating
from ..tables.table import Table
from .syntax import Syntax

Answer = Ok | Later
Handler = Callable[..., Answer]
_H = TypeVar("_H", bound=Handler)
OK = Ok()
NOBODY = -1
OPERATING = "Operating"
"""The group of commands that only operators may use."""
GROUPS = (
    "Entering",
    "Account",
    "Finding a match",
    "Tables",
    "Playing",
    "Ratings",
    "Tournaments",
    "Chat",
    "Settings",
    OPERATING,
)


@frozen
class Command:
    verb: str
    syntax: Syntax
    group: str
    help: str
    handler: Handler
    needs_login: bool


COMMANDS: dict[str, Command] = {}
"""By verb and by alias."""


def command(
    usage: str, group: str, *, needs_login: bool = True, aliases: Sequence[str] = ()
) -> Callable[[_H], _H]:
    """Declare a command. Its handler takes a Call and the arguments; its docstring is its help."""

    def declare(handler: _H) -> _H:
        verb, _, arguments = usage.partition(" ")
        text = " ".join((inspect.getdoc(handler) or "").split())
        declared = Command(verb, Syntax(verb, arguments), group, text, handler, needs_login)
        COMMANDS.update(dict.fromkeys((verb, *aliases), declared))
        return handler

    return declare


def commands_in(group: str) -> list[Command]:
    return [each for verb, each in COMMANDS.items() if each.group == group and verb == each.verb]


@define
class Call:
    """Who sent a command, and to which table."""

    hall: Hall
    session: Session
    named_table: int | None

    @property
    def viewer(self) -> int:
        """Whose eyes a lookup has. Over HTTP, that may be someone who is not here, or nobody."""
        return NOBODY if self.session.player is None else self.session.player

    @property
    def player(self) -> Player:
        assert self.session.player is not None
        return self.hall.players[self.session.player]

    @property
    def is_operator(self) -> bool:
        account = None if self.session.player is None else self.player.account
        return (
            account is not None and account.operator and self.session.proof is not Proof.BOT_TOKEN
        )

    def verbs(self) -> list[str]:
        """Those that are worth suggesting to the sender."""
        return [
            verb for verb, each in COMMANDS.items() if each.group != OPERATING or self.is_operator
        ]

    def with_password(
        self, given: str | None, question: str, missing: Refused, then: Callable[[str], Answer]
    ) -> Answer:
        """Go on with a password. A person who left it out is asked, and a program is refused."""
        if given is not None:
            return then(given)
        if not self.session.text:
            raise missing
        self.session.prompt, self.session.place = then, None  # A password is no move.
        return Prompt(message=f"{question}, or an empty line to cancel:")

    def terms(self, game: str, options: dict[str, str]) -> Terms:
        return self.hall.menu.terms(game, options, by_operator=self.is_operator)

    def find_table(self, table_id: int) -> Table:
        """A private table gets the same refusal as one that does not exist."""
        table = self.hall.tables.get(table_id)
        if table is None or not table.is_visible_to(self.player.id):
            raise Refused("no_such_table", f"There is no table {table_id}. Try: tables")
        return table

    def find_player(self, name: str) -> Player:
        """Someone else, who is connected."""
        other = self.hall.players.names.get(name)
        if other is self.player:
            raise Refused("bad_argument", "That is your own name. Try: who")
        if other is None or other.id not in self.hall.present:
            raise Refused("no_such_player", f"Nobody called {quoted(name)} is here. Try: who")
        return other

    def log_action(self, action: str, target: object, span: str = "") -> None:
        """Log what an operator did."""
        template = "{name}: {action} {target}" + (" {span}" if span else "")
        fields = {"action": action, "target": str(target), "span": span}
        self.hall.log("operator", template, self.session, **fields)

    def table(self) -> Table | None:
        """The table named with #, or else the default one."""
        if self.named_table is not None:
            return self.find_table(self.named_table)
        return seating.default_table(self.hall, self.player)

    def joined_table(self, otherwise: str = "tables") -> Table:
        table = self.table()
        if table is None:
            raise Refused("not_at_table", f"You are not at a table. Try: {otherwise}")
        if table.id not in self.player.tables:
            raise Refused("not_at_table", f"You are not at table {table.id}. Try: watch {table.id}")
        return table

    def seat(self) -> tuple[Table, int]:
        table = self.table()
        if table is None:
            raise Refused("not_seated", "You have no seat. Try: play GAME, or tables")
        if (seat := table.seat_of(self.player.id)) is None:
            raise Refused(
                "not_seated", f"You have no seat at table {table.id}. Try: sit {table.id}"
            )
        return table, seat

    def playing_table(self) -> Table | None:
        """As `table`, for a command that is meant for a match."""
        if self.named_table is not None:
            return self.find_table(self.named_table)
        return seating.playing_table(self.hall, self.player)

    def need_position(self, table: Table) -> None:
        """Call this before asking a table's match for more than its record."""
        if self.hall.afar:
            raise Elsewhere(table)
        if table.match and not table.match.is_replayed:
            raise NotYet(table.match.replay())

    def match(self) -> tuple[Table, Match, int]:
        """The sender's live match, with its table and their seat."""
        table, match, seat = self.seat_in_match()
        self.need_position(table)
        return table, match, seat

    def seat_in_match(self) -> tuple[Table, Match, int]:
        """As `match`, for a command that needs only its record."""
        table = self.playing_table()
        if table is None:
            raise Refused("no_match", "You are not in a match. Try: play GAME")
        seat = table.seat_of(self.session.player)
        if seat is None:
            raise Refused("no_match", f"You are not playing at table {table.id}. Try: play GAME")
        if (match := table.match) is None or not match.live:
            raise Refused("no_match", f"No match is being played at table {table.id}. Try: ready")
        return table, match, seat

    def spend_chat(self) -> None:
        """Count something that others will be shown against the sender's rate."""
        limits, now = self.hall.limits, self.hall.now_ms()
        if mute := self.hall.sanctions.find("mute", names.folded(self.player.name), now):
            raise Refused("muted", f"You are muted {how_long(mute, now)}. You can still play.")
        burst, rate = limits.chat_burst, limits.chat_per_second
        if not self.player.chat.spend(now / 1000, burst, rate):
            raise Refused(
                "slow_down",
                f"Chat is limited to {burst} lines at once, then {rate} a second. "
                "Wait a moment and send it again.",
            )
        if (address := self.session.address) and not self.hall.chatter.spend(address, now / 1000):
            raise Refused(
                "slow_down",
                "Chat from one address is limited to what ten players may send. Wait a moment.",
            )
