"""The subject and the text of each notification. None quotes what another player has typed."""

from collections.abc import Callable, Sequence

from ..waiting import NotificationRecord

_MOST_LINES = 30
_SENTENCES = {
    "clock": "Your time is running low in match {about}, against {sender}",
    "turn": "It is your move in match {about}, against {sender}",
    "tournament": "Tournament {about} has started",
    "challenge": "{sender} challenges you",
    "message": "{sender} has sent you a message",
}
"""The most pressing first."""


def news(
    records: Sequence[NotificationRecord], name_of: Callable[[int], str | None]
) -> tuple[str, str]:
    lines = [
        sentence.format(about=each.about, sender=name_of(each.sender or 0) or "your opponent")
        for kind, sentence in _SENTENCES.items()
        for each in records
        if each.kind == kind
    ]
    subject = lines[0] + f", and {len(lines) - 1} more" * (len(lines) > 1)
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"There are {len(lines) - _MOST_LINES} more"]
    return subject, "".join(f"{line}.\n" for line in lines)


def confirmation(name: str, code: str) -> tuple[str, str]:
    return (
        "Confirm your address",
        f"{name} has asked for notifications at this address. If that is you, log in and type:\n\n"
        f"  confirm {code}\n\nOtherwise do nothing, and you will get none.\n",
    )


def recovery(name: str, code: str) -> tuple[str, str]:
    return (
        "Set a new password",
        f"Someone has asked for a new password for {name}. If that is you, connect within an hour "
        f"and type:\n\n  recover {name} {code}\n\nOtherwise do nothing, and the password stays.\n",
    )


def how_to_stop(code: str) -> str:
    how = "To get no more of these, connect and type this, which needs no login:"
    return f"\n{how}\n\n  unsubscribe {code}\n"
