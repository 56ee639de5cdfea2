"""What needs the other side's consent: draws, take-backs, and the answer to a challenge."""

from gamelobby.common.refusals import Refused
from gamelobby.common.text import some_of
from gamelobby.events import Offer
from gamelobby.match.match import Match
from gamelobby.replies import Ending, Ok

from .. import referee
from ..identity.players import Player
from ..journal import HOUSE
from ..outbox import NotYet
from ..tables.table import Table
from . import pairing
from .registry import OK, Call, command


@command("draw", "Playing")
def draw(call: Call) -> Ok:
    """Offer a draw, or accept the one that you were offered. An offer stands until the opponent
    answers or moves.
    """
    table, match, seat = call.match()
    if match.offer_from(1 - seat) == "draw":
        return _grant(call, table, match, "draw", 1 - seat)
    return _offer(call, table, match, "draw", seat)


@command("takeback", "Playing")
def takeback(call: Call) -> Ok:
    """Ask to take back your latest move, and any reply to it. A house bot always agrees. Games
    with secrets, dice or moves made at once have no take-backs, nor do rated and tournament
    matches.
    """
    table, match, seat = call.match()
    game = match.game
    if table.is_serious:
        raise Refused("not_allowed", "In a rated or tournament match, a move stands. Play on.")
    is_at_once = len(match.to_move) == 2 or match.moved_at_once
    if game is None or game.has_secrets or game.has_dice or is_at_once:
        raise Refused(
            "not_allowed",
            f"A move in {match.record.game} can reveal something, so it stands. Play on.",
        )
    if not match.plies_to_undo(seat):
        raise Refused("not_allowed", "You have made no move to take back. Play on.")
    if match.record.players[1 - seat] == HOUSE:
        _prepare_take_back(match, seat)
    return _offer(call, table, match, "takeback", seat)


@command("accept [NAME]", "Playing")
def accept(call: Call, name: str | None) -> Ok:
    """Agree to your opponent's offer of a draw or a take-back, or to a challenge from NAME."""
    pending = _pending(call, name, "accept")
    if isinstance(pending, Player):
        return pairing.accept_challenge(call, pending)
    table, match, seat = call.match()
    return _grant(call, table, match, pending, 1 - seat)


@command("decline [NAME]", "Playing")
def decline(call: Call, name: str | None) -> Ok:
    """Refuse your opponent's offer of a draw or a take-back, or a challenge from NAME."""
    pending = _pending(call, name, "decline")
    if isinstance(pending, Player):
        return pairing.decline_challenge(call, pending)
    table, match, seat = call.match()
    _refuse(call, table, match, pending, 1 - seat)
    return OK


def _pending(call: Call, name: str | None, verb: str) -> Player | str:
    """What is being answered: a challenger, or the kind of the opponent's offer."""
    if name is not None:
        return pairing.find_challenger(call, name)
    table = call.playing_table()
    match = table.live_match if table else None
    seat = match.record.seat_of(call.player.id) if match else None
    if table and match and seat is not None:
        call.need_position(table)
        if kind := match.offer_from(1 - seat):
            return kind
    challengers = pairing.challengers(call) if call.named_table is None else []
    if not challengers:
        raise Refused(
            "no_offer",
            f"There is no offer or challenge to {verb}. After an invitation, try: sit TABLE",
        )
    # In a match, the word may be meant for an offer that has just lapsed.
    if match or len(challengers) > 1:
        raise Refused(
            "bad_argument",
            f"You are challenged by {some_of(other.name for other in challengers)}. "
            f"Try: {verb} {challengers[0].name}",
        )
    return challengers[0]


def _offer(call: Call, table: Table, match: Match, kind: str, seat: int) -> Ok:
    # One at a time, so that an `accept` cannot land on another offer than it was meant for.
    if (kind, seat) in match.offers or match.offer_from(seat):
        raise Refused("too_soon", "You have made an offer already. Ask again after the next move.")
    match.offers[kind, seat] = True
    call.hall.tell_all(table.audience, Offer(table.id, match.id, seat, kind, "offered"))
    if match.record.players[1 - seat] == HOUSE:
        (_grant if kind == "takeback" else _refuse)(call, table, match, kind, seat)
    return OK


def _grant(call: Call, table: Table, match: Match, kind: str, maker: int) -> Ok:
    if kind == "draw":
        referee.end(call.hall, table, match, Ending(None, "agreed"))
    else:
        _prepare_take_back(match, maker)
        referee.take_back(call.hall, table, match, maker)
    return OK


def _prepare_take_back(match: Match, seat: int) -> None:
    if not match.is_take_back_prepared(seat):
        raise NotYet(match.prepare_take_back(seat))


def _refuse(call: Call, table: Table, match: Match, kind: str, maker: int) -> None:
    match.offers[kind, maker] = False
    call.hall.tell_all(table.audience, Offer(table.id, match.id, 1 - maker, kind, "declined"))
