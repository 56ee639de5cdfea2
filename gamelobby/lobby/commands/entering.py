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
    if account := lobby.accounts.named(name):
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
        raise wrong_try(call, cause, f"login {name}")
    return call.entered(lobby.admission.enter_guest(session, name))


@command("knock [PASSWORD]", "Entering", needs_login=False)
def knock(call: Call, password: str | None) -> Answer:
    """Give the server's join password, which `register` needs if there is one."""
    if not call.lobby.policy.join_password:
        return Ok(message="This server has no join password.")
    return with_join_password(call, password, lambda: Ok(message="Now login or register."))


@command("resume TOKEN", "Entering", needs_login=False, repeatable=True)
def resume(call: Call, token: str) -> Answer:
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
        call.lobby.admission.enter_runner(call.session, key.label)
        return call.entered(token)

    if is_runner_token(token):
        return Query(lambda archive: archive.runner_keys(), enter_runner)
    return enter_runner([])


@command("logout", "Entering")
def logout(call: Call) -> LoggedOut:
    """End this login's code for good, but stay connected. Unless you have other connections, this
    gives up your seats, so finish any live match first. An account's slow matches go on.
    """
    lobby, session, player = call.lobby, call.session, call.player
    account, others = player.account, lobby.sessions.of(player.id)
    is_last = all(other.token_hash == session.token_hash for other in others)
    keeps_slow = account is not None
    live = (table for table in lobby.tables.seated_at(player) if table.live_match)
    if is_last and any(not (table.is_slow and keeps_slow) for table in live):
        raise Refused(
            "in_match", "You have a live match.", "resign", typed="Play on, or try: resign"
        )
    tokens = account.tokens if account else (Token(player.token_hash, "", 0),)
    ended = [each for each in tokens if each.hash == session.token_hash and not each.label]
    lobby.presence.dismiss_holders(player.id, ended, but=session)
    if account and ended:
        lobby.accounts.revoke(account, ended)
        lobby.runtime.store(account)
    if len(lobby.sessions.of(player.id)) == 1:
        lobby.presence.give_up_seats(player, keep_slow=keeps_slow)
        lobby.director.withdraw_guest(player)
    lobby.presence.leave(session, for_good=True)
    lobby.presence.await_login(session)
    return LoggedOut(message="You are logged out.")


@command("quit", "Entering", needs_login=False)
def quit_(call: Call) -> Leaving:
    """Leave. If this is your only connection, that resigns your live matches, so in text mode it
    asks first. Slow matches go on.
    """
    lobby, session = call.lobby, call.session
    if session.player is not None and len(lobby.sessions.of(session.player)) == 1:
        seats = lobby.tables.seated_at(call.player)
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
        lobby.presence.give_up_seats(call.player, keep_slow=True)
    lobby.runtime.send(session.id, Bye("quit", "Goodbye."))
    lobby.presence.disconnect(session, for_good=True)
    return Leaving()


def with_join_password(call: Call, given: str | None, then: Callable[[], Ok]) -> Answer:
    wanted = call.lobby.policy.join_password.encode()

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


def _log_in_account(call: Call, account: AccountRecord, password: str) -> Answer:
    if entered := _enter_by_token(call, password, account.name):
        return entered
    password_hash = account.password_hash

    def checked(is_right: bool) -> Ok:
        # The password may have been changed or reset while this one was being checked.
        if not is_right or account.password_hash != password_hash:
            cause = f"That is not the password of {account.name}."
            raise wrong_try(call, cause, advice=_how_to_recover(call), account=account.name)
        token = call.lobby.admission.enter_account(call.session, account, None)
        return _asking_about_tournaments(call, call.entered(token))

    return Check(partial(is_password, password, password_hash), checked)


def _enter_by_token(call: Call, text: str, name: str | None = None) -> Entered | None:
    """A token is too long to guess, so it is never throttled."""
    lobby = call.lobby
    guest = lobby.players.with_token(text)
    if guest and (name is None or lobby.players.names.get(name) is guest):
        return call.entered(lobby.admission.enter(call.session, guest, text, Proof.GUEST))
    found = lobby.accounts.with_token(text)
    if found and (name is None or lobby.accounts.named(name) is found[0]):
        return call.entered(lobby.admission.enter_account(call.session, found[0], (text, found[1])))
    return None


def _asking_about_tournaments(call: Call, entered: Entered) -> Entered:
    """A person who has only come to look around must not be seated, and lose on time."""
    waiting = [each.id for each in call.lobby.tournaments.of(call.viewer) if each.seats_at_once]
    is_playing = any(
        t.tournament and t.live_match for t in call.lobby.tables.seated_at(call.player)
    )
    if waiting and call.session.text and not is_playing:
        call.session.is_available = False
        listed = some_of(map(str, waiting))
        entered.message = f"You are in tournament {listed}. To be seated for it, type: available"
    return entered


def _how_to_recover(call: Call) -> str:
    by_mail = ", or recover can if you gave an address" * bool(call.lobby.policy.mail)
    return f"An operator can reset it{by_mail}."


def _check_outside(call: Call) -> None:
    if call.session.player is not None:
        raise Refused("logged_in", f"You are logged in as {call.player.name}.", "logout")


def wrong_try(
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
