"""What an operator does to run a tournament."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.common.text import quoted, some_of
from gamelobby.contest.fixtures import FORMATS, Fixture
from gamelobby.match.terms import Duration, parsed
from gamelobby.openings.opening import default_plies
from gamelobby.replies import AboutTournament, Ok, Replaying
from gamelobby.rules import Choice, Flag, Game, Number, Option

from ..courses import settings as course_settings
from ..identity.players import Player
from ..journal import AccountRecord
from ..tables.capacity import check_may_be_rated
from ..tournaments.news import tell
from ..tournaments.openings import MOST_PLIES, check_takes_openings
from ..tournaments.tournament import FIXTURES_A_STEP, Tournament
from .call_kinds import OrganiserCall
from .calls import Answer, Call
from .registry import OPERATING, command
from .scheduling import checked_title
from .syntax import whole_number
from .tournaments import admit, find_entrant, when_ready

_CLOCK = "5m+3s"
_HOSTED_CLOCK = "2s/move"
_LADDER_REST = 5
_MISHAPS = ("no_show", "abandoned", "timeout")
"""The forfeits that the network may have caused."""
_FORMAT = Choice("FORMAT", "", FORMATS)
_SETTINGS: Sequence[Option] = (
    Number("games", 2, 1, 100),
    Number("rounds", 0, 1, 100),
    Duration("rest", 0, least=0),
    Choice("entry", "open", ("open", "enrolled")),
    Number("openings", 0, 0, MOST_PLIES),
    Flag("hosted", False),
)
_NEEDS = {
    "start": ("open",),
    "pause": ("running",),
    "resume": ("paused",),
    "stop": ("open", "running", "paused"),
}


@command(
    "organise FORMAT GAME [option=value ...]", OPERATING, aliases=["organize"], organising=True
)
def organise(
    call: OrganiserCall, format_: str, game: str, options: dict[str, str]
) -> AboutTournament:
    """Open a tournament: round-robin, swiss, knockout or ladder. It takes a table's options,
    with clock=5m+3s as the default, and games= for each pairing, rounds= of a Swiss, rest=
    between a player's matches, entry=enrolled to let in only those you enrol, and openings=4
    to begin both matches of a pair with the same four balanced plies. With hosted=yes, students
    hand in their bots and the server plays them; then it also takes what arrange does.
    """
    rules = call.menu.game(game)
    settings = _take_settings(call, parsed(_FORMAT, format_.casefold()), rules, options)
    is_hosted = "hosted" in settings
    terms = call.terms(game, {"clock": _HOSTED_CLOCK if is_hosted else _CLOCK} | options)
    if terms.bot or terms.private or terms.seed:
        raise Refused("bad_argument", "A tournament takes no bot=, private= or seed=.")
    if is_hosted and (terms.rated or terms.is_slow or terms.options["clock"] == "off"):
        cause = "A hosted tournament is not rated, and needs a clock of seconds or minutes."
        raise Refused("bad_argument", cause, typed=f"Try clock={_HOSTED_CLOCK}")
    if settings["openings"] is None:
        is_varied = is_hosted and not rules.has_secrets
        settings["openings"] = default_plies(rules, terms.options) if is_varied else 0
    if settings["openings"]:
        check_takes_openings(rules, terms.options)
    settings["secret"] = call.tables.fresh_seed()
    tournament = call.director.open(terms, settings)
    number = tournament.id
    call.log_action("organise", number)
    how = (
        f"People type enter {number}, and bots use --tournament {number}. To begin, try: "
        f"tournament {number} start"
    )
    if is_hosted:
        call.courses.add(tournament)
        how = f"Students hand in their bots. To give it a baseline, try: baseline {number} medium"
    message = f"Tournament {number} is open, for {call.menu.words(terms)}. {how}"
    return AboutTournament(tournament.describe(), message=message)


@command("tournament TOURNAMENT start|pause|resume|stop", OPERATING, organising=True)
def control(call: OrganiserCall, number: int, action: str) -> Answer:
    """Start a tournament, or pause it: live matches go on, but none starts and nobody is a
    no-show. stop ends it for good, and aborts its live matches.
    """
    tournament = call.tournaments.find(number)

    def check() -> None:
        if tournament.status not in _NEEDS[action]:
            raise Refused(
                "not_allowed", f"Tournament {number} is {tournament.status}.", "tournaments"
            )

    def reply() -> AboutTournament:
        message = f"Tournament {number} is {tournament.status}. Try: standings {number}"
        return AboutTournament(tournament.describe(), message=message)

    def stop() -> Answer:
        check()
        call.log_action("tournament stop", number)
        call.director.stop(tournament)
        return when_ready(tournament, reply)

    if action == "start" and tournament.is_hosted and tournament.status == "running":
        return reply()  # A hosted ladder starts by itself, with its first good version.
    check()
    if action == "stop":
        return when_ready(tournament, stop)
    if action == "start":
        call.director.start(tournament, call.ratings)
    elif action == "pause":
        call.director.set_status(tournament, "paused", "is paused")
    else:
        call.director.set_status(tournament, "running", "goes on")
    call.log_action(f"tournament {action}", number)
    return reply()


@command("enrol TOURNAMENT NAME", OPERATING, aliases=["enroll"], organising=True)
def enrol(call: OrganiserCall, number: int, name: str) -> Ok:
    """Enter an account in a tournament, connected or not, or a guest who is here. A Swiss takes
    latecomers until its last round is paired, with no points for the rounds that they missed.
    """
    tournament = call.tournaments.find(number)
    entrant = _account_or_guest(call, tournament, name)
    if tournament.is_hosted and call.courses[number].entrant_of(entrant.id) != entrant.id:
        return Ok(message=f"{entrant.name} is in tournament {number}, in a team.")
    is_late = tournament.takes_latecomers and not tournament.has(entrant.id)
    admit(call, tournament, {entrant.id: entrant.name})
    since = f" from round {tournament.round_in_hand + 1}" * is_late
    tell(
        call.sessions, tournament, [entrant.id], f"You are enrolled in tournament {number}{since}."
    )
    call.log_action("enrol", f"{number} {entrant.name}")
    return Ok(message=f"{entrant.name} is in tournament {number}{since}.")


@command("replay TOURNAMENT WHICH [NAME]", OPERATING, organising=True)
def replay(call: OrganiserCall, number: int, which: str, name: str | None) -> Answer:
    """Play matches again, in place of their results. WHICH is a pairing's number from results,
    aborted, forfeits or all, and NAME keeps that to one entrant's. A finished tournament goes on
    again, or waits paused if one of their players is away. In a knockout, only the latest round
    can be replayed.
    """
    tournament = call.tournaments.find(number)
    if tournament.is_hosted:
        raise Refused("not_allowed", f"Tournament {number} is hosted.", f"rerun {number} MATCH")
    outcome: list[Ok | Refused] = []

    def job() -> Iterator[None]:
        try:
            outcome.append((yield from _replay(call, tournament, which.casefold(), name)))
        except Refused as refusal:
            outcome.append(refusal)

    def reply() -> Ok:
        if isinstance(outcome[0], Refused):
            raise outcome[0]
        return outcome[0]

    def begin() -> Answer:
        tournament.backlog.add(job())
        return when_ready(tournament, reply)

    return when_ready(tournament, begin)


def _replay(call: OrganiserCall, tournament: Tournament, which: str, name: str | None) -> Steps[Ok]:
    number = tournament.id
    if tournament.is_ladder or tournament.status in ("open", "stopped"):
        state = "a ladder" if tournament.is_ladder else tournament.status
        raise Refused("not_allowed", f"Tournament {number} is {state}, so it replays nothing.")
    chosen, players = yield from _chosen(call.director.exists, tournament, which, name)
    away = [
        n for p, n in tournament.names.items() if p in players and p not in call.sessions.present
    ]
    # The bots of a finished one have exited, and would lose what they had won as no-shows.
    waits = tournament.status == "paused" or (away and tournament.status == "finished")
    matches = "1 match" if len(chosen) == 1 else f"{len(chosen)} matches"
    call.director.set_status(tournament, "paused" if waits else "running", f"plays {matches} again")
    call.log_action("replay", f"{number} {which}")
    for first in range(0, len(chosen), FIXTURES_A_STEP):
        tournament.reopen(chosen[first : first + FIXTURES_A_STEP])
        yield
    message = f"Tournament {number} plays {matches} again."
    message += f" These are away, and forfeit unless they come: {some_of(away)}." * bool(away)
    message += f" It is paused until you type: tournament {number} resume" * bool(waits)
    return Replaying(tournament.describe(), len(chosen), away, message=message)


def _account_or_guest(call: Call, tournament: Tournament, name: str) -> AccountRecord | Player:
    if account := call.accounts.named(name):
        return account
    guest = None if tournament.is_hosted else call.players.names.get(name)
    if guest is None or guest.id not in call.sessions.present:
        message = f"There is no account {quoted(name)}, and no such guest is here."
        raise Refused("no_such_player", message, advice="Check its spelling.")
    check_may_be_rated(guest, tournament.terms)
    return guest


def _take_settings(
    call: Call, format_: str, game: Game[Any], options: dict[str, str]
) -> dict[str, Any]:
    """Take the tournament's own out of `options`. Where a game has the name, lobby.NAME serves."""
    taken = {option.name for option in game.options}

    def take(names: Iterable[str]) -> dict[str, str]:
        keys = ((name, key) for name in names for key in (name, f"lobby.{name}"))
        return {name: options.pop(key) for name, key in keys if key in options and key not in taken}

    settings = {option.name: option.default for option in _SETTINGS}
    settings |= {"format": format_, "openings": None, "rest": _LADDER_REST * (format_ == "ladder")}
    given = take(option.name for option in _SETTINGS)
    settings |= {
        each.name: parsed(each, given[each.name]) for each in _SETTINGS if each.name in given
    }
    settings |= {name: checked_title(text) for name, text in take(["name"]).items()}
    if settings.pop("hosted"):
        usual = course_settings.Settings(zone=call.policy.time_zone)
        chosen = usual.changed(take(course_settings.NAMES), call.runtime.now_ms())
        settings["hosted"] = chosen.as_stored()
    if settings["rounds"] and format_ != "swiss":
        raise Refused(
            "bad_argument", "Only a swiss takes rounds=.", typed="For more matches, try games=4"
        )
    return settings


def _chosen(
    exists: Callable[[int], bool], tournament: Tournament, which: str, name: str | None
) -> Steps[tuple[list[Fixture], set[int | None]]]:
    """The fixtures to replay, and their entrants."""
    player, pairing = name and find_entrant(tournament, name), whole_number(which)
    if pairing is None and which not in ("aborted", "forfeits", "all"):
        message = f"{quoted(which)} is not a pairing's number, aborted, forfeits or all."
        raise Refused("bad_argument", message, f"results {tournament.id}")

    def is_wanted(fixture: Fixture) -> bool:
        return (
            fixture.pairing == pairing
            or which in ("all", fixture.reason)
            or (which == "forfeits" and fixture.reason in _MISHAPS and is_lost(fixture))
        )

    def is_lost(fixture: Fixture) -> bool:
        return fixture.winner is None or fixture.seats[fixture.winner] != player

    present = {player for player in tournament.active if exists(player)}
    is_knockout = tournament.plan.format == "knockout"
    chosen, players = list[Fixture](), set[int | None]()
    for fixture in tournament.fixtures:
        if (
            is_wanted(fixture)
            and fixture.reason is not None
            and present.issuperset(fixture.seats)
            and (not player or player in fixture.seats)
            and (not is_knockout or fixture.round == tournament.record.round)
        ):
            chosen.append(fixture)
            players.update(fixture.seats)
        if fixture.number % FIXTURES_A_STEP == 0:
            yield
    if not chosen:
        rule = ", and be of the latest round" if is_knockout else ""
        raise Refused(
            "no_match",
            "No such match can be replayed. It must be decided, between two who are "
            f"still entered, and no guests who have gone{rule}.",
            f"results {tournament.id}",
        )
    return chosen, players
