"""Running a tournament: seating whoever can play, deciding for who cannot, and the next round.

Anything that may let a tournament go on only wakes it. `_advance` then works from the state
alone, so it needs no memory of why, and does the same after a restart. It seats a few
matches at a time, and leaves whatever may take long to the tournament's backlog.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from math import inf
from operator import attrgetter
from typing import Any

from attrs import frozen

from gamelobby.common.refusals import Refused
from gamelobby.contest.fixtures import Fixture, next_pairings
from gamelobby.match.terms import Terms

from ..identity.accounts import Accounts
from ..identity.players import Player, Roster
from ..identity.ratings import Ratings
from ..identity.sessions import Sessions
from ..journal import Snapshot, TournamentRecord
from ..runtime import Runtime
from . import ladder, unplayed
from .news import tell
from .tournament import Tournament
from .tournaments import Tournaments
from .usher import Usher

_RETRY_SECONDS = 1
_MATCHES_AT_ONCE = 8


@frozen
class Director:
    _runtime: Runtime
    _restart_seconds: int
    _players: Roster
    _accounts: Accounts
    _sessions: Sessions
    _tournaments: Tournaments
    _usher: Usher
    _notify: Callable[[int, str, int | None, int | None], None]

    def open(self, terms: Terms, settings: dict[str, Any]) -> Tournament:
        number = max(self._tournaments, default=0) + 1
        tournament = self._add(TournamentRecord(number, terms.game, terms.options, settings))
        self._runtime.store(tournament.record)
        return tournament

    def _add(self, record: TournamentRecord) -> Tournament:
        tournament = self._tournaments[record.id] = Tournament(
            record, self._runtime, self._usher.table_of, self._sessions.available_for(record.id)
        )
        tournament.wake = partial(self._wake, tournament)
        if not tournament.is_over:
            self._tournaments.open[record.id] = tournament
        return tournament

    def restore(self, snapshot: Snapshot) -> None:
        for record in snapshot.tournaments:
            self._add(record)
        for entrant in snapshot.entrants:
            self._tournaments[entrant.tournament].entrants[entrant.player] = entrant
        for number, fixtures in groupby(snapshot.fixtures, attrgetter("tournament")):
            self._tournaments[number].load(list(fixtures))
        for tournament in self._tournaments.open.values():
            tournament.awaited_until = self._runtime.play_time() + self._restart_seconds
            tournament.wake()

    def start(self, tournament: Tournament, ratings: Ratings) -> None:
        """Raises Refused."""
        if not tournament.is_ladder:
            if (entrants := len(tournament.active)) < 2:
                raise Refused("too_soon", "It takes two entrants.", f"enrol {tournament.id} NAME")
            tournament.check_size(tournament.plan.rounds_for(entrants), entrants)
        tournament.draw(lambda player: ratings.find(player, tournament.terms.game).rating.mean)
        self.set_status(tournament, "running", "has started")
        for player in () if tournament.is_hosted else tournament.active:
            self._notify(player, "tournament", None, tournament.id)

    def stop(self, tournament: Tournament) -> None:
        """The backlog must be empty. The status is set first, so that no restart goes on."""

        def wind_up() -> Iterator[None]:
            for match in list(tournament.live):
                if match in tournament.live:
                    self._usher.abort(match, "its tournament was stopped")
                yield
            yield from unplayed.cancel_the_rest(tournament)
            self.set_status(tournament, "stopped", "was stopped")

        tournament.set_status("stopped")
        tournament.backlog.add(wind_up())

    def set_status(self, tournament: Tournament, status: str, news: str) -> None:
        tournament.set_status(status)
        tell(self._sessions, tournament, tournament.active, f"Tournament {tournament.id} {news}.")
        if not tournament.is_over:
            self._tournaments.open[tournament.id] = tournament
            self._await_everyone(tournament)
            tournament.wake()
            return
        del self._tournaments.open[tournament.id]
        self._usher.forget(tournament)
        for entrant in tournament.entrants:
            self._let_go(entrant)

    def withdraw(self, tournament: Tournament, player: int) -> None:
        entrant = tournament.entrants[player]
        has_played = entrant.tally or any(player in each.seats for each in tournament.live.values())
        is_drawn = has_played if tournament.is_ladder else tournament.status != "open"
        tournament.set_entrant(entrant, "withdrawn" if is_drawn else "left")
        tournament.backlog.add(unplayed.forfeit_withdrawn(self._sessions, tournament))
        self._let_go(player)

    def withdraw_guest(self, player: Player) -> None:
        """A guest who is put out or logs out must leave, or a tournament would keep their name."""
        if player.account is None:
            for tournament in self._tournaments.of(player.id):
                self.withdraw(tournament, player.id)

    def exists(self, player: int) -> bool:
        """False for a guest whose name has lapsed."""
        return bool(self._players.get(player) or self._accounts.get(player))

    def _wake(self, tournament: Tournament, seconds: float = 0) -> None:
        due = self._runtime.play_time() + seconds
        if tournament.timer:
            if tournament.timer[0] <= due:
                return
            tournament.timer[1].cancel()
        tournament.timer = due, self._runtime.later(seconds, lambda: self._advance(tournament))

    def _advance(self, tournament: Tournament) -> None:
        tournament.timer = None
        if tournament.is_over:
            return
        if tournament.takes_entries:
            for player in [player for player in tournament.active if not self.exists(player)]:
                self.withdraw(tournament, player)
        if tournament.backlog:
            return  # The end of the backlog wakes the tournament.
        if not all(map(tournament.has, tournament.waiting)):
            tournament.backlog.add(unplayed.forfeit_withdrawn(self._sessions, tournament))
        elif tournament.status != "running":
            return
        elif not self._usher.has_the_game_of(tournament):
            self.set_status(tournament, "paused", "is paused, since its game is not installed")
        elif tournament.is_hosted:  # Runners play its fixtures.
            if not (tournament.is_ladder or tournament.waiting):
                tournament.backlog.add(self._next_round(tournament))
        elif work := self._usher.work_before_seating(tournament):
            tournament.backlog.add(work)
        elif tournament.is_ladder:
            self._advance_ladder(tournament)
        else:
            self._advance_round(tournament)

    def _advance_ladder(self, tournament: Tournament) -> None:
        present = [player for player in tournament.active if player in tournament.attending]
        if away := [player for player in tournament.waiting if player not in tournament.attending]:
            tournament.backlog.add(unplayed.cancel_for(self._sessions, tournament, away))
            return
        free = self._free(tournament)
        # Any other tournament comes first, since it has an end to get to.
        running = [
            each for each in self._tournaments.rivals_of(tournament) if each.status == "running"
        ]
        unpaired = [
            player for player in free if not any(player in each.waiting for each in running)
        ]
        now = self._runtime.play_time()
        left_over = ladder.pair(tournament, unpaired, len(present), now, _MATCHES_AT_ONCE)
        if len(unpaired) - len(left_over) == 2 * _MATCHES_AT_ONCE:
            tournament.wake()
        elif len(left_over) > 1 or free.keys() - unpaired - tournament.waiting.keys():
            self._wake(tournament, _RETRY_SECONDS)
        self._seat(tournament, free)

    def _advance_round(self, tournament: Tournament) -> None:
        awaits_bye = unplayed.settle_bye(self._sessions, tournament)
        patience = tournament.awaited_until - self._runtime.play_time()
        if tournament.is_slow and (tournament.waiting or tournament.live):
            self._seat_whole_round(tournament)
        elif tournament.waiting or tournament.live:
            self._seat(tournament, self._free(tournament))
            self._forfeit_no_shows(tournament)
        elif awaits_bye and self._usher.doors_closed:
            self._await_everyone(tournament, self._restart_seconds)
            self._wake(tournament, _RETRY_SECONDS)
        elif awaits_bye and patience >= 0.001:
            self._wake(tournament, patience)
        else:
            tournament.backlog.add(self._next_round(tournament))

    def _next_round(self, tournament: Tournament) -> Iterator[None]:
        """Pair the field as it is now. Whoever withdraws meanwhile forfeits their pairing."""
        plan, book, before = tournament.plan, tournament.scorebook, tournament.record.round
        drafted, byes = len(tournament.fixtures), list[Fixture]()
        tournament.round_in_hand = before + 1
        entrants, withdrawn = list(tournament.names), tournament.withdrawn
        for fixtures in next_pairings(plan, entrants, book.history, book.points(), withdrawn):
            if fixtures and fixtures[0].reason == "bye":
                byes += fixtures
                if plan.format == "swiss" and fixtures[0].seats[0] not in tournament.attending:
                    for fixture in fixtures:
                        fixture.winner, fixture.reason = None, "no_show"
            if fixtures:
                tournament.draft(fixtures)
            yield
        if len(tournament.fixtures) == drafted:
            tournament.round_in_hand = before
            winners = " and ".join(tournament.leaders()[:9])
            self.set_status(tournament, "finished", f"is over, with {winners} first")
            return
        tournament.publish(tournament.fixtures[drafted], tournament.fixtures[-1], len(byes))
        if (number := tournament.record.round) != before and plan.format != "round-robin":
            tell(
                self._sessions,
                tournament,
                tournament.active,
                f"Round {number} of tournament {tournament.id}.",
            )
        for player in {bye.seats[0] for bye in byes if bye.reason == "bye"}:
            unplayed.tell_of_bye(self._sessions, tournament, player)
        self._await_everyone(tournament)

    def _free(self, tournament: Tournament) -> dict[int, None]:
        """Entrants who are in no tournament's match and have rested, the longest idle first."""
        busy, now, free = (
            self._tournaments.busy_players(tournament),
            self._runtime.play_time(),
            dict[int, None](),
        )
        for player in sorted(tournament.active, key=lambda p: tournament.free_since.get(p, -inf)):
            if player in busy or player not in tournament.attending:
                continue
            ended = tournament.free_since.get(player)
            if ended is None or (left := ended + tournament.record.settings["rest"] - now) < 0.001:
                free[player] = None
            else:
                self._wake(tournament, left)
        return free

    def _seat(self, tournament: Tournament, free: dict[int, None]) -> None:
        waiting, begun = tournament.waiting, 0
        while free:
            if begun == _MATCHES_AT_ONCE:
                tournament.wake()
                return
            player = next(iter(free))
            del free[player]
            opponent = next((other for other in waiting.get(player, ()) if other in free), None)
            if opponent is None:
                continue
            if not self._usher.find_place_for(tournament, player, opponent):
                self._wake(tournament, _RETRY_SECONDS)
                return
            del free[opponent]
            self._usher.begin(tournament, tournament.take(player, opponent))
            begun += 1

    def _seat_whole_round(self, tournament: Tournament) -> None:
        """A slow round's matches are all played at once, and the next round waits for them."""
        queues = [
            (queue[0].round, player, opponent)
            for player, opponents in tournament.waiting.items()
            for opponent, queue in opponents.items()
            if player < opponent
        ]
        rounds = [each.round for each in tournament.live.values()] + [each[0] for each in queues]
        current = min(rounds)
        due = sorted(each for each in queues if each[0] == current)
        for _, player, opponent in due[:_MATCHES_AT_ONCE]:
            if not self._usher.find_place_for(tournament, player, opponent):
                self._wake(tournament, _RETRY_SECONDS)
                return
            self._usher.begin(tournament, tournament.take(player, opponent))
            tournament.wake()

    def _forfeit_no_shows(self, tournament: Tournament) -> None:
        """No-shows forfeit as late as can be, so that one who comes back loses the least."""
        waiting, now = tournament.waiting, self._runtime.play_time()
        away = {
            p: tournament.away_since.get(p, now) for p in waiting if p not in tournament.attending
        }
        tournament.away_since = away
        if self._usher.doors_closed or not any(
            player in tournament.attending for player in tournament.active
        ):
            # If all are away, blame the operator, the network, or the end of the lesson.
            tournament.is_interrupted = True
            if self._usher.doors_closed:
                self._wake(tournament, _RETRY_SECONDS)
            return
        if tournament.is_interrupted:
            tournament.is_interrupted = False
            self._await_everyone(tournament, self._restart_seconds)
        if not away:
            return
        left = {
            player: max(since + tournament.terms.absence, tournament.awaited_until) - now
            for player, since in away.items()
        }
        missing = {player for player, seconds in left.items() if seconds < 0.001}
        if len(missing) < len(away):
            self._wake(tournament, min(left[player] for player in away.keys() - missing))
        idle = waiting.keys() - away - self._tournaments.busy_players(tournament)
        stranded = [player for player in idle if missing.issuperset(waiting[player])]
        if not stranded and not tournament.live and missing.issuperset(waiting):
            stranded = list(waiting)
        if stranded:
            tournament.backlog.add(
                unplayed.forfeit_no_shows(self._sessions, tournament, missing, stranded)
            )

    def _await_everyone(self, tournament: Tournament, seconds: float = 0) -> None:
        until = self._runtime.play_time() + max(seconds, tournament.terms.absence)
        tournament.awaited_until = max(tournament.awaited_until, until)

    def _let_go(self, player: int) -> None:
        if found := self._players.get(player):
            self._players.lapse_if_idle(found)
