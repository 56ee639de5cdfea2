"""What an account owns: its bots and its data. And deleting it."""

from typing import Any

from msgspec import to_builtins

from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.match.records import StoredMatch
from gamelobby.replies import NewToken, Ok, OwnData, Who

from ..identity import names
from ..journal import AccountRecord, Archive, MatchFilter
from ..outbox import Query
from ..waiting import LetterRecord
from .accounts import check_new_account, spend_registration
from .browsing import describe_account
from .call_kinds import AccountCall, DeletionCall, OwnDataCall, ProposalsCall
from .calls import Answer
from .paging import PAGE, page_of
from .passwords import with_old_password
from .registry import command


@command("bot NAME", "Account")
def bot(call: AccountCall, name: str) -> NewToken:
    """Make a bot that is a player of its own, with its own name and ratings, and is marked as
    yours. For a bot that you have, this makes a new token in place of the old one.
    """
    owner, name = call.own_account(), names.checked(name)
    account = call.accounts.named(name)
    if account is None or account.owner != owner.id:
        if len(call.accounts.bots_of(owner.id)) >= (limit := call.limits.max_account_bots):
            raise Refused("not_allowed", f"You are at the limit of {limit} bots.", "delete NAME")
        if owner.owner:
            raise Refused("not_allowed", "A bot cannot own a bot.")
        check_new_account(call, name)
        call.admission.clear_name(name, call.session)
        spend_registration(call)
        account = AccountRecord(next(call.players.ids), name, "", owner=owner.id)
        call.accounts.add(account)
    call.presence.dismiss_holders(account.id, account.tokens, but=None)
    call.accounts.revoke(account, list(account.tokens))
    text = call.accounts.grant_token(account, "bot")
    call.players.log("bot", "{name} made a token for the bot {bot}", call.session, bot=name)
    return NewToken(text, message=f"It is shown only now. Give your bot:\n  GAMELOBBY_TOKEN={text}")


@command("bots", "Account", repeatable=True)
def bots(call: ProposalsCall) -> Who:
    """List your bots, with what each is doing."""
    owned = call.accounts.bots_of(call.own_account().id)
    listed = [describe_account(call, each) for each in owned]
    return Who(listed, 1, 1, message="" if listed else "You have no bots. Try: bot NAME")


@command("mydata [page=N]", "Account", repeatable=True)
def mydata(call: OwnDataCall, page: int | None) -> Answer:
    """Show all that the server keeps of you, as JSON. The first page has your account, and each
    page has 50 finished matches, as you saw them.
    """
    account = call.own_account()
    own, (_, number, _) = MatchFilter(account.id, account.id), page_of((), page, "mydata")

    def ask(archive: Archive) -> tuple[int, list[Any], list[LetterRecord]]:
        count, records = archive.finished_matches(own, (number - 1) * PAGE, PAGE)
        stored = filter(None, (archive.match(record.id) for record in records))
        letters = archive.letters_about(account.id, None) if number == 1 else []
        return count, [_as_seen_by(account.id, each) for each in stored], letters

    def show(found: tuple[int, list[Any], list[LetterRecord]]) -> OwnData:
        count, matches, letters = found
        about = _all_about(call, account, letters) if number == 1 else {}
        return OwnData(about | {"matches": matches}, *page_of(range(count), page, "mydata")[1:])

    return Query(ask, show)


@command("delete NAME [CONFIRMATION]", "Account")
def delete(call: DeletionCall, name: str, confirmation: str | None) -> Answer:
    """Delete your account with its bots, or one of your bots. Its live matches are resigned. Its
    name, address and messages are removed, and its opponents keep their matches and ratings. It
    cannot be undone, so you must add the word forever. An operator can delete any account.
    """
    own = call.own_account()
    account = call.accounts.named(name)
    if account is None or not (own.id in (account.id, account.owner) or call.is_operator):
        cause = f"You have no account or bot called {quoted(name)}."
        raise Refused("no_such_player", cause, f"delete {own.name}", "bots")
    if (confirmation or "").casefold() != "forever":
        cause = f"Deleting {account.name} cannot be undone."
        raise Refused("confirm", cause, "mydata", f"delete {account.name} forever")

    def begin() -> Ok:
        if not account.deletion:
            call.players.log("delete", "{name} deletes account {id}", call.session, id=account.id)
            call.erasure.begin(account)
        return Ok(message=f"{account.name} is deleted.")

    return with_old_password(call, None, begin)


def _as_seen_by(player: int, stored: StoredMatch) -> dict[str, Any]:
    record, seat = stored.record, stored.record.seat_of(player)
    shown = [ply.shown_to(seat) for ply in stored.plies if not ply.held or ply.seat == seat]
    return {
        "match": record.id,
        "game": record.game,
        "options": record.options,
        "players": record.names,
        "started_ms": record.started_ms,
        "ended_ms": record.ended_ms,
        "result": to_builtins(record.result),
        "moves": shown,
    }


def _all_about(
    call: OwnDataCall, account: AccountRecord, letters: list[LetterRecord]
) -> dict[str, Any]:
    name_of, contact = call.players.name_if_known, account.contact
    ratings = (records.get(account.id) for records in call.ratings.by_game.values())
    return {
        "name": account.name,
        "operator": account.operator,
        "address": contact and contact.address,
        "notifications": contact.kinds if contact else (),
        "friends": list(map(name_of, account.friends)),
        "ignoring": call.player.ignoring,
        "bots": [each.name for each in call.accounts.bots_of(account.id)],
        "tokens": [{"label": each.label, "made_ms": each.made_ms} for each in account.tokens],
        "holiday_allowance_ms": call.tables.slow.clock.allowance_ms(account.id),
        "ratings": [
            {"game": r.game, "rating": round(r.rating.mean), "deviation": round(r.rating.deviation)}
            | {"wins": r.wins, "draws": r.draws, "losses": r.losses}
            for r in filter(None, ratings)
        ],
        "tournaments": [each.id for each in call.tournaments.values() if account.id in each.names],
        "submissions": [
            {"tournament": course.id, "id": each.id, "made_ms": each.made_ms, "name": each.name}
            for course in call.courses.values()
            for each in course.versions_of(course.entrant_of(account.id))
        ],
        "slow_matches": [each.id for each in call.tables.slow.of(account.id)],
        "proposals": [
            {"to": name_of(each.target or 0), "game": each.game, "options": each.options}
            for each in call.proposals.made_by(account.id)
        ],
        "messages": [
            {
                "from": name_of(m.sender),
                "to": name_of(m.player),
                "sent_ms": m.sent_ms,
                "text": m.text,
            }
            for m in letters
        ],
        "reports": [
            {"about": each.guest_name or name_of(each.accused), "text": each.text}
            for each in call.reports.values()
            if each.player == account.id
        ],
    }
