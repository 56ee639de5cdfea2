"""Tournaments, for those who play in them or follow them."""

from collections.abc import Callable
from functools import partial

from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.contest.standings import results as describe_results
from gamelobby.replies import AboutTournament, Crosstable, Ok, Results, Tournaments

from ..identity.names import folded
from ..journal import FixtureRecord
from ..outbox import Query, Work
from ..tables.capacity import check_may_be_rated
from ..tournaments.news import tell
from ..tournaments.tournament import Tournament
from .call_kinds import TournamentCall
from .calls import Answer, Call
from .paging import page_of
from .registry import command


@command("tournaments [page=N]", "Tournaments")
def tournaments(call: TournamentCall, page: int | None) -> Tournaments:
    """List the tournaments, the latest first."""
    listed, page, pages = page_of(list(reversed(call.tournaments.values())), page, "tournaments")
    return Tournaments([each.describe() for each in listed], page, pages)


@command("enter TOURNAMENT", "Tournaments")
def enter(call: TournamentCall, number: int) -> AboutTournament:
    """Enter a tournament. Once it starts, you are seated for one match after another, so stay
    connected.
    """
    tournament, player = call.tournaments.find(number), call.player
    if tournament.is_hosted:
        advice = "Hand in your bot on the page, or with the program gamelobby submit."
        raise Refused("not_allowed", f"Tournament {number} is hosted.", advice=advice)
    if not tournament.has(player.id):
        if tournament.takes_latecomers:
            advice = f"Its organiser can still add you, with: enrol {number} {player.name}"
            raise Refused("not_allowed", f"Tournament {number} has started.", advice=advice)
        if tournament.record.settings["entry"] != "open" and tournament.takes_entries:
            raise Refused(
                "not_allowed", f"Its organiser enrols the entrants of tournament {number}."
            )
        check_may_be_rated(player, tournament.terms)
        admit(call, tournament, {player.id: player.name})
    call.session.come_for(number)
    tournament.wake()
    state = "It has yet to start" if tournament.status == "open" else f"It is {tournament.status}"
    message = f"You are in tournament {number}. {state}. Try: standings {number}"
    return AboutTournament(tournament.describe(), message=message)


@command("withdraw TOURNAMENT [NAME]", "Tournaments")
def withdraw(call: TournamentCall, number: int, name: str | None) -> Ok:
    """Leave a tournament. A live match goes on, your results stand, and you forfeit the matches
    that were scheduled for you. An operator can withdraw anyone by NAME.
    """
    tournament = call.tournaments.find(number)
    if name is not None and not call.may_organise:
        raise Refused("not_allowed", "Only an operator gives a name.", f"withdraw {number}")
    player = call.player.id if name is None else find_entrant(tournament, name)
    if tournament.is_over or not tournament.has(player):
        cause = "is over" if tournament.is_over else "has no such entrant now"
        raise Refused("not_allowed", f"Tournament {number} {cause}.", f"standings {number}")
    if name is not None:
        message = f"An operator has withdrawn you from tournament {number}."
        tell(call.sessions, tournament, [player], message)
        call.log_action("withdraw", f"{number} {tournament.entrants[player].name}")
    call.director.withdraw(tournament, player)
    return Ok(message=f"{tournament.entrants[player].name} is out of tournament {number}.")


@command("standings TOURNAMENT", "Tournaments", repeatable=True)
def standings(call: TournamentCall, number: int) -> Answer:
    """Show a tournament's table as it stands, with its tie-breaks."""
    tournament = call.tournaments.find(number)
    size, now = len(tournament.entrants), call.runtime.play_time
    return when_ready(tournament, lambda: tournament.posting.read(size, now())[0])


@command("results TOURNAMENT [page=N]", "Tournaments")
def results(call: TournamentCall, number: int, page: int | None) -> Answer:
    """List a tournament's matches: decided, live and to come."""
    tournament = call.tournaments.find(number)
    numbers, page, pages = page_of(
        range(1, tournament.record.fixtures + 1), page, f"results {number}"
    )

    def show(found: list[FixtureRecord]) -> Results:
        names = {player: entrant.name for player, entrant in tournament.entrants.items()}
        names |= tournament.hosting.names_of_baselines() if tournament.hosting else {}
        return Results(describe_results(names, map(tournament.fixture_from, found)), page, pages)

    return Query(
        lambda archive: archive.fixtures(number, numbers[0], numbers[-1]) if numbers else [], show
    )


@command("crosstable TOURNAMENT", "Tournaments")
def crosstable(call: TournamentCall, number: int) -> Answer:
    """Show what each of the first 64 has scored against each other, and the live tables."""
    tournament = call.tournaments.find(number)

    def show() -> Crosstable:
        tournament.posting.outdate()  # A live table changes without its tournament's knowing.
        return tournament.posting.read(len(tournament.entrants), call.runtime.play_time())[1]

    return when_ready(tournament, show)


def find_entrant(tournament: Tournament, name: str) -> int:
    """Guests may have had one name in turn, so one who is still entered goes first."""
    named = [e.player for e in tournament.entrants.values() if folded(e.name) == folded(name)]
    if not named:
        message = f"{quoted(name)} is not in tournament {tournament.id}."
        raise Refused("no_such_player", message, f"standings {tournament.id}")
    return max(named, key=tournament.has)


def check_room(tournament: Tournament, newcomers: int, limit: int) -> None:
    if not (tournament.takes_entries or tournament.takes_latecomers):
        is_in_last_round = tournament.is_under_way and tournament.plan.format == "swiss"
        state = "in its last round" if is_in_last_round else tournament.status
        raise Refused(
            "not_allowed",
            f"Tournament {tournament.id} is {state}, and takes no more entries.",
            "tournaments",
        )
    if len(tournament.active) + newcomers > limit:
        raise Refused("server_full", f"A tournament is limited to {limit} entrants.")
    if tournament.takes_latecomers:
        tournament.check_size(tournament.rounds, len(tournament.active) + newcomers)


def admit(call: Call, tournament: Tournament, players: dict[int, str]) -> None:
    check_room(
        tournament,
        sum(not tournament.has(player) for player in players),
        call.limits.max_entrants,
    )
    for player, name in players.items():
        tournament.enter(player, name)
    tournament.wake()


def when_ready(tournament: Tournament, then: Callable[[], Answer]) -> Answer:
    """Go on once all of its fixtures are in memory, and no long job is changing them."""
    if tournament.backlog:
        return Work(tournament.backlog.work_off(), lambda _: when_ready(tournament, then))
    if tournament.is_loaded and tournament.hosting:
        return tournament.hosting.once_loaded(
            lambda: when_ready(tournament, then) if tournament.backlog else then()
        )
    if tournament.is_loaded:
        return then()
    first = len(tournament.fixtures) + 1

    def load(found: list[FixtureRecord]) -> Answer:
        # Another command may have been quicker.
        if not tournament.backlog and len(tournament.fixtures) + 1 == first:
            tournament.load(found)
        return when_ready(tournament, then)

    return Query(partial(tournament.read_from, first), load)
