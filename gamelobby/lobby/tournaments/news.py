"""Telling entrants how their tournament goes."""

from collections.abc import Iterable

from gamelobby.events import TournamentNews

from ..hall import Hall
from .state import Tournament


def tell(hall: Hall, tournament: Tournament, players: Iterable[int], message: str) -> None:
    news = TournamentNews(tournament.id, tournament.status, tournament.record.round, message)
    hall.tell_all(players, news)
