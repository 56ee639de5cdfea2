"""The subject and the text of each notification. None quotes what another player has typed.

`page` is the public address of the browser page. Where it is empty, a text has no links.
"""

from collections.abc import Callable, Sequence
from urllib.parse import quote

from ..waiting import NotificationRecord

_MOST_LINES = 30
_NEWS = {
    "clock": ("Your time is running low in match {about}, against {sender}", "match/{about}"),
    "turn": ("It is your move in match {about}, against {sender}", "match/{about}"),
    "tournament": ("Tournament {about} has started", "tournament/{about}"),
    "challenge": ("{sender} challenges you", "home"),
    "message": ("{sender} has sent you a message", "messages"),
}
"""Each kind's sentence, and its place on the page. The most pressing comes first."""


def news(
    records: Sequence[NotificationRecord], name_of: Callable[[int], str | None], page: str
) -> tuple[str, str]:
    items = [
        (
            sentence.format(about=each.about, sender=name_of(each.sender or 0) or "your opponent"),
            _link(page, path.format(about=each.about)),
        )
        for kind, (sentence, path) in _NEWS.items()
        for each in records
        if each.kind == kind
    ]
    subject = items[0][0] + f", and {len(items) - 1} more" * (len(items) > 1)
    if len(items) > _MOST_LINES:
        items[_MOST_LINES:] = [(f"There are {len(items) - _MOST_LINES} more", _link(page, "home"))]
    return subject, "".join(f"{sentence}.\n{link}" for sentence, link in items)


def confirmation(name: str, code: str, page: str) -> tuple[str, str]:
    link = _link(page, f"account/notifications/{code}")
    how = _ways(link, "log in and type", f"confirm {code}")
    return (
        "Confirm your address",
        f"{name} has asked for notifications at this address. If that is you, {how}\n"
        "Otherwise do nothing, and you will get none.\n",
    )


def recovery(name: str, code: str, page: str) -> tuple[str, str]:
    link = _link(page, f"recover/{quote(name)}/{code}")
    how = _ways(link, "connect and type", f"recover {name} {code}")
    return (
        "Set a new password",
        f"Someone has asked for a new password for {name}. If that is you, {how}\n"
        "The code works for an hour. If you do nothing, the password stays.\n",
    )


def how_to_stop(code: str, page: str) -> str:
    how = _ways(_link(page, f"unsubscribe/{code}"), "connect and type", f"unsubscribe {code}")
    return f"\nYou need no login to stop these. To get no more, {how}"


def _link(page: str, path: str) -> str:
    """A link has a line to itself, so that no mail reader takes a full stop for a part of it."""
    return f"  {page.removesuffix('/')}/#/{path}\n" if page else ""


def _ways(link: str, by_typing: str, command: str) -> str:
    if link:
        return f"open:\n\n{link}\nOr, in a terminal, {by_typing}:\n\n  {command}\n"
    return f"{by_typing}:\n\n  {command}\n\nThe lobby's page in a browser also takes that code.\n"
