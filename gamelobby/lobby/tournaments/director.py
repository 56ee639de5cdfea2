"""Running a tournament: seating whoever can play, deciding for who cannot, and the next round.

Anything that may let a tournament go on only wakes it. `_advance` then works from the state
alone, so it needs no memory of why, and does the same after a restart. It seats a few
matches at a time, and leaves whatever may take long to the tournament's backlog.
"""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from math import inf
from operator import attrgetter

from gamelobby.common.refusals import Refused
from gamelobby.contest.fixtures import Fixture, next_pairings
from gamelobby.replies import Ending

from .. import referee
from ..hall import Hall
from ..identity.players import Player
from ..journal import Snapshot, TournamentRecord
from ..tables import pairing, seating
from . import ladder, unplayed
from .news import tell
from .state import Tournament

_RETRY_SECONDS = 1
_MATCHES_AT_ONCE = 8


def add(hall: Hall, record: TournamentRecord) -> Tournament:
    tournament = hall.tournaments[record.id] = Tournament(record, hall)
    tournament.wake = partial(_wake, hall, tournament)
    if not tournament.is_over:
        hall.open_tournaments[record.id] = tournament
    return tournament


def restore(hall: Hall, snapshot: Snapshot) -> None:
    for record in snapshot.tournaments:
        add(hall, record)
    for entrant in snapshot.entrants:
        hall.tournaments[entrant.tournament].entrants[entrant.player] = entrant
    for number, fixtures in groupby(snapshot.fixtures, attrgetter("tournament")):
        hall.tournaments[number].load(list(fixtures))
    for tournament in hall.open_tournaments.values():
        tournament.awaited_until = hall.host.play_time() + hall.limits.restart_seconds
        tournament.wake()


def start(hall: Hall, tournament: Tournament) -> None:
    tournament.draw(lambda player: hall.ratings.find(player, tournament.terms.game).rating.mean)
    set_status(hall, tournament, "running", "has started")


def stop(hall: Hall, tournament: Tournament) -> None:
    """Its backlog must be empty. The status comes first, so that no restart takes it up again."""

    def wind_up() -> Iterator[None]:
        for match in list(tournament.live):
            if match in tournament.live:
                table = hall.table_of_match[match]
                assert table.match is not None
                referee.end(hall, table, table.match, ending)
            yield
        yield from unplayed.cancel_the_rest(tournament)
        set_status(hall, tournament, "stopped", "was stopped")

    ending = Ending(None, "aborted", "its tournament was stopped")
    tournament.set_status("stopped")
    tournament.backlog.add(wind_up())


def set_status(hall: Hall, tournament: Tournament, status: str, news: str) -> None:
    tournament.set_status(status)
    tell(hall, tournament, tournament.active, f"Tournament {tournament.id} {news}.")
    if not tournament.is_over:
        hall.open_tournaments[tournament.id] = tournament
        _await_everyone(hall, tournament)
        tournament.wake()
        return
    del hall.open_tournaments[tournament.id]
    for entrant in tournament.entrants:
        _let_go(hall, entrant)


def withdraw(hall: Hall, tournament: Tournament, player: int) -> None:
    entrant = tournament.entrants[player]
    has_played = entrant.tally or any(player in each.seats for each in tournament.live.values())
    is_drawn = has_played if tournament.is_ladder else tournament.status != "open"
    tournament.set_entrant(entrant, "withdrawn" if is_drawn else "left")
    tournament.backlog.add(unplayed.forfeit_withdrawn(hall, tournament))
    _let_go(hall, player)


def withdraw_guest(hall: Hall, player: Player) -> None:
    """For one who is put out or logs out, whose name a tournament would otherwise keep alive."""
    if player.account is None:
        for tournament in hall.tournaments_of(player.id):
            withdraw(hall, tournament, player.id)


def exists(hall: Hall, player: int) -> bool:
    """False for a guest whose name has lapsed."""
    return bool(hall.players.get(player) or hall.accounts.get(player))


def _wake(hall: Hall, tournament: Tournament, seconds: float = 0) -> None:
    due = hall.host.play_time() + seconds
    if tournament.timer:
        if tournament.timer[0] <= due:
            return
        tournament.timer[1].cancel()
    tournament.timer = due, hall.later(seconds, lambda: _advance(hall, tournament))


def _advance(hall: Hall, tournament: Tournament) -> None:
    tournament.timer = None
    if tournament.is_over:
        return
    if tournament.takes_entries:
        for player in [player for player in tournament.active if not exists(hall, player)]:
            withdraw(hall, tournament, player)
    if tournament.backlog:
        return  # Its end wakes the tournament.
    if not all(map(tournament.has, tournament.waiting)):
        tournament.backlog.add(unplayed.forfeit_withdrawn(hall, tournament))
    elif tournament.status != "running":
        return
    elif tournament.terms.game not in hall.menu.games:
        set_status(hall, tournament, "paused", "is paused, since its game is not installed")
    elif tournament.is_ladder:
        _advance_ladder(hall, tournament)
    else:
        _advance_round(hall, tournament)


def _advance_ladder(hall: Hall, tournament: Tournament) -> None:
    present = [player for player in tournament.active if player in hall.present]
    if away := [player for player in tournament.waiting if player not in hall.present]:
        tournament.backlog.add(unplayed.cancel_for(hall, tournament, away))
        return
    free = _free(hall, tournament)
    # Any other tournament comes first, since it has an end to get to.
    running = [each for each in hall.open_tournaments.values() if each.status == "running"]
    unpaired = [player for player in free if not any(player in each.waiting for each in running)]
    now = hall.host.play_time()
    left_over = ladder.pair(tournament, unpaired, len(present), now, _MATCHES_AT_ONCE)
    if len(unpaired) - len(left_over) == 2 * _MATCHES_AT_ONCE:
        tournament.wake()
    elif len(left_over) > 1 or free.keys() - unpaired - tournament.waiting.keys():
        _wake(hall, tournament, _RETRY_SECONDS)
    _seat(hall, tournament, free)


def _advance_round(hall: Hall, tournament: Tournament) -> None:
    awaits_bye = unplayed.settle_bye(hall, tournament)
    patience = tournament.awaited_until - hall.host.play_time()
    if tournament.waiting or tournament.live:
        _seat(hall, tournament, _free(hall, tournament))
        _forfeit_no_shows(hall, tournament)
    elif awaits_bye and hall.doors_closed:
        _await_everyone(hall, tournament, hall.limits.restart_seconds)
        _wake(hall, tournament, _RETRY_SECONDS)
    elif awaits_bye and patience >= 0.001:
        _wake(hall, tournament, patience)
    else:
        tournament.backlog.add(_next_round(hall, tournament))


def _next_round(hall: Hall, tournament: Tournament) -> Iterator[None]:
    """Pair the field as it is now. Whoever withdraws meanwhile forfeits their pairing."""
    plan, book, before = tournament.plan, tournament.scorebook, tournament.record.round
    drafted, byes = len(tournament.fixtures), list[Fixture]()
    tournament.round_in_hand = before + 1
    entrants, withdrawn = list(tournament.names), tournament.withdrawn
    for fixtures in next_pairings(plan, entrants, book.history, book.points(), withdrawn):
        if fixtures and fixtures[0].reason == "bye":
            byes += fixtures
            if plan.format == "swiss" and fixtures[0].seats[0] not in hall.present:
                for fixture in fixtures:
                    fixture.winner, fixture.reason = None, "no_show"
        if fixtures:
            tournament.draft(fixtures)
        yield
    if len(tournament.fixtures) == drafted:
        tournament.round_in_hand = before
        winners = " and ".join(tournament.leaders()[:9])
        set_status(hall, tournament, "finished", f"is over, with {winners} first")
        return
    tournament.publish(tournament.fixtures[drafted], tournament.fixtures[-1], len(byes))
    if (number := tournament.record.round) != before and plan.format != "round-robin":
        tell(hall, tournament, tournament.active, f"Round {number} of tournament {tournament.id}.")
    for player in {bye.seats[0] for bye in byes if bye.reason == "bye"}:
        unplayed.tell_of_bye(hall, tournament, player)
    _await_everyone(hall, tournament)


def _free(hall: Hall, tournament: Tournament) -> dict[int, None]:
    """Those who are in no tournament's match and have rested, the longest idle first."""
    busy, now, free = _busy(hall), hall.host.play_time(), dict[int, None]()
    for player in sorted(tournament.active, key=lambda p: tournament.free_since.get(p, -inf)):
        if player in busy or player not in hall.present:
            continue
        ended = tournament.free_since.get(player)
        if ended is None or (left := ended + tournament.record.settings["rest"] - now) < 0.001:
            free[player] = None
        else:
            _wake(hall, tournament, left)
    return free


def _seat(hall: Hall, tournament: Tournament, free: dict[int, None]) -> None:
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
        try:
            seating.check_doors(hall)
            _make_room(hall)
            seating.check_table_room(hall, hall.players[player], hall.players[opponent])
        except Refused:
            _wake(hall, tournament, _RETRY_SECONDS)
            return
        del free[opponent]
        _begin(hall, tournament, tournament.take(player, opponent))
        begun += 1


def _make_room(hall: Hall) -> None:
    """A finished table waits for its players' next seating, which a full server would prevent."""
    if len(hall.tables) < hall.limits.max_tables:
        return
    if spent := next((t for t in hall.tables.values() if t.tournament and not t.live_match), None):
        for player in [hall.players[seated] for seated in spent.people]:
            seating.vacate(hall, spent, player)
            seating.lapse_if_idle(hall, player)


def _begin(hall: Hall, tournament: Tournament, fixture: Fixture) -> None:
    table = seating.open_table(hall, tournament.terms, quick=True)
    table.tournament = tournament.id
    for number, player in enumerate(fixture.seats):
        assert player is not None
        seating.seat(hall, table, hall.players[player], number, asked=False)
    # Before it begins, since rules that fail end a match at once.
    tournament.started(fixture, match := next(hall.match_ids))
    pairing.begin(hall, table, match_id=match)


def _forfeit_no_shows(hall: Hall, tournament: Tournament) -> None:
    """As late as can be, so that an entrant who comes back loses as little as possible."""
    waiting, now = tournament.waiting, hall.host.play_time()
    away = {p: tournament.away_since.get(p, now) for p in waiting if p not in hall.present}
    tournament.away_since = away
    if hall.doors_closed or not any(player in hall.present for player in tournament.active):
        # It is the operator's doing, the network's, or the end of the lesson.
        tournament.is_interrupted = True
        if hall.doors_closed:
            _wake(hall, tournament, _RETRY_SECONDS)
        return
    if tournament.is_interrupted:
        tournament.is_interrupted = False
        _await_everyone(hall, tournament, hall.limits.restart_seconds)
    if not away:
        return
    left = {
        player: max(since + tournament.terms.absence, tournament.awaited_until) - now
        for player, since in away.items()
    }
    missing = {player for player, seconds in left.items() if seconds < 0.001}
    if len(missing) < len(away):
        _wake(hall, tournament, min(left[player] for player in away.keys() - missing))
    idle = waiting.keys() - away - _busy(hall)
    stranded = [player for player in idle if missing.issuperset(waiting[player])]
    if not stranded and not tournament.live and missing.issuperset(waiting):
        stranded = list(waiting)
    if stranded:
        tournament.backlog.add(unplayed.forfeit_no_shows(hall, tournament, missing, stranded))


def _await_everyone(hall: Hall, tournament: Tournament, seconds: float = 0) -> None:
    until = hall.host.play_time() + max(seconds, tournament.terms.absence)
    tournament.awaited_until = max(tournament.awaited_until, until)


def _busy(hall: Hall) -> set[int | None]:
    fixtures = (
        fixture for each in hall.open_tournaments.values() for fixture in each.live.values()
    )
    return {player for fixture in fixtures for player in fixture.seats}


def _let_go(hall: Hall, player: int) -> None:
    if found := hall.players.get(player):
        seating.lapse_if_idle(hall, found)
