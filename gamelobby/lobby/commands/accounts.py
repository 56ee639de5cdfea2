"""One's own account: making it, its password, its logins, and tokens for bots."""

import re
from functools import partial

from msgspec.structs import replace

from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.replies import Entered, LoginInfo, Logins, NewToken, Ok, TokenInfo, Tokens

from ..identity import names
from ..identity.credentials import hash_token
from ..identity.players import Player
from ..identity.sessions import Proof
from ..journal import AccountRecord, PlayerGone, Token
from .call_kinds import AccountCall, PresenceCall
from .calls import Answer, Call
from .entering import describe_entry
from .passwords import with_new_password, with_old_password
from .registry import command

_BOT_TOKENS = 32


@command("register NAME [PASSWORD]", "Account", needs_login=False)
def register(call: AccountCall, name: str, password: str | None) -> Answer:
    """Make an account, so that the name stays yours, and enter. A guest can register their own
    name and keep their seats. Leave the password out to be asked for it unseen.
    """
    session = call.session
    name = names.checked(name)
    _check_registration(call, name)

    def create(password_hash: str) -> Entered:
        guest = _check_registration(call, name)  # Someone may have been quicker.
        call.admission.clear_name(name, session)
        spend_registration(call)
        account = AccountRecord(guest.id if guest else next(call.players.ids), name, password_hash)
        call.accounts.add(account)
        call.players.log("register", "{account} was registered", session, account=name)
        if guest is None:
            return describe_entry(call, call.admission.enter_account(session, account, None))
        call.players.promote(guest, account)
        call.runtime.store(PlayerGone(guest.id))
        call.players.save(guest)
        return describe_entry(call, _renew_login(call, account))

    return with_new_password(call, password, f"register {name} PASSWORD", create)


@command("identify [PASSWORD]", "Account")
def identify(call: PresenceCall, password: str | None) -> Answer:
    """Give your password on a connection that came in with a code. A program does this before
    password, notify or delete. A person is asked when it is needed.
    """
    return with_old_password(call, password, partial(Ok, message="That is your password."))


@command("password [PASSWORD]", "Account")
def password_(call: PresenceCall, password: str | None) -> Answer:
    """Change your password. If you came in with a code, you are asked for the old one. Your other
    logins end; tokens for bots do not. Leave the password out to be asked for it unseen.
    """

    def change(password_hash: str) -> NewToken:
        set_password(call, call.own_account(), password_hash)
        token = _renew_login(call, call.own_account())
        return NewToken(token, message=f"It is changed. Your code is now: resume {token}")

    ask = partial(with_new_password, call, password, "password PASSWORD", change)
    return with_old_password(call, None, ask)


@command("logins", "Account", repeatable=True)
def logins(call: Call) -> Logins:
    """List your logins whose codes still work, and where each is connected from."""
    account, listed = call.own_account(), []
    for each in (token for token in account.tokens if not token.label):
        using = [s for s in call.sessions.of(account.id) if s.token_hash == each.hash]
        addresses = [session.address or "local" for session in using]
        listed.append(LoginInfo(_login_id(each), each.made_ms, addresses, call.session in using))
    return Logins(listed)


@command("endlogin LOGIN", "Account")
def endlogin(call: PresenceCall, login: str) -> Ok:
    """End one of your other logins, by its id from logins, or all of them with endlogin others.
    Its code stops working, and its connections are closed.
    """
    account, login = call.own_account(), login.casefold()
    others = [t for t in account.tokens if not t.label and t.hash != call.session.token_hash]
    chosen = [each for each in others if login in ("others", _login_id(each))]
    if not chosen and login != "others":
        raise Refused("bad_argument", f"You have no other login {quoted(login)}.", "logins")
    _end_tokens(call, account, chosen)
    return Ok(message=f"Logins ended: {len(chosen)}.")


@command("token LABEL [play|organise]", "Account")
def token(call: Call, label: str, use: str | None) -> NewToken:
    """Make a token that a bot can use as your password. It can play as you, but cannot change
    your account. With organise, an operator's token can also run tournaments and make accounts
    for them. It is shown only once.
    """
    if use == "organise" and not call.is_operator:
        raise Refused("not_allowed", "Only an operator's token can organise.", f"token {label}")
    account, label = call.own_account(), label.casefold()
    if not re.fullmatch(r"[\w-]{1,24}", label):
        raise Refused("bad_argument", "A label is 1 to 24 letters, digits, _ or -.", "token mybot")
    labels = [each.label for each in account.tokens if each.label]
    if label in labels:
        raise Refused("bad_argument", f"You have a token called {label}.", f"revoke {label}")
    if len(labels) >= _BOT_TOKENS:
        raise Refused("not_allowed", f"You are at the limit of {_BOT_TOKENS} tokens.", "tokens")
    text = call.accounts.grant_token(account, label, may_organise=use == "organise")
    call.players.log("token", "{name} made the token {label}", call.session, label=label)
    return NewToken(text, message=f"It is shown only now. Give your bot:\n  GAMELOBBY_TOKEN={text}")


@command("tokens", "Account")
def tokens(call: Call) -> Tokens:
    """List the labels of your tokens for bots."""
    listed = [TokenInfo(t.label, t.made_ms) for t in call.own_account().tokens if t.label]
    labels = ", ".join(each.label for each in listed)
    return Tokens(
        listed, message=f"Your tokens: {labels or 'none'}. Try: token LABEL, or revoke LABEL"
    )


@command("revoke LABEL", "Account")
def revoke(call: PresenceCall, label: str) -> Ok:
    """End one of your tokens for good."""
    account, label = call.own_account(), label.casefold()
    found = [each for each in account.tokens if each.label == label]
    if not found:
        raise Refused("bad_argument", f"You have no token called {quoted(label)}.", "tokens")
    _end_tokens(call, account, found)
    call.players.log("revoke", "{name} revoked the token {label}", call.session, label=label)
    return Ok(message=f"The token {label} no longer works.")


def set_password(call: PresenceCall, account: AccountRecord, password_hash: str) -> None:
    account.password_hash = password_hash
    if account.contact:
        account.contact = replace(account.contact, reset_hash="", reset_until_ms=0)
    _end_tokens(call, account, [token for token in account.tokens if not token.label])
    template = "{account} changed their password"
    call.players.log("password", template, call.session, account=account.name)


def _login_id(token: Token) -> str:
    return token.hash[:6]


def _end_tokens(call: PresenceCall, account: AccountRecord, tokens: list[Token]) -> None:
    call.accounts.revoke(account, tokens)
    call.runtime.store(account)
    call.presence.dismiss_holders(account.id, tokens, but=call.session)


def _renew_login(call: Call, account: AccountRecord) -> str:
    text = call.accounts.grant_token(account)
    call.session.proof, call.session.token_hash = Proof.PASSWORD, hash_token(text)
    return text


def _check_registration(call: AccountCall, name: str) -> Player | None:
    """The result is the guest who is registering their own name, if it is one."""
    session = call.session
    guest = None if session.player is None else call.player
    if call.policy.no_registration:
        raise Refused(
            "not_allowed", "Registration is off on this server.", advice="Ask an operator."
        )
    if guest and (guest.account or guest.name != name):
        ways_out = ["logout"] if guest.account else [f"register {guest.name}", "logout"]
        raise Refused("logged_in", f"You are logged in as {guest.name}.", *ways_out)
    if guest is None:
        if call.policy.join_password and not session.admitted:
            raise Refused("bad_credentials", "Give this server's join password first.", "knock")
        call.admission.check_welcome(name)
    check_new_account(call, name)
    return guest


def check_new_account(call: AccountCall, name: str) -> None:
    call.admission.check_name_free(name, call.session)
    if len(call.accounts) >= call.limits.max_accounts:
        raise Refused(
            "server_full",
            f"The server is at its limit of {call.limits.max_accounts} accounts.",
            advice="Ask an operator.",
        )


def spend_registration(call: AccountCall) -> None:
    address = call.session.address
    burst = call.limits.max_address_connections
    if address and not call.registrations.spend(address, call.runtime.environment.now()):
        raise Refused(
            "slow_down",
            f"One address is limited to {burst} new accounts at once, then one a minute.",
            advice="Wait.",
        )
