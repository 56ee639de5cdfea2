"""Draws, take-backs, and the answer to a challenge."""

from collections.abc import Callable
from functools import partial

from gamelobby.common.refusals import Refused
from gamelobby.common.text import some_of
from gamelobby.match.match import Match
from gamelobby.replies import Ok

from ..journal import HOUSE
from ..outbox import NotYet
from ..waiting import ProposalRecord
from . import pairing
from .call_kinds import PairingCall
from .calls import ForMatch, MatchCall, own_match
from .registry import command


@command("draw", "Playing", match=own_match)
def draw(call: MatchCall) -> Ok:
    """Offer a draw, or accept the one that you were offered. An offer stands until the opponent
    answers or moves.
    """
    return call.carry_out(call.room.offer(call.live_seat(), "draw"))


@command("takeback", "Playing", match=own_match)
def takeback(call: MatchCall) -> Ok:
    """Ask to take back your latest move, and any reply to it. A house bot always agrees. Games
    with secrets, dice or moves made at once have no take-backs, nor do rated and tournament
    matches.
    """
    seat = call.live_seat()
    if call.match.record.players[1 - seat] == HOUSE:
        call.room.check_take_back(seat)
        _prepare_take_back(call.match, seat, call.match.plies_to_undo(seat))
    return call.carry_out(call.room.offer(seat, "takeback"))


@command("undo", "Playing", match=own_match)
def undo(call: MatchCall) -> Ok:
    """Take back the latest step of a turn that you have not finished, in a game that allows it.
    Your opponent is not asked.
    """
    seat = call.live_seat()
    _prepare_take_back(call.match, seat, call.room.step_to_undo(seat))
    return call.carry_out(call.room.undo(seat))


def _answer_challenge_or_find_match(
    verb: str,
    answer: Callable[[PairingCall, ProposalRecord], Ok],
    call: PairingCall,
    name: str | None,
) -> Ok | ForMatch:
    if name is not None:
        return answer(call, pairing.find_challenge(call, name))
    table = call.playing_table()
    challenges = call.proposals.challenges_to(call.viewer) if call.named_table is None else []
    challengers = [call.players.name_of(each.player) for each in challenges]
    if table and table.live_match and table.seat_of(call.player.id) is not None:
        # The word may be meant for an offer that has just lapsed, so it answers no challenge.
        return ForMatch(table, _unclear(verb, challengers))
    if len(challengers) == 1 and not (table and table.live_match):
        return answer(call, challenges[0])
    raise _unclear(verb, challengers)


@command(
    "accept [NAME]",
    "Playing",
    match=partial(_answer_challenge_or_find_match, "accept", pairing.accept_challenge),
)
def accept(call: MatchCall, name: None) -> Ok:
    """Agree to your opponent's offer of a draw or a take-back, or to a challenge from NAME."""
    seat = _seat_with_an_offer(call, "accept")
    if call.room.offer_from(1 - seat) == "takeback":
        _prepare_take_back(call.match, 1 - seat, call.match.plies_to_undo(1 - seat))
    return call.carry_out(call.room.accept(seat))


@command(
    "decline [NAME]",
    "Playing",
    match=partial(_answer_challenge_or_find_match, "decline", pairing.decline_challenge),
)
def decline(call: MatchCall, name: None) -> Ok:
    """Refuse your opponent's offer of a draw or a take-back, or a challenge from NAME."""
    return call.carry_out(call.room.decline(_seat_with_an_offer(call, "decline")))


def _seat_with_an_offer(call: MatchCall, verb: str) -> int:
    if (seat := call.seat) is None or not call.room.offer_from(1 - seat):
        raise call.otherwise or _unclear(verb, [])
    return seat


def _unclear(verb: str, challengers: list[str]) -> Refused:
    if not challengers:
        return Refused(
            "no_offer",
            f"There is no offer or challenge to {verb}.",
            "sit TABLE",
            typed="After an invitation, try: sit TABLE",
        )
    return Refused(
        "bad_argument",
        f"You are challenged by {some_of(challengers)}.",
        f"{verb} {challengers[0]}",
    )


def _prepare_take_back(match: Match, seat: int, plies: tuple[int, ...]) -> None:
    if not match.is_take_back_prepared(seat, plies):
        raise NotYet(match.prepare_take_back(seat, plies))
