"""Read-only questions from someone with no session, as HTTP asks them.

They run the commands' own handlers, so a viewer is shown the same on every front.
"""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.json import decode
from msgspec.structs import replace

from gamelobby.replies import Looked, Ok

from .commands import COMMANDS, browsing
from .commands.registry import Answer, Call
from .hall import Hall
from .journal import StoredMatch
from .match import Match
from .names import folded
from .outbox import Query
from .players import Session
from .sanctions import how_long
from .wording import Refused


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
        seats = [(table, table.match) for table in (hall.seated_at(player) if player else [])]
        if not hall.afar:
            return then([browsing.looked(call, table, match) for table, match in seats])

        def replayed(logs: list[StoredMatch | None]) -> Ok:
            looks = []
            for (table, match), stored in zip(seats, logs, strict=True):
                whole = Match(match.record, match.game, stored.plies) if match and stored else None
                looks.append(browsing.looked(call, table, whole))
            return then(looks)

        return Query(lambda archive: [m and archive.match(m.id) for _, m in seats], replayed)

    def positions(self, match_id: int, then: Callable[[Iterator[dict[str, Any]]], Ok]) -> Answer:
        """`then` gets a finished match's positions, each worked out only when it is taken."""

        def replay(match: Match) -> Ok:
            if match.live:
                raise Refused("in_match", f"Match {match_id} is still live.")
            fresh = Match(replace(match.record, result=None), games.get(match.record.game))
            if not fresh.has_its_rules:
                raise Refused("game_failed", f"The rules of match {match_id} are not installed.")
            return then(_positions(fresh, match, match.record.seat_of(self._call.viewer)))

        games = self._call.hall.menu.games
        return browsing.with_match(self._call, match_id, "moves", replay)


def _positions(fresh: Match, played: Match, seat: int | None) -> Iterator[dict[str, Any]]:
    """They end early if the rules fail. The first of two moves made at once has none."""
    game = fresh.game
    assert game is not None
    for ply in (None, *played.log):
        if ply and ply.move is None:
            fresh.take_back(ply.seat)
        elif ply and ply.move and ply.move in fresh.legal(ply.seat):
            fresh.play(ply.seat, ply.move)
        elif ply:
            return
        view = fresh.view(seat)
        if fresh.failure:
            return
        if not fresh.held:
            text = {} if game.browser_files else {"board": str(game.board(decode(view)))}
            yield {"ply": len(fresh.log), "seat": seat, "view": view, **text}
