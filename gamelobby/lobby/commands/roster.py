"""Accounts in bulk: all of a list, or none. `gamelobby accounts` sends these for a CSV file."""

from gamelobby.replies import Ok, Roster

from .. import admission, names
from ..journal import AccountRecord
from ..wording import Refused
from .registry import OPERATING, Call, command
from .tournaments import admit, check_room, find_tournament

_MOST_NAMES = 2_000
_LABEL = "roster"


@command("roster [TEXT]", OPERATING)
def roster(call: Call, text: str | None) -> Ok:
    """Add names, with spaces between them, to this connection's list for issue. Without any,
    empty the list.
    """
    listed = (*call.session.roster, *text.split()) if text else ()
    if len(listed) > _MOST_NAMES:
        raise Refused("bad_argument", f"A roster is limited to {_MOST_NAMES} names. Split it.")
    call.session.roster = listed
    return Ok(message=f"Names on the roster: {len(listed)}. Try: roster NAME ..., or issue")


@command("issue [TOURNAMENT]", OPERATING)
def issue(call: Call, number: int | None) -> Roster:
    """Make an account for each name on the roster, with a token that is shown only now, and
    enrol them in TOURNAMENT. If any name cannot be had, none is made. The roster is emptied.
    """
    hall, listed = call.hall, call.session.roster
    tournament = None if number is None else find_tournament(call, number)
    if not listed:
        raise Refused("bad_argument", "The roster is empty. Try: roster ann bob")
    if tournament:
        check_room(call, tournament, len(listed))
    if len(hall.accounts) + len(listed) > (limit := hall.limits.max_accounts):
        raise Refused("server_full", f"That would pass the server's limit of {limit} accounts.")
    call.session.roster = ()
    problems = {listed[place]: why for place, why in names.problems_in(listed).items()}
    for name in set(listed) - problems.keys():
        try:
            admission.check_name_free(hall, names.checked(name))
        except Refused as refusal:
            problems[name] = refusal.message.partition(" Choose another")[0]
    if problems:
        return Roster({}, dict(sorted(problems.items())), message="No account was made.")
    tokens, players = {}, {}
    for name in map(names.checked, listed):
        admission.clear_name(hall, name)
        hall.accounts.add(account := AccountRecord(next(hall.player_ids), name, ""))
        tokens[name], players[account.id] = admission.grant_token(hall, account, _LABEL), name
    if tournament:
        admit(call, tournament, players)
    call.log_action("issue", f"{len(tokens)} accounts")
    return Roster(tokens, {}, message="Each logs in with: login NAME TOKEN")
