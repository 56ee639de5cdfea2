"""Accounts in bulk: all of a list, or none. `gamelobby accounts` sends these for a CSV file."""

from collections.abc import Sequence
from functools import partial

from attrs import frozen

from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.replies import Ok, Roster

from ..identity import names
from ..identity.accounts import Accounts
from ..journal import AccountRecord, Token
from ..outbox import Work
from ..tournaments.tournament import Tournament
from .call_kinds import OrganiserCall
from .calls import Answer, Call
from .registry import OPERATING, command
from .tournaments import admit, check_room

MOST_NAMES = 2_000
_LABEL = "roster"


@command("roster [TEXT]", OPERATING, organising=True)
def roster(call: Call, text: str | None) -> Ok:
    """Add names, with spaces between them, to this connection's list for issue. Without any,
    empty the list.
    """
    listed = (*call.session.roster, *text.split()) if text else ()
    if len(listed) > MOST_NAMES:
        raise Refused(
            "bad_argument", f"A roster is limited to {MOST_NAMES} names.", advice="Split it."
        )
    call.session.roster = listed
    return Ok(message=f"Names on the roster: {len(listed)}. Try: roster NAME ..., or issue")


@command("issue [TOURNAMENT]", OPERATING, organising=True)
def issue(call: OrganiserCall, number: int | None) -> Answer:
    """Make an account for each name on the roster, with a token that is shown only now, and
    enrol them in TOURNAMENT. If any name cannot be had, none is made. The roster is emptied.
    """
    listed = call.session.roster
    tournament = None if number is None else call.tournaments.find(number)
    if not listed:
        raise Refused("bad_argument", "The roster is empty.", "roster ann bob")
    _check_room(call, tournament, len(listed))
    call.session.roster = ()
    return Work(_prepare(call.accounts, listed), partial(_make_accounts, call, tournament))


@frozen
class _Candidate:
    typed: str
    name: str
    problem: str
    token: str
    stored_token: Token


def _prepare(accounts: Accounts, listed: Sequence[str]) -> Steps[list[_Candidate]]:
    """All that does not depend on who is here, which may change while this runs."""
    candidates = []
    for typed, (name, problem) in zip(listed, names.vetted(listed), strict=True):
        candidates.append(_Candidate(typed, name, problem, *accounts.fresh_token(_LABEL)))
        yield
    return candidates


def _make_accounts(
    call: OrganiserCall, tournament: Tournament | None, candidates: list[_Candidate]
) -> Roster:
    _check_room(call, tournament, len(candidates))
    problems = {each.typed: each.problem for each in candidates if each.problem}
    for each in candidates:
        try:
            if each.typed not in problems:
                call.admission.check_name_free(each.name, call.session)
        except Refused as refusal:
            problems[each.typed] = refusal.cause
    if problems:
        return Roster({}, dict(sorted(problems.items())), message="No account was made.")
    for each in candidates:
        call.admission.clear_name(each.name, call.session)
    players = {}
    for each in candidates:
        account = AccountRecord(next(call.players.ids), each.name, "", tokens=(each.stored_token,))
        call.accounts.add(account)
        call.runtime.store(account)
        players[account.id] = each.name
    if tournament:
        admit(call, tournament, players)
    call.log_action("issue", f"{len(players)} accounts")
    tokens = {each.name: each.token for each in candidates}
    return Roster(tokens, {}, message="Each logs in with: login NAME TOKEN")


def _check_room(call: Call, tournament: Tournament | None, newcomers: int) -> None:
    if tournament:
        check_room(tournament, newcomers, call.limits.max_entrants)
    if len(call.accounts) + newcomers > (limit := call.limits.max_accounts):
        raise Refused("server_full", f"That would pass the server's limit of {limit} accounts.")
