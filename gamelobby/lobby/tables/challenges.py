"""Offers of a match from one player to another."""

from gamelobby.events import Challenge
from gamelobby.match.terms import Terms

from ..identity.players import Player, Roster
from ..identity.sessions import Sessions


class Challenges:
    def __init__(self, players: Roster, sessions: Sessions) -> None:
        self._players, self._sessions = players, sessions

    def to(self, player: Player) -> list[Player]:
        """The player's challengers, without those whom they ignore."""
        everyone = (self._players[other] for other in player.challengers)
        return [other for other in everyone if not player.ignores(other)]

    def add(self, challenger: Player, target: Player, terms: Terms) -> None:
        challenger.challenged[target.id] = terms
        target.challengers.append(challenger.id)
        if not target.ignores(challenger):
            self._sessions.tell(target.id, _event(challenger, target, terms, "offered"))

    def remove(self, challenger: Player, target: Player) -> Terms:
        target.challengers.remove(challenger.id)
        return challenger.challenged.pop(target.id)

    def decline(self, challenger: Player, target: Player) -> None:
        terms = self.remove(challenger, target)
        self._sessions.tell(challenger.id, _event(challenger, target, terms, "declined"))

    def withdraw(self, challenger: Player, target: Player) -> None:
        terms = self.remove(challenger, target)
        if not target.ignores(challenger):
            self._sessions.tell(target.id, _event(challenger, target, terms, "withdrawn"))

    def withdraw_all(self, player: Player) -> None:
        for target in list(player.challenged):
            self.withdraw(player, self._players[target])

    def decline_all(self, player: Player) -> None:
        for challenger in list(player.challengers):
            self.decline(self._players[challenger], player)


def _event(challenger: Player, target: Player, terms: Terms, status: str) -> Challenge:
    return Challenge(challenger.name, target.name, terms.game, terms.options, status)
