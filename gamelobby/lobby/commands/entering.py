"""Logging in and out."""

from collections.abc import Callable
from functools import partial
from hmac import compare_digest

from gamelobby.common.refusals import Refused
from gamelobby.events import Bye
from gamelobby.replies import Entered, Leaving, LoggedOut, Ok

from ..identity import names
from ..identity.credentials import is_password
from ..identity.sessions import Proof
from ..journal import AccountRecord
from ..outbox import Check
from .calls import Answer, Call
from .registry import command

_WRONG_TRIES = 5


@command("login NAME [PASSWORD]", "Entering", needs_login=False)
def login(call: Call, name: str, password: str | None) -> Answer:
    """Enter as a guest, or with the password or a token of your account. Leave the password out
    to be asked for it unseen. A name is 1 to 24 letters of one language, digits, _ or -. A
    guest's PASSWORD is the server's join password, if it has one.
    """
    lobby, session = call.lobby, call.session
    _check_outside(call)
    name = names.checked(name)
    if password and (entered := _enter_by_token(call, password, name)):
        return entered
    if account := lobby.accounts.names.get(name):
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
    if lobby.policy.no_guests:
        cause = f"There is no account {name}, and guests are off."
        if lobby.policy.no_registration:
            raise Refused("no_guests", cause, advice="Ask an operator.")
        raise Refused("no_guests", cause, f"register {name}")
    if lobby.policy.join_password and not session.admitted:
        return with_join_password(
            call, password, lambda: call.entered(lobby.admission.enter_guest(session, name))
        )
    if password is not None and not session.admitted:
        cause = f"There is no account {name}. A guest gives no password, and a name has no spaces."
        raise _wrong(call, cause, f"login {name}")
    return call.entered(lobby.admission.enter_guest(session, name))


@command("knock [PASSWORD]", "Entering", needs_login=False)
def knock(call: Call, password: str | None) -> Answer:
    """Give the server's join password, which `register` needs if there is one."""
    if not call.lobby.policy.join_password:
        return Ok(message="This server has no join password.")
    return with_join_password(call, password, lambda: Ok(message="Now login or register."))


@command("resume TOKEN", "Entering", needs_login=False, repeatable=True)
def resume(call: Call, token: str) -> Entered:
    """Get back in after a lost connection or a restart of the server, with the code that
    login gave you. Your seats and matches are as you left them.
    """
    _check_outside(call)
    if entered := _enter_by_token(call, token):
        return entered
    raise _wrong(call, "That code is wrong, or has lapsed.", "login YOURNAME")


@command("logout", "Entering")
def logout(call: Call) -> LoggedOut:
    """Leave your seats and end this login's code for good, but stay connected. Finish any live
    match first.
    """
    lobby, session, player = call.lobby, call.session, call.player
    if any(table.live_match for table in lobby.tables.seated_at(player)):
        raise Refused(
            "in_match", "You have a live match.", "resign", typed="Play on, or try: resign"
        )
    if (account := player.account) and session.proof is not Proof.BOT_TOKEN:
        lobby.accounts.revoke(account, [t for t in account.tokens if t.hash == session.token_hash])
        lobby.runtime.store(account)
    lobby.presence.give_up_seats(player)
    lobby.director.withdraw_guest(player)
    lobby.presence.leave(session)
    lobby.presence.await_login(session)
    return LoggedOut(message="You are logged out.")


@command("quit", "Entering", needs_login=False)
def quit_(call: Call) -> Leaving:
    """Leave. This resigns your live matches, so in text mode it asks first."""
    lobby, session = call.lobby, call.session
    if session.player is not None:
        is_playing = any(table.live_match for table in lobby.tables.seated_at(call.player))
        if is_playing and session.text and not session.asked_to_quit:
            session.asked_to_quit = True
            session.playing_at = None  # The next move must be parsed, which drops the question.
            raise Refused(
                "confirm",
                "Leaving resigns your match.",
                "quit",
                typed="If you mean it, type quit again.",
            )
        lobby.presence.give_up_seats(call.player)
    lobby.presence.dismiss(session, Bye("quit", "Goodbye."))
    return Leaving()


def with_join_password(call: Call, given: str | None, then: Callable[[], Ok]) -> Answer:
    wanted = call.lobby.policy.join_password.encode()

    def checked(is_right: bool) -> Ok:
        if not is_right:
            raise _wrong(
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


def _log_in_account(call: Call, account: AccountRecord, password: str) -> Answer:
    if entered := _enter_by_token(call, password, account.name):
        return entered
    password_hash = account.password_hash

    def checked(is_right: bool) -> Ok:
        # The password may have been changed or reset while this one was being checked.
        if not is_right or account.password_hash != password_hash:
            cause = f"That is not the password of {account.name}."
            raise _wrong(call, cause, advice="An operator can reset it.", account=account.name)
        return call.entered(call.lobby.admission.enter_account(call.session, account, None))

    return Check(partial(is_password, password, password_hash), checked)


def _enter_by_token(call: Call, text: str, name: str | None = None) -> Entered | None:
    """A token is too long to guess, so it is never throttled."""
    lobby = call.lobby
    guest = lobby.players.with_token(text)
    if guest and (name is None or lobby.players.names.get(name) is guest):
        return call.entered(lobby.admission.enter(call.session, guest, text, Proof.GUEST))
    found = lobby.accounts.with_token(text)
    if found and (name is None or lobby.accounts.names.get(name) is found[0]):
        return call.entered(lobby.admission.enter_account(call.session, found[0], (text, found[1])))
    return None


def _check_outside(call: Call) -> None:
    if call.session.player is not None:
        raise Refused("logged_in", f"You are logged in as {call.player.name}.", "logout")


def _wrong(
    call: Call, cause: str, *commands: str, advice: str = "", account: str | None = None
) -> Refused:
    call.lobby.players.log(
        "login_failed", "A login from {address} failed", call.session, account=account
    )
    call.session.wrong_tries += 1
    if call.session.wrong_tries >= _WRONG_TRIES:
        bye = Bye("bad_credentials", f"That was the limit of {_WRONG_TRIES} wrong tries.")
        call.lobby.presence.dismiss(call.session, bye)
    return Refused("bad_credentials", cause, *commands, advice=advice)
