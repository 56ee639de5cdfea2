"""Asking for passwords: a new one, and the old one before anything that could lose an account."""

from collections.abc import Callable
from functools import partial

from gamelobby.common.refusals import Refused
from gamelobby.replies import Ok

from ..identity.credentials import hash_password, is_password
from ..identity.sessions import Proof
from ..outbox import Check
from .call_kinds import PresenceCall
from .calls import Answer, Call
from .entering import wrong_try

_SHORT = 8


def with_old_password(call: PresenceCall, given: str | None, then: Callable[[], Answer]) -> Answer:
    """Go on once the connection has shown its account's password, now or at its login."""
    account = call.player.account or call.own_account()
    if given is None and call.session.proof is Proof.PASSWORD:
        return then()
    password_hash = account.password_hash

    def checked(is_right: bool) -> Answer:
        if not is_right or account.password_hash != password_hash:
            cause = f"That is not the password of {account.name}."
            raise wrong_try(call, cause, account=account.name)
        call.session.proof = Proof.PASSWORD
        return then()

    return call.with_password(
        given,
        "Type your present password",
        Refused("not_allowed", "That needs your password, not a code.", "identify PASSWORD"),
        lambda typed: Check(partial(is_password, typed, password_hash), checked),
    )


def with_new_password(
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
