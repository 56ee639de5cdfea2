"""Telling entrants how their tournament goes."""

from collections.abc import Iterable

from gamelobby.events import TournamentNews

from ..identity.sessions import Sessions
from .tournament import Tournament


def tell(sessions: Sessions, tournament: Tournament, players: Iterable[int], message: str) -> None:
    news = TournamentNews(tournament.id, tournament.status, tournament.record.round, message)
    sessions.tell_all(players, news)
