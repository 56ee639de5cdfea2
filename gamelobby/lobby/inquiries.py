"""Read-only questions from someone with no session, as HTTP asks them.

They run the commands' own handlers, so a viewer is shown the same on every front.
"""

from collections.abc import Callable, Iterator
from typing import Any

from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.match.faults import RulesChanged, RulesMissing
from gamelobby.match.match import Match
from gamelobby.match.records import MatchRecord
from gamelobby.match.replay import drawn_positions
from gamelobby.match.room import Room
from gamelobby.replies import Looked, Ok
from gamelobby.rules import Game

from .commands import COMMANDS, viewing
from .commands.call_kinds import StudyCall
from .commands.calls import Answer
from .commands.reading import with_rooms
from .identity.names import folded
from .identity.sanctions import how_long
from .identity.sessions import Session
from .outbox import Query, Work
from .state import LobbyState
from .study import study
from .tables.table import Table

_MATCHES_SEARCHED = 50
"""A private table can pass to other players, so the viewer's match may not be its very last."""


class Inquirer:
    def __init__(self, lobby: LobbyState, token: str | None, address: str | None) -> None:
        """A token gives its owner's eyes, and displaces no connection. Raises Refused."""
        viewer, self.name = None, ""
        if token is not None:
            guest, found = lobby.players.with_token(token), lobby.accounts.with_token(token)
            if (owner := guest or (found[0] if found else None)) is None:
                raise Refused("bad_credentials", "That token is wrong, or has lapsed.")
            if ban := lobby.sanctions.find("ban", folded(owner.name), lobby.runtime.now_ms()):
                raise Refused(
                    "banned", f"{owner.name} is banned {how_long(ban, lobby.runtime.now_ms())}."
                )
            viewer, self.name = owner.id, owner.name
        elif lobby.policy.join_password or lobby.policy.no_guests:
            raise Refused(
                "login_required", "This server is only for its players.", advice="Log in first."
            )
        self._lobby = lobby
        self._call = StudyCall.of(lobby, Session(0, player=viewer, text=False, address=address))

    def ask(self, verb: str, *arguments: object) -> Answer:
        command = COMMANDS[verb]
        return command.handler(command.call_kind.of(self._lobby, self._call.session), *arguments)

    def game(self, name: str) -> Game[Any]:
        return self._call.menu.game(name)

    def own_tables(self, then: Callable[[list[Looked]], Ok]) -> Answer:
        if (viewer := self._call.session.player) is None:
            raise Refused("login_required", "That needs a token.")
        player = self._call.players.get(viewer)
        tables = self._call.tables.seated_at(player) if player else []
        return with_rooms(
            self._call, tables, lambda rooms: then([self._look_at(t, rooms.get(t)) for t in tables])
        )

    def positions(self, match_id: int, then: Callable[[Iterator[dict[str, Any]]], Ok]) -> Answer:
        """`then` gets a finished match's positions, each worked out only when it is taken."""

        def replay(match: Match, seat: int | None) -> Steps[Ok]:
            record = match.record
            if match.live:
                raise Refused("in_match", f"Match {match_id} is still live.")
            game = self._call.menu.rules_of(record.game, record.version)
            # The answer is streamed, so it cannot be refused once it has begun.
            whole = Match(record, game, match.log)
            yield from whole.replay()
            if isinstance(whole.failure, RulesMissing | RulesChanged):
                raise viewing.cannot_be_shown(match_id, whole.failure)
            assert game is not None
            return then(drawn_positions(game, record, match.log, seat))

        return viewing.with_match(
            self._call, match_id, "moves", lambda *found: Work(replay(*found))
        )

    def variation(self, match_id: int, first_ply: int, moves: list[str], bot: str | None) -> Answer:
        return study(self._call, match_id, first_ply, moves, bot)

    def last_match_at(self, table_id: int, then: Callable[[int | None], Ok]) -> Answer:
        """`then` gets a closed table's last match, if it had one that the viewer may see."""
        tables, viewer = self._call.tables, self._call.viewer
        if table_id in tables or table_id in tables.slow.of_table:
            return then(None)

        def found(records: list[MatchRecord]) -> Ok:
            visible = (r.id for r in records if not r.is_private or viewer in r.players)
            return then(next(visible, None))

        return Query(lambda archive: archive.latest_at(table_id, _MATCHES_SEARCHED), found)

    def _look_at(self, table: Table, room: Room | None) -> Looked:
        call = self._call
        if room is None or not table.shows_its_match_to(call.viewer):
            return Looked(call.tables.describe(table), None)
        shown = viewing.looked(call.tables.describe(table), room, call.viewer)
        viewing.add_drawing(shown, room.match, call.runtime.environment)
        return shown
