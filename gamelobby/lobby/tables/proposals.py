"""Challenges, and open offers of a slow match. They are stored, so they outlast a connection.

A challenge to a fast match lasts while both players are here, or have only just gone. Any proposal
of a slow match waits until it is answered or withdrawn.
"""

from collections.abc import Callable, Iterable

from gamelobby.events import Challenge
from gamelobby.match.terms import Terms

from ..identity.players import Player, Roster
from ..identity.sessions import Session, Sessions
from ..runtime import Runtime
from ..waiting import ProposalGone, ProposalRecord


def terms_of(proposal: ProposalRecord) -> Terms:
    return Terms(proposal.game, proposal.options, proposal.seed)


class Proposals:
    def __init__(
        self,
        runtime: Runtime,
        players: Roster,
        sessions: Sessions,
        notify: Callable[[int, str, int | None, int | None], None],
    ) -> None:
        self._runtime, self._players, self._sessions = runtime, players, sessions
        self._notify = notify
        self._from: dict[int, dict[int, ProposalRecord]] = {}
        self._to: dict[int | None, dict[int, ProposalRecord]] = {}
        """Open offers are under None."""

    def restore(self, stored: Iterable[ProposalRecord]) -> None:
        for proposal in stored:
            self._from.setdefault(proposal.player, {})[proposal.id] = proposal
            self._to.setdefault(proposal.target, {})[proposal.id] = proposal

    def made_by(self, player: int) -> list[ProposalRecord]:
        return list(self._from.get(player, {}).values())

    def offers_by(self, player: int) -> list[ProposalRecord]:
        return [each for each in self.made_by(player) if each.target is None]

    def open_offers(self) -> list[ProposalRecord]:
        """The earliest first."""
        return list(self._to.get(None, {}).values())

    def awaited_by(self, player: Player) -> list[Terms]:
        """What a player waits for: in the queue, and with offers of slow matches."""
        return [*player.queued, *map(terms_of, self.offers_by(player.id))]

    def challenges_to(self, player: int) -> list[ProposalRecord]:
        """Those from players whom the target ignores are left out."""
        return [each for each in self._to.get(player, {}).values() if self._is_heard(each)]

    def standing_challenges(self, player: int) -> list[Challenge]:
        """Those to the player, and then those by the player, who is not told of being ignored."""
        made = (each for each in self.made_by(player) if each.target is not None)
        return [self._event(each, "offered") for each in (*self.challenges_to(player), *made)]

    def between(self, challenger: int, target: int) -> ProposalRecord | None:
        return next((each for each in self.made_by(challenger) if each.target == target), None)

    def concern(self, player: int) -> bool:
        return player in self._from or player in self._to

    def has_slow(self, player: int) -> bool:
        return any(terms_of(each).is_slow for each in self.made_by(player))

    def add(self, player: int, target: int | None, terms: Terms) -> ProposalRecord:
        number = self._runtime.fresh_id()
        proposal = ProposalRecord(number, player, target, terms.game, terms.options, terms.seed)
        self.restore([proposal])
        self._runtime.store(proposal)
        if target is not None and self._is_heard(proposal):
            self._sessions.tell(target, self._event(proposal, "offered"))
            self._notify(target, "challenge", player, None)
        return proposal

    def remove(self, proposal: ProposalRecord) -> None:
        """Nobody is told."""
        del self._from[proposal.player][proposal.id], self._to[proposal.target][proposal.id]
        if not self._from[proposal.player]:
            del self._from[proposal.player]
        if not self._to[proposal.target]:
            del self._to[proposal.target]
        self._runtime.store(ProposalGone(proposal.id))

    def withdraw(self, proposal: ProposalRecord) -> None:
        self.remove(proposal)
        if proposal.target is not None and self._is_heard(proposal):
            self._sessions.tell(proposal.target, self._event(proposal, "withdrawn"))

    def decline(self, proposal: ProposalRecord, *, expired: bool = False) -> None:
        self.remove(proposal)
        self._sessions.tell(proposal.player, self._event(proposal, "declined", expired))
        if challenger := self._players.get(proposal.player):
            self._players.lapse_if_idle(challenger)

    def drop_for(self, player: int, *, keep_slow: bool) -> None:
        """The player has been away for too long, or has gone for good."""
        for proposal in self.made_by(player):
            if not (keep_slow and terms_of(proposal).is_slow):
                self.withdraw(proposal)
        for proposal in list(self._to.get(player, {}).values()):
            if not (keep_slow and terms_of(proposal).is_slow):
                self.decline(proposal, expired=True)

    def remind(self, session: Session) -> None:
        """Tell a new connection of the challenges that wait for its player."""
        assert session.player is not None
        for proposal in self.challenges_to(session.player):
            if proposal.id > session.knows_up_to:
                self._runtime.send(session.id, self._event(proposal, "offered"))

    def _is_heard(self, proposal: ProposalRecord) -> bool:
        assert proposal.target is not None
        return not self._players.ignores(proposal.target, proposal.player)

    def _event(self, proposal: ProposalRecord, status: str, expired: bool = False) -> Challenge:
        assert proposal.target is not None
        names = map(self._players.name_of, (proposal.player, proposal.target))
        return Challenge(next(names), next(names), proposal.game, proposal.options, status, expired)
