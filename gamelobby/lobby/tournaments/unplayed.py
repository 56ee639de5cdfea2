"""Deciding the fixtures that nobody plays: for no-shows, withdrawals, byes and a stop."""

from collections.abc import Iterator

from gamelobby.contest.fixtures import VOID

from ..identity.sessions import Sessions
from .news import tell
from .tournament import Tournament


def forfeit_withdrawn(sessions: Sessions, tournament: Tournament) -> Iterator[None]:
    """A ladder cancels their fixtures instead."""
    reason = "cancelled" if tournament.is_ladder else "withdrawn"
    for player in [player for player in tournament.waiting if not tournament.has(player)]:
        for opponent in list(tournament.waiting.get(player, ())):
            stands = reason == "withdrawn" and tournament.has(opponent)
            _decide(sessions, tournament, player, opponent, reason, stands=stands)
            yield


def forfeit_no_shows(
    sessions: Sessions, tournament: Tournament, missing: set[int], players: list[int]
) -> Iterator[None]:
    """Decide the fixtures of `players` against the `missing`. Two who are missing both lose."""
    for player in players:
        for absent in list(tournament.waiting.get(player, ())):
            has_come = absent in tournament.attending or (
                player in missing and player in tournament.attending
            )
            if has_come or tournament.status != "running":
                return  # Things have changed during this job, so the director must look again.
            _decide(sessions, tournament, absent, player, "no_show", stands=player not in missing)
            yield


def cancel_for(sessions: Sessions, tournament: Tournament, players: list[int]) -> Iterator[None]:
    for player in players:
        for opponent in list(tournament.waiting.get(player, ())):
            _decide(sessions, tournament, player, opponent, "cancelled", stands=False)
            yield


def cancel_the_rest(tournament: Tournament) -> Iterator[None]:
    """After a stop. A bye goes with its round, if nobody else has a result in that."""
    history = tournament.scorebook.history
    others = (f for pairing in history.latest_round() for f in pairing if None not in f.seats)
    if all(fixture.reason is None or fixture.reason in VOID for fixture in others):
        for bye in history.byes():
            tournament.amend(bye, None, "cancelled")
            yield
    for player in list(tournament.waiting):
        for opponent in list(tournament.waiting.get(player, ())):
            tournament.call_off(player, opponent)
            yield


def settle_bye(sessions: Sessions, tournament: Tournament) -> bool:
    """A Swiss bye is a no-show until its entrant is here. True if they are still awaited."""
    for bye in tournament.scorebook.history.byes():
        if bye[0].reason == "no_show" and tournament.has(player := bye[0].seats[0]):
            if player not in tournament.attending:
                return True
            tournament.amend(bye, 0, "bye")
            tell_of_bye(sessions, tournament, player)
    return False


def tell_of_bye(sessions: Sessions, tournament: Tournament, player: int) -> None:
    tell(sessions, tournament, [player], "You have a bye in this round.")


def _decide(
    sessions: Sessions,
    tournament: Tournament,
    absent: int,
    opponent: int,
    reason: str,
    *,
    stands: bool,
) -> None:
    """The opponent wins if they still stand."""
    while opponent in tournament.waiting.get(absent, ()):
        fixture = tournament.take(absent, opponent)
        tournament.decide(fixture, fixture.seats.index(opponent) if stands else None, reason)
    if stands:
        why = "has withdrawn" if reason == "withdrawn" else "did not come"
        tell(
            sessions,
            tournament,
            [opponent],
            f"{tournament.entrants[absent].name} {why}, so you win.",
        )
