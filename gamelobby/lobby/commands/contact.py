"""Where a member is notified, and getting back into an account through that address."""

import re
from functools import partial
from hmac import compare_digest

from msgspec.structs import replace

from gamelobby.common.refusals import Refused
from gamelobby.common.text import is_mail_address, quoted, some_of
from gamelobby.replies import Notifying, Ok

from ..identity.credentials import GUEST_TOKEN_LETTERS, hash_token, make_token
from ..journal import AccountRecord, Contact
from ..limits import Policy
from ..messages.notifier import CONFIRM, KINDS, RESET
from .accounts import set_password
from .call_kinds import ContactCall
from .calls import Answer, Call
from .entering import wrong_try
from .passwords import with_new_password, with_old_password
from .registry import command
from .syntax import whole_number

# Apprise takes options after a ?, and some of them name a file or another host.
_SERVICE_PATH = re.compile(r"(?!.*\.\.)[\w:.~/-]{1,200}", re.ASCII)


@command("notify [ADDRESS]", "Account")
def notify(call: ContactCall, address: str | None) -> Answer:
    """Be told of turns, a clock that runs low, challenges, messages and tournaments while you are
    away. ADDRESS is a mail address, a service that this server allows, or off. A code is sent
    there first. Without ADDRESS, see what is set.
    """
    account = call.own_account()
    if address is None:
        return _describe(call.policy, account)
    if address.casefold() == "off":
        _set_contact(call, account, None)
        return _describe(call.policy, account)
    _check_address(call.policy, address)

    def send_code() -> Notifying:
        _spend_code(call, account.id, address.casefold())
        secret = make_token(call.runtime.environment.random_bytes(GUEST_TOKEN_LETTERS))
        _set_contact(call, account, Contact(address, f"{account.id}-{secret}", kinds=KINDS))
        call.notifier.send_code(account, CONFIRM)
        return _describe(call.policy, account)

    return with_old_password(call, None, send_code)


@command("confirm CODE", "Account")
def confirm(call: ContactCall, code: str) -> Notifying:
    """Confirm the address for your notifications, with the code that was sent there."""
    account = call.own_account()
    if not (account.contact and _is_code(code, account.contact.code)):
        raise wrong_try(call, "That is not the code that was sent to you.", "notify ADDRESS")
    _set_contact(call, account, replace(account.contact, is_confirmed=True))
    return _describe(call.policy, account)


@command(f"notifying {'|'.join(KINDS)} on|off", "Account", repeatable=True)
def notifying(call: Call, kind: str, choice: str) -> Notifying:
    """Turn one kind of notification on or off."""
    account = call.own_account()
    if (contact := account.contact) is None:
        raise Refused("not_allowed", "You have given no address.", "notify ADDRESS")
    wanted = {*contact.kinds, kind} if choice == "on" else set(contact.kinds) - {kind}
    account.contact = replace(contact, kinds=tuple(each for each in KINDS if each in wanted))
    call.runtime.store(account)
    return _describe(call.policy, account)


@command("unsubscribe CODE", "Account", needs_login=False)
def unsubscribe(call: ContactCall, code: str) -> Ok:
    """Stop all notifications to an address, with the code at the end of any of them."""
    account = call.accounts.get(whole_number(code.partition("-")[0]) or 0)
    if not (account and account.contact and _is_code(code, account.contact.code)):
        raise wrong_try(call, "That code is wrong, or its notifications have been stopped already.")
    _set_contact(call, account, None)
    return Ok(message="The address is forgotten, and gets no more notifications.")


@command("recover NAME [CODE] [PASSWORD]", "Account", needs_login=False)
def recover(call: ContactCall, name: str, code: str | None, password: str | None) -> Answer:
    """Set a new password in place of one that you forgot. With NAME alone, a code goes to the
    account's confirmed address. Type this again with that code, within an hour.
    """
    account = call.accounts.named(name)
    if not call.policy.can_notify:
        cause = "This server sends no mail."
        raise Refused("not_allowed", cause, advice="An operator can reset your password.")
    if code is None:
        has_address = account and account.contact and account.contact.is_confirmed
        now = call.runtime.environment.now()
        if account and has_address and call.codes_sent.spend((RESET, account.id), now):
            call.notifier.send_code(account, RESET)
        return Ok(message="If that account has a confirmed address, a code is on its way there.")

    def checked() -> AccountRecord:
        contact = account and account.contact
        is_fresh = contact and call.runtime.now_ms() < contact.reset_until_ms
        if not (account and contact and is_fresh and contact.reset_hash == hash_token(code)):
            raise wrong_try(call, "That code is wrong, or has lapsed.", "recover NAME")
        return account

    def change(password_hash: str) -> Ok:
        set_password(call, checked(), password_hash)  # The code may have been used meanwhile.
        return Ok(message=f"The password is changed. Try: login {name}")

    checked()
    return with_new_password(call, password, "recover NAME CODE PASSWORD", change)


def _is_code(typed: str, code: str) -> bool:
    return compare_digest(hash_token(typed), hash_token(code))


def _set_contact(call: ContactCall, account: AccountRecord, contact: Contact | None) -> None:
    account.contact = contact
    call.notifier.drop_all_for(account.id)
    call.runtime.store(account)


def _spend_code(call: ContactCall, *keys: object) -> None:
    spend = partial(call.codes_sent.spend, now=call.runtime.environment.now())
    if not all(map(spend, keys)):
        cause = "Codes are limited to three an hour for one account, or for one address."
        raise Refused("slow_down", cause, advice="Try again later.")


def _check_address(policy: Policy, address: str) -> None:
    if policy.mail and is_mail_address(address):
        return
    for prefix in policy.notify_service:
        if address.startswith(prefix) and _SERVICE_PATH.fullmatch(address[len(prefix) :]):
            return
    if not (ways := _ways(policy)):
        raise Refused("not_allowed", "This server sends no notifications.")
    raise Refused("bad_argument", f"{quoted(address)} cannot be notified.", advice=f"Give {ways}.")


def _ways(policy: Policy) -> str:
    services = f"an address that begins with {' or '.join(policy.notify_service)}"
    ways = ("a mail address" * bool(policy.mail), services * bool(policy.notify_service))
    return ", or ".join(filter(None, ways))


def _describe(policy: Policy, account: AccountRecord) -> Notifying:
    reply = partial(Notifying, mail=bool(policy.mail), services=policy.notify_service)
    if (contact := account.contact) is None:
        how = f" To get them, type notify and {_ways(policy)}." * bool(_ways(policy))
        return reply(None, False, (), message=f"You get no notifications.{how}")
    message = f"{contact.address} is told of: {some_of(contact.kinds) or 'nothing'}."
    if not contact.is_confirmed:
        message = f"A code is on its way to {contact.address}. Then type: confirm CODE"
    return reply(contact.address, contact.is_confirmed, contact.kinds, message=message)
