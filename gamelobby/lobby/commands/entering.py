"""Logging in and out."""

from collections.abc import Callable
from functools import partial
from hmac import compare_digest

from gamelobby.common.refusals import Refused
from gamelobby.common.text import some_of
from gamelobby.events import Bye
from gamelobby.replies import Entered, Leaving, LoggedOut, Ok

from ..course_records import RunnerKey
from ..identity import names
from ..identity.credentials import hash_token, is_password, is_runner_token
from ..identity.sessions import Proof
from ..journal import AccountRecord, Token
from ..outbox import Check, Query
from .call_kinds import EntryCall, PresenceCall
from .calls import Answer, Call
from .registry import command

_WRONG_TRIES = 5


@command("login NAME [PASSWORD]", "Entering", needs_login=False)
def login(call: EntryCall, name: str, password: str | None) -> Answer:
    """Enter as a guest, or with the password or a token of your account. Leave the password out
    to be asked for it unseen. A name is 1 to 24 letters of one language, digits, _ or -. A
    guest's PASSWORD is the server's join password, if it has one.
    """
    session = call.session
    _check_outside(call)
    name = names.checked(name)
    if password and (entered := _enter_by_token(call, password, name)):
        return entered
    if account := call.accounts.named(name):
        usage = f"login {account.name} PASSWORD"
        missing = Refused(
            "bad_credentials",
            f"{account.name} is registered.",
            usage,
            typed=f"Try: {usage}, or another name",
        )
        return call.with_password(
            password,
            f"{account.name} is registered. Type its password",
            missing,
            partial(_log_in_account, call, account),
        )
    if call.policy.no_guests:
        cause = f"There is no account {name}, and guests are off."
        if call.policy.no_registration:
            raise Refused("no_guests", cause, advice="Ask an operator.")
        raise Refused("no_guests", cause, f"register {name}")
    if call.policy.join_password and not session.admitted:
        return with_join_password(
            call, password, lambda: describe_entry(call, call.admission.enter_guest(session, name))
        )
    if password is not None and not session.admitted:
        cause = f"There is no account {name}. A guest gives no password, and a name has no spaces."
        raise wrong_try(call, cause, f"login {name}")
    return describe_entry(call, call.admission.enter_guest(session, name))


@command("knock [PASSWORD]", "Entering", needs_login=False)
def knock(call: PresenceCall, password: str | None) -> Answer:
    """Give the server's join password, which `register` needs if there is one."""
    if not call.policy.join_password:
        return Ok(message="This server has no join password.")
    return with_join_password(call, password, lambda: Ok(message="Now login or register."))


@command("resume TOKEN", "Entering", needs_login=False, repeatable=True)
def resume(call: EntryCall, token: str) -> Answer:
    """Get back in after a lost connection or a restart of the server, with the code that
    login gave you. Your seats and matches are as you left them.
    """
    _check_outside(call)
    if entered := _enter_by_token(call, token):
        return entered

    def enter_runner(keys: list[RunnerKey]) -> Entered:
        key = next((key for key in keys if key.hash == hash_token(token)), None)
        if key is None:
            raise wrong_try(call, "That code is wrong, or has lapsed.", "login YOURNAME")
        call.admission.enter_runner(call.session, key.label)
        return describe_entry(call, token)

    if is_runner_token(token):
        return Query(lambda archive: archive.runner_keys(), enter_runner)
    return enter_runner([])


@command("logout", "Entering")
def logout(call: EntryCall) -> LoggedOut:
    """End this login's code for good, but stay connected. Unless you have other connections, this
    gives up your seats, so finish any live match first. An account's slow matches go on.
    """
    session, player = call.session, call.player
    account, others = player.account, call.sessions.of(player.id)
    is_last = all(other.token_hash == session.token_hash for other in others)
    keeps_slow = account is not None
    live = (table for table in call.tables.seated_at(player) if table.live_match)
    if is_last and any(not (table.is_slow and keeps_slow) for table in live):
        raise Refused(
            "in_match", "You have a live match.", "resign", typed="Play on, or try: resign"
        )
    tokens = account.tokens if account else (Token(player.token_hash, "", 0),)
    ended = [each for each in tokens if each.hash == session.token_hash and not each.label]
    call.presence.dismiss_holders(player.id, ended, but=session)
    if account and ended:
        call.accounts.revoke(account, ended)
        call.runtime.store(account)
    if len(call.sessions.of(player.id)) == 1:
        call.presence.give_up_seats(player, keep_slow=keeps_slow)
        call.director.withdraw_guest(player)
    call.presence.leave(session, for_good=True)
    call.presence.await_login(session)
    return LoggedOut(message="You are logged out.")


@command("quit", "Entering", needs_login=False)
def quit_(call: PresenceCall) -> Leaving:
    """Leave. If this is your only connection, that resigns your live matches, so in text mode it
    asks first. Slow matches go on.
    """
    session = call.session
    if session.player is not None and len(call.sessions.of(session.player)) == 1:
        seats = call.tables.seated_at(call.player)
        is_playing = any(table.live_match and not table.is_slow for table in seats)
        if is_playing and session.text and not session.asked_to_quit:
            session.asked_to_quit = True
            session.playing_at = None  # The next move must be parsed, which drops the question.
            raise Refused(
                "confirm",
                "Leaving resigns your match.",
                "quit",
                typed="If you mean it, type quit again.",
            )
        call.presence.give_up_seats(call.player, keep_slow=True)
    call.runtime.send(session.id, Bye("quit", "Goodbye."))
    call.presence.disconnect(session, for_good=True)
    return Leaving()


def with_join_password(call: PresenceCall, given: str | None, then: Callable[[], Ok]) -> Answer:
    wanted = call.policy.join_password.encode()

    def checked(is_right: bool) -> Ok:
        if not is_right:
            raise wrong_try(
                call, "That is not this server's join password.", advice="Ask whoever runs it."
            )
        call.session.admitted = True
        return then()

    return call.with_password(
        given,
        "Type this server's join password",
        Refused("bad_credentials", "This server has a join password.", "login NAME PASSWORD"),
        lambda typed: Check(lambda: compare_digest(typed.encode(), wanted), checked),
    )


def _log_in_account(call: EntryCall, account: AccountRecord, password: str) -> Answer:
    if entered := _enter_by_token(call, password, account.name):
        return entered
    password_hash = account.password_hash

    def checked(is_right: bool) -> Ok:
        # The password may have been changed or reset while this one was being checked.
        if not is_right or account.password_hash != password_hash:
            cause = f"That is not the password of {account.name}."
            raise wrong_try(call, cause, advice=_how_to_recover(call), account=account.name)
        token = call.admission.enter_account(call.session, account, None)
        return _asking_about_tournaments(call, describe_entry(call, token))

    return Check(partial(is_password, password, password_hash), checked)


def _enter_by_token(call: EntryCall, text: str, name: str | None = None) -> Entered | None:
    """A token is too long to guess, so it is never throttled."""
    guest = call.players.with_token(text)
    if guest and (name is None or call.players.names.get(name) is guest):
        return describe_entry(call, call.admission.enter(call.session, guest, text, Proof.GUEST))
    found = call.accounts.with_token(text)
    if found and (name is None or call.accounts.named(name) is found[0]):
        token = call.admission.enter_account(call.session, found[0], (text, found[1]))
        return describe_entry(call, token)
    return None


def _asking_about_tournaments(call: EntryCall, entered: Entered) -> Entered:
    """A person who has only come to look around must not be seated, and lose on time."""
    waiting = [each.id for each in call.tournaments.of(call.viewer) if each.seats_at_once]
    is_playing = any(t.tournament and t.live_match for t in call.tables.seated_at(call.player))
    if waiting and call.session.text and not is_playing:
        call.session.is_available = False
        listed = some_of(map(str, waiting))
        entered.message = f"You are in tournament {listed}. To be seated for it, type: available"
    return entered


def _how_to_recover(call: Call) -> str:
    by_mail = ", or recover can if you gave an address" * bool(call.policy.mail)
    return f"An operator can reset it{by_mail}."


def _check_outside(call: Call) -> None:
    if call.session.player is not None:
        raise Refused("logged_in", f"You are logged in as {call.player.name}.", "logout")


def describe_entry(call: EntryCall, token: str) -> Entered:
    player = call.player
    tables = [table.id for table in call.tables.seated_at(player)]
    queued = list(map(call.menu.words, call.proposals.awaited_by(player)))
    is_registered = player.account is not None
    return Entered(player.name, token.strip(), tables, queued, is_registered, call.is_operator)


def wrong_try(
    call: PresenceCall, cause: str, *commands: str, advice: str = "", account: str | None = None
) -> Refused:
    call.players.log("login_failed", "A login from {address} failed", call.session, account=account)
    call.session.wrong_tries += 1
    if call.session.wrong_tries >= _WRONG_TRIES:
        bye = Bye("bad_credentials", f"That was the limit of {_WRONG_TRIES} wrong tries.")
        call.presence.dismiss(call.session, bye)
    return Refused("bad_credentials", cause, *commands, advice=advice)
