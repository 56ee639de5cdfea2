"""Read-only questions from someone with no session, as HTTP asks them.

They run the commands' own handlers, so a viewer is shown the same on every front.
"""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.json import decode

from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.match.faults import RulesChanged, RulesMissing
from gamelobby.match.match import Match
from gamelobby.match.positions import view_of
from gamelobby.match.records import StoredMatch
from gamelobby.match.replay import retrace
from gamelobby.replies import Looked, Ok
from gamelobby.rules import Game

from .commands import COMMANDS, browsing
from .commands.registry import Answer, Call
from .hall import Hall
from .identity.names import folded
from .identity.players import Session
from .identity.sanctions import how_long
from .outbox import Query, Work


class Inquirer:
    def __init__(self, hall: Hall, token: str | None) -> None:
        """A token gives its owner's eyes, and displaces no connection. Raises Refused."""
        viewer, self.name = None, ""
        if token is not None:
            guest, found = hall.players.with_token(token), hall.accounts.with_token(token)
            if (owner := guest or (found[0] if found else None)) is None:
                raise Refused("bad_credentials", "That token is wrong, or has lapsed.")
            if ban := hall.sanctions.find("ban", folded(owner.name), hall.now_ms()):
                raise Refused("banned", f"{owner.name} is banned {how_long(ban, hall.now_ms())}.")
            viewer, self.name = owner.id, owner.name
        elif hall.policy.join_password or hall.policy.no_guests:
            raise Refused("login_required", "This server is only for its players. Log in first.")
        self._call = Call(hall, Session(0, player=viewer, text=False), None)

    def ask(self, verb: str, *arguments: object) -> Answer:
        return COMMANDS[verb].handler(self._call, *arguments)

    def own_tables(self, then: Callable[[list[Looked]], Ok]) -> Answer:
        call, hall = self._call, self._call.hall
        if call.session.player is None:
            raise Refused("login_required", "That needs a token.")
        player = hall.players.get(call.session.player)
        tables = hall.seated_at(player) if player else []
        latest = [table.match for table in tables]

        def look_at(matches: list[Match | None]) -> Steps[Ok]:
            for match in filter(None, matches):
                yield from match.replay()
            return then(
                [browsing.looked(call, *each) for each in zip(tables, matches, strict=True)]
            )

        def with_logs(logs: list[StoredMatch | None]) -> Answer:
            whole = [
                Match(match.record, match.game, stored.plies) if match and stored else None
                for match, stored in zip(latest, logs, strict=True)
            ]
            return Work(look_at(whole))

        if not hall.afar:
            return Work(look_at(latest))
        return Query(lambda archive: [m and archive.match(m.id) for m in latest], with_logs)

    def positions(self, match_id: int, then: Callable[[Iterator[dict[str, Any]]], Ok]) -> Answer:
        """`then` gets a finished match's positions, each worked out only when it is taken."""

        def replay(match: Match) -> Steps[Ok]:
            record = match.record
            if match.live:
                raise Refused("in_match", f"Match {match_id} is still live.")
            game = self._call.hall.menu.rules_of(record.game, record.version)
            # The answer is streamed, so it cannot be refused once it has begun.
            whole = Match(record, game, match.log)
            yield from whole.replay()
            if isinstance(whole.failure, RulesMissing | RulesChanged):
                raise browsing.cannot_be_shown(match_id, whole.failure)
            assert game is not None
            return then(_positions(game, match, record.seat_of(self._call.viewer)))

        return browsing.with_match(self._call, match_id, "moves", lambda match: Work(replay(match)))


def _positions(game: Game[Any], match: Match, seat: int | None) -> Iterator[dict[str, Any]]:
    """They end early, with an exception, if the rules fail."""
    for plies, position in retrace(game, match.record, match.log):
        view = view_of(game, position, seat)
        text = {} if game.browser_files else {"board": str(game.board(decode(view)))}
        yield {"ply": plies, "seat": seat, "view": view, **text}
