"""Handing notifications to the operator's mail server, and to members' own services.

Each of the two has a thread, so a failing service delays neither a move nor the mail.
"""

import smtplib
import ssl
from collections.abc import Callable
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from typing import Any
from urllib.parse import unquote, urlsplit

from twisted.internet.defer import Deferred, succeed
from twisted.python.failure import Failure

from gamelobby.common import logs
from gamelobby.common.text import is_mail_address
from gamelobby.lobby.limits import Policy
from gamelobby.lobby.outbox import Dispatch

from .threads import Thread

_PATIENCE_SECONDS = 20
_OWN_MACHINE = ("localhost", "127.0.0.1", "::1")


class Courier:
    def __init__(self, reactor: Any, policy: Policy) -> None:
        self._policy = policy
        self._mail, self._services = Thread(reactor, "mail"), Thread(reactor, "services")

    def start(self) -> None:
        if self._policy.mail:
            self._mail.start()
        if self._policy.notify_service:
            self._services.start()

    def stop(self) -> None:
        self._mail.stop()
        self._services.stop()

    def __call__(self, dispatch: Dispatch) -> Deferred[bool]:
        """A dispatch is dropped if the operator no longer allows its kind of address."""
        if self._policy.mail and is_mail_address(dispatch.address):
            return _try(self._mail, lambda: _send_mail(self._policy, dispatch))
        if dispatch.address.startswith(self._policy.notify_service):
            return _try(self._services, lambda: _call_service(dispatch))
        return succeed(True)


def _try(thread: Thread, send: Callable[[], None]) -> Deferred[bool]:
    def failed(failure: Failure) -> bool:
        error = failure.value
        is_final = isinstance(error, smtplib.SMTPRecipientsRefused) and all(
            code >= 500 for code, _ in error.recipients.values()
        )
        template = (
            "A notification is dropped: {cause}" if is_final else "A notification waits: {cause}"
        )
        # The error's own text may hold a member's address, which stays out of the log.
        code = getattr(error, "smtp_code", None) or getattr(error, "strerror", None) or ""
        logs.warn("notification_failed", template, cause=f"{type(error).__name__} {code}".strip())
        return is_final

    return thread.run(send).addCallbacks(lambda _: True, failed)


def _send_mail(policy: Policy, dispatch: Dispatch) -> None:
    mail = EmailMessage()
    mail["From"] = Address(policy.club_name, addr_spec=policy.mail_from)
    mail["To"], mail["Subject"] = dispatch.address, dispatch.subject
    mail["Date"], mail["Auto-Submitted"] = formatdate(usegmt=True), "auto-generated"
    mail["Message-ID"] = make_msgid(domain=policy.mail_from.partition("@")[2])
    mail.set_content(dispatch.text, cte="quoted-printable")
    with _connect(policy.mail) as server:
        server.send_message(mail)


def _connect(url: str) -> smtplib.SMTP:
    """Mail that leaves this machine goes only over TLS, since it can set a password."""
    parts, context = urlsplit(url), ssl.create_default_context()
    host = parts.hostname or ""
    server: smtplib.SMTP
    if parts.scheme == "smtps":
        server = smtplib.SMTP_SSL(
            host, parts.port or 465, timeout=_PATIENCE_SECONDS, context=context
        )
    else:
        server = smtplib.SMTP(host, parts.port or 25, timeout=_PATIENCE_SECONDS)
    try:
        if parts.scheme == "smtp" and host not in _OWN_MACHINE:
            server.starttls(context=context)
        if parts.username:
            server.login(unquote(parts.username), unquote(parts.password or ""))
    except OSError:
        server.close()
        raise
    return server


class ServiceFailed(Exception):
    pass


def _call_service(dispatch: Dispatch) -> None:
    from apprise import Apprise  # It is an extra, and takes long to import.

    service = Apprise(dispatch.address)
    if not service.notify(title=dispatch.subject, body=dispatch.text, body_format="text"):
        raise ServiceFailed
