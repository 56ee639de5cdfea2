"""One's own account: making it, its password, and tokens for bots."""

import re
from collections.abc import Callable
from functools import partial

from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.replies import Entered, NewToken, Ok, TokenInfo, Tokens

from ..identity import names
from ..identity.credentials import hash_password, hash_token
from ..identity.players import Player
from ..identity.sessions import Proof
from ..journal import AccountRecord, PlayerGone
from ..outbox import Check
from .calls import Answer, Call
from .registry import command

_BOT_TOKENS = 32
_SHORT = 8


@command("register NAME [PASSWORD]", "Account", needs_login=False)
def register(call: Call, name: str, password: str | None) -> Answer:
    """Make an account, so that the name stays yours, and enter. A guest can register their own
    name and keep their seats. Leave the password out to be asked for it unseen.
    """
    lobby, session = call.lobby, call.session
    name = names.checked(name)
    _check_registration(call, name)

    def create(password_hash: str) -> Entered:
        guest = _check_registration(call, name)  # Someone may have been quicker.
        _spend_registration(call)
        lobby.admission.clear_name(name)
        account = AccountRecord(guest.id if guest else next(lobby.players.ids), name, password_hash)
        lobby.accounts.add(account)
        lobby.players.log("register", "{account} was registered", session, account=name)
        if guest is None:
            return call.entered(lobby.admission.enter_account(session, account, None))
        lobby.players.promote(guest, account)
        lobby.runtime.store(PlayerGone(guest.id))
        lobby.players.save(guest)
        return call.entered(_renew_login(call, account))

    return _with_new_password(call, password, f"register {name} PASSWORD", create)


@command("password [PASSWORD]", "Account")
def password_(call: Call, password: str | None) -> Answer:
    """Change your password, after a login with the old one. The codes of earlier logins stop
    working; tokens for bots do not. Leave the password out to be asked for it unseen.
    """
    account = _own_account(call)
    if call.session.proof is not Proof.PASSWORD:
        raise Refused(
            "not_allowed",
            "That needs a login with your password, not a code.",
            "logout",
            f"login {account.name}",
            typed=f"Try: logout, then login {account.name}",
        )

    def change(password_hash: str) -> NewToken:
        account.password_hash = password_hash
        call.lobby.accounts.revoke(account, [token for token in account.tokens if not token.label])
        call.lobby.players.log("password", "{name} changed their password", call.session)
        token = _renew_login(call, account)
        return NewToken(token, message=f"It is changed. Your code is now: resume {token}")

    return _with_new_password(call, password, "password PASSWORD", change)


@command("token LABEL", "Account")
def token(call: Call, label: str) -> NewToken:
    """Make a token that a bot can use as your password. It can play as you, but cannot change
    your account. It is shown only once.
    """
    account, label = _own_account(call), label.casefold()
    if not re.fullmatch(r"[\w-]{1,24}", label):
        raise Refused("bad_argument", "A label is 1 to 24 letters, digits, _ or -.", "token mybot")
    labels = [each.label for each in account.tokens if each.label]
    if label in labels:
        raise Refused("bad_argument", f"You have a token called {label}.", f"revoke {label}")
    if len(labels) >= _BOT_TOKENS:
        raise Refused("not_allowed", f"You are at the limit of {_BOT_TOKENS} tokens.", "tokens")
    text = call.lobby.accounts.grant_token(account, label)
    call.lobby.players.log("token", "{name} made the token {label}", call.session, label=label)
    return NewToken(text, message=f"It is shown only now. Give your bot:\n  GAMELOBBY_TOKEN={text}")


@command("tokens", "Account")
def tokens(call: Call) -> Tokens:
    """List the labels of your tokens for bots."""
    listed = [TokenInfo(t.label, t.made_ms) for t in _own_account(call).tokens if t.label]
    labels = ", ".join(each.label for each in listed)
    return Tokens(
        listed, message=f"Your tokens: {labels or 'none'}. Try: token LABEL, or revoke LABEL"
    )


@command("revoke LABEL", "Account")
def revoke(call: Call, label: str) -> Ok:
    """End one of your tokens for good."""
    account, label = _own_account(call), label.casefold()
    found = [each for each in account.tokens if each.label == label]
    if not found:
        raise Refused("bad_argument", f"You have no token called {quoted(label)}.", "tokens")
    call.lobby.accounts.revoke(account, found)
    call.lobby.runtime.store(account)
    call.lobby.players.log("revoke", "{name} revoked the token {label}", call.session, label=label)
    return Ok(message=f"The token {label} no longer works.")


def _own_account(call: Call) -> AccountRecord:
    player = call.player
    if player.account is None:
        raise Refused("not_allowed", "You are a guest.", f"register {player.name}")
    if call.session.proof is Proof.BOT_TOKEN:
        raise Refused(
            "not_allowed", "A bot's token cannot do that.", advice="Log in with your password."
        )
    return player.account


def _renew_login(call: Call, account: AccountRecord) -> str:
    text = call.lobby.accounts.grant_token(account)
    call.session.proof, call.session.token_hash = Proof.PASSWORD, hash_token(text)
    return text


def _check_registration(call: Call, name: str) -> Player | None:
    """The result is the guest who is registering their own name, if it is one."""
    lobby, session = call.lobby, call.session
    guest = None if session.player is None else call.player
    if lobby.policy.no_registration:
        raise Refused(
            "not_allowed", "Registration is off on this server.", advice="Ask an operator."
        )
    if guest and (guest.account or guest.name != name):
        ways_out = ["logout"] if guest.account else [f"register {guest.name}", "logout"]
        raise Refused("logged_in", f"You are logged in as {guest.name}.", *ways_out)
    if guest is None:
        if lobby.policy.join_password and not session.admitted:
            raise Refused("bad_credentials", "Give this server's join password first.", "knock")
        lobby.admission.check_welcome(name)
    lobby.admission.check_name_free(name, guest)
    if len(lobby.accounts) >= lobby.limits.max_accounts:
        raise Refused(
            "server_full",
            f"The server is at its limit of {lobby.limits.max_accounts} accounts.",
            advice="Ask an operator.",
        )
    return guest


def _spend_registration(call: Call) -> None:
    lobby, address = call.lobby, call.session.address
    burst = lobby.limits.max_address_connections
    if address and not lobby.registrations.spend(address, lobby.runtime.environment.now()):
        raise Refused(
            "slow_down",
            f"One address is limited to {burst} new accounts at once, then one a minute.",
            advice="Wait.",
        )


def _with_new_password(
    call: Call, given: str | None, usage: str, then: Callable[[str], Ok]
) -> Answer:
    """Hash a new password for `then`. One that nobody can see is asked for twice."""
    missing = Refused("bad_argument", "PASSWORD is missing.", usage)

    def hashed(is_short: bool, password_hash: str) -> Ok:
        reply = then(password_hash)
        if is_short:
            advice = "That password is short, so it is easy to guess. Try: password"
            reply.message = f"{reply.message}\n{advice}".lstrip()
        return reply

    def confirmed(first: str, second: str) -> Answer:
        if first != second:
            raise Refused(
                "bad_argument", "The two differ, so nothing has changed.", advice="Try it again."
            )
        return Check(partial(hash_password, first), partial(hashed, len(first) < _SHORT))

    def chosen(first: str) -> Answer:
        return call.with_password(given, "Type it again", missing, partial(confirmed, first))

    return call.with_password(given, "Type a new password", missing, chosen)
